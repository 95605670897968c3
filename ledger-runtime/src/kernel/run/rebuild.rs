//! Working out every index and cache from the logical state, after a load.

use crate::index::grid::Grid;
use crate::kernel::prelude::*;

impl<R: Fit> Kernel<'_, R> {
    fn for_each_actor(&mut self, mut visit: impl FnMut(&mut Self, u32)) {
        let mut actors = self.state.cursor(self.state.made());
        while let Some(slot) = actors.next(&self.state) {
            visit(self, slot);
        }
    }

    /// The first part: all that an expression needs. No part raises anything.
    pub(crate) fn rebuild_indices(&mut self) {
        let tables = self.tables();
        self.for_each_actor(Self::index_actor);
        self.state.fit_grid(tables);
        for global in 0..tables.shape.globals {
            self.link_to(Actor(self.state.word(self.state.global_at(global))));
        }
        for stat in (0..tables.stats.len() as u32).map(StatId).chain(tables.dependents.iter().copied()) {
            self.for_each_actor(|kernel, slot| kernel.cache_stat(slot, stat));
        }
    }

    /// The second part.
    pub(crate) fn clamp_all_pools(&mut self) {
        // A max may read another pool, so clamping one can lower another's.
        for _ in 0..2 {
            self.for_each_actor(Self::clamp_pools);
        }
    }

    /// The last part: what is due, and what settling must see to.
    pub(crate) fn rebuild_queues(&mut self) {
        self.for_each_actor(Self::set_timers);
        self.wake_all_followed();
    }

    fn index_actor(&mut self, slot: u32) {
        let tables = self.tables();
        self.state.actor_mut(slot).tags = self.state.own_tag_bits(tables, slot);
        if self.state.actor(slot).is(ActorRow::PILED) {
            self.state.actor_mut(slot).flags |= ActorRow::GIVING;
        }
        self.state.change_cell(tables, Grid::Placed, slot, Spot::NOWHERE, self.state.spot(slot));
        let mut instances = self.state.cursor(self.state.instances_of(slot));
        while let Some(instance) = instances.next(&self.state) {
            self.state.index_instance(tables, slot, instance, self.state.instance(instance).effect_id());
        }
        self.index_links(slot);
        if self.grants_held(slot).any(|grant| self.state.grant(grant).flags & GrantedRow::AUTO != 0) {
            self.state.actor_mut(slot).flags |= ActorRow::AUTO;
        }
        self.cooldowns_moved(slot);
        self.state.put_in_set(Set::Counting, slot, self.state.has(Table::Doings) && self.is_counting(slot));
        self.state.put_in_set(
            Set::Standing,
            slot,
            tables.shape.paced && self.state.standing(slot).kind != StandingRow::NONE,
        );
    }

    fn clamp_pools(&mut self, slot: u32) {
        for pool in self.tables().pools.iter() {
            if !self.state.has_pool(slot, pool) {
                continue;
            }
            let (had, drifts) = (self.state.pool(slot, pool), !matches!(pool.drift, Drift::None));
            self.note_max(slot, pool);
            if drifts || had != self.fit_to_pool(slot, pool, had) {
                self.store_pool(slot, pool, self.fit_to_pool(slot, pool, had));
            }
        }
    }

    fn set_timers(&mut self, slot: u32) {
        self.note_radius(slot);
        if let Some(due) = self.first_due(slot) {
            self.state.wake_by(slot, due);
        }
    }

    /// The first tick in which an actor has anything due.
    pub(crate) fn first_due(&self, slot: u32) -> Option<u64> {
        let (tables, state) = (self.tables(), &self.state);
        let of_instances = state.rows(state.instances_of(slot)).flat_map(|instance| {
            let row = state.instance(instance);
            tables[tables[row.effect_id()].beats]
                .iter()
                .map(move |beat| state.word(state.slot_at(instance, beat.due)))
                .chain([row.ends])
        });
        let activation = self.state.is_busy(slot).then(|| state.doing(slot).activation);
        let of_activation = activation
            .into_iter()
            .flat_map(|row| [row.ends, if row.phase == Activation::CHANNEL { row.pulse } else { 0 }]);
        let strikes = state.has(Table::Bonds).then(|| state.rows(state.struck(slot))).into_iter().flatten();
        of_instances
            .chain(of_activation)
            .chain(strikes.map(|mark| state.mark(mark).until))
            .filter(|&due| due != 0 && due != MarkRow::FOR_EVER)
            .min()
    }
}
