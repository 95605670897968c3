//! Keeping an aura's effect on each actor that has its mark, unless a block covers it.

use crate::kernel::{effect::apply::Given, effect::instance::Giving, prelude::*, run::scratch::Snapshot};

impl<R: Fit> Kernel<'_, R> {
    /// Has an actor's aura instances seen to when the world settles, if any aura reaches it.
    pub(crate) fn queue_cover(&mut self, slot: u32) {
        if self.state.has(Table::Covering) && self.state.bond(slot).reached.first != 0 {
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
        let actors = self.take_queued_actors(Table::Covering);
        let mut changed = false;
        for index in actors.start..actors.end {
            self.state.actor_mut(Actor(self.scratch(index)).slot()).flags &= !ActorRow::COVERING;
        }
        let mut offs = self.list_for_each(actors, Self::list_offs);
        let mut ons = self.list_for_each(actors, Self::list_ons);
        for index in actors.start..actors.end {
            changed |= self.follow_givers(Actor(self.scratch(index)).slot());
        }
        while offs.next < offs.end {
            let instance = self.scratch(offs.next + 3) as u32;
            self.end(instance, TagId::END_REMOVED, &self.frame_of(instance));
            (offs.next, changed) = (offs.next + 4, true);
        }
        while ons.next < ons.end {
            let [_, actor, _, aura] = *self.state.chunk(self.scratch_at(ons.next));
            changed |= self.put_on(Actor(actor).slot(), (aura >> 32) as u32, aura as u32);
            ons.next += 4;
        }
        self.top = actors.start;
        changed
    }

    /// Sorted records of four words: an aura's holder, an actor, a serial, and what is to be done.
    fn list_for_each(&mut self, actors: Snapshot, list: fn(&mut Self, u32)) -> Snapshot {
        let start = self.top;
        (actors.start..actors.end).for_each(|index| list(self, Actor(self.scratch(index)).slot()));
        self.records::<4>(start).1.sort_unstable();
        Snapshot::new(start, self.top)
    }

    fn list_offs(&mut self, slot: u32) {
        let mut instances = self.state.cursor(self.state.instances_of(slot));
        while let Some(instance) = instances.next(&self.state) {
            let row = *self.state.instance(instance);
            if row.is(InstanceRow::AURA) && self.open_giver(slot, row.effect_id(), row.source, instance).is_none() {
                let giver = self.giver_at(instance).map_or(0, |at| self.state.word(at));
                self.push([giver, self.state.actor(slot).handle.0, row.serial, instance.into()]);
            }
        }
    }

    fn list_ons(&mut self, slot: u32) {
        let mut marks = self.state.cursor(self.state.reaching(slot));
        while let Some(mark) = marks.next(&self.state) {
            let MarkRow { actor, instance, line, .. } = *self.state.mark(mark);
            let (effect, InstanceRow { source, serial, .. }) =
                (self.tables().auras[line as usize].effect, *self.state.instance(instance));
            if !self.is_covered(slot, effect, source) && self.open_giver(slot, effect, source, 0) == Some(instance) {
                self.push([
                    self.frame_of(instance).holder.0,
                    actor.0,
                    serial,
                    u64::from(instance) << 32 | u64::from(line),
                ]);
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
    fn first_giver(&self, slot: u32, effect: EffectId, source: Actor) -> Option<u32> {
        let (tables, state) = (self.tables(), &self.state);
        let marks = state.rows(state.reaching(slot)).map(|mark| state.mark(mark));
        let givers = marks.filter(|mark| tables.auras[mark.line as usize].effect == effect).map(|mark| mark.instance);
        givers
            .filter(|&giver| !tables[effect].per_source || state.instance(giver).source == source)
            .min_by_key(|&giver| (self.frame_of(giver).holder, state.instance(giver).serial))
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
        let instance = self.come_on(tables, slot, &giving);
        self.note_giver(instance, giver);
        self.greet(&self.frame_of(giver), &giving, Given::New(instance));
        true
    }
}
