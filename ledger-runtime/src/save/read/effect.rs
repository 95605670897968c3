//! The records about an instance.

use super::{Content, OUT_OF_ORDER, Open, Read, Reader, additions::Innate, require, time::LONGEST, values::number};
use crate::{
    catalog::tables::*,
    save::{
        error::{DroppedKind, Flaw},
        former::new_names,
        label::Spelt,
        record::{Datum, Origin, Record},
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
        match origin {
            Origin::Had => self.note_innate(Innate::Effect(id), self.now.owner)?,
            Origin::Gift => self.note_innate(Innate::Effect(id), source)?,
            Origin::Applied | Origin::Aura(_) => {}
        }
        // `Timed` and `EventsLeft` take this back.
        let is_afresh = match tables[id].lasts {
            Lasts::ForEver => false,
            Lasts::Time(_) => ends == 0,
            Lasts::Events { .. } => ends == 0 || self.content == Content::Patched,
        };
        if is_afresh && flags != InstanceRow::AURA {
            *self.flags(instance) |= InstanceRow::AFRESH;
        }
        (self.now.instance, self.now.is_applied) = (Open::Row(instance), matches!(origin, Origin::Applied));
        (self.now.instance_lines, self.now.lost_a_line) = (tables.wordings_of(Definition::Effect(id)), false);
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
                ValueKind::Number => self.set_slot(instance, var.slot, var.initial),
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
                (Some(line.slot), if line.signed { stacks } else { stacks.max(millionths::ONE) }.to_bits())
            }
            Record::Timed() => {
                let row = self.kernel.state.instance_mut(instance);
                require(row.ends != 0, "an instance that was applied for a time has no end")?;
                row.flags |= InstanceRow::TIMED;
                *self.flags(instance) &= !InstanceRow::AFRESH;
                return Ok(());
            }
            Record::EventsLeft(count) => return self.events_left(instance, effect, count),
            Record::Born(tick) => (effect.born, self.time.past(tick)?),
            Record::CameOn(serial) => {
                self.came_on(instance, serial)?;
                (effect.applied, serial)
            }
            Record::LastApplied(serial) => {
                require(serial <= self.kernel.state.header().serial, "an instance was applied in the future")?;
                (effect.applied, serial)
            }
            Record::Applied(rank) => (effect.applied, self.application(instance, rank)),
            Record::Beat(ordinal, due) => {
                let due = self.time.due(due)?;
                let Some(line) = self.line_with_beat(self.now.instance_lines, ordinal) else {
                    return self.lose_line(effect.name);
                };
                (line.beat.map(|beat| tables[effect.beats][beat as usize].due), due)
            }
            Record::Beaten(ordinal, count, carry) => {
                let line = self.line_with_beat(self.now.instance_lines, ordinal).and_then(|line| line.beat);
                let Some(beat) = line.map(|beat| &tables[effect.beats][beat as usize]) else { return Ok(()) };
                let (count, carry) = (number(count)?, self.time.carried(carry)?);
                beat.count.into_iter().for_each(|slot| self.set_slot(instance, slot, count.to_bits()));
                (beat.carry, carry.to_bits())
            }
            Record::Found(ordinal) => match self.line_numbered(self.now.instance_lines, Stateful::When, ordinal) {
                Some(line) => (Some(tables[effect.whens][line.ordinal as usize].found), 1),
                None => return self.lose_line(effect.name),
            },
            Record::Reaches(ordinal, ref put_on, actor) => {
                return self.reaches(instance, effect, ordinal, put_on, actor);
            }
            Record::Var(ref name, ref value) => return self.var(instance, effect, name, value),
            _ => return Err(Flaw::Invalid(OUT_OF_ORDER)),
        };
        slot.into_iter().for_each(|slot| self.set_slot(instance, slot, word));
        Ok(())
    }

    pub(super) fn lose_line(&mut self, definition: Name) -> Read {
        let is_told = core::mem::replace(&mut self.now.lost_a_line, true);
        if is_told { Ok(()) } else { self.drop_as(DroppedKind::Line, self.tables.name(definition)) }
    }

    fn var(&mut self, instance: u32, effect: &EffectRow, name: &impl Spelt, value: &Datum<impl Spelt>) -> Read {
        let tables = self.tables;
        let vars = || tables[effect.vars].iter().filter(|var| !var.removed);
        let renamed = |path: &str| {
            let (_, new) = path.split_once('.').filter(|&(owner, _)| owner == tables.name(effect.name))?;
            vars().find(|var| new == tables.name(var.name))
        };
        let var = vars().find(|var| name.is(tables.name(var.name)));
        if let Some(var) = var.or_else(|| new_names(tables, &[Renamed::Var], name).find_map(renamed))
            && self.store(var.kind, self.kernel.state.slot_at(instance, var.slot), value)?
        {
            return Ok(());
        }
        self.drop_as(DroppedKind::Var, name.text())
    }

    /// The count is 0 if the instance has a timed end instead, or is an aura's.
    fn events_left(&mut self, instance: u32, effect: &EffectRow, count: u64) -> Read {
        require(count <= LONGEST, "a count of events is out of range")?;
        let counts_the_same = self.line_numbered(self.now.instance_lines, Stateful::Lifetime, 0).is_some();
        match effect.lasts {
            _ if self.kernel.state.instance(instance).ends != 0 => *self.flags(instance) &= !InstanceRow::AFRESH,
            Lasts::Events { left, .. } if counts_the_same => {
                self.set_slot(instance, left, count);
                *self.flags(instance) &= !InstanceRow::AFRESH;
            }
            // Nothing counts for it any more, and it must not become endless.
            Lasts::ForEver if count != 0 && self.now.is_applied => *self.flags(instance) |= InstanceRow::DROPPED,
            Lasts::ForEver | Lasts::Time(_) | Lasts::Events { .. } => {}
        }
        Ok(())
    }

    /// Gives an instance back its serial, and the world the new one that it has just been given.
    fn came_on(&mut self, instance: u32, serial: u64) -> Read {
        let state = &mut self.kernel.state;
        let InstanceRow { serial: given, held, .. } = *state.instance(instance);
        let is_in_order =
            given == state.header().serial && (state.instance(held.previous).serial + 1..given).contains(&serial);
        require(is_in_order, "an actor's instances are out of order")?;
        (state.instance_mut(instance).serial, state.header_mut().serial) = (serial, given - 1);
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
        let Some(WordingRow { ordinal, .. }) = self.line_numbered(self.now.instance_lines, Stateful::Aura, ordinal)
        else {
            return self.lose_line(effect.name);
        };
        let aura = &tables[effect.auras][ordinal as usize];
        // Paired by order alone, it may be another aura, which finds its own actors as the world settles.
        if self.content == Content::Unknown && self.find(put_on) != Some(aura.effect) {
            return self.lose_line(effect.name);
        }
        let Some(reached) = self.present(actor)? else { return Ok(()) };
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
}
