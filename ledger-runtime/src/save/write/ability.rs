//! The records about grants, activations and flights.

use super::{Writer, effect::Overrides, place};
use crate::{
    catalog::{
        names::{SharedId, defined},
        tables::*,
    },
    save::record::{Datum, Grantor, Record, Wait},
    state::rows::{Activation, Cooling, FlightRow, GrantedRow},
    value::spot::Spot,
};

impl Writer<'_, '_> {
    /// An actor's instances and grants. Both are oldest first, so each grant can follow the instance that makes it.
    pub(super) fn holdings(&mut self, slot: u32) {
        let (state, tables) = (self.state, self.tables);
        let mut overrides = Overrides::of(slot, state, tables);
        let (mut instances, mut latest) = (state.rows(state.instances_of(slot)), 0);
        if tables.shape.abilities > 0 {
            let doing = state.doing(slot);
            if let Some(patron) = self.party(doing.patron).some() {
                self.put(Record::Patron(patron));
            }
            for shared in defined::<SharedId>(tables) {
                let at = state.shared_cooling_at(slot, shared.0);
                if let Some(wait) = self.wait(at) {
                    let started_by = self.name(tables.cooldowns[state.cooling(at).line as usize].ability);
                    self.put(Record::SharedCooldown(self.name(shared), started_by, wait));
                }
            }
            self.activation(slot, 0);
            for grant in state.rows(state.grants_of(slot)) {
                let row = state.grant(grant);
                while row.instance != 0
                    && row.instance != latest
                    && let Some(instance) = instances.next()
                {
                    self.instance(instance, &mut overrides);
                    latest = instance;
                }
                self.grant(grant);
                self.activation(slot, grant);
            }
        }
        instances.for_each(|instance| self.instance(instance, &mut overrides));
    }

    fn grant(&mut self, grant: u32) {
        let row = self.state.grant(grant);
        let by = match row.instance {
            0 if row.flags & GrantedRow::GIFT != 0 => Grantor::Item(row.source),
            0 => Grantor::Archetype(self.party(row.source)),
            _ => Grantor::Effect,
        };
        self.put(Record::Grant(
            self.name(AbilityId(row.ability.into())),
            by,
            self.wait(self.state.grant_cooling_at(grant)),
        ));
    }

    /// A cooldown as it stands now, unless it has every charge.
    fn wait(&self, at: usize) -> Option<Wait> {
        let Cooling { spent, line, due, length, .. } = self.kernel.cooling_now(at);
        (spent > 0).then(|| (self.tables.cooldowns[line as usize].counted.is_some(), spent, due, length))
    }

    /// The actor's activation, if it has one through this grant.
    fn activation(&mut self, slot: u32, grant: u32) {
        let running = &self.state.doing(slot).activation;
        if running.phase == Activation::IDLE || running.grant != grant {
            return;
        }
        let (ability, channel) = (AbilityId(running.ability), running.phase == Activation::CHANNEL);
        self.put(Record::Activation(
            self.name(ability),
            channel,
            grant != 0,
            [running.source, running.credit, running.target].map(|actor| self.party(actor)),
            place(running.spot),
            running.began,
            running.ends,
            if channel { running.pulse } else { 0 },
        ));
        // Nothing is kept until it has been paid for.
        if channel {
            self.kept(ability, self.state.doing_kept_at(slot));
        }
    }

    fn kept(&mut self, ability: AbilityId, first: usize) {
        let tables = self.tables;
        for kept in &tables[tables[ability].kept] {
            let at = first + kept.slot as usize;
            let value = match kept.kind {
                ValueKind::Number => Datum::Unrounded(self.state.word(at)),
                kind => self.datum(kind, at),
            };
            self.put(Record::Kept(tables.name(kept.name), value));
        }
    }

    pub(super) fn flight(&mut self, slot: u32) {
        let state = self.state;
        let row = state.flight(slot);
        let ability = AbilityId(row.ability);
        let parties = [row.caster, row.source, row.credit, row.side, row.target].map(|actor| self.party(actor));
        let returning = row.flags & FlightRow::RETURNING != 0;
        self.put(Record::Flight(row.handle, self.name(ability), parties, row.began, row.pierce, returning));
        let exact = |spot: Spot| spot.is_somewhere().then(|| spot.words());
        let sizes = [row.speed, row.range, row.width].map(f64::to_bits);
        self.put(Record::Course(exact(row.origin), exact(row.spot), exact(row.heading), sizes));
        self.kept(ability, state.flight_kept_at(slot));
        for mark in state.rows(state.met_by(slot)) {
            self.put(Record::Met(state.mark(mark).actor));
        }
    }
}
