//! A body stops at a pause, and what it needs to go on is written in a row.

use crate::kernel::{Found, prelude::*};

/// What a paused body waits for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Until {
    /// This tick.
    Tick(u64),
    /// The world's settling.
    Settled,
    /// This actor's answer.
    Answer(Actor),
}

/// A body at a pause.
#[derive(Clone, Copy)]
pub(super) struct Stopping<'s> {
    pub frame: &'s Frame<'s>,
    /// A row of `Tables::pauses`.
    pub pause: u32,
    pub live: &'s [u64],
    /// The loops round the step, outermost first.
    pub loops: &'s [Found],
}

impl<R: Fit> Kernel<'_, R> {
    /// `wait`. The body returns straight after.
    pub fn wait(&mut self, frame: &Frame<'_>, pause: u32, live: &[u64], loops: &[Found], time: f64) {
        let due = self.clock() + millionths::ticks(time);
        self.stop_until(Stopping { frame, pause, live, loops }, PausedRow::WAIT, due);
    }

    /// `settle`. The body returns straight after.
    pub fn wait_to_settle(&mut self, frame: &Frame<'_>, pause: u32, live: &[u64], loops: &[Found]) {
        self.stop_until(Stopping { frame, pause, live, loops }, PausedRow::SETTLE, 0);
    }

    fn stop_until(&mut self, body: Stopping<'_>, until: u16, due: u64) {
        if let Some(row) = self.write_paused(body, 0) {
            let paused = self.state.paused_mut(row);
            (paused.until, paused.due) = (until, due);
            self.list_paused(row);
        }
        self.top = body.loops.first().map_or(self.top, |outermost| outermost.start);
    }

    /// Writes a body in a row, which is in no list yet. It gives none if the body is dropped, or if there is no room
    /// for it and this many more marks.
    pub(super) fn write_paused(&mut self, body: Stopping<'_>, more_marks: u32) -> Option<u32> {
        let Stopping { frame, pause, live, loops } = body;
        if frame.instance != 0 && self.state.instance(frame.instance).is(InstanceRow::ENDED) {
            return None;
        }
        let marks = loops.iter().fold(u64::from(more_marks), |marks, turns| marks + u64::from(turns.end - turns.next));
        let has_marks = u64::from(self.state.header().marks.used) + marks <= self.state.layout.room().marks().into();
        let Some(row) = has_marks.then(|| self.row_for_running_body()).flatten() else {
            self.fault(FaultKind::NoRoom);
            return None;
        };
        let (carried, paused) = (self.carried.bits, self.state.paused_mut(row));
        (paused.pause, paused.holder, paused.instance) = (pause, frame.holder.slot(), frame.instance);
        paused.carried = carried;
        if let Some(&Cast { source, credit, target, spot, kept, .. }) = frame.cast {
            (paused.source, paused.credit, paused.target, paused.spot) = (source, credit, target, spot);
            if kept != 0 {
                self.copy_kept(kept, self.state.paused_kept_at(row));
            }
            self.state.pause_header_mut().just_paused = row;
        }
        let first = self.state.paused_live_at(row);
        self.state.words_mut()[first..first + live.len()].copy_from_slice(live);
        for (place, at) in self.state.paused_tags_at(row).enumerate() {
            let tag = self.loose_carried().nth(place);
            self.state.set_word(at, tag.map_or(0, |tag| u64::from(tag.0) + 1));
        }
        for (depth, turns) in (0..).zip(loops) {
            (turns.next..turns.end).for_each(|index| self.add_turn(row, depth, self.scratch(index)));
        }
        Some(row)
    }

    /// A zeroed row, if there is room. A body that has paused before takes its own again, and stays `WOUND_UP`.
    fn row_for_running_body(&mut self) -> Option<u32> {
        let (PauseHeader { going_on, depth, .. }, mut flags) = (*self.state.pause_header(), 0);
        let row = if going_on != 0 && depth == self.depth {
            self.state.pause_header_mut().going_on = 0;
            flags = self.state.paused(going_on).flags & PausedRow::WOUND_UP;
            going_on
        } else {
            self.state.take_paused_row()?
        };
        self.state.clear(Table::Paused, row);
        self.state.paused_mut(row).flags = flags;
        Some(row)
    }

    /// Adds a turn to the loop at this depth, which must be no less than the last turn's. There must be room for a mark.
    pub(crate) fn add_turn(&mut self, row: u32, depth: u32, word: u64) {
        let mark = self.state.add_mark(Actor(word), row, depth, 0);
        self.state.append(self.state.turns_of(row), mark);
    }

    /// Enters a row whose logical fields are written in every list, as the body that paused last.
    pub(crate) fn list_paused(&mut self, row: u32) {
        let header = self.state.pause_header_mut();
        header.serial += 1;
        let serial = header.serial;
        self.state.paused_mut(row).serial = serial;
        let PausedRow { holder, due, chooser, until, .. } = *self.state.paused(row);
        self.state.append(self.state.paused_in_order(), row);
        self.state.append(self.state.paused_by(holder), row);
        let until = match until {
            PausedRow::WAIT => {
                self.state.wake_by(holder, due);
                Until::Tick(due)
            }
            PausedRow::CHOICE => {
                self.open_choice(row);
                Until::Answer(self.state.actor(chooser).handle)
            }
            _ => {
                self.state.append(self.state.settling(), row);
                Until::Settled
            }
        };
        let (site, holder) = self.whereabouts(row);
        if let Some(observer) = self.observer() {
            observer.paused(site, holder, until);
        }
    }

    /// Undoes `list_paused`. A choice closes, and loses its options.
    pub(super) fn unlist_paused(&mut self, row: u32) {
        let PausedRow { holder, until, .. } = *self.state.paused(row);
        self.state.unlink(self.state.paused_in_order(), row);
        self.state.unlink(self.state.paused_by(holder), row);
        match until {
            PausedRow::WAIT => {}
            PausedRow::CHOICE => self.close_choice(row),
            _ => self.state.unlink(self.state.settling(), row),
        }
    }

    /// The step that a body has paused at, and its holder.
    pub(crate) fn whereabouts(&self, row: u32) -> (Site, Actor) {
        let PausedRow { pause, holder, .. } = *self.state.paused(row);
        (self.tables().pauses[pause as usize].site, self.state.actor(holder).handle)
    }

    /// Whether the ability's steps that have just returned did so at a pause. The rest of their activation then waits too.
    #[inline]
    pub(crate) fn have_steps_paused(&mut self, wound_up: bool) -> bool {
        let row = if self.state.has(Table::Paused) {
            core::mem::take(&mut self.state.pause_header_mut().just_paused)
        } else {
            0
        };
        if row != 0 && wound_up {
            self.state.paused_mut(row).flags |= PausedRow::WOUND_UP;
        }
        row != 0
    }
}
