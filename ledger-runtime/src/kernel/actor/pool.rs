//! Pools: their bounds, and following a max that moves.

use crate::kernel::{event::change::to_land, prelude::*};

impl<R: Fit> State<'_, R> {
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn has_pool(&self, slot: u32, pool: &PoolRow) -> bool {
        !pool.removed && self.word(self.column_at(slot, pool.column)) != ABSENT
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn pool(&self, slot: u32, pool: &PoolRow) -> f64 {
        self.number(self.column_at(slot, pool.column))
    }

    /// The most that the pool can hold now.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn pool_max(&self, slot: u32, pool: &PoolRow) -> f64 {
        pool.max_given(|column| self.number(self.column_at(slot, column)))
    }
}

impl PoolRow {
    /// The most that it can hold, on an actor with these columns.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn max_given(&self, number_in: impl FnOnce(Column) -> f64) -> f64 {
        let max = match self.max {
            Max::Fixed(max) => max,
            Max::Stat { column, .. } => number_in(column),
        };
        // A max is stored rounded.
        millionths::max(0.0, if self.whole { millionths::floor_rounded(max) } else { max })
    }
}

impl<R: Fit> Kernel<'_, R> {
    /// The nearest amount that the pool can hold.
    pub(crate) fn fit_to_pool(&self, slot: u32, pool: &PoolRow, amount: f64) -> f64 {
        millionths::min(to_land(amount, pool), self.state.pool_max(slot, pool))
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn store_pool(&mut self, slot: u32, pool: &PoolRow, amount: f64) {
        self.state.set_number(self.state.column_at(slot, pool.column), amount);
        if !matches!(pool.drift, Drift::None) {
            self.state.put_in_set(Set::Drifting, slot, true);
        }
        self.touch(pool.watches, slot);
    }

    /// Whether a change to this pool is not dropped. The pool follows its max first.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn takes_changes(&mut self, tables: &Tables, slot: u32, pool: PoolId) -> bool {
        self.state.has_pool(slot, &tables[pool]) && self.is_open(slot, pool)
    }

    /// The same, of a pool that the actor has.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn is_open(&mut self, slot: u32, pool: PoolId) -> bool {
        !self.state.actor(slot).is(ActorRow::UNUSUAL) || self.still_takes_changes(slot, pool)
    }

    #[cold]
    fn still_takes_changes(&mut self, slot: u32, pool: PoolId) -> bool {
        self.follow_max(slot, pool);
        !self.state.actor(slot).is(ActorRow::DESTROYED) && !self.is_down_at(slot, pool)
    }

    /// What the pool would hold once it had followed its max.
    pub(crate) fn followed(&self, slot: u32, id: PoolId) -> f64 {
        let pool = &self.tables()[id];
        let (had, max) = (self.state.pool(slot, pool), self.state.pool_max(slot, pool));
        let Max::Stat { seen, .. } = pool.max else { return had };
        let old_max = self.state.number(self.state.column_at(slot, seen));
        let moved = match pool.keeping {
            _ if old_max == max || old_max <= 0.0 || self.is_down_at(slot, id) => had,
            Keeping::Amount => had,
            Keeping::Share => had * max / old_max,
            Keeping::Missing => had + (max - old_max),
        };
        let moved = to_land(millionths::saturate(moved), pool);
        millionths::min(if moved > 0.0 { moved } else { millionths::min(had, millionths::ONE) }, max)
    }

    #[cold]
    pub(crate) fn follow_max(&mut self, slot: u32, pool: PoolId) {
        self.bring_to_max(slot, pool, false);
    }

    /// Says whether the amount moved.
    fn bring_to_max(&mut self, slot: u32, id: PoolId, only_clamp: bool) -> bool {
        let pool = &self.tables()[id];
        if !self.state.has_pool(slot, pool) {
            return false;
        }
        let had = self.state.pool(slot, pool);
        let amount = if only_clamp { self.fit_to_pool(slot, pool, had) } else { self.followed(slot, id) };
        self.note_max(slot, pool);
        if amount != had {
            self.store_pool(slot, pool, amount);
        }
        if amount != had && amount == 0.0 {
            self.fall(slot, id, Actor::NONE);
        }
        amount != had
    }

    /// Notes the max that the pool has now followed.
    pub(crate) fn note_max(&mut self, slot: u32, pool: &PoolRow) {
        if let Max::Stat { seen, .. } = pool.max {
            self.state.set_number(self.state.column_at(slot, seen), self.state.pool_max(slot, pool));
        }
    }

    /// Step 2 of settling. Says whether any pool moved.
    pub(crate) fn follow_maxes(&mut self, only_clamp: bool) -> bool {
        let (tables, mut moved) = (self.tables(), false);
        let mut actors = self.take_queued_actors(Table::Following);
        while let Some(actor) = self.next_word(&mut actors) {
            let slot = Actor(actor).slot();
            // The flag stays while the pools are gone through, as a fall's rules may change a later one.
            for pool in 0..tables.pools.len() as u32 {
                moved |= self.bring_to_max(slot, PoolId(pool), only_clamp);
            }
            self.state.actor_mut(slot).flags &= !ActorRow::FOLLOWING;
            // The same queue holds the actors whose `once` marks may be over.
            self.review_marks(slot);
            if tables.pools.iter().any(|pool| self.lags_its_max(slot, pool)) {
                self.queue_actor(Table::Following, slot);
            }
        }
        moved
    }

    fn lags_its_max(&self, slot: u32, pool: &PoolRow) -> bool {
        let Max::Stat { seen, .. } = pool.max else { return false };
        self.state.has_pool(slot, pool)
            && self.state.number(self.state.column_at(slot, seen)) != self.state.pool_max(slot, pool)
    }

    /// A play's `set` of a pool, which raises nothing.
    pub fn set_pool(&mut self, who: Actor, pool: PoolId, amount: f64) {
        let pool = &self.tables()[pool];
        if let Some(slot) = self.state.find(who).filter(|&slot| self.state.has_pool(slot, pool)) {
            self.store_pool(slot, pool, self.fit_to_pool(slot, pool, amount));
        }
    }
}
