//! Running a query: ordering what passes, and taking some of it.
//!
//! A step lists what it finds on the scratch stack. A read has none, so it finds each next actor by looking again.

use arrayvec::ArrayVec;
use bytemuck::{Pod, Zeroable};

use crate::index::nearby::Batch;
use crate::kernel::{
    Criteria, End,
    prelude::*,
    run::scratch::Snapshot,
    space::sieve::{Sieve, passed_over},
};

/// A chain in an expression is kept on the machine's stack, and stops at this length.
const LONGEST_COUNTED_CHAIN: usize = 256;

/// What a query's code is asked about a candidate.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Asked {
    /// Its `where`: 0 or 1.
    Filter,
    /// Its `lowest` or `highest`.
    Rank,
    /// What `sum` adds.
    Addend,
}

/// A query's code, if it has any.
pub type Ask<'q, R = Any> = Option<&'q mut dyn FnMut(&mut Kernel<'_, R>, Asked, Actor) -> f64>;

/// An actor that passes a query, which sorts in the order the query takes them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Ranked {
    rank: u64,
    pub actor: Actor,
}

impl Ranked {
    const LAST: Self = Self { rank: u64::MAX, actor: Actor(u64::MAX) };

    /// As `min`, with no branch to foretell.
    #[inline]
    fn least(self, other: Self) -> Self {
        let key = |ranked: Self| u128::from(ranked.rank) << 64 | u128::from(ranked.actor.0);
        core::hint::select_unpredictable(key(other) < key(self), other, self)
    }
}

/// The actors that a step has found, and how far it has gone through them.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Found {
    pub(crate) start: u32,
    pub(crate) next: u32,
    pub(crate) end: u32,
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

impl Criteria {
    fn most(&self) -> u64 {
        match self.row.pick {
            Pick::One => 1,
            Pick::All => u64::MAX,
            _ => millionths::count(self.count),
        }
    }

    /// The rank of a candidate, unless its code ranks it.
    #[inline]
    fn plain_rank(&self, distance: f64, position: u64) -> u64 {
        match self.row.ranking {
            _ if self.ranks_by_distance() => distance as i64 as u64,
            Ranking::Unsaid if self.row.pile.is_some() => position,
            _ => 0,
        }
    }

    #[inline]
    fn ranks_by_distance(&self) -> bool {
        let takes_nearest = matches!(self.row.pick, Pick::One | Pick::UpTo) && self.row.area != Area::Anywhere;
        self.row.ranking == Ranking::Nearest || (self.row.ranking == Ranking::Unsaid && takes_nearest)
    }
}

impl<R: Fit> Kernel<'_, R> {
    /// Gives each actor that passes all but the query's code, in no order that may matter, until `visit` says to stop.
    #[inline]
    fn each_admitted(
        &mut self,
        query: &Criteria,
        reach: f64,
        pays: bool,
        mut visit: impl FnMut(&mut Self, Ranked) -> bool,
    ) {
        let Some(sieve) = Sieve::of(self.tables(), query) else { return };
        let Some(mut candidates) = self.candidates(query, reach) else { return };
        let (batch, mut position) = (&mut Batch::new(), 0);
        while let Some(slots) = candidates.next(&self.state, batch) {
            // Where either of these matters, the candidates come one at a time.
            position += 1;
            // Effort is counted only where it is the same whichever way the candidates were found.
            if pays && query.row.area == Area::Anywhere && !self.exert(1) {
                return;
            }
            for &slot in sieve.sift(self, slots) {
                let Some(distance) = self.in_area(query, reach, slot) else { continue };
                let ranked =
                    Ranked { rank: query.plain_rank(distance, position), actor: self.state.actor(slot).handle };
                if (pays && !self.exert(1)) || !visit(self, ranked) {
                    return;
                }
            }
        }
    }

    /// Asks the query's code about an actor that passes the rest.
    #[inline]
    fn ask_about(&mut self, query: &Criteria, ask: &mut Ask<'_, R>, ranked: Ranked) -> Option<Ranked> {
        let Some(ask) = ask else { return Some(ranked) };
        if query.row.filtered && ask(self, Asked::Filter, ranked.actor) == 0.0 {
            return None;
        }
        let sign = match query.row.ranking {
            Ranking::Lowest => 1.0,
            Ranking::Highest => -1.0,
            Ranking::Unsaid | Ranking::Nearest => return Some(ranked),
        };
        let rank = sign * millionths::round(ask(self, Asked::Rank, ranked.actor)) + millionths::MAX;
        Some(Ranked { rank: rank as u64, ..ranked })
    }

    /// Gives each actor that passes, in no order, so the code must not draw.
    fn each_passing(
        &mut self,
        query: &Criteria,
        ask: &mut Ask<'_, R>,
        mut visit: impl FnMut(&mut Self, &mut Ask<'_, R>, Ranked),
    ) {
        self.each_admitted(query, query.reach, ask.is_some() || self.in_step(), |kernel, ranked| {
            if let Some(ranked) = kernel.ask_about(query, ask, ranked) {
                visit(kernel, ask, ranked);
            }
            true
        });
    }

    /// Gives each actor that passes a query's filters, in no order.
    pub(crate) fn each_match(&mut self, query: &Criteria, mut ask: Ask<'_, R>, visit: &mut dyn FnMut(Actor)) {
        self.each_passing(query, &mut ask, |_, _, ranked| visit(ranked.actor));
    }

    /// The actor that the query would take after `last`.
    pub(crate) fn next_after(&mut self, query: &Criteria, mut ask: Ask<'_, R>, last: Option<Ranked>) -> Option<Ranked> {
        self.least_after(query, &mut ask, last)
    }

    fn least_after(&mut self, query: &Criteria, ask: &mut Ask<'_, R>, last: Option<Ranked>) -> Option<Ranked> {
        let pays = ask.is_some() || self.in_step();
        // The nearest is seldom far, and a third of the reach has a ninth of the actors. A search that counts effort
        // must not depend on the grid.
        let shares: &[f64] = match query.row.area != Area::Anywhere && query.reach > 0.0 && query.ranks_by_distance() {
            true if pays => &[1.0 / 3.0, 1.0],
            true if self.state.is_crowded() => &[1.0 / 3.0, 0.6, 1.0],
            _ => &[1.0],
        };
        let come_in_order = query.row.area == Area::Anywhere && query.row.ranking == Ranking::Unsaid;
        shares.iter().find_map(|share| {
            let mut least = Ranked::LAST;
            self.each_admitted(query, query.reach * share, pays, |kernel, ranked| {
                let passing = kernel.ask_about(query, ask, ranked).filter(|&ranked| Some(ranked) > last);
                least = least.least(passing.unwrap_or(Ranked::LAST));
                !(come_in_order && passing.is_some())
            });
            (least != Ranked::LAST).then_some(least)
        })
    }

    /// Gives each actor that an expression's query takes. The order is fixed only if its code may draw.
    fn each_taken(
        &mut self,
        query: &Criteria,
        mut ask: Ask<'_, R>,
        visit: &mut dyn FnMut(&mut Self, &mut Ask<'_, R>, Actor),
    ) {
        let mut taken = 0;
        let mut visit = |kernel: &mut Self, ask: &mut Ask<'_, R>, actor| {
            taken += 1;
            visit(kernel, ask, actor);
        };
        let may_draw = !self.muted && (ask.is_some() || matches!(query.row.pick, Pick::Random(_)));
        match query.row.pick {
            Pick::Chain if !may_draw => self.walk_chain(query, &mut ask, &mut visit),
            Pick::All if !may_draw => {
                self.each_passing(query, &mut ask, |kernel, ask, ranked| visit(kernel, ask, ranked.actor))
            }
            _ if query.most() > 1 && !self.state.is_reading() || may_draw => {
                let mut actors = self.list(query, &mut ask);
                while let Some(actor) = self.next_word(&mut actors) {
                    visit(self, &mut ask, Actor(actor));
                }
            }
            _ => {
                let mut last = None;
                for _ in 0..query.most() {
                    last = self.least_after(query, &mut ask, last);
                    let Some(ranked) = last else { break };
                    visit(self, &mut ask, ranked.actor);
                }
            }
        }
        if self.in_step() {
            self.use_steps(taken);
        }
    }

    #[inline(never)]
    fn walk_chain(
        &mut self,
        query: &Criteria,
        ask: &mut Ask<'_, R>,
        visit: &mut dyn FnMut(&mut Self, &mut Ask<'_, R>, Actor),
    ) {
        let (mut taken, mut from) = (ArrayVec::<Actor, LONGEST_COUNTED_CHAIN>::new(), query.start);
        while !taken.is_full() && (taken.len() as u64) < query.most() {
            let mut nearest = None;
            self.each_passing(query, ask, |kernel, _, Ranked { actor, .. }| {
                let link = kernel.link_of_chain(query, from, actor).filter(|_| !taken.contains(&actor));
                nearest = nearest.into_iter().chain(link).min();
            });
            let Some(Ranked { actor, .. }) = nearest else { return };
            taken.push(actor);
            visit(self, ask, actor);
            from = self.end_of(actor);
        }
    }

    fn link_of_chain(&mut self, query: &Criteria, from: End, actor: Actor) -> Option<Ranked> {
        let distance =
            self.distance_within(from, self.end_of(actor), query.hop).filter(|_| actor != query.start.actor)?;
        Some(Ranked { rank: distance as u64, actor })
    }

    /// Lists the actors that a query takes, in order. Its code is asked about them in the order made.
    pub(crate) fn list(&mut self, query: &Criteria, ask: &mut Ask<'_, R>) -> Snapshot {
        let start = self.top;
        if ask.is_some() || query.ranks_by_distance() || query.row.pile.is_some() {
            self.list_ranked(query, ask);
        } else {
            self.each_admitted(query, query.reach, self.in_step(), |kernel, ranked| kernel.push([ranked.actor.0]));
            self.records::<1>(start).1.as_flattened_mut().sort_unstable();
        }
        let most = query.most().min((self.top - start).into()) as u32;
        self.top = start
            + match query.row.pick {
                Pick::Random(stream) => self.take_in_turn(start, most, |kernel, from| {
                    (!kernel.is_spent()).then(|| from + kernel.draw_below((kernel.top - from).into(), stream) as u32)
                }),
                Pick::Chain => self.take_in_turn(start, most, |kernel, from| kernel.next_link(query, start, from)),
                _ => most,
            };
        Snapshot::new(start, self.top)
    }

    /// Lists all that pass, by their ranks.
    fn list_ranked(&mut self, query: &Criteria, ask: &mut Ask<'_, R>) {
        let start = self.top;
        self.each_admitted(query, query.reach, ask.is_some() || self.in_step(), |kernel, ranked| {
            kernel.push([ranked.rank, ranked.actor.0])
        });
        if ask.is_some() {
            self.records::<2>(start).1.sort_unstable_by_key(|&[_, actor]| actor);
            let mut kept = start;
            for index in (start..self.top).step_by(2) {
                let ranked = Ranked { rank: self.scratch(index), actor: Actor(self.scratch(index + 1)) };
                if let Some(ranked) = self.ask_about(query, ask, ranked) {
                    *self.state.chunk_mut(self.scratch_at(kept)) = [ranked.rank, ranked.actor.0];
                    kept += 2;
                }
            }
            self.top = kept;
        }
        self.records::<2>(start).1.sort_unstable();
        let passing = (self.top - start) / 2;
        (0..passing).for_each(|index| self.set_scratch(start + index, self.scratch(start + 2 * index + 1)));
        self.top = start + passing;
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

    /// `count(QUERY)`.
    pub fn count(&mut self, query: &Criteria, ask: Ask<'_, R>) -> f64 {
        let mut count = 0;
        self.each_taken(query, ask, &mut |_, _, _| count += 1);
        millionths::from_count(count)
    }

    /// `sum(QUERY, EXPR)`.
    pub fn sum(&mut self, query: &Criteria, ask: Ask<'_, R>) -> f64 {
        // A fixed-point total is the same in any order, and has room for every actor at the top of the range.
        const FRACTION: f64 = (1u64 << 48) as f64;
        let mut total = 0i128;
        self.each_taken(query, ask, &mut |kernel, ask, actor| {
            total += ask.as_mut().map_or(0, |ask| (ask(kernel, Asked::Addend, actor) * FRACTION) as i128);
        });
        self.in_range(total as f64 / FRACTION)
    }

    /// The first actor that a query takes, or none. Only a play's `find` gives it one that takes all.
    pub fn first(&mut self, query: &Criteria, ask: Ask<'_, R>) -> Actor {
        let mut first = Actor::NONE;
        if query.row.pick == Pick::All && self.muted {
            first = self.next_after(query, ask, None).map_or(first, |ranked| ranked.actor);
        } else if query.row.pick == Pick::All {
            let mut actors = self.list(query, &mut { ask });
            first = self.next_word(&mut actors).map_or(first, Actor);
            self.top = actors.start;
        } else {
            let only = Criteria { count: millionths::min(query.count, millionths::ONE), ..*query };
            self.each_taken(&only, ask, &mut |_, _, actor| first = actor);
        }
        first
    }

    /// Runs a step's query.
    pub fn gather(&mut self, query: &Criteria, mut ask: Ask<'_, R>) -> Found {
        let Snapshot { start, next, end } = self.list(query, &mut ask);
        self.use_steps(end - start);
        Found { start, next, end, passed_over: passed_over(&query.row).into(), given: 0 }
    }

    /// The next actor found that has not since fallen or been destroyed. It must be called until it gives none.
    pub fn next_found(&mut self, found: &mut Found) -> Option<Actor> {
        while found.next < found.end && !self.is_spent() {
            let actor = Actor(self.scratch(found.next));
            found.next += 1;
            if !self.state.actor(actor.slot()).is(found.passed_over as u16) {
                found.given += 1;
                return Some(actor);
            }
        }
        self.top = found.start;
        None
    }

    /// Asks the code of an ability's `target`, or of an aura's query, about a candidate.
    pub(crate) fn ask_search(&mut self, search: &Search, frame: &Frame<'_>, asked: Asked, actor: Actor) -> f64 {
        self.rare.candidate = actor;
        match asked {
            Asked::Filter => search.filter.is_none_or(|filter| self.holds(filter, frame)).into(),
            _ => search.rank.map_or(0.0, |rank| f64::from_bits(self.value(rank, frame))),
        }
    }
}
