//! Drift. An actor whose pools can't move sleeps until a change, a max or a drift wakes it.

use crate::kernel::prelude::*;

/// Stands in a pool's carry, which it has just dropped, until its fall has been seen to. No carry is this large.
const JUST_EMPTIED: f64 = f64::INFINITY;

#[cfg_attr(not(debug_assertions), inline(always))]
fn is_unfollowed(tables: &Tables, pool: &PoolRow) -> bool {
    matches!(pool.drift, Drift::Stat { stat, .. } if tables[stat].mode == StatMode::Live)
}

impl<R: Fit> Kernel<'_, R> {
    /// Moves every drifting pool by one tick. Those that it empties fall afterwards, in the order made.
    pub(crate) fn drift(&mut self) {
        let (tables, start) = (self.tables(), self.top);
        let mut emptied = start;
        // A drift that is not followed may read another drifting pool, so then the order matters.
        if tables.pools.iter().any(|pool| is_unfollowed(tables, pool)) {
            emptied = self.members_in_order_made(Set::Drifting).end;
            (start..emptied).for_each(|index| self.drift_actor(tables, Actor(self.scratch(index)).slot()));
        } else {
            for group in 0..=self.state.header().actors.high / 64 {
                let mut members = self.state.members_among(Set::Drifting, group);
                while members != 0 {
                    self.drift_actor(tables, group * 64 + members.trailing_zeros());
                    members &= members - 1;
                }
            }
        }
        if self.top != emptied {
            self.fall_from_drift(emptied);
        }
        self.top = start;
    }

    #[cold]
    fn fall_from_drift(&mut self, emptied: u32) {
        self.records::<1>(emptied).1.sort_unstable();
        for index in emptied..self.top {
            let slot = Actor(self.scratch(index)).slot();
            for (id, pool) in (0..).map(PoolId).zip(self.tables().pools.iter()) {
                if let Drift::Fixed { carry, .. } | Drift::Stat { carry, .. } = pool.drift
                    && self.state.number(self.state.column_at(slot, carry)) == JUST_EMPTIED
                {
                    self.state.set_word(self.state.column_at(slot, carry), 0);
                    if self.state.pool(slot, pool) == 0.0 {
                        self.fall(slot, id, Actor::NONE);
                    }
                }
            }
        }
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn drift_actor(&mut self, tables: &Tables, slot: u32) {
        let (mut stays_awake, mut emptied) = (false, false);
        for (id, pool) in (0..).map(PoolId).zip(tables.pools.iter()) {
            let state = &self.state;
            let (has_pool, is_fallen) = (state.has_pool(slot, pool), state.actor(slot).is(ActorRow::FALLEN));
            let (rate, carry) = match pool.drift {
                Drift::None => continue,
                _ if !has_pool || (is_fallen && self.is_down_at(slot, id)) => continue,
                Drift::Fixed { rate, carry } => (rate, carry),
                Drift::Stat { stat, carry } => (self.stat_of(slot, stat), carry),
            };
            let state = &mut self.state;
            let carry = state.column_at(slot, carry);
            stays_awake |= state.drift_pool(tables, slot, pool, rate, carry) | is_unfollowed(tables, pool);
            emptied |= state.number(carry) == JUST_EMPTIED;
        }
        if emptied {
            self.push([self.state.actor(slot).handle.0]);
        }
        if !stays_awake {
            self.state.put_in_set(Set::Drifting, slot, false);
        }
    }
}

impl<R: Fit> State<'_, R> {
    /// Says whether the pool can move again.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn drift_pool(&mut self, tables: &Tables, slot: u32, pool: &PoolRow, rate: f64, carry_at: usize) -> bool {
        let least_step = if pool.whole { millionths::ONE as i64 } else { 1 };
        let per_step = least_step * i64::from(tables.settings.rate);
        let split = |owed: f64| ((owed as i64 / per_step * least_step) as f64, (owed as i64 % per_step) as f64);
        // With nothing carried, a constant rate is split as the code is compiled.
        let (moved, left_over) =
            if self.word(carry_at) == 0 { split(rate) } else { split(self.number(carry_at) + rate) };
        let (had, max) = (self.pool(slot, pool), self.pool_max(slot, pool));
        let now = millionths::clamp(had + moved, 0.0, max);
        let is_pushing = (rate > 0.0 && now >= max) || (rate < 0.0 && now <= 0.0);
        let carry = if is_pushing { 0.0 } else { left_over };
        self.set_number(carry_at, if now == 0.0 && had > 0.0 { JUST_EMPTIED } else { carry });
        self.set_number(self.column_at(slot, pool.column), now);
        !is_pushing && rate != 0.0
    }
}
