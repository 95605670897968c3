//! An ability's numbers, and the terms on them. They are worked out at each use, so no actor stores one.

use core::ops::Range;

use crate::kernel::effect::stat::{Held, TermWalk};
use crate::kernel::prelude::*;

/// A walk over an actor's terms on one number of one ability, oldest instance first.
#[derive(Clone)]
pub(crate) struct Tunings {
    ability: AbilityId,
    key: u32,
    instances: crate::state::chain::Cursor,
    instance: u32,
    rows: Range<u32>,
}

impl Tunings {
    pub fn on(state: &State<'_, impl Fit>, slot: u32, ability: AbilityId, key: u32) -> Self {
        Self { ability, key, instances: state.cursor(state.instances_of(slot)), instance: 0, rows: 0..0 }
    }
}

impl TermWalk for Tunings {
    const COUNTS_ALIKE_TOGETHER: bool = false;

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn next<'t>(&mut self, state: &State<'_, impl Fit>, tables: &'t Tables) -> Option<(Held, &'t TermRow)> {
        loop {
            for row in self.rows.by_ref().map(|row| &tables.tunings[row as usize]) {
                if row.key == self.key && tables.lists(&tables[self.ability].tags, row.tag) {
                    return Some(((self.instance, row.term), &tables.terms[row.term as usize]));
                }
            }
            self.instance = self.instances.next(state)?;
            self.rows = tables[state.instance(self.instance).effect_id()].tunings.rows();
        }
    }
}

impl<R: Fit> Kernel<'_, R> {
    /// A row of `Tables::numbers`, for the frame's holder.
    #[inline]
    pub fn number(&mut self, frame: &Frame<'_>, row: u32) -> f64 {
        let NumberRow { ability, key, base, .. } = self.tables().numbers[row as usize];
        // A number may use an earlier one twice, and so may that one.
        let base = if self.exert(1) { self.amount(base, frame) } else { 0.0 };
        self.tuned(frame, ability, key, base)
    }

    /// The same, for an activation that is no longer at hand.
    pub(crate) fn number_for(&mut self, caster: Actor, source: Actor, row: u32) -> f64 {
        self.number(&Cast::between(caster, source, caster).frame(), row)
    }

    /// What the terms of the frame's holder make of a number, a cooldown, a windup or a range.
    pub fn tuned(&mut self, frame: &Frame<'_>, ability: AbilityId, key: u32, base: f64) -> f64 {
        let base = millionths::round_any(base);
        let Some(slot) = self.state.find(frame.holder) else { return base };
        self.with_terms(Tunings::on(&self.state, slot, ability, key), base)
    }

    /// What the number's own line gives.
    pub(crate) fn number_base(&mut self, caster: Actor, source: Actor, row: u32) -> f64 {
        self.amount(self.tables().numbers[row as usize].base, &Cast::between(caster, source, caster).frame())
    }

    /// The `source` that an ability would have if a live actor used it now.
    pub(crate) fn source_of_use(&mut self, caster: Actor, ability: AbilityId) -> Actor {
        self.chosen_grant(caster.slot(), ability, None).map_or(caster, |grant| self.grant_source(grant))
    }
}
