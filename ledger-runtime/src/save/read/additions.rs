//! Giving an actor what a patch has added to its archetype's `has`, or to its items' `gives`.
//!
//! A save lists those that the actor should hold and lacks, because they ended in play. Any other that it lacks is new.

use super::{Open, Read, Reader};
use crate::{
    catalog::tables::*,
    save::{innate::Innate, label::Spelt},
    state::rows::{GrantedRow, InstanceRow},
    value::handle::Actor,
};

impl Reader<'_, '_> {
    pub(super) fn lacks(&mut self, name: &impl Spelt, from: Actor) -> Read {
        if let Some(effect) = self.find::<EffectId>(name) {
            _ = self.now.lacking.try_push((effect, from));
        }
        Ok(())
    }

    /// Ends the records about an actor.
    pub(super) fn close_actor(&mut self) -> Read {
        let Open::Row(slot) = core::mem::replace(&mut self.now.actor, Open::Nothing) else { return Ok(()) };
        let (holder, tables) = (self.now.owner, self.tables);
        // With more than can be remembered, nothing is known to be new.
        if !self.now.lacking.is_full() {
            let mut innate = Innate::lacked_by(slot, &self.kernel.state, tables);
            while let Some((effect, from)) = innate.next(&self.kernel.state) {
                if !self.now.lacking.contains(&(effect, from)) {
                    let flags = if from == holder { 0 } else { InstanceRow::GIFT };
                    let instance = self.add_instance(slot, effect, flags, from, holder)?;
                    self.kernel.state.instance_mut(instance).flags |= InstanceRow::ADDED;
                }
            }
        }
        self.add_new_gifted_grants(slot)
    }

    /// Nothing but its item's leaving ends a gift of an ability, so any that is missing is new.
    fn add_new_gifted_grants(&mut self, slot: u32) -> Read {
        let tables = self.tables;
        for pile in (0..tables.shape.piles).filter(|&pile| tables[PileId(pile)].gives) {
            let mut items = self.kernel.state.cursor(self.kernel.state.pile_of(slot, pile));
            while let Some(item) = items.next(&self.kernel.state) {
                let item = *self.kernel.state.actor(item);
                for gift in &tables[tables[ArchetypeId(item.archetype.into())].gives_abilities] {
                    let state = &self.kernel.state;
                    let held = state.rows(state.grants_of(slot)).map(|grant| state.grant(grant)).any(|row| {
                        let is_gift = row.flags & GrantedRow::GIFT != 0;
                        is_gift && row.source == item.handle && u32::from(row.ability) == gift.ability.0
                    });
                    if !held {
                        self.add_grant(slot, gift, GrantedRow::GIFT, 0, item.handle)?;
                    }
                }
            }
        }
        Ok(())
    }

    /// Starts the instances that were added, now that the world can run their bodies.
    pub(super) fn start_additions(&mut self) {
        let (kernel, mut started) = (&mut *self.kernel, false);
        // A load leaves no gaps among the instances, and none is freed until the world settles.
        for instance in 1..=kernel.state.header().instances.high {
            let row = kernel.state.instance_mut(instance);
            if !row.is(InstanceRow::ENDED) && row.is(InstanceRow::ADDED) {
                row.flags &= !InstanceRow::ADDED;
                kernel.start_added(instance);
                started = true;
            }
        }
        if started {
            _ = kernel.finish();
        }
    }
}
