//! The records about an instance.

use super::{OUT_OF_ORDER, Open, Read, Reader, require, time::LONGEST, values::number};
use crate::{
    catalog::tables::*,
    save::{
        error::{DroppedKind, Flaw},
        label::Spelt,
        record::{Origin, Record},
    },
    state::rows::{ActorRow, InstanceRow},
    value::{handle::Actor, millionths},
};

impl<'a> Reader<'_, 'a> {
    pub(super) fn effect(
        &mut self,
        slot: u32,
        name: &impl Spelt,
        origin: Origin,
        source: Actor,
        credit: Actor,
        ends: u64,
    ) -> Read {
        let ([source, credit], tables) = (self.parties([source, credit])?, self.tables);
        let ends = if ends == 0 { 0 } else { self.time.due(ends)? };
        let archetype = ArchetypeId(self.kernel.state.actor(slot).archetype.into());
        self.now.instance = Open::Dropped;
        let Some(id) = self.find::<EffectId>(name).filter(|&id| match origin {
            Origin::Applied => true,
            Origin::Had => tables[tables[archetype].has].contains(&id),
            Origin::Gift => self.giving(source, slot).is_some_and(|item| tables[item.gives_effects].contains(&id)),
            Origin::Aura(_) => tables[id].giver.is_some(),
        }) else {
            return self.drop_as(DroppedKind::Effect, name.text());
        };
        let flags = match origin {
            Origin::Applied | Origin::Had => 0,
            Origin::Gift => InstanceRow::GIFT,
            Origin::Aura(_) => InstanceRow::AURA,
        };
        let instance = self.add_instance(slot, id, flags, source, credit)?;
        self.kernel.state.instance_mut(instance).ends = ends;
        if let (Origin::Aura(giver), Some(giver_slot)) = (origin, tables[id].giver) {
            require(ends == 0, "an aura's effect has a timed end")?;
            self.set_slot(instance, giver_slot, self.party(giver)?.0);
        }
        self.now.instance = Open::Row(instance);
        Ok(())
    }

    /// Adds an instance with its grants, as today's catalog has them.
    pub(super) fn add_instance(
        &mut self,
        slot: u32,
        effect: EffectId,
        flags: u16,
        source: Actor,
        credit: Actor,
    ) -> Read<u32> {
        if !self.kernel.state.has_room(0, 1, 0) {
            return Err(Flaw::NoRoom("effects"));
        }
        let (instance, lines) =
            (self.kernel.state.add_instance(slot, effect.0 as u16, flags, source, credit), &self.tables[effect]);
        self.fill_slots(instance, lines);
        self.now.instance_grants = self.add_grants(slot, lines.grants, instance, source)?;
        Ok(instance)
    }

    /// The archetype of an item that is in one of the keeper's `gives` piles.
    pub(super) fn giving(&self, item: Actor, keeper: u32) -> Option<&'a ArchetypeRow> {
        let (state, tables) = (&self.kernel.state, self.tables);
        let slot = state.find(item).filter(|&slot| state.actor(slot).is(ActorRow::PILED))?;
        let gives = state.item(slot).keeper == keeper && tables[PileId(state.item(slot).pile)].gives;
        gives.then(|| &tables[ArchetypeId(state.actor(slot).archetype.into())])
    }

    fn set_slot(&mut self, instance: u32, slot: Slot, word: u64) {
        let state = &mut self.kernel.state;
        state.set_word(state.slot_at(instance, slot), word);
    }

    /// Gives a new instance what a line that is newer than the save starts with. A new beat is left at 0 for now.
    fn fill_slots(&mut self, instance: u32, effect: &EffectRow) {
        for var in self.tables[effect.vars].iter().filter(|var| !var.removed) {
            match var.kind {
                ValueKind::Number => self.set_slot(instance, var.slot, var.initial.to_bits()),
                kind => self.blank(kind, self.kernel.state.slot_at(instance, var.slot)),
            }
        }
        let firsts = [
            (effect.stacks.map(|stacks| stacks.slot), millionths::ONE.to_bits()),
            (effect.born, self.time.clock),
            (effect.applied, self.kernel.state.instance(instance).serial),
        ];
        for (slot, word) in firsts {
            slot.into_iter().for_each(|slot| self.set_slot(instance, slot, word));
        }
    }

    pub(super) fn read_about_instance(&mut self, instance: u32, record: &Record<impl Spelt>) -> Read {
        let tables = self.tables;
        let effect = &tables[EffectId(self.kernel.state.instance(instance).effect.into())];
        let (slot, word) = match *record {
            Record::Stacks(stacks) => {
                let stacks = number(stacks)?;
                require(stacks != 0.0 && millionths::floor(stacks) == stacks, "stacks are 0 or not whole")?;
                let Some(line) = effect.stacks else { return Ok(()) };
                (Some(line.slot), within_limits(stacks, line).to_bits())
            }
            Record::EventsLeft(count) => {
                require(count <= LONGEST, "a count of events is out of range")?;
                (if let Lasts::Events { left, .. } = effect.lasts { Some(left) } else { None }, count)
            }
            Record::Born(tick) => (effect.born, self.time.past(tick)?),
            Record::Applied(rank) => (effect.applied, self.application(instance, rank)),
            Record::Beat(ordinal, due) => {
                (tables[effect.beats].get(ordinal as usize).map(|beat| beat.due), self.time.due(due)?)
            }
            Record::Found(ordinal) => (tables[effect.whens].get(ordinal as usize).map(|when| when.found), 1),
            Record::Reaches(ordinal, ref put_on, actor) => {
                return self.reaches(instance, effect, ordinal, put_on, actor);
            }
            Record::Var(ref name, ref value) => {
                if let Some(var) = tables[effect.vars].iter().find(|var| !var.removed && name.is(tables.name(var.name)))
                    && self.store(var.kind, self.kernel.state.slot_at(instance, var.slot), value)?
                {
                    return Ok(());
                }
                return self.drop_as(DroppedKind::Var, name.text());
            }
            _ => return Err(Flaw::Invalid(OUT_OF_ORDER)),
        };
        slot.into_iter().for_each(|slot| self.set_slot(instance, slot, word));
        Ok(())
    }

    /// A serial that puts an instance at this rank among its holder's.
    fn application(&mut self, instance: u32, rank: u32) -> u64 {
        let state = &mut self.kernel.state;
        let oldest = state.ends(state.instances_of(state.instance(instance).holder)).first;
        let serial = state.instance(oldest).serial + u64::from(rank);
        state.header_mut().serial = state.header().serial.max(serial);
        serial
    }

    fn reaches(&mut self, instance: u32, effect: &EffectRow, ordinal: u32, put_on: &impl Spelt, actor: Actor) -> Read {
        let tables = self.tables;
        // If a patch has moved the line, the aura finds its actors again as the world next settles.
        let aura =
            tables[effect.auras].get(ordinal as usize).filter(|aura| put_on.is(tables.name(tables[aura.effect].name)));
        let (Some(aura), Some(reached)) = (aura, self.present(actor)?) else { return Ok(()) };
        let state = &self.kernel.state;
        let found = state.found_by(instance, aura.slots);
        let last = state.ends(found).last;
        require(last == 0 || state.mark(last).actor < actor, "an aura's actors are repeated or out of order")?;
        let mark = self.add_mark(actor, instance, effect.auras.start + ordinal, 0)?;
        let state = &mut self.kernel.state;
        state.append(found, mark);
        state.append(state.reaching(reached), mark);
        Ok(())
    }

    /// Times the first beat of each `every` line that is newer than the save. Its period may read stats.
    pub(super) fn start_new_beats(&mut self) {
        let (kernel, tables) = (&mut *self.kernel, self.tables);
        let mut actors = kernel.state.cursor(kernel.state.made());
        while let Some(slot) = actors.next(&kernel.state) {
            let mut instances = kernel.state.cursor(kernel.state.instances_of(slot));
            while let Some(instance) = instances.next(&kernel.state) {
                for beat in &tables[tables[EffectId(kernel.state.instance(instance).effect.into())].beats] {
                    if kernel.state.word(kernel.state.slot_at(instance, beat.due)) == 0 {
                        kernel.start_beat(instance, beat);
                    }
                }
            }
        }
    }
}

/// Stacks, under a line that a patch may have tightened.
fn within_limits(stacks: f64, line: Stacks) -> f64 {
    let most = match line.limit {
        Some(Amount::Fixed(limit)) => millionths::floor(limit).max(millionths::ONE),
        _ => millionths::MAX,
    };
    if line.signed && stacks < 0.0 { stacks.max(-most) } else { stacks.clamp(millionths::ONE, most) }
}
