//! Queries within expressions: `count`, `sum`, and the one actor that a query finds.
//!
//! A read has no scratch stack, so it finds each next actor by looking again.

use arrayvec::ArrayVec;

use super::search::{Ranked, Visit};
use crate::kernel::{Ask, Asked, Criteria, prelude::*};
use crate::state::layout::COUNTS_KEPT;

/// A chain in an expression is kept on the machine's stack, and stops at this length.
const LONGEST_COUNTED_CHAIN: usize = 256;

impl<R: Fit> Kernel<'_, R> {
    /// `count(QUERY)`.
    pub fn count(&mut self, query: &Criteria, ask: Ask<'_, R>) -> f64 {
        let remembered = if ask.is_none() { self.remembered_count(query) } else { None };
        millionths::from_count(remembered.unwrap_or_else(|| self.count_afresh(query, ask)).into())
    }

    fn count_afresh(&mut self, query: &Criteria, ask: Ask<'_, R>) -> u32 {
        let mut count = 0;
        self.each_taken(query, ask, &mut |_, _, _| count += 1);
        count
    }

    /// Runs what works out many expressions and changes no actor's side, tags or presence, so that each side is
    /// counted once for them all.
    #[inline]
    pub(crate) fn remembering_counts(&mut self, run: impl FnOnce(&mut Self)) {
        self.state.header_mut().counts = 1;
        run(self);
        self.state.header_mut().counts = 0;
    }

    /// The count, if it is being remembered: it must be the same for a whole side, but for those that it leaves out.
    fn remembered_count(&mut self, query: &Criteria) -> Option<u32> {
        let kept = self.state.header().counts.checked_sub(1).filter(|_| self.state.has(Table::Counts))?;
        let id =
            query.id.filter(|_| query.row.pick == Pick::All && query.row.pile.is_none() && !query.needs_place())?;
        let side = if matches!(query.row.noun, Noun::Ally | Noun::Enemy) { query.side } else { Actor::NONE };
        let whole = Criteria { of: Actor::NONE, except: Actor::NONE, ..*query };
        let rows = self.state.table(Table::Counts);
        let known = bytemuck::cast_slice(rows)[..kept as usize]
            .iter()
            .find(|row: &&CountRow| (row.query, row.side) == (id.0, side));
        let count = match known {
            Some(row) => row.count,
            None if kept == COUNTS_KEPT => return None,
            None => {
                let row = CountRow { side, query: id.0, count: self.count_afresh(&whole, None) };
                *self.state.chunk_mut(self.state.at(Table::Counts, kept)) = bytemuck::must_cast::<_, [u64; 2]>(row);
                self.state.header_mut().counts += 1;
                row.count
            }
        };
        let itself = if query.row.noun == Noun::Other && query.of != query.except { query.of } else { Actor::NONE };
        let is_counted = |actor| self.state.find(actor).is_some_and(|slot| self.admits(&whole, slot));
        Some(count - u32::from(is_counted(itself)) - u32::from(is_counted(query.except)))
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
            first = self.next_after(query, &mut { ask }, None).map_or(first, |ranked| ranked.actor);
        } else if query.row.pick == Pick::All {
            let mut actors = self.list_ranked(query, &mut { ask });
            first = self.next_word(&mut actors).map_or(first, Actor);
            self.top = actors.start;
        } else {
            let only = Criteria { count: millionths::min(query.count, millionths::ONE), ..*query };
            self.each_taken(&only, ask, &mut |_, _, actor| first = actor);
        }
        first
    }

    /// Gives each actor that an expression's query takes. The order is fixed only if its code may draw.
    fn each_taken(&mut self, query: &Criteria, mut ask: Ask<'_, R>, visit: Visit<'_, R>) {
        let mut taken = 0;
        let mut visit = |kernel: &mut Kernel<'_, R>, ask: &mut Ask<'_, R>, actor| {
            taken += 1;
            visit(kernel, ask, actor);
        };
        let may_draw = !self.muted && (ask.is_some() || matches!(query.row.pick, Pick::Random(_)));
        match query.row.pick {
            Pick::Chain if !may_draw => self.walk_chain(query, &mut ask, &mut visit),
            Pick::All if !may_draw => self.each_passing(query, &mut ask, &mut visit),
            _ if query.most() > 1 && !self.state.is_reading() || may_draw => {
                let mut actors = self.list_ranked(query, &mut ask);
                while let Some(actor) = self.next_word(&mut actors) {
                    visit(self, &mut ask, Actor(actor));
                }
            }
            _ => {
                let mut last = None;
                for _ in 0..query.most() {
                    last = self.next_after(query, &mut ask, last);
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
    fn walk_chain(&mut self, query: &Criteria, ask: &mut Ask<'_, R>, visit: Visit<'_, R>) {
        let (mut taken, mut from) = (ArrayVec::<Actor, LONGEST_COUNTED_CHAIN>::new(), query.start);
        while !taken.is_full() && (taken.len() as u64) < query.most() {
            let mut nearest = None;
            self.each_passing(query, ask, &mut |kernel, _, actor| {
                let link = kernel.link_of_chain(query, from, actor).filter(|_| !taken.contains(&actor));
                nearest = nearest.into_iter().chain(link).min();
            });
            let Some(Ranked { actor, .. }) = nearest else { return };
            taken.push(actor);
            visit(self, ask, actor);
            from = self.end_of(actor);
        }
    }
}
