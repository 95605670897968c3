//! `once per`: the marks that keep a line from landing on an actor twice in a time.

use crate::kernel::prelude::*;

impl<R: Fit> Kernel<'_, R> {
    /// Begins a step that says `once per`, unless that line has struck the actor too lately.
    pub fn once_due(&mut self, to: Actor, line: u32, time: f64) -> bool {
        let Some(slot) = self.state.find(to).filter(|&slot| self.struck_by(slot, line).is_none()) else { return false };
        if !self.state.has_room_for_mark() {
            self.fault(FaultKind::NoRoom);
            return false;
        }
        // The mark is made first, so that what the step causes can't land it again.
        let until = self.clock() + millionths::ticks(time);
        let mark = self.state.add_mark(to, 0, line, until);
        self.state.append(self.state.struck(slot), mark);
        self.state.wake_by(slot, until);
        self.rare.landed = false;
        true
    }

    /// Ends that step. If it didn't land, the line may try again.
    pub fn once_landed(&mut self, to: Actor, line: u32) {
        if !self.rare.landed
            && let Some(mark) = self.struck_by(to.slot(), line)
        {
            self.state.unlink(self.state.struck(to.slot()), mark);
            self.state.free_mark(mark);
        }
    }

    fn struck_by(&self, slot: u32, line: u32) -> Option<u32> {
        self.state.rows(self.state.struck(slot)).find(|&mark| self.state.mark(mark).line == line)
    }

    /// Frees an actor's marks whose time is over by this tick, and has it woken for the others.
    pub(crate) fn free_strikes(&mut self, slot: u32, by: u64) {
        let struck = self.state.struck(slot);
        let mut marks = self.state.cursor(struck);
        while let Some(mark) = marks.next(&self.state) {
            let until = self.state.mark(mark).until;
            if until > by {
                self.state.wake_by(slot, until);
            } else {
                self.state.unlink(struck, mark);
                self.state.free_mark(mark);
            }
        }
    }
}
