//! Checking a save's times, and restating them if the catalog's `rate` has changed.

use super::{Read, require};
use crate::{state::layout::LAST_TICK, value::millionths};

/// The latest tick that the wheel can hold.
const LAST_DUE: u64 = 2 * LAST_TICK - 1;
/// The longest time, or the greatest count, that content can give.
pub(super) const LONGEST: u64 = (millionths::MAX / millionths::ONE) as u64;

#[derive(Default)]
pub(super) struct Timescale {
    saved_rate: u32,
    rate: u32,
    saved_clock: u64,
    pub clock: u64,
}

impl Timescale {
    pub fn new(saved_rate: u32, rate: u32, saved_clock: u64) -> Read<Self> {
        require(saved_rate > 0, "its rate is 0")?;
        require(saved_clock <= LAST_TICK, "its clock is past the last tick")?;
        let scale = Self { saved_rate, rate, saved_clock, clock: 0 };
        Ok(Self { clock: scale.restate(saved_clock).min(LAST_TICK), ..scale })
    }

    /// As many of today's ticks as take as long, to the nearest.
    fn restate(&self, ticks: u64) -> u64 {
        let (from, to) = (u128::from(self.saved_rate), u128::from(self.rate));
        u64::try_from((u128::from(ticks) * to + from / 2) / from).unwrap_or(u64::MAX)
    }

    /// A tick that is still to come.
    pub fn due(&self, tick: u64) -> Read<u64> {
        require(self.saved_clock < tick && tick <= LAST_DUE, "something is due at an impossible time")?;
        Ok(self.clock.saturating_add(self.restate(tick - self.saved_clock).max(1)).min(LAST_DUE))
    }

    /// A tick that has been. One before the clock began has wrapped round.
    pub fn past(&self, tick: u64) -> Read<u64> {
        let age = self.saved_clock.wrapping_sub(tick);
        require(age <= LAST_DUE, "something began in the future")?;
        let most = if age <= self.saved_clock { self.clock } else { LAST_DUE };
        Ok(self.clock.wrapping_sub(self.restate(age).min(most)))
    }

    /// A length that is waited for.
    pub fn length(&self, ticks: u64) -> u64 {
        self.restate(ticks).clamp(1, LONGEST)
    }

    /// A value that grows with the rate: a time, or the carry of a drift.
    pub fn scaled(&self, value: f64) -> f64 {
        if self.rate == self.saved_rate { value } else { value * f64::from(self.rate) / f64::from(self.saved_rate) }
    }

    /// The bits of what rounding to ticks has carried. It means nothing under another rate.
    pub fn carried(&self, bits: u64) -> Read<f64> {
        require(f64::from_bits(bits).abs() <= millionths::ONE, "rounding has carried more than a tick")?;
        Ok(if self.rate == self.saved_rate { f64::from_bits(bits) } else { 0.0 })
    }

    pub fn saved_rate(&self) -> u32 {
        self.saved_rate
    }
}
