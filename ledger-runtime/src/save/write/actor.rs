//! The records about an actor's columns and instances.

use super::{Writer, stored};
use crate::{
    catalog::tables::*,
    save::{
        givers::Givers,
        record::{Datum, Origin, Record},
    },
    state::rows::InstanceRow,
    value::handle::Actor,
};

/// What an archetype sets as its actors are made.
#[derive(Default)]
pub(super) struct Presets<'t> {
    rows: &'t [PresetRow],
    /// A bit for each one's column, modulo 128, which spares most columns a search.
    columns: u128,
}

impl Writer<'_, '_> {
    pub(super) fn about(&mut self, slot: u32) {
        let (state, tables) = (self.state, self.tables);
        let (holder, archetype) = (state.actor(slot).handle, &tables[state.actor(slot).archetype_id()]);
        let rows = &tables[archetype.presets];
        self.presets = Presets { rows, columns: rows.iter().fold(0, |bits, row| bits | 1 << (row.column % 128)) };
        self.put(Record::About(holder));
        for &effect in tables[archetype.has].iter().filter(|&&had| state.had_instance(tables, slot, had).is_none()) {
            self.put(Record::Lacks(self.name(effect), holder));
        }
        if tables.shape.piles != 0 {
            self.lacking_gifts(slot);
        }
    }

    /// If any gift has ended, all are listed: finding which would take a search for each.
    fn lacking_gifts(&mut self, slot: u32) {
        let (state, tables) = (self.state, self.tables);
        let gifts = || {
            let mut givers = Givers::to(slot, tables);
            core::iter::from_fn(move || givers.next(state))
                .flat_map(|(item, archetype)| tables[archetype.gives_effects].iter().map(move |&effect| (effect, item)))
        };
        let held = state.rows(state.instances_of(slot)).filter(|&held| state.instance(held).is(InstanceRow::GIFT));
        if held.count() != gifts().count() {
            gifts().for_each(|(effect, item)| self.put(Record::Lacks(self.name(effect), item)));
        }
    }

    fn is_as_made(&self, column: Column, word: u64) -> bool {
        let Presets { rows, columns } = self.presets;
        let preset = (columns >> (column % 128) & 1 != 0).then(|| rows.iter().rfind(|row| row.column == column));
        word == preset.flatten().map_or(self.tables.blank[column as usize], |row| row.word)
    }

    pub(super) fn base(&mut self, stat: StatId, word: u64) {
        if !self.is_as_made(self.tables[stat].base, word) {
            self.put(Record::Base(self.name(stat), stored(f64::from_bits(word))));
        }
    }

    pub(super) fn property(&mut self, property: PropertyId, at: usize) {
        let PropertyRow { kind, column, .. } = self.tables[property];
        let value = self.datum(kind, at);
        if matches!(value, Datum::Point(Some(_))) || !self.is_as_made(column, self.state.word(at)) {
            self.put(Record::Property(self.name(property), value));
        }
    }

    pub(super) fn instance(&mut self, instance: u32) {
        let (state, tables, row) = (self.state, self.tables, self.state.instance(instance));
        let (effect, has) = (row.effect_id(), tables[state.actor(row.holder).archetype_id()].has);
        let origin = match tables[effect].giver {
            Some(giver) if row.is(InstanceRow::AURA) => {
                Origin::Aura(state.party(Actor(state.word(state.slot_at(instance, giver)))))
            }
            _ if row.is(InstanceRow::GIFT) => Origin::Gift,
            _ if tables[has].contains(&effect) && state.had_instance(tables, row.holder, effect) == Some(instance) => {
                Origin::Had
            }
            _ => Origin::Applied,
        };
        self.put(Record::Effect(self.name(effect), origin, state.party(row.source), state.party(row.credit), row.ends));
        self.put(Record::CameOn(row.serial));
        if row.ends != 0 && row.is(InstanceRow::TIMED) {
            self.put(Record::Timed());
        }
    }
}
