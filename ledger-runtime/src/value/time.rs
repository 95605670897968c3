//! Time as a game counts it.

use core::fmt;

/// A number of ticks: a length of time, or a reading of the clock.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, serde::Serialize, serde::Deserialize)]
#[serde(transparent)]
pub struct Ticks(u64);

impl Ticks {
    /// No time at all.
    pub const ZERO: Self = Self(0);

    /// This many ticks.
    pub const fn new(ticks: u64) -> Self {
        Self(ticks)
    }

    /// How many ticks it is.
    pub const fn get(self) -> u64 {
        self.0
    }
}

impl From<u64> for Ticks {
    fn from(ticks: u64) -> Self {
        Self(ticks)
    }
}

impl fmt::Display for Ticks {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{}t", self.0)
    }
}
