//! Making an actor, destroying it, and its going.

use crate::kernel::{
    With, actor::pile::Position, effect::apply::Given, effect::instance::Giving, prelude::*, run::scratch::Snapshot,
};

/// Where an actor is made.
#[derive(Clone, Copy, Debug)]
pub enum Birthplace {
    /// With no place.
    Nowhere,
    /// `at`, which may be nowhere.
    At(Spot),
    /// `in`.
    In(Actor, PileId),
    /// `before` an item, or with `true`, `after` it.
    Beside(Actor, bool),
    /// `anywhere in`.
    Anywhere(Actor, PileId, StreamId),
}

/// A birthplace that has been found to have room.
#[derive(Clone, Copy)]
pub(crate) enum Berth {
    /// It may be nowhere.
    At(Spot),
    /// The slot of a keeper.
    In(u32, PileId, Position),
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
        let tables = self.tables();
        let row = tables.archetypes.get(archetype.0 as usize).filter(|row| !row.removed);
        let made = row.and_then(|row| self.admit_birth(frame, row, self.room_to_make(row), at));
        made.into_iter().for_each(|(actor, _)| self.add_actor(frame, actor, archetype, with));
        self.end_with(with);
        let Some((actor, at)) = made else { return Actor::NONE };
        self.bring_to_life(frame, actor, at, patron);
        self.announce_of(EventId::CREATE, actor, frame, &TagList::EMPTY);
        actor
    }

    /// The instances and the grants that an actor is made with.
    pub(crate) fn room_to_make(&self, archetype: &ArchetypeRow) -> [u64; 2] {
        let (tables, has) = (self.tables(), &self.tables()[archetype.has]);
        let granted: u64 = has.iter().map(|&effect| tables[effect].grant_count()).sum();
        [has.len() as u64, archetype.grants.rows().len() as u64 + granted]
    }

    /// The handle and the berth that a new actor gets, if there is room for it, its gifts, and these instances and grants.
    pub(crate) fn admit_birth(
        &mut self,
        frame: &Frame<'_>,
        archetype: &ArchetypeRow,
        mut needs: [u64; 2],
        at: Birthplace,
    ) -> Option<(Actor, Berth)> {
        let mut piled = |(keeper, pile, position)| Some(Berth::In(self.aim_at_whole(frame, keeper)?, pile, position));
        let berth = match at {
            Birthplace::Nowhere => Berth::At(Spot::NOWHERE),
            Birthplace::At(spot) => Berth::At(spot),
            Birthplace::In(keeper, pile) => piled((keeper, pile, Position::Bottom))?,
            Birthplace::Anywhere(keeper, pile, stream) => piled((keeper, pile, Position::Anywhere(stream)))?,
            Birthplace::Beside(other, after) => {
                let (keeper, pile, position) = self.beside(other, after)?;
                Berth::In(self.aim_at_whole(frame, keeper)?, pile, position)
            }
        };
        let mut fits = true;
        if let Berth::In(keeper, pile, _) = berth {
            let gifts = self.room_for_gifts(archetype, pile);
            (needs, fits) = ([needs[0] + gifts[0], needs[1] + gifts[1]], !self.is_full(keeper, pile));
        }
        if !fits || !self.state.has_room(1, needs[0], needs[1]) {
            self.lack_room(frame);
            return None;
        }
        let actor = self.state.next_actor();
        match berth {
            Berth::At(spot) if spot.is_somewhere() => Some((actor, Berth::At(self.stand(frame, actor, spot)?))),
            Berth::At(_) | Berth::In(..) => Some((actor, berth)),
        }
    }

    pub(crate) fn add_actor(&mut self, frame: &Frame<'_>, actor: Actor, archetype: ArchetypeId, with: With) {
        let (tables, slot) = (self.tables(), actor.slot());
        self.state.add_actor(actor, archetype.0 as u16);
        self.state.actor_mut(slot).tags = tables[archetype].tags.mask;
        if let Some(observer) = self.observer() {
            observer.made(actor, archetype);
        }
        let first = self.state.column_at(slot, 0);
        self.set_columns_as_made(slot, archetype);
        if let Some(link) = tables.settings.allegiance.filter(|_| !frame.is_game()) {
            self.state.set_word(first + tables[link].column as usize, self.side_of_frame(frame).0);
        }
        self.assign(with, first);
        self.index_links(slot);
        (0..tables.stats.len() as u32).for_each(|stat| self.cache_stat(slot, StatId(stat)));
    }

    /// Writes every column of an actor as its archetype says. It has no pools yet, and its links hold none.
    pub(crate) fn set_columns_as_made(&mut self, slot: u32, archetype: ArchetypeId) {
        let (tables, first) = (self.tables(), self.state.column_at(slot, 0));
        self.state.words_mut()[first..first + tables.blank.len()].copy_from_slice(&tables.blank);
        for preset in &tables[tables[archetype].presets] {
            self.state.set_word(first + preset.column as usize, preset.word);
        }
    }

    /// Gives a new actor its patron, its archetype's grants and its berth.
    pub(crate) fn enter_world(&mut self, frame: &Frame<'_>, actor: Actor, at: Berth, patron: Option<Actor>) {
        let (tables, slot) = (self.tables(), actor.slot());
        let archetype = &tables[self.state.actor(slot).archetype_id()];
        let patron = patron.and_then(|patron| self.living(patron).some()).filter(|_| self.state.has(Table::Doings));
        let source = patron.map_or(actor, |_| self.source(frame));
        patron.into_iter().for_each(|patron| self.state.doing_mut(slot).patron = patron);
        tables[archetype.grants].iter().for_each(|grant| self.grant(slot, grant, 0, 0, source));
        match at {
            Berth::At(spot) => self.put_at(slot, spot),
            Berth::In(keeper, pile, position) => self.insert_in_pile(slot, keeper, pile, position),
        }
        self.touch_presence(slot);
    }

    fn bring_to_life(&mut self, frame: &Frame<'_>, actor: Actor, at: Berth, patron: Option<Actor>) {
        let (slot, archetype) = (actor.slot(), &self.tables()[self.state.actor(actor.slot()).archetype_id()]);
        self.enter_world(frame, actor, at, patron);
        let mut starting = self.put_on_effects_for(slot, archetype, patron.map_or(Actor::NONE, |it| self.living(it)));
        self.fill_pools(slot, archetype);
        let pile = if let Berth::In(_, pile, _) = at { Some(pile) } else { None };
        let [instances, grants] = pile.map_or([0; 2], |pile| self.room_for_gifts(archetype, pile));
        self.holding_room(instances, grants, |kernel| {
            while let Some(instance) = kernel.next_word(&mut starting) {
                kernel.start(instance as u32);
            }
        });
        if let Berth::In(keeper, pile, _) = at {
            self.give_gifts(slot, keeper, pile);
        }
    }

    /// Puts on an actor's `has` effects, and gives the instances.
    pub(crate) fn put_on_own_effects(&mut self, slot: u32, archetype: &ArchetypeRow) -> Snapshot {
        let patron = if self.state.has(Table::Doings) { self.state.doing(slot).patron } else { Actor::NONE };
        self.put_on_effects_for(slot, archetype, patron)
    }

    /// The same, given whom it was made `for`.
    fn put_on_effects_for(&mut self, slot: u32, archetype: &ArchetypeRow, patron: Actor) -> Snapshot {
        let (tables, actor, start) = (self.tables(), self.state.actor(slot).handle, self.top);
        let credit = patron.some().filter(|_| tables.settings.summons_credited).unwrap_or(actor);
        for &effect in &tables[archetype.has] {
            if let Some(Given::New(instance)) =
                self.give(&Frame::game(actor), slot, &Giving::new(effect, actor, credit))
            {
                self.push([instance.into()]);
            }
        }
        Snapshot::new(start, self.top)
    }

    pub(crate) fn fill_pools(&mut self, slot: u32, archetype: &ArchetypeRow) {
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
            self.touch_presence(slot);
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
        if self.state.has(Table::Paused) {
            self.leave_pauses(slot);
        }
        self.put_at(slot, Spot::NOWHERE);
        self.tell_going(slot);
        self.state.cancel_timer(slot);
        if self.state.actor(slot).is(ActorRow::FALLING) {
            self.state.unlink(self.state.fates(), 2 * slot);
        }
        if self.state.has(Table::Grants) {
            self.end_grants(slot, &|_| true);
        }
        self.wake_presence(slot);
        self.unindex_links(slot);
        if self.state.actor(slot).is(ActorRow::LINKED) {
            self.empty_links_to(slot);
        }
        if self.state.has(Table::Bonds) {
            self.forget_marks(slot);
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
