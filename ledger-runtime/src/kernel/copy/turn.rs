//! `turn`: an actor sheds what its archetype gave it, and takes another's.

use crate::kernel::{With, event::change::to_land, prelude::*};

impl<R: Fit> Kernel<'_, R> {
    /// `turn`. It happens whole, or not at all.
    pub fn turn_into(&mut self, frame: &Frame<'_>, who: Actor, archetype: ArchetypeId, with: With) {
        let tables = self.tables();
        let Some((slot, own, gifts)) = self.admit_turning(frame, who, archetype) else {
            return self.end_with(with);
        };
        let own_grant = self.grants_held(slot).find(|&grant| is_archetypes(self.state.grant(grant)));
        let source = own_grant.map_or(who, |grant| self.state.grant(grant).source);
        self.holding_room(own[0] + gifts[0], own[1] + gifts[1], |kernel| while !kernel.shed(frame, slot) {});

        let (old, new) = (&tables[self.state.actor(slot).archetype_id()], &tables[archetype]);
        self.take_form(slot, archetype, with);
        if let Some(observer) = self.observer() {
            observer.turned(who, archetype);
        }
        self.wake_for_form(slot, old, new);
        tables[new.grants].iter().for_each(|grant| self.grant(slot, grant, 0, 0, source));
        let mut starting = self.put_on_own_effects(slot, new);
        tables[new.fills].iter().for_each(|fill| self.carry_pool_over(slot, fill));
        self.holding_room(gifts[0], gifts[1], |kernel| {
            while let Some(instance) = kernel.next_word(&mut starting) {
                kernel.start(instance as u32);
            }
        });
        self.give_gifts_if_piled(slot);
        if let Some(transform) = tables.settings.transform {
            self.announce_of(transform, who, frame, &TagList::EMPTY);
        }
    }

    /// The actor's slot, and the instances and grants that its new form and its gifts need, if it can turn.
    fn admit_turning(
        &mut self,
        frame: &Frame<'_>,
        who: Actor,
        archetype: ArchetypeId,
    ) -> Option<(u32, [u64; 2], [u64; 2])> {
        let tables = self.tables();
        let new = tables.archetypes.get(archetype.0 as usize).filter(|row| !row.removed)?;
        let slot = self.aim_at_whole(frame, who)?;
        for pool in 0..tables.pools.len() as u32 {
            self.follow_max(slot, PoolId(pool));
        }
        if self.state.actor(slot).is(ActorRow::FALLEN | ActorRow::DESTROYED) {
            return None;
        }
        let own = self.room_to_make(new);
        let gifts = self.home_of(slot).map_or([0; 2], |(_, pile)| self.room_for_gifts(new, pile));
        if !self.state.has_room(0, own[0] + gifts[0], own[1] + gifts[1]) {
            self.lack_room(frame);
            return None;
        }
        Some((slot, own, gifts))
    }

    /// Ends all that an actor's archetype gave it, and its gifts. Says whether the rules that heard have left it so.
    fn shed(&mut self, frame: &Frame<'_>, slot: u32) -> bool {
        let (tables, actor) = (self.tables(), *self.state.actor(slot));
        self.stop_slot(slot, frame);
        let mut had = self.snapshot(|state, list| {
            let has = tables[tables[actor.archetype_id()].has].iter();
            list.extend(has.filter_map(|&effect| state.had_instance(tables, slot, effect)));
            list.sort_by_key(|instance| state.instance(instance as u32).serial);
        });
        while let Some(instance) = self.next_word(&mut had) {
            self.end(instance as u32, TagId::END_REMOVED, frame);
        }
        if self.state.has(Table::Grants) {
            self.end_grants(slot, &is_archetypes);
            self.stop_if_grant_ended(slot);
        }
        self.home_of(slot).into_iter().for_each(|home| self.take_gifts(actor.handle, home, frame));
        let now = self.state.actor(slot);
        let gives_again = now.is(ActorRow::GIVING) && self.home_of(slot).is_some_and(|(_, pile)| tables[pile].gives);
        now.archetype == actor.archetype && !gives_again
    }

    /// Gives an actor an archetype's tags, bases and properties, and takes away the pools that it lacks.
    fn take_form(&mut self, slot: u32, archetype: ArchetypeId, with: With) {
        let (tables, first) = (self.tables(), self.state.column_at(slot, 0));
        let (old, new) = (&tables[self.state.actor(slot).archetype_id()], &tables[archetype]);
        let row = self.state.actor_mut(slot);
        (row.archetype, row.tags) = (archetype.0 as u16, row.tags | new.tags.mask);
        self.state.drop_tag_bits(tables, slot, old.tags.mask);

        let bases =
            tables.stats.iter().filter(|stat| !stat.removed && !stat.tallied).map(|stat| stat.base..stat.base + 1);
        let properties =
            tables.properties.iter().filter(|property| !property.removed).map(|property| {
                property.column..property.column + if property.kind == ValueKind::Point { 3 } else { 1 }
            });
        let lost = tables[old.fills].iter().filter(|fill| tables[new.fills].iter().all(|kept| kept.pool != fill.pool));
        let pools = lost.flat_map(|fill| match tables[fill.pool] {
            PoolRow { column, drift: Drift::Fixed { carry, .. } | Drift::Stat { carry, .. }, .. } => [column, carry],
            PoolRow { column, drift: Drift::None, .. } => [column; 2],
        });
        for column in bases.chain(properties).flatten().chain(pools) {
            self.state.set_word(first + column as usize, tables.blank[column as usize]);
        }
        for preset in &tables[new.presets] {
            self.state.set_word(first + preset.column as usize, preset.word);
        }
        self.unindex_links(slot);
        self.assign(with, first);
        self.end_with(with);
        self.index_links(slot);
    }

    /// Wakes all that reads what `take_form` may have changed.
    fn wake_for_form(&mut self, slot: u32, old: &ArchetypeRow, new: &ArchetypeRow) {
        let tables = self.tables();
        for (stat, id) in tables.stats.iter().zip(0..).filter(|(stat, _)| !stat.removed) {
            self.wake(stat.base_watches, slot);
            match stat.mode {
                StatMode::Cached => self.recompute(tables, slot, StatId(id)),
                StatMode::Base | StatMode::Live => self.stat_moved(slot, StatId(id)),
            }
        }
        let tags = [old, new]
            .into_iter()
            .flat_map(|row| tables.tags_of(row.tags.mask).chain(tables[row.tags.rest].iter().copied()));
        let columns = tables.properties.iter().map(|row| row.watches).chain(tables.links.iter().map(|row| row.watches));
        let pools = tables[old.fills].iter().map(|fill| tables[fill.pool].watches);
        for watches in tags.map(|tag| tables[tag].watches).chain(columns).chain(pools) {
            self.wake(watches, slot);
        }
        self.touch_presence(slot);
    }

    /// A pool that the actor had keeps its share of the max that it last followed, and a new one is filled.
    fn carry_pool_over(&mut self, slot: u32, fill: &FillRow) {
        let pool = &self.tables()[fill.pool];
        let had = self.state.has_pool(slot, pool).then(|| self.state.pool(slot, pool));
        let old_max = match pool.max {
            Max::Stat { seen, .. } => self.state.number(self.state.column_at(slot, seen)),
            Max::Fixed(_) => 0.0,
        };
        let amount = had.map_or(fill.start, |had| {
            let share = if old_max > 0.0 { had * self.state.pool_max(slot, pool) / old_max } else { had };
            let share = to_land(millionths::saturate(share), pool);
            if share > 0.0 { share } else { millionths::min(had, millionths::ONE) }
        });
        self.note_max(slot, pool);
        self.store_pool(slot, pool, self.fit_to_pool(slot, pool, amount));
        if had.is_some_and(|had| had > 0.0) && self.state.pool(slot, pool) == 0.0 {
            self.fall(slot, fill.pool, Actor::NONE);
        }
    }

    /// Gives a new or a turned actor's gifts to its keeper. Rules may have moved it to where no room was held for them.
    pub(super) fn give_gifts_if_piled(&mut self, slot: u32) {
        let Some((keeper, pile)) = self.home_of(slot) else { return };
        let [instances, grants] = self.room_for_gifts(&self.tables()[self.state.actor(slot).archetype_id()], pile);
        if self.state.has_room(0, instances, grants) {
            self.give_gifts(slot, keeper, pile)
        } else {
            self.fault(FaultKind::NoRoom)
        }
    }
}

fn is_archetypes(grant: &GrantedRow) -> bool {
    grant.instance == 0 && grant.flags & GrantedRow::GIFT == 0
}

impl<R: Fit> State<'_, R> {
    /// The instances of an effect that are neither gifts nor an aura's, oldest first. It uses no index.
    pub(crate) fn applied_instances(&self, slot: u32, effect: EffectId) -> impl Iterator<Item = u32> {
        self.rows(self.instances_of(slot)).filter(move |&instance| {
            let row = self.instance(instance);
            row.effect_id() == effect && !row.is(InstanceRow::GIFT | InstanceRow::AURA)
        })
    }

    /// The instance that counts as the one that an archetype `has`. Where there can be several, it is from the holder.
    pub(crate) fn had_instance(&self, tables: &Tables, slot: u32, effect: EffectId) -> Option<u32> {
        let is_single = !tables[effect].per_source && !matches!(tables[effect].again, Again::Separate(_));
        self.applied_instances(slot, effect)
            .find(|&instance| is_single || self.instance(instance).source == self.actor(slot).handle)
    }
}
