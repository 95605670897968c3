//! What becomes of paused bodies when an instance ends or an actor goes. Nothing is raised.

use crate::kernel::prelude::*;

impl<R: Fit> Kernel<'_, R> {
    /// An instance has ended.
    #[inline]
    pub(crate) fn drop_bodies_of(&mut self, slot: u32, instance: u32) {
        if self.state.has(Table::Paused) {
            let mut bodies = self.state.cursor(self.state.paused_by(slot));
            while let Some(row) = bodies.next(&self.state) {
                if self.state.paused(row).instance == instance {
                    self.drop_paused(row);
                }
            }
        }
    }

    /// An actor is going. Its bodies are dropped, and it chooses nothing and is an option no more.
    pub(crate) fn leave_pauses(&mut self, slot: u32) {
        while let row @ 1.. = self.state.ends(self.state.paused_by(slot)).first {
            self.drop_paused(row);
        }
        while let row @ 1.. = self.state.ends(self.state.choices_of(slot)).first {
            self.abandon_choice(row);
        }
        while let mark @ 1.. = self.state.ends(self.state.offered(slot)).first {
            let row = self.state.mark(mark).instance;
            self.take_option(row, mark);
            if self.state.paused(row).options.first == 0 {
                self.abandon_choice(row);
            }
        }
    }

    /// Has a body go on with no picks, as if it had paused at a `settle`.
    fn abandon_choice(&mut self, row: u32) {
        self.close_choice(row);
        let paused = self.state.paused_mut(row);
        (paused.until, paused.chooser, paused.picks) = (PausedRow::SETTLE, 0, 0);
        paused.flags &= !PausedRow::UP_TO;
        let (serial, settling) = (paused.serial, self.state.settling());
        let later = self.state.rows(settling).find(|&other| self.state.paused(other).serial > serial);
        self.state.insert_before(settling, later.unwrap_or(0), row);
    }

    #[cold]
    pub(super) fn drop_paused(&mut self, row: u32) {
        let (site, holder) = self.whereabouts(row);
        if let Some(observer) = self.observer() {
            observer.body_dropped(site, holder);
        }
        self.unlist_paused(row);
        self.free_paused(row);
    }

    /// Frees a row that is in no list, and has no options, with the turns that it still has.
    pub(crate) fn free_paused(&mut self, row: u32) {
        let mut turns = self.state.take_all(self.state.turns_of(row));
        while let Some(mark) = turns.next(&self.state) {
            self.state.free_mark(mark);
        }
        self.review_marks_later(self.state.paused(row).holder);
        self.state.free_paused_row(row);
    }
}
