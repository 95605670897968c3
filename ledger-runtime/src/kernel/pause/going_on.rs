//! A paused body goes on.

use crate::kernel::{Found, prelude::*};

impl<R: Fit> Kernel<'_, R> {
    /// Whether a body waits to settle, and no open choice holds it back.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn may_any_go_on(&self) -> bool {
        self.state.has(Table::Paused) && {
            let header = self.state.pause_header();
            header.settling.first != 0 && header.open_choices == 0
        }
    }

    /// The world has settled. Those that waited for that go on one at a time, with the moment's steps that are left.
    #[inline(never)]
    pub(crate) fn go_on_after_settling(&mut self) {
        while self.may_any_go_on() {
            let row = self.state.pause_header().settling.first;
            if self.is_spent() {
                self.drop_paused(row);
            } else {
                self.resume(row);
            }
            self.do_what_is_left();
        }
    }

    /// The last part of an actor's turn in a tick. Each wait that is over is a moment.
    #[inline]
    pub(crate) fn go_on_after_waits(&mut self, actor: Actor) {
        while self.state.has(Table::Paused)
            && let Some(row) = self.state.find(actor).and_then(|slot| self.first_wait_over(slot))
        {
            self.resume(row);
            self.next_moment();
        }
    }

    /// It has the actor woken for the waits that it passes over.
    fn first_wait_over(&mut self, slot: u32) -> Option<u32> {
        let mut bodies = self.state.cursor(self.state.paused_by(slot));
        while let Some(row) = bodies.next(&self.state) {
            match *self.state.paused(row) {
                PausedRow { until: PausedRow::WAIT, due, .. } if due <= self.clock() => return Some(row),
                PausedRow { until: PausedRow::WAIT, due, .. } => self.state.wake_by(slot, due),
                PausedRow { .. } => {}
            }
        }
        None
    }

    fn resume(&mut self, row: u32) {
        self.unlist_paused(row);
        self.run_on(row);
    }

    /// Runs a body that is in no list, until it is done or pauses again.
    #[inline(never)]
    pub(super) fn run_on(&mut self, row: u32) {
        let (tables, paused, (site, holder)) = (self.tables(), *self.state.paused(row), self.whereabouts(row));
        let body = &tables.pausing[tables.pauses[paused.pause as usize].body as usize];
        if let Some(observer) = self.observer() {
            observer.resumed(site, holder);
        }
        let (top, carried, depth) = (self.top, self.carried, self.depth + 1);
        let header = self.state.pause_header_mut();
        (header.going_on, header.depth) = (row, depth);
        self.carried.bits = paused.carried;
        for at in self.state.paused_tags_at(row) {
            if let Some(tag) = self.state.word(at).checked_sub(1) {
                self.carry_loose(&[TagId(tag as u32)]);
            }
        }
        if paused.instance == 0 {
            self.run_steps_on(row, body);
        } else {
            let frame = self.frame_of(paused.instance);
            self.running_rule(body.rule, frame.instance, |kernel| {
                kernel.run_body(body.resume, &frame, &TagList::EMPTY)
            });
            self.free_if_done();
        }
        (self.top, self.carried) = (top, carried);
    }

    /// An ability's steps, and once they are done the rest of its activation.
    fn run_steps_on(&mut self, row: u32, body: &PausingRow) {
        let PausedRow { holder, source, credit, target, spot, flags, .. } = *self.state.paused(row);
        let Some(kept) = self.reserve(self.tables().shape.kept) else { return self.free_if_done() };
        self.copy_kept(self.state.paused_kept_at(row), kept);
        let cast = Cast::between(self.state.actor(holder).handle, source, credit);
        let cast = Cast { ability: body.ability, target, spot, kept, ..cast };
        self.run_part(Some(body.resume), &cast);
        self.free_if_done();
        if !self.have_steps_paused(false) {
            self.resolve(&self.tables()[cast.ability], &cast);
            self.finish_activation(&cast, flags & PausedRow::WOUND_UP != 0);
        }
    }

    /// Frees the row of the body that has gone on, unless it has paused again.
    fn free_if_done(&mut self) {
        match core::mem::take(&mut self.state.pause_header_mut().going_on) {
            0 => {}
            row => self.free_paused(row),
        }
    }

    fn pause_going_on(&self) -> &PauseRow {
        &self.tables().pauses[self.state.paused(self.state.pause_header().going_on).pause as usize]
    }

    /// Which of its body's pauses the running code goes on from.
    pub fn segment(&self) -> u32 {
        self.pause_going_on().segment
    }

    /// A word of the names that were live there.
    pub fn live(&self, slot: u32) -> u64 {
        self.state.word(self.state.paused_live_at(self.state.pause_header().going_on) + slot as usize)
    }

    /// Lists the turns that were left to the loop at this depth, which had begun `given`. Outer loops are asked first.
    pub fn turns_left(&mut self, depth: u32, given: f64) -> Found {
        let (start, turns) = (self.top, self.state.turns_of(self.state.pause_header().going_on));
        while let mark @ 1.. = self.state.ends(turns).first
            && self.state.mark(mark).line == depth
        {
            self.push([self.state.mark(mark).actor.0]);
            self.state.unlink(turns, mark);
            self.state.free_mark(mark);
        }
        let LoopRow { finds_fallen, finds_destroyed, .. } = self.tables()[self.pause_going_on().loops][depth as usize];
        let passed_over =
            if finds_fallen { 0 } else { ActorRow::FALLEN } | if finds_destroyed { 0 } else { ActorRow::DESTROYED };
        Found { start, next: start, end: self.top, passed_over: passed_over.into(), given: millionths::count(given) }
    }
}
