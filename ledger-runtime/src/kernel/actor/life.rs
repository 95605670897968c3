//! Making an actor, destroying it, and its going.

use crate::kernel::{With, effect::apply::Given, effect::instance::Giving, prelude::*, run::scratch::Snapshot};

/// Where an actor is made.
#[derive(Clone, Copy, Debug)]
pub enum Birthplace {
    /// With no place.
    Nowhere,
    /// `at`, which may be nowhere.
    At(Spot),
    /// `in`.
    In(Actor, PileId),
}

impl<R: Fit> Kernel<'_, R> {
    /// `create`. It happens whole, or gives none.
    pub fn create(
        &mut self,
        frame: &Frame<'_>,
        archetype: ArchetypeId,
        at: Birthplace,
        patron: Option<Actor>,
        with: With,
    ) -> Actor {
        let made = self.admit_birth(frame, archetype, at).map(|(actor, at)| {
            self.add_actor(frame, actor, archetype, with);
            (actor, at)
        });
        self.end_with(with);
        let Some((actor, at)) = made else { return Actor::NONE };
        self.bring_to_life(frame, actor, at, patron);
        self.announce_of(EventId::CREATE, actor, frame, &TagList::EMPTY);
        actor
    }

    /// The handle and the place that a new actor gets, if it can be made.
    fn admit_birth(
        &mut self,
        frame: &Frame<'_>,
        archetype: ArchetypeId,
        at: Birthplace,
    ) -> Option<(Actor, Birthplace)> {
        let tables = self.tables();
        let row = tables.archetypes.get(archetype.0 as usize).filter(|row| !row.removed)?;
        let has = &tables[row.has];
        let mut needs = [
            has.len() as u64,
            row.grants.rows().len() as u64 + has.iter().map(|&effect| tables[effect].grant_count()).sum::<u64>(),
        ];
        let mut fits = true;
        if let Birthplace::In(keeper, pile) = at {
            let keeper = self.aim_at_whole(frame, keeper)?;
            let gifts = self.room_for_gifts(row, pile);
            needs = [needs[0] + gifts[0], needs[1] + gifts[1]];
            fits = !self.is_full(keeper, pile);
        }
        if !fits || !self.state.has_room(1, needs[0], needs[1]) {
            self.lack_room(frame);
            return None;
        }
        let actor = self.state.next_actor();
        match at {
            Birthplace::At(spot) if spot.is_somewhere() => {
                Some((actor, Birthplace::At(self.stand(frame, actor, spot)?)))
            }
            Birthplace::At(_) => Some((actor, Birthplace::Nowhere)),
            at => Some((actor, at)),
        }
    }

    fn add_actor(&mut self, frame: &Frame<'_>, actor: Actor, archetype: ArchetypeId, with: With) {
        let (tables, slot) = (self.tables(), actor.slot());
        self.state.add_actor(actor, archetype.0 as u16);
        self.state.actor_mut(slot).tags = tables[archetype].tags.mask;
        if let Some(observer) = self.observer() {
            observer.made(actor, archetype);
        }
        let first = self.state.column_at(slot, 0);
        self.state.words_mut()[first..first + tables.blank.len()].copy_from_slice(&tables.blank);
        for preset in &tables[tables[archetype].presets] {
            self.state.set_word(first + preset.column as usize, preset.word);
        }
        if let Some(link) = tables.settings.allegiance.filter(|_| !frame.is_game()) {
            self.state.set_word(first + tables[link].column as usize, self.side_of_frame(frame).0);
        }
        self.assign(with, first);
        (0..tables.stats.len() as u32).for_each(|stat| self.cache_stat(slot, StatId(stat)));
    }

    fn bring_to_life(&mut self, frame: &Frame<'_>, actor: Actor, at: Birthplace, patron: Option<Actor>) {
        let (tables, slot) = (self.tables(), actor.slot());
        let archetype = &tables[self.state.actor(slot).archetype_id()];
        let patron = patron.and_then(|patron| self.living(patron).some()).filter(|_| self.state.has(Table::Doings));
        let source = patron.map_or(actor, |_| self.source(frame));
        patron.into_iter().for_each(|patron| self.state.doing_mut(slot).patron = patron);
        tables[archetype.grants].iter().for_each(|grant| self.grant(slot, grant, 0, 0, source));
        match at {
            Birthplace::Nowhere => {}
            Birthplace::At(spot) => self.put_at(slot, spot),
            Birthplace::In(keeper, pile) => self.state.put_in_pile(slot, keeper.slot(), pile.0, false),
        }
        self.touch(tables.world_watches.presence, slot);
        let mut starting = self.put_on_own_effects(slot, archetype);
        self.fill_pools(slot, archetype);
        let pile = if let Birthplace::In(_, pile) = at { Some(pile) } else { None };
        let [instances, grants] = pile.map_or([0; 2], |pile| self.room_for_gifts(archetype, pile));
        self.holding_room(instances, grants, |kernel| {
            while let Some(instance) = kernel.next_word(&mut starting) {
                kernel.start(instance as u32);
            }
        });
        if let Birthplace::In(keeper, pile) = at {
            self.give_gifts(slot, keeper.slot(), pile);
        }
    }

    /// Puts on an actor's `has` effects, and gives the instances.
    fn put_on_own_effects(&mut self, slot: u32, archetype: &ArchetypeRow) -> Snapshot {
        let (tables, actor, start) = (self.tables(), self.state.actor(slot).handle, self.top);
        for &effect in &tables[archetype.has] {
            if let Some(Given::New(instance)) =
                self.give(tables, &Frame::game(actor), slot, &Giving::new(effect, actor, actor))
            {
                self.push([instance.into()]);
            }
        }
        Snapshot::new(start, self.top)
    }

    fn fill_pools(&mut self, slot: u32, archetype: &ArchetypeRow) {
        let tables = self.tables();
        for fill in &tables[archetype.fills] {
            let pool = &tables[fill.pool];
            self.note_max(slot, pool);
            self.store_pool(slot, pool, self.fit_to_pool(slot, pool, fill.start));
        }
    }

    /// `destroy`.
    pub fn destroy(&mut self, frame: &Frame<'_>, who: Actor) {
        if let Some(slot) = self.aim(frame, who) {
            self.mark_destroyed(slot, self.credit(frame));
        }
    }

    /// Has it go when the world settles, unless it already will.
    pub(crate) fn mark_destroyed(&mut self, slot: u32, credit: Actor) {
        if !self.state.actor(slot).is(ActorRow::DESTROYED) {
            self.state.actor_mut(slot).flags |= ActorRow::DESTROYED;
            self.queue_fate(2 * slot + 1, credit, 0);
            self.touch(self.tables().world_watches.presence, slot);
        }
    }

    /// A destroyed actor goes.
    pub(crate) fn go(&mut self, slot: u32, credit: Actor) {
        let (actor, by) = (self.state.actor(slot).handle, Frame::game(credit));
        self.announce_of(EventId::DESTROY, actor, &by, &TagList::EMPTY);
        self.stop_slot(slot, &by);
        self.end_each(slot, TagId::END_GONE, &by, &|_| true);
        if self.state.has(Table::Items) {
            // Its gifts' `end` bodies may put it in another pile.
            while self.state.actor(slot).is(ActorRow::PILED) {
                self.leave_pile(slot, &by);
            }
            self.destroy_items(slot, credit);
        }
        self.end_standing_orders_at(actor);
        self.forget(slot);
    }

    /// Takes an actor that holds nothing out of every list.
    fn forget(&mut self, slot: u32) {
        let tables = self.tables();
        self.put_at(slot, Spot::NOWHERE);
        self.state.cancel_timer(slot);
        if self.state.actor(slot).is(ActorRow::FALLING) {
            self.state.unlink(self.state.fates(), 2 * slot);
        }
        if self.state.has(Table::Grants) {
            self.end_grants(slot, &|_| true);
        }
        self.wake(tables.world_watches.presence, slot);
        if self.state.actor(slot).is(ActorRow::LINKED) {
            self.wake(tables.world_watches.dangling, 0);
        }
        if self.state.has(Table::Bonds) {
            self.free_strikes(slot, u64::MAX);
            self.leave_auras(slot);
            let mut sourced = self.state.cursor(self.state.sourced_by(slot));
            while let Some(instance) = sourced.next(&self.state) {
                self.state.untie_from_source(instance);
            }
        }
        self.state.retire_actor(slot);
        self.refresh(tables);
    }
}
