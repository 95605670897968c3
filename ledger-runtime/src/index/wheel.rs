//! The timer wheel. An actor has one timer, for the first thing it has due; waking early does no harm.

use crate::catalog::tables::Tabled;
use crate::state::{
    State,
    chain::Chain,
    layout::{Table, WHEEL_LEVELS},
    rows::*,
};

impl<R: Tabled> State<'_, R> {
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn bucket(&self, level: u32, tick: u64) -> Chain {
        let ends = self.at(Table::Wheel, level * 256 + u32::from((tick >> (8 * level)) as u8));
        self.chain(ends, Table::Timers, word_of!(TimerRow, bucket))
    }

    /// A timer waits at the level of the highest byte in which it differs from the clock.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn level_for(&self, due: u64) -> u32 {
        ((due ^ self.header().clock) | 1).ilog2() / 8
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn bucket_for(&self, due: u64) -> Chain {
        self.bucket(self.level_for(due), due)
    }

    /// Makes sure that the actor is woken no later than this tick, or than the next if that has passed.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn wake_by(&mut self, slot: u32, due: u64) {
        let due = due.max(self.header().clock + 1).min((1 << (8 * WHEEL_LEVELS)) - 1);
        if !(1..=due).contains(&self.timer(slot).due) {
            self.set_timer(slot, due);
        }
    }

    #[inline(never)]
    fn set_timer(&mut self, slot: u32, due: u64) {
        let state = &mut self.for_writing();
        match core::mem::replace(&mut state.timer_mut(slot).due, due) {
            // A timer only ever moves down the wheel from here.
            0 => state.header_mut().wheel_levels = state.header().wheel_levels.max(state.level_for(due) + 1),
            later => state.unlink(state.bucket_for(later), slot),
        }
        state.append(state.bucket_for(due), slot);
    }

    pub(crate) fn cancel_timer(&mut self, slot: u32) {
        let due = self.timer(slot).due;
        if due != 0 {
            self.unlink(self.bucket_for(due), slot);
            *self.timer_mut(slot) = bytemuck::Zeroable::zeroed();
        }
    }

    /// Moves the clock on, and gives the first of a list of timers that have run out. The caller zeroes each one's `due`.
    #[inline]
    pub(crate) fn advance_clock(&mut self) -> u32 {
        self.header_mut().clock += 1;
        let clock = self.header().clock;
        if clock as u8 == 0 {
            self.cascade(clock);
        }
        let (bucket, first) = (self.bucket(0, clock), self.ends(self.bucket(0, clock)).first);
        self.take_all(bucket);
        first
    }

    fn cascade(&mut self, clock: u64) {
        let mut timers = self.take_all(self.bucket(clock.trailing_zeros() / 8, clock));
        while let Some(slot) = timers.next(self) {
            self.append(self.bucket_for(self.timer(slot).due), slot);
        }
    }
}
