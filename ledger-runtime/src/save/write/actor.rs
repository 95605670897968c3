//! The records about one actor.

use super::{Writer, stored};
use crate::{
    catalog::{
        names::{OnceId, defined},
        tables::*,
    },
    save::{
        innate::Innate,
        record::{Datum, Record},
    },
    state::rows::{ActorRow, StandingRow},
    value::handle::Actor,
};

impl Writer<'_, '_> {
    pub(super) fn about(&mut self, slot: u32) {
        let (state, tables) = (self.state, self.tables);
        let row = state.actor(slot);
        let archetype = &tables[ArchetypeId(row.archetype.into())];
        self.put(Record::About(row.handle));
        self.columns(slot, &tables[archetype.presets]);
        for fill in &tables[archetype.fills] {
            self.pool(slot, fill.pool);
        }
        if row.is(ActorRow::FALLEN) {
            self.put(Record::Fallen(self.name(PoolId(state.life(slot).fell_at))));
        }
        if tables.shape.once > 0 {
            for mark in state.rows(state.struck(slot)).map(|mark| state.mark(mark)) {
                if mark.until > state.header().clock {
                    self.put(Record::Struck(self.name(OnceId(mark.line)), mark.until));
                }
            }
        }
        if tables.shape.paced {
            self.standing_order(state.standing(slot));
        }
        let mut innate = Innate::lacked_by(slot, state, tables);
        while let Some((effect, from)) = innate.next(state) {
            self.put(Record::Lacks(self.name(effect), from));
        }
        self.holdings(slot);
    }

    fn columns(&mut self, slot: u32, presets: &[PresetRow]) {
        let (state, tables) = (self.state, self.tables);
        // The bits spare most columns a search of the presets.
        let maybe_preset = presets.iter().fold(0, |bits, preset| bits | 1u128 << (preset.column % 128));
        let as_made = |column: Column| {
            let preset = (maybe_preset >> (column % 128) & 1 != 0)
                .then(|| presets.iter().rfind(|preset| preset.column == column))
                .flatten();
            state.word(state.column_at(slot, column)) == preset.map_or(tables.blank[column as usize], |row| row.word)
        };
        for stat in defined::<StatId>(tables).filter(|&stat| !as_made(tables[stat].base)) {
            self.put(Record::Base(self.name(stat), stored(state.number(state.column_at(slot, tables[stat].base)))));
        }
        for property in defined::<PropertyId>(tables) {
            let PropertyRow { kind, column, .. } = tables[property];
            match self.datum(kind, state.column_at(slot, column)) {
                value @ Datum::Point(Some(_)) => self.put(Record::Property(self.name(property), value)),
                value if !as_made(column) => self.put(Record::Property(self.name(property), value)),
                _ => {}
            }
        }
        for link in defined::<LinkId>(tables) {
            let to = Actor(state.word(state.column_at(slot, tables[link].column)));
            if state.find(to).is_some() {
                self.put(Record::Link(self.name(link), to));
            }
        }
    }

    fn pool(&mut self, slot: u32, pool: PoolId) {
        let read = |column| stored(self.state.number(self.state.column_at(slot, column)));
        let carry = match self.tables[pool].drift {
            Drift::None => 0,
            Drift::Fixed { carry, .. } | Drift::Stat { carry, .. } => read(carry),
        };
        self.put(Record::Pool(self.name(pool), read(self.tables[pool].column), carry));
    }

    fn standing_order(&mut self, order: &StandingRow) {
        match order.kind {
            StandingRow::ACTING => {
                self.put(Record::KeepsActing(self.name(AbilityId(order.ability)), self.party(order.target)));
            }
            StandingRow::GOING => self.put(Record::KeepsGoing(order.goal.0.map(stored))),
            _ => {}
        }
    }
}
