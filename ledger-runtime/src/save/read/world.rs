//! The records about the whole world: its clock, its actors and their piles.

use super::{Content, OUT_OF_ORDER, Part, Read, Reader, require, time::Timescale, values::spot};
use crate::{
    catalog::tables::*,
    save::{
        error::{DroppedKind, Flaw},
        label::Spelt,
        record::Place,
    },
    state::rows::{ActorRow, Set},
    value::handle::{Actor, LAST_BIRTH},
};

impl Reader<'_, '_> {
    pub(super) fn world(&mut self, rate: u32, clock: u64, seed: u64, births: u64, flight_births: u64) -> Read {
        require(self.part == Part::Start, OUT_OF_ORDER)?;
        require(births.max(flight_births) <= LAST_BIRTH, "it has had more actors or flights than handles can name")?;
        (self.part, self.time) = (Part::Lines, Timescale::new(rate, self.tables.settings.rate, clock)?);
        let header = self.kernel.state.header_mut();
        (header.clock, header.seed) = (self.time.clock, seed);
        (header.births, header.flight_births) = (births, flight_births);
        Ok(())
    }

    pub(super) fn serials(&mut self, latest: u64) -> Read {
        require(latest <= u64::MAX / 2, "it has had more instances than it could")?;
        self.kernel.state.header_mut().serial = latest;
        Ok(())
    }

    pub(super) fn content(&mut self, digest: u64) -> Read {
        require(self.content == Content::Unknown, OUT_OF_ORDER)?;
        self.content = if digest == self.tables.settings.digest { Content::Same } else { Content::Patched };
        Ok(())
    }

    pub(super) fn stream(&mut self, name: &impl Spelt, given: u64) -> Read {
        self.now.owner = Actor::NONE;
        require(given <= u64::MAX / 2, "a stream has given more draws than it could")?;
        let Some(StreamId(stream)) = self.find(name) else { return self.drop_as(DroppedKind::Stream, name.text()) };
        let state = &mut self.kernel.state;
        state.set_word(state.stream_at(stream), given);
        Ok(())
    }

    pub(super) fn actor(&mut self, actor: Actor, archetype: &impl Spelt, place: Place) -> Read {
        self.next_born(actor.birth(), self.kernel.state.header().births)?;
        let (slot, spot, tables) = (actor.slot(), spot(place)?, self.tables);
        require(slot != 0, "an actor has no slot")?;
        self.now.owner = actor;
        let Some(id) = self.find::<ArchetypeId>(archetype) else {
            self.dropped_an_actor = true;
            return self.drop_as(DroppedKind::Actor, archetype.text());
        };
        let state = &mut self.kernel.state;
        if slot > state.layout.room().actors() {
            return Err(Flaw::NoRoom("actors"));
        }
        require(!state.in_set(Set::Taken, slot), "two actors have one slot")?;
        state.add_actor(actor, id.0 as u16);

        let first = state.column_at(slot, 0);
        let columns = &mut state.words_mut()[first..first + tables.blank.len()];
        columns.copy_from_slice(&tables.blank);
        for preset in &tables[tables[id].presets] {
            columns[preset.column as usize] = preset.word;
        }
        // Rebuilding brings a full pool down to its max.
        for fill in &tables[tables[id].fills] {
            columns[tables[fill.pool].column as usize] = (fill.start.max(0.0) + 0.0).to_bits();
        }
        if spot.is_somewhere() {
            state.header_mut().placed = 1;
            state.place_mut(slot).spot = spot;
            state.actor_mut(slot).flags |= ActorRow::PLACED;
        }
        self.add_grants(slot, tables[id].grants, 0, actor).map(drop)
    }

    pub(super) fn global(&mut self, link: &impl Spelt, to: Actor) -> Read {
        self.now.owner = Actor::NONE;
        let Some(GlobalId(global)) = self.find(link) else { return self.drop_as(DroppedKind::Link, link.text()) };
        if self.present(to)?.is_some() {
            let state = &mut self.kernel.state;
            state.set_word(state.global_at(global), to.0);
        }
        Ok(())
    }

    pub(super) fn piled(&mut self, keeper: Actor, name: &impl Spelt, item: Actor) -> Read {
        self.now.owner = item;
        let (keeper, Some(item)) = (self.present(keeper)?, self.present(item)?) else { return Ok(()) };
        let state = &self.kernel.state;
        require(!state.actor(item).is(ActorRow::PILED | ActorRow::PLACED), "an item is in two places")?;
        match (keeper, self.find::<PileId>(name)) {
            (Some(keeper), Some(pile)) if state.pile_size(keeper, pile.0) < self.tables[pile].limit.into() => {
                self.kernel.state.put_in_pile(item, keeper, pile.0, false);
                Ok(())
            }
            _ => self.drop_as(DroppedKind::Pile, name.text()),
        }
    }

    /// Checks what no single record shows.
    pub(super) fn check_whole(&mut self) -> Read {
        require(self.part != Part::Start, "it has no records")?;
        self.close_actor()?;
        self.close_body()?;
        self.check_piles()?;
        if self.tables.shape.abilities != 0 {
            self.check_channels();
        }
        self.check_flights()
    }

    /// Climbs from each item towards its outermost keeper, marking the way so that no step is taken twice.
    fn check_piles(&mut self) -> Read {
        let state = &mut self.kernel.state;
        let mut actors = state.cursor(state.made());
        while let Some(start) = actors.next(state) {
            let mut slot = start;
            while state.actor(slot).is(ActorRow::PILED) && state.life(slot).next_ended == 0 {
                state.life_mut(slot).next_ended = start;
                slot = state.item(slot).keeper;
            }
            require(state.life(slot).next_ended != start, "an item keeps itself")?;
        }
        let mut actors = state.cursor(state.made());
        while let Some(slot) = actors.next(state) {
            state.life_mut(slot).next_ended = 0;
        }
        Ok(())
    }
}
