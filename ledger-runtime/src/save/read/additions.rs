//! Giving an actor what a patch has added to its archetype's `has`, or to its items' `gives`.
//!
//! The save tells of all that the actor was meant to hold, whether it still does or not. Each is noted on the desk, and
//! whatever today's catalog lists beyond those is new.

use super::{Content, Open, Read, Reader};
use crate::{
    catalog::tables::*,
    save::{givers::Givers, label::Spelt},
    state::rows::{GrantedRow, InstanceRow},
    value::handle::Actor,
};

/// What an actor's archetype has, or an item gives.
#[derive(Clone, Copy)]
pub(super) enum Innate {
    Effect(EffectId),
    Ability(AbilityId),
}

impl Innate {
    fn note(self, from: Actor) -> u64 {
        let id = match self {
            Self::Effect(effect) => effect.0 << 1,
            Self::Ability(ability) => ability.0 << 1 | 1,
        };
        u64::from(from.slot()) << 32 | u64::from(id)
    }
}

impl Reader<'_, '_> {
    pub(super) fn lacks(&mut self, name: &impl Spelt, from: Actor) -> Read {
        self.find(name).map_or(Ok(()), |effect| self.note_innate(Innate::Effect(effect), from))
    }

    /// `from` is the item, or the actor itself.
    pub(super) fn note_innate(&mut self, innate: Innate, from: Actor) -> Read {
        if self.content == Content::Same { Ok(()) } else { self.desk.push(&mut self.kernel.state, [innate.note(from)]) }
    }

    fn is_new(&mut self, innate: Innate, from: Actor) -> bool {
        self.desk.notes(&mut self.kernel.state).binary_search(&innate.note(from)).is_err()
    }

    /// Ends the records about an actor.
    pub(super) fn close_actor(&mut self) -> Read {
        let Open::Row(slot) = core::mem::replace(&mut self.now.actor, Open::Nothing) else { return Ok(()) };
        if self.content != Content::Same {
            self.desk.notes(&mut self.kernel.state).sort_unstable();
            self.add_new_had(slot)?;
            self.add_new_gifts(slot)?;
            self.desk.clear();
        }
        Ok(())
    }

    fn add_new_had(&mut self, slot: u32) -> Read {
        let (holder, tables) = (self.now.owner, self.tables);
        for &effect in &tables[tables[self.kernel.state.actor(slot).archetype_id()].has] {
            // Format 1 tells nothing of an effect that the archetype had and another actor has applied since.
            if !self.is_new(Innate::Effect(effect), holder)
                || self.content == Content::Unknown
                    && self.kernel.state.applied_instances(slot, effect).next().is_some()
            {
                continue;
            }
            match self.kernel.state.had_instance(tables, slot, effect) {
                Some(held) => *self.flags(held) |= InstanceRow::AFRESH,
                None => self.add_new(slot, effect, 0, holder)?,
            }
        }
        Ok(())
    }

    fn add_new_gifts(&mut self, slot: u32) -> Read {
        let (tables, mut givers) = (self.tables, Givers::to(slot, self.tables));
        while let Some((item, archetype)) = givers.next(&self.kernel.state) {
            for gift in &tables[archetype.gives_abilities] {
                if self.is_new(Innate::Ability(gift.ability), item) {
                    self.add_grant(slot, gift, GrantedRow::GIFT, 0, item)?;
                }
            }
            for &effect in &tables[archetype.gives_effects] {
                if self.is_new(Innate::Effect(effect), item) {
                    self.add_new(slot, effect, InstanceRow::GIFT, item)?;
                }
            }
        }
        Ok(())
    }

    fn add_new(&mut self, slot: u32, effect: EffectId, flags: u16, source: Actor) -> Read {
        let instance = self.add_instance(slot, effect, flags, source, self.now.owner)?;
        *self.flags(instance) |= InstanceRow::AFRESH | InstanceRow::ADDED;
        self.has_altered = true;
        Ok(())
    }
}
