//! A number or a time, to be shown.

use core::fmt;

use super::number::Number;

/// A number or a time that the rules have worked out. It displays in its shortest form, a time in seconds: `1.5s`.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Quantity {
    value: Number,
    is_time: bool,
}

impl Quantity {
    /// From millionths, which for a time are of a tick.
    pub(crate) fn new(raw: f64, is_time: bool, rate: u32) -> Self {
        Self { value: Number::from_raw(if is_time { raw / f64::from(rate) } else { raw }), is_time }
    }

    /// The number, or the time in seconds.
    pub fn value(self) -> Number {
        self.value
    }

    /// Whether it is a time.
    pub fn is_time(self) -> bool {
        self.is_time
    }
}

impl fmt::Display for Quantity {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.value.fmt(formatter)?;
        formatter.write_str(if self.is_time { "s" } else { "" })
    }
}

impl fmt::Debug for Quantity {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, formatter)
    }
}
