//! The records about one instance.

use super::{Writer, stored};
use crate::{
    catalog::tables::*,
    save::{
        innate::is_had,
        record::{Origin, Record},
    },
    state::{State, rows::InstanceRow},
    value::handle::Actor,
};

/// Ranks one holder's instances with overrides by when each was last applied.
pub(super) struct Overrides {
    holder: u32,
    /// While none has been applied again past a younger one, an instance's rank is just how many came before it.
    in_order: bool,
    ranked: u32,
}

impl Overrides {
    pub fn of(holder: u32, state: &State<'_>, tables: &Tables) -> Self {
        Self { holder, in_order: applications(holder, state, tables).is_sorted(), ranked: 0 }
    }

    fn rank(&mut self, applied: u64, state: &State<'_>, tables: &Tables) -> u32 {
        self.ranked += 1;
        if self.in_order {
            return self.ranked - 1;
        }
        applications(self.holder, state, tables).filter(|&other| other < applied).count() as u32
    }
}

fn applications(holder: u32, state: &State<'_>, tables: &Tables) -> impl Iterator<Item = u64> {
    state.rows(state.instances_of(holder)).filter_map(|instance| application(instance, state, tables))
}

/// When an instance was last applied, if it has an override.
fn application(instance: u32, state: &State<'_>, tables: &Tables) -> Option<u64> {
    let effect = &tables[EffectId(state.instance(instance).effect.into())];
    let slot = effect.applied.filter(|_| tables[effect.terms].iter().any(|term| term.kind == TermKind::Override))?;
    Some(state.word(state.slot_at(instance, slot)))
}

impl Writer<'_, '_> {
    pub(super) fn instance(&mut self, instance: u32, overrides: &mut Overrides) {
        let (state, tables) = (self.state, self.tables);
        let row = state.instance(instance);
        let id = EffectId(row.effect.into());
        let effect = &tables[id];
        let word = |slot| state.word(state.slot_at(instance, slot));

        let origin = match effect.giver {
            Some(giver) if row.is(InstanceRow::AURA) => Origin::Aura(self.party(Actor(word(giver)))),
            _ if row.is(InstanceRow::GIFT) => Origin::Gift,
            _ if is_had(row, state, tables) => Origin::Had,
            _ => Origin::Applied,
        };
        self.put(Record::Effect(self.name(id), origin, self.party(row.source), self.party(row.credit), row.ends));
        if let Some(stacks) = effect.stacks {
            self.put(Record::Stacks(stored(f64::from_bits(word(stacks.slot)))));
        }
        for var in tables[effect.vars].iter().filter(|var| !var.removed) {
            self.put(Record::Var(tables.name(var.name), self.datum(var.kind, state.slot_at(instance, var.slot))));
        }
        if let Lasts::Events { left, .. } = effect.lasts {
            self.put(Record::EventsLeft(word(left)));
        }
        if let Some(born) = effect.born {
            self.put(Record::Born(word(born)));
        }
        if let Some(applied) = application(instance, state, tables) {
            self.put(Record::Applied(overrides.rank(applied, state, tables)));
        }
        for (ordinal, beat) in (0..).zip(&tables[effect.beats]) {
            self.put(Record::Beat(ordinal, word(beat.due)));
        }
        for (ordinal, _) in (0..).zip(&tables[effect.whens]).filter(|(_, when)| word(when.found) != 0) {
            self.put(Record::Found(ordinal));
        }
        for (ordinal, aura) in (0..).zip(&tables[effect.auras]) {
            for mark in state.rows(state.found_by(instance, aura.slots)) {
                self.put(Record::Reaches(ordinal, self.name(aura.effect), state.mark(mark).actor));
            }
        }
    }
}
