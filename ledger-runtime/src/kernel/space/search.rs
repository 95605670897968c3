//! Going through the actors that pass a query, and finding the one that it takes first.
//!
//! What is marked to be inlined is small once a query's row is a constant, so each query is compiled for its shape.

use bytemuck::{Pod, Zeroable};

pub use super::list::Found;
use super::{
    candidates::{CELLS_FOR_AN_ACTOR, Crowd, FEW},
    sieve::Sieve,
};
use crate::index::nearby::Batch;
use crate::kernel::{Criteria, prelude::*};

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

/// What is done with each actor that a query finds.
pub(super) type Visit<'v, R> = &'v mut dyn FnMut(&mut Kernel<'_, R>, &mut Ask<'_, R>, Actor);

/// An actor that passes a query, which sorts in the order the query takes them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Ranked {
    pub rank: u64,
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

/// The outcome of looking for the actor that a query takes next.
#[derive(Clone, Copy)]
pub(crate) struct Sought {
    pub found: Option<Ranked>,
    /// How many candidates it looked at.
    pub looked_at: u32,
}

impl<R: Fit> Kernel<'_, R> {
    /// Gives each candidate of a query that needs no place, as listed, if it passes all but the query's code.
    ///
    /// It stops when `visit` says to, and gives how many it has looked at. `pays` is whether it counts its effort.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn each_listed(
        &mut self,
        query: &Criteria,
        pays: bool,
        mut visit: impl FnMut(&mut Self, Ranked) -> bool,
    ) -> u32 {
        let (Some(sieve), Some(mut list)) = (Sieve::of(self.tables(), query), self.listed(query)) else { return 0 };
        let mut position = 0;
        while let Some(slot) = list.next(&self.state) {
            position += 1;
            if pays && !self.exert(1) {
                break;
            }
            let rank = if query.takes_as_listed() && query.row.pile.is_some() { position.into() } else { 0 };
            if sieve.passes(self, slot) && !visit(self, Ranked { rank, actor: self.state.actor(slot).handle }) {
                break;
            }
        }
        position
    }

    /// The same for a query that needs a place, within a reach, and in no order that may matter.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn each_placed(
        &mut self,
        query: &Criteria,
        (crowd, reach): (&Crowd, f64),
        pays: bool,
        mut visit: impl FnMut(&mut Self, Ranked) -> bool,
    ) -> u32 {
        let ranks_by_distance = query.ranks_by_distance();
        self.each_batch(
            query,
            (crowd, reach),
            #[cfg_attr(not(debug_assertions), inline(always))]
            |kernel, slots, are_within| {
                for &slot in &*slots {
                    let need_not_measure =
                        !ranks_by_distance && (are_within || kernel.is_surely_within(query, reach, slot));
                    if let Some(distance) =
                        if need_not_measure { Some(0.0) } else { kernel.in_reach(query, reach, slot) }
                    {
                        let rank = if ranks_by_distance { distance as i64 as u64 } else { 0 };
                        let ranked = Ranked { rank, actor: kernel.state.actor(slot).handle };
                        // Effort is counted only for those that pass, who are the same whichever way they were found.
                        if (pays && !kernel.exert(1)) || !visit(kernel, ranked) {
                            return false;
                        }
                    }
                }
                true
            },
        )
    }

    /// Gives those that pass a query's sieve and may be within a reach, some at a time, with whether they are all known
    /// to be in its area. It stops when `visit` says to, and gives how many it has looked at.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn each_batch(
        &mut self,
        query: &Criteria,
        (crowd, reach): (&Crowd, f64),
        mut visit: impl FnMut(&mut Self, &mut [u32], bool) -> bool,
    ) -> u32 {
        let Some(sieve) = Sieve::of(self.tables(), query) else { return 0 };
        let (mut candidates, batch) = (self.candidates_near(crowd, query.centre.spot, reach), &mut Batch::new());
        // A reach that is rounded down may leave out an actor at its very edge.
        let is_exact_circle = query.row.area == Area::Within
            && millionths::round(reach) >= reach
            && self.host.space.shown().is_none()
            && self.tables().settings.radius.is_none();
        let mut looked_at = 0;
        while let Some(slots) = candidates.next(&self.state, batch) {
            looked_at += slots.len() as u32;
            let slots = sieve.sift(self, slots);
            if !visit(self, slots, is_exact_circle && candidates.are_all_within()) {
                break;
            }
        }
        looked_at
    }

    /// Gives the slots of those that pass a query with no code, some at a time and in no order. The caller is `asking`.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn each_slot(&mut self, query: &Criteria, mut visit: impl FnMut(&mut Self, &[u32])) {
        if !query.needs_place() {
            self.each_listed(query, false, |kernel, ranked| {
                visit(kernel, &[ranked.actor.slot()]);
                true
            });
        } else if let Some(crowd) = self.placed_crowd(query) {
            self.each_batch(
                query,
                (&crowd, query.farthest()),
                #[cfg_attr(not(debug_assertions), inline(always))]
                |kernel, slots, are_within| {
                    let known = if are_within { slots.len() } else { 0 };
                    let mut kept = known;
                    for index in known..slots.len() {
                        slots[kept] = slots[index];
                        kept += usize::from(kernel.in_reach(query, query.farthest(), slots[index]).is_some());
                    }
                    visit(kernel, &slots[..kept]);
                    true
                },
            );
        }
    }

    /// Gives each actor that passes all but a query's code, in no order, until `visit` says to stop.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn each_admitted(&mut self, query: &Criteria, pays: bool, visit: impl FnMut(&mut Self, Ranked) -> bool) {
        if !query.needs_place() {
            self.each_listed(query, pays, visit);
        } else if let Some(crowd) = self.placed_crowd(query) {
            self.each_placed(query, (&crowd, query.farthest()), pays, visit);
        }
    }

    /// Asks the query's code about an actor that passes the rest.
    #[inline]
    pub(super) fn ask_about(&mut self, query: &Criteria, ask: &mut Ask<'_, R>, ranked: Ranked) -> Option<Ranked> {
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
    pub(super) fn each_passing(&mut self, query: &Criteria, ask: &mut Ask<'_, R>, visit: Visit<'_, R>) {
        self.each_admitted(query, ask.is_some() || self.in_step(), |kernel, ranked| {
            if let Some(ranked) = kernel.ask_about(query, ask, ranked) {
                visit(kernel, ask, ranked.actor);
            }
            true
        });
    }

    /// Gives each actor that passes a query's filters, in no order.
    pub(crate) fn each_match(&mut self, query: &Criteria, mut ask: Ask<'_, R>, visit: &mut dyn FnMut(Actor)) {
        self.each_passing(query, &mut ask, &mut |_, _, actor| visit(actor));
    }

    /// The actor that the query would take after `last`.
    #[inline(never)]
    pub(crate) fn next_after(
        &mut self,
        query: &Criteria,
        ask: &mut Ask<'_, R>,
        last: Option<Ranked>,
    ) -> Option<Ranked> {
        let pays = ask.is_some() || self.in_step();
        let passing = |kernel: &mut Self, ranked| kernel.ask_about(query, ask, ranked).filter(|&it| Some(it) > last);
        self.seek(query, pays, true, passing).found
    }

    /// Finds the first in a query's order of those that `passing` lets by, with the rank that it gives them.
    ///
    /// `is_likely_near` changes how much it looks at, so it must not vary for a search that `pays`.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn seek(
        &mut self,
        query: &Criteria,
        pays: bool,
        is_likely_near: bool,
        mut passing: impl FnMut(&mut Self, Ranked) -> Option<Ranked>,
    ) -> Sought {
        let (mut least, mut looked_at) = (Ranked::LAST, 0);
        if !query.needs_place() {
            looked_at = self.each_listed(query, pays, |kernel, ranked| {
                least = least.least(passing(kernel, ranked).unwrap_or(Ranked::LAST));
                !query.takes_as_listed() || least == Ranked::LAST
            });
        } else if let Some(crowd) = self.placed_crowd(query) {
            // The nearest is seldom far, so the circle starts small and doubles.
            let mut reach =
                if is_likely_near && query.ranks_by_distance() { self.first_circle(pays) } else { query.farthest() };
            loop {
                let is_last = self.is_last_circle(query, &crowd, reach);
                reach = if is_last { query.farthest() } else { reach };
                looked_at += self.each_placed(query, (&crowd, reach), pays, |kernel, ranked| {
                    least = least.least(passing(kernel, ranked).unwrap_or(Ranked::LAST));
                    true
                });
                if is_last || least != Ranked::LAST {
                    break;
                }
                reach *= 2.0;
            }
        }
        Sought { found: (least != Ranked::LAST).then_some(least), looked_at }
    }

    /// Just under a cell's width. A search that counts its effort must not depend on how fine the grid is now.
    #[inline]
    fn first_circle(&self, pays: bool) -> f64 {
        let tables = self.tables();
        0.98 * if pays { tables.widest_cell() / 4.0 } else { self.state.cell_width(tables) }
    }

    /// Whether a circle is so near a query's whole reach, or so large for its crowd, that the whole may as well be searched.
    #[inline]
    fn is_last_circle(&self, query: &Criteria, crowd: &Crowd, reach: f64) -> bool {
        let across = reach * (2.0 / self.tables().widest_cell());
        1.5 * reach >= query.farthest()
            || crowd.size <= FEW
            || across * across > CELLS_FOR_AN_ACTOR as f64 * f64::from(crowd.size)
    }

    /// Asks the code of an ability's `target`, or of an aura's query, about a candidate.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn ask_search(&mut self, search: &Search, frame: &Frame<'_>, asked: Asked, actor: Actor) -> f64 {
        self.rare.candidate = actor;
        match asked {
            Asked::Filter => search.filter.is_none_or(|filter| self.holds(filter, frame)).into(),
            _ => search.rank.map_or(0.0, |rank| f64::from_bits(self.value(rank, frame))),
        }
    }
}
