//! Tallies, which count events for each actor before any `after` rule hears them.

use bytemuck::{Pod, Zeroable};

use crate::kernel::{prelude::*, run::body::NO_STEP};

/// An actor's tally that an event moves.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Move {
    actor: Actor,
    tally: u32,
    /// Not 0 for its `until`.
    starts_again: u32,
}

impl<R: Fit> Kernel<'_, R> {
    /// Every filter is asked before any tally moves, and a tally counts the event before it starts again.
    #[inline(never)]
    pub(crate) fn count_in_tallies(&mut self, event: &mut Event<'_>) {
        let (tallies, start, site) = (&self.tables().tallies, self.top, core::mem::replace(&mut self.site, NO_STEP));
        for (tally, row) in (0..).zip(tallies.iter()) {
            self.list_moves(Move { actor: Actor::NONE, tally, starts_again: 0 }, &row.counts, event);
            if let Some(until) = &row.until {
                self.list_moves(Move { actor: Actor::NONE, tally, starts_again: 1 }, until, event);
            }
        }
        self.site = site;
        let mut moves = self.walk_from(start);
        while let Some(Move { actor, tally, starts_again }) = moves.next(self) {
            let row = &tallies[tally as usize];
            let had = self.stat(actor, row.stat);
            if starts_again == 0 {
                let sum = self.add(had, if row.sums { event.amount } else { millionths::ONE });
                self.set_base(actor, row.stat, sum);
            } else {
                self.set_base(actor, row.previous, had);
                self.set_base(actor, row.stat, 0.0);
            }
            if self.observer().is_some() {
                let value = self.stat(actor, row.stat);
                self.observer()
                    .into_iter()
                    .for_each(|observer| observer.tallied(actor, row.stat, value, starts_again != 0));
            }
        }
        self.top = start;
    }

    #[inline]
    fn list_moves(&mut self, like: Move, filter: &Counted, event: &mut Event<'_>) {
        if !(filter.first..=filter.last).contains(&event.kind) {
            return;
        }
        match filter.side {
            Side::Subject => self.list_if_heard(Move { actor: event.subject, ..like }, filter, event),
            Side::Credit => self.list_if_heard(Move { actor: event.credit, ..like }, filter, event),
            Side::World => {
                let (row, mut actors) =
                    (&self.tables().tallies[like.tally as usize], self.state.cursor(self.state.made()));
                self.exert(self.state.header().actors.used);
                while let Some(slot) = actors.next(&self.state) {
                    // Only an `until` listens on the world, and it changes nothing where there is nothing to count.
                    let actor = self.state.actor(slot).handle;
                    let may_count = actor == event.subject || actor == event.credit;
                    if may_count || self.stat_of(slot, row.stat) != 0.0 || self.stat_of(slot, row.previous) != 0.0 {
                        self.list_if_heard(Move { actor, ..like }, filter, event);
                    }
                }
            }
        }
    }

    fn list_if_heard(&mut self, moved: Move, filter: &Counted, event: &mut Event<'_>) {
        if self.alive(moved.actor) && R::hear(self, filter.filter, &Frame::game(moved.actor), event) {
            self.push_record(moved);
        }
    }
}
