//! The records about grants, activations and flights.

use super::{Writer, place};
use crate::{
    catalog::{names::SharedId, tables::*},
    save::record::{Datum, Grantor, Record, Wait},
    state::rows::{Activation, Cooling, FlightRow, Fractions, GrantedRow},
    value::spot::Spot,
};

impl<'t> Writer<'_, 't> {
    pub(super) fn grant(&mut self, grant: u32, cooling: Cooling) {
        let row = self.state.grant(grant);
        let by = match row.instance {
            0 if row.flags & GrantedRow::GIFT != 0 => Grantor::Item(row.source),
            0 => Grantor::Archetype(self.state.party(row.source)),
            _ => Grantor::Effect,
        };
        let wait = (cooling.spent != 0).then(|| self.wait(cooling));
        self.put(Record::Grant(self.name(AbilityId(row.ability.into())), by, wait));
        self.rounded(cooling);
    }

    pub(super) fn shared_cooldown(&mut self, shared: SharedId, cooling: Cooling) {
        let (started_by, wait) = match cooling.spent {
            0 => ("", Wait::default()),
            _ => (self.name(self.tables.cooldowns[cooling.line as usize].ability), self.wait(cooling)),
        };
        self.put(Record::SharedCooldown(self.name(shared), started_by, wait));
        self.rounded(cooling);
    }

    fn rounded(&mut self, cooling: Cooling) {
        if cooling.since != 0 {
            let Fractions { due, length } = Fractions::from_word(cooling.since);
            self.put(Record::Rounded(due.into(), length.into()));
        }
    }

    fn wait(&self, Cooling { spent, line, due, length, .. }: Cooling) -> Wait {
        (self.tables.cooldowns[line as usize].counted.is_some(), spent, due, length)
    }

    pub(super) fn activation(&mut self, slot: u32) {
        let running = &self.state.doing(slot).activation;
        let channel = running.phase == Activation::CHANNEL;
        self.put(Record::Activation(
            self.name(AbilityId(running.ability)),
            channel,
            running.grant != 0,
            [running.source, running.credit, running.target].map(|actor| self.state.party(actor)),
            place(running.spot),
            running.began,
            running.ends,
            if channel { running.pulse } else { 0 },
        ));
        if channel && running.redirected != 0 {
            self.put(Record::Redirected());
        }
    }

    pub(super) fn kept(&self, kept: &KeptRow, at: usize) -> Record<&'t str> {
        Record::Kept(self.tables.name(kept.name), self.unrounded_datum(kept.kind, at))
    }

    /// A value that a body has worked out, whose number need not be a whole count of millionths.
    pub(super) fn unrounded_datum(&self, kind: ValueKind, at: usize) -> Datum<&'t str> {
        if kind == ValueKind::Number { Datum::Unrounded(self.state.word(at)) } else { self.datum(kind, at) }
    }

    pub(super) fn flight(&mut self, slot: u32) {
        let (state, row) = (self.state, self.state.flight(slot));
        let parties = [row.caster, row.source, row.credit, row.side, row.target].map(|actor| state.party(actor));
        let (ability, returning) = (self.name(AbilityId(row.ability)), row.flags & FlightRow::RETURNING != 0);
        self.put(Record::Flight(row.handle, ability, parties, row.began, row.pierce, returning));
        let exact = |spot: Spot| spot.is_somewhere().then(|| spot.words());
        let sizes = [row.speed, row.range, row.width].map(f64::to_bits);
        self.put(Record::Course(exact(row.origin), exact(row.spot), exact(row.heading), sizes));
    }
}
