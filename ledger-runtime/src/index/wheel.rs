//! The timer wheel. An actor has one timer, for the first thing it has due; waking early does no harm.

use crate::state::{
    State,
    chain::{Chain, Cursor},
    layout::{Table, WHEEL_LEVELS},
    rows::*,
};

impl State<'_> {
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn bucket(&self, level: u32, tick: u64) -> Chain {
        let ends = self.at(Table::Wheel, level * 256 + u32::from((tick >> (8 * level)) as u8));
        self.chain(ends, Table::Timers, word_of!(TimerRow, bucket))
    }

    /// A timer waits at the level of the highest byte in which it differs from the clock.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn bucket_for(&self, due: u64) -> Chain {
        self.bucket(((due ^ self.header().clock) | 1).ilog2() / 8, due)
    }

    /// Makes sure that the actor is woken no later than this tick, or than the next if that has passed.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn wake_by(&mut self, slot: u32, due: u64) {
        let due = due.max(self.header().clock + 1).min((1 << (8 * WHEEL_LEVELS)) - 1);
        match self.timer(slot).due {
            0 => self.header_mut().timed = 1,
            set if set <= due => return,
            set => self.unlink(self.bucket_for(set), slot),
        }
        self.timer_mut(slot).due = due;
        self.append(self.bucket_for(due), slot);
    }

    pub(crate) fn cancel_timer(&mut self, slot: u32) {
        let due = self.timer(slot).due;
        if due != 0 {
            self.unlink(self.bucket_for(due), slot);
            *self.timer_mut(slot) = bytemuck::Zeroable::zeroed();
        }
    }

    /// Moves the clock on, and gives the actors whose timers have run out. The caller zeroes each one's `due`.
    #[inline]
    pub(crate) fn advance_clock(&mut self) -> Cursor {
        self.header_mut().clock += 1;
        let clock = self.header().clock;
        if clock as u8 == 0 {
            self.cascade(clock);
        }
        self.take_all(self.bucket(0, clock))
    }

    fn cascade(&mut self, clock: u64) {
        let mut timers = self.take_all(self.bucket(clock.trailing_zeros() / 8, clock));
        while let Some(slot) = timers.next(self) {
            self.append(self.bucket_for(self.timer(slot).due), slot);
        }
    }
}
