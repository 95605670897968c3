//! Keeping an aura's effect on each actor that has its mark, unless a block covers it.

use bytemuck::{Pod, Zeroable};

use crate::kernel::{effect::apply::Given, effect::instance::Giving, prelude::*};

/// An aura's effect that is to come off an actor, or on. They sort in the order in which that is done.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Pod, Zeroable)]
#[repr(C)]
struct Covering {
    /// The holder of the aura.
    holder: Actor,
    actor: Actor,
    /// Of the instance that comes off, or of that which holds the aura.
    serial: u64,
    instance: u32,
    /// The aura, if its effect comes on.
    line: u32,
}

impl<R: Fit> Kernel<'_, R> {
    /// Has an actor's aura instances seen to when the world settles, if any aura reaches it.
    pub(crate) fn queue_cover(&mut self, slot: u32) {
        if self.state.has(Table::Covering) && self.state.bond(slot).reached.first != 0 {
            self.state.bond_mut(slot).may_gain = 1;
            self.queue_actor(Table::Covering, slot);
        }
    }

    /// An aura has gone without for want of room.
    pub(crate) fn starve(&mut self, site: Site) {
        if core::mem::replace(&mut self.state.header_mut().starved, Header::STARVING) == 0 {
            self.fault_at(FaultKind::NoRoom, site);
        }
    }

    /// Step 3 of settling, once the auras have found their actors. Says whether anything changed.
    ///
    /// All is decided before any rule runs, so it makes no difference that an actor was queued for nothing.
    pub(crate) fn cover_actors(&mut self) -> bool {
        let queued = self.take_queued_actors(Table::Covering);
        for index in queued.start..queued.end {
            self.list_offs(Actor(self.scratch(index)).slot());
        }
        let (mut offs, first_on) = (self.sorted_from(queued.end), self.top);
        for index in queued.start..queued.end {
            self.list_ons(Actor(self.scratch(index)).slot());
        }
        let (mut ons, mut changed) = (self.sorted_from(first_on), !offs.is_empty());
        for index in queued.start..queued.end {
            changed |= self.follow_givers(Actor(self.scratch(index)).slot());
        }
        while let Some(Covering { instance, .. }) = offs.next(self) {
            self.end(instance, TagId::END_REMOVED, &self.frame_of(instance));
        }
        while let Some(Covering { actor, instance, line, .. }) = ons.next(self) {
            changed |= self.put_on(actor.slot(), instance, line);
        }
        self.top = queued.start;
        changed
    }

    fn list_offs(&mut self, slot: u32) {
        self.state.actor_mut(slot).flags &= !ActorRow::COVERING;
        let mut instances = self.state.cursor(self.state.instances_of(slot));
        while let Some(instance) = instances.next(&self.state) {
            let row = *self.state.instance(instance);
            if row.is(InstanceRow::AURA) && self.open_giver(slot, row.effect_id(), row.source, instance).is_none() {
                let holder = Actor(self.giver_at(instance).map_or(0, |at| self.state.word(at)));
                let actor = self.state.actor(slot).handle;
                self.push_record(Covering { holder, actor, serial: row.serial, instance, line: 0 });
            }
        }
    }

    fn list_ons(&mut self, slot: u32) {
        // Losing a mark brings nothing on, unless a block lets the next giver by, or there is room at last.
        let may_gain = core::mem::take(&mut self.state.bond_mut(slot).may_gain) != 0;
        if !may_gain && !self.may_hear(Hook::block(EventId::APPLY), slot) && self.state.header().starved == 0 {
            return;
        }
        let mut marks = self.state.cursor(self.state.reaching(slot));
        while let Some(mark) = marks.next(&self.state) {
            let MarkRow { actor, instance, line, .. } = *self.state.mark(mark);
            let (effect, InstanceRow { source, serial, .. }) =
                (self.tables().auras[line as usize].effect, *self.state.instance(instance));
            if !self.is_covered(slot, effect, source) && self.open_giver(slot, effect, source, 0) == Some(instance) {
                self.push_record(Covering { holder: self.frame_of(instance).holder, actor, serial, instance, line });
            }
        }
    }

    /// Whether the actor has the instance that an aura with this source would keep on it.
    fn is_covered(&self, slot: u32, effect: EffectId, source: Actor) -> bool {
        let per_source = self.tables()[effect].per_source;
        let mut held =
            self.state.instances_named(self.tables(), slot, effect).map(|instance| self.state.instance(instance));
        held.any(|row| row.is(InstanceRow::AURA) && (!per_source || row.source == source))
    }

    /// Of the auras that would keep one instance between them, that of the first-made holder.
    #[inline]
    pub(super) fn first_giver(&self, slot: u32, effect: EffectId, source: Actor) -> Option<u32> {
        let (tables, state) = (self.tables(), &self.state);
        let (per_source, mut mark) = (tables[effect].per_source, state.bond(slot).reached.first);
        while mark != 0 {
            let MarkRow { instance, line, of_actor, .. } = *state.mark(mark);
            if tables.auras[line as usize].effect == effect
                && (!per_source || state.instance(instance).source == source)
            {
                return Some(instance);
            }
            mark = of_actor.next;
        }
        None
    }

    /// The first giver, unless a block covers it. The instance that it has put on doesn't block itself.
    fn open_giver(&mut self, slot: u32, effect: EffectId, source: Actor, put_on: u32) -> Option<u32> {
        let (giver, hook) = (self.first_giver(slot, effect, source)?, Hook::block(EventId::APPLY));
        if !self.may_hear(hook, slot) {
            return Some(giver);
        }
        let mut event =
            self.apply_event(self.state.actor(slot).handle, &self.frame_of(giver), &self.giving_of(giver, effect));
        event.deaf = put_on;
        self.asking(|kernel| kernel.offer(hook, slot, &mut event)).is_none().then_some(giver)
    }

    fn giving_of(&self, giver: u32, effect: EffectId) -> Giving {
        let InstanceRow { source, credit, .. } = *self.state.instance(giver);
        Giving { origin: InstanceRow::AURA, ..Giving::new(effect, source, credit) }
    }

    /// The word that holds the holder of the aura that keeps an instance on.
    fn giver_at(&self, instance: u32) -> Option<usize> {
        self.tables()[self.state.instance(instance).effect_id()].giver.map(|slot| self.state.slot_at(instance, slot))
    }

    fn note_giver(&mut self, instance: u32, giver: u32) {
        if let Some(at) = self.giver_at(instance) {
            self.state.set_word(at, self.frame_of(giver).holder.0);
        }
    }

    /// Gives each of an actor's aura instances the source and the credit of its first giver.
    fn follow_givers(&mut self, slot: u32) -> bool {
        let (mut instances, mut changed) = (self.state.cursor(self.state.instances_of(slot)), false);
        while let Some(instance) = instances.next(&self.state) {
            let row = *self.state.instance(instance);
            let giver = row.is(InstanceRow::AURA).then(|| self.first_giver(slot, row.effect_id(), row.source));
            let Some(giver) = giver.flatten() else { continue };
            let InstanceRow { source, credit, .. } = *self.state.instance(giver);
            self.note_giver(instance, giver);
            if (source, credit) != (row.source, row.credit) {
                self.set_parties(instance, source, credit);
                self.instance_moved(instance);
                changed = true;
            }
        }
        changed
    }

    /// Puts an aura's effect on, if that is still due.
    fn put_on(&mut self, slot: u32, listed: u32, line: u32) -> bool {
        let (tables, source) = (self.tables(), self.state.instance(listed).source);
        let aura = &tables.auras[line as usize];
        if self.state.actor(slot).is(ActorRow::DESTROYED) || self.is_covered(slot, aura.effect, source) {
            return false;
        }
        let Some(giver) = self.open_giver(slot, aura.effect, source, 0) else { return false };
        if !self.has_room_for(aura.effect) {
            self.starve(aura.site);
            return false;
        }
        let giving = self.giving_of(giver, aura.effect);
        let instance = self.come_on(slot, &giving);
        self.note_giver(instance, giver);
        self.greet(&self.frame_of(giver), &giving, Given::New(instance));
        true
    }
}
