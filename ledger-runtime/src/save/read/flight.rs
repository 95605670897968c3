//! The records about a flight.

use super::{Open, Read, Reader, Subjects, require, time::LONGEST, values::unrounded};
use crate::{
    catalog::tables::*,
    save::{
        error::{DroppedKind, Flaw},
        label::Spelt,
        record::Exact,
    },
    state::{layout::Table, rows::FlightRow},
    value::{
        handle::{Actor, Flight},
        millionths,
        spot::Spot,
    },
};

impl Reader<'_, '_> {
    pub(super) fn flight(
        &mut self,
        flight: Flight,
        name: &impl Spelt,
        parties: [Actor; 5],
        began: u64,
        pierce: u64,
        returning: bool,
    ) -> Read {
        self.next_born(flight.birth(), self.kernel.state.header().flight_births)?;
        let ([caster, source, credit, side, target], slot) = (self.parties(parties)?, flight.slot());
        require(slot != 0 && pierce <= LONGEST, "a flight is out of range")?;
        self.now = Subjects { owner: caster, flight: Open::Dropped, keeping: Open::Dropped, ..Subjects::default() };
        let Some(ability) = self.find::<AbilityId>(name).filter(|&ability| self.tables[ability].flies.is_some()) else {
            return self.drop_as(DroppedKind::Flight, name.text());
        };
        let state = &mut self.kernel.state;
        if slot > state.layout.room().flights() {
            return Err(Flaw::NoRoom("flights"));
        }
        require(
            state.word(state.at(Table::FlightSets, slot / 64)) >> (slot % 64) & 1 == 0,
            "two flights have one slot",
        )?;
        state.add_flight(flight);
        let row = state.flight_mut(slot);
        *row = FlightRow {
            ability: ability.0,
            flags: if returning { FlightRow::RETURNING } else { 0 },
            caster,
            source,
            credit,
            side,
            target,
            began: self.time.past(began)?,
            origin: Spot::NOWHERE,
            spot: Spot::NOWHERE,
            heading: Spot::EAST,
            pierce,
            ..*row
        };
        self.now.flight = Open::Row(slot);
        self.begin_keeping(ability, self.kernel.state.flight_kept_at(slot));
        Ok(())
    }

    pub(super) fn course(
        &mut self,
        origin: Option<[Exact; 3]>,
        at: Option<[Exact; 3]>,
        heading: Option<[Exact; 3]>,
        [speed, range, width]: [Exact; 3],
    ) -> Read {
        let Some(slot) = self.now.flight.row()? else { return Ok(()) };
        // A flight may be as far from a place in range as its own range is long.
        let within = |words: Option<[Exact; 3]>, most: f64| {
            let spot = words.map_or(Spot::NOWHERE, Spot::from_words);
            require(words.is_none() || spot.0.iter().all(|part| part.abs() <= most), "a flight is out of range")?;
            Ok(spot)
        };
        let row = self.kernel.state.flight_mut(slot);
        (row.origin, row.spot) = (within(origin, millionths::MAX)?, within(at, 2.0 * millionths::MAX)?);
        row.heading = within(heading, 1.000_001)?;
        (row.speed, row.range, row.width) = (unrounded(speed)?, unrounded(range)?, unrounded(width)?);
        Ok(())
    }

    pub(super) fn met(&mut self, actor: Actor) -> Read {
        let Some(slot) = self.now.flight.row()? else { return Ok(()) };
        require(actor != Actor::NONE, "a flight has met no one")?;
        let mark = self.add_mark(self.party(actor)?, 0, 0, 0)?;
        let state = &mut self.kernel.state;
        state.append(state.met_by(slot), mark);
        Ok(())
    }

    /// Checks that no flight has met an actor twice, and drops those that lack a `let` or that another now moves.
    pub(super) fn check_flights(&mut self) -> Read {
        if !self.tables.shape.flies {
            return Ok(());
        }
        let mut flights = self.kernel.state.cursor(self.kernel.state.loosed());
        while let Some(slot) = flights.next(&self.kernel.state) {
            self.check_met(slot)?;
            let row = *self.kernel.state.flight(slot);
            let ability = &self.tables[AbilityId(row.ability)];
            let had_course = [row.speed, row.range, row.width] != [0.0; 3];
            if had_course != ability.flies.is_some_and(|flies| flies.course.is_some())
                || self.lacks_a_let(AbilityId(row.ability), self.kernel.state.flight_kept_at(slot))
            {
                self.now.owner = row.caster;
                self.drop_as(DroppedKind::Flight, self.tables.name(ability.name))?;
                self.kernel.state.retire_flight(slot);
            }
        }
        self.kernel.state.free_ended();
        Ok(())
    }

    fn check_met(&mut self, flight: u32) -> Read {
        let state = &mut self.kernel.state;
        for stamp in [flight, 0] {
            let mut marks = state.cursor(state.met_by(flight));
            while let Some(mark) = marks.next(state) {
                if let Some(slot) = state.find(state.mark(mark).actor) {
                    let before = core::mem::replace(&mut state.life_mut(slot).next_ended, stamp);
                    require(before != stamp, "a flight has met an actor twice")?;
                }
            }
        }
        Ok(())
    }
}
