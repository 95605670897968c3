//! Listing the actors that a query takes on the scratch stack, as a step does before it acts on any.

use bytemuck::{Pod, Zeroable};

use super::{search::Ranked, sieve::passed_over};
use crate::kernel::{Ask, Criteria, End, prelude::*, run::scratch::Snapshot};

/// The actors that a step has found, and how far it has gone through them.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Found {
    pub(crate) start: u32,
    pub(crate) next: u32,
    pub(crate) end: u32,
    /// The flags of an actor that is skipped.
    pub(crate) passed_over: u32,
    pub(crate) given: u64,
}

impl Found {
    /// The number of the last actor given, from 1.
    #[inline]
    pub fn index(&self) -> f64 {
        millionths::from_count(self.given)
    }
}

impl<R: Fit> Kernel<'_, R> {
    /// Runs a step's query.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn gather(&mut self, query: &Criteria, mut ask: Ask<'_, R>) -> Found {
        let takes_the_first = !matches!(query.row.pick, Pick::Random(_) | Pick::Chain);
        let Snapshot { start, next, end } = match ask {
            None if takes_the_first && query.takes_as_listed() => self.list_the_first(query),
            _ => self.list_ranked(query, &mut ask),
        };
        self.use_steps(end - start);
        Found { start, next, end, passed_over: passed_over(&query.row).into(), given: 0 }
    }

    /// The next actor found that has not since fallen, been destroyed or gone. It must be called until it gives none.
    #[inline]
    pub fn next_found(&mut self, found: &mut Found) -> Option<Actor> {
        while found.next < found.end && !self.is_spent() {
            let actor = Actor(self.scratch(found.next));
            found.next += 1;
            let row = self.state.actor(actor.slot());
            if row.handle == actor && !row.is(found.passed_over as u16) {
                found.given += 1;
                return Some(actor);
            }
        }
        self.top = found.start;
        None
    }

    /// For a query with no code, whose candidates come in its own order.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn list_the_first(&mut self, query: &Criteria) -> Snapshot {
        let (start, most) = (self.top, query.most());
        if most != 0 {
            self.each_listed(query, self.in_step(), |kernel, ranked| {
                kernel.push([ranked.actor.0]) && u64::from(kernel.top - start) < most
            });
        }
        Snapshot::new(start, self.top)
    }

    /// Lists the actors that any query takes, in order. Its code is asked about them in the order made.
    #[inline(never)]
    pub(crate) fn list_ranked(&mut self, query: &Criteria, ask: &mut Ask<'_, R>) -> Snapshot {
        let start = self.top;
        if ask.is_none() && query.row.pick == Pick::One {
            self.next_after(query, ask, None).map(|first| self.push([first.actor.0]));
            return Snapshot::new(start, self.top);
        }
        self.each_admitted(query, ask.is_some() || self.in_step(), |kernel, ranked| kernel.push_record(ranked));
        if ask.is_some() {
            self.keep_passing(query, ask, start);
        }
        let mut passing = self.sorted_from::<Ranked>(start);
        self.top = start;
        while let Some(Ranked { actor, .. }) = passing.next(self) {
            self.push([actor.0]);
        }
        let most = query.most().min((self.top - start).into()) as u32;
        self.top = start
            + match query.row.pick {
                Pick::Random(stream) => self.take_in_turn(start, most, |kernel, from| {
                    (!kernel.is_spent()).then(|| from + kernel.draw_below((kernel.top - from).into(), stream) as u32)
                }),
                Pick::Chain => self.take_in_turn(start, most, |kernel, from| kernel.next_link(query, start, from)),
                Pick::One | Pick::All | Pick::UpTo | Pick::Top => most,
            };
        Snapshot::new(start, self.top)
    }

    /// Asks a query's code about the records on the stack, and keeps those that pass, with the ranks that it gives.
    fn keep_passing(&mut self, query: &Criteria, ask: &mut Ask<'_, R>, start: u32) {
        self.records::<2>(start).1.sort_unstable_by_key(|&[_, actor]| actor);
        let (mut admitted, mut kept) = (self.walk_from(start), start);
        while let Some(ranked) = admitted.next(self) {
            if let Some(Ranked { rank, actor }) = self.ask_about(query, ask, ranked) {
                *self.state.chunk_mut(self.scratch_at(kept)) = [rank, actor.0];
                kept += 2;
            }
        }
        self.top = kept;
    }

    /// Brings up to `most` of the listed actors to the front, each chosen from the rest, which keep their order.
    fn take_in_turn(&mut self, start: u32, most: u32, mut choose: impl FnMut(&mut Self, u32) -> Option<u32>) -> u32 {
        for from in start..start + most {
            let Some(chosen) = choose(self, from) else { return from - start };
            let range = self.scratch_at(from)..=self.scratch_at(chosen);
            self.state.words_mut()[range].rotate_right(1);
        }
        most
    }

    fn next_link(&mut self, query: &Criteria, start: u32, untaken: u32) -> Option<u32> {
        let from = if untaken == start { query.start } else { self.end_of(Actor(self.scratch(untaken - 1))) };
        self.exert(self.top - untaken).then_some(())?;
        let links = (untaken..self.top)
            .filter_map(|index| Some((self.link_of_chain(query, from, Actor(self.scratch(index)))?, index)));
        links.min().map(|(_, index)| index)
    }

    pub(super) fn link_of_chain(&mut self, query: &Criteria, from: End, actor: Actor) -> Option<Ranked> {
        let distance =
            self.distance_within(from, self.end_of(actor), query.hop).filter(|_| actor != query.start.actor)?;
        Some(Ranked { rank: distance as u64, actor })
    }
}
