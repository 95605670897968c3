//! Drift. An actor whose pools can't move sleeps until a change, a max or a drift wakes it.

use crate::{kernel::prelude::*, state::set_bits};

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
            for index in start..emptied {
                let slot = Actor(self.scratch(index)).slot();
                self.drift_group(slot / 64, 1 << (slot % 64));
            }
        } else {
            for group in 0..=self.state.header().actors.high / 64 {
                let members = self.state.members_among(Set::Drifting, group);
                if members != 0 {
                    self.drift_group(group, members);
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

    /// Drifts some of a group of 64 slots, given as bits. It goes a pool at a time, so that the inner loop is short.
    #[inline(never)]
    fn drift_group(&mut self, group: u32, members: u64) {
        let mut drifted = Drifted::default();
        let mut others = 0..self.tables().pools.len() as u32;
        // A loop would not be unrolled. This way each of a catalog's first pools has code with its row folded in.
        if R::TABLES.is_some() {
            macro_rules! one_by_one {
                ($($pool:literal)*) => {$(
                    if others.next().is_some() {
                        self.drift_pool(PoolId($pool), group, members, &mut drifted);
                    }
                )*};
            }
            one_by_one!(0 1 2 3 4 5 6 7);
        }
        for pool in others {
            self.drift_pool(PoolId(pool), group, members, &mut drifted);
        }
        slots(group, drifted.emptied).for_each(|slot| _ = self.push([self.state.actor(slot).handle.0]));
        if members & !drifted.awake != 0 {
            self.state.take_from_set(Set::Drifting, group, members & !drifted.awake);
        }
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn drift_pool(&mut self, id: PoolId, group: u32, members: u64, drifted: &mut Drifted) {
        let (tables, pool) = (self.tables(), &self.tables()[id]);
        let (carry, rate) = match pool.drift {
            Drift::None => return,
            Drift::Fixed { carry, rate } => (carry, Rate::Same(rate)),
            Drift::Stat { carry, stat } if is_unfollowed(tables, pool) => {
                let slot = group * 64 + members.trailing_zeros();
                let drifts = self.state.has_pool(slot, pool) && !self.is_down_at(slot, id);
                drifted.awake |= if drifts { members } else { 0 };
                (carry, Rate::Same(if drifts { self.stat_of(slot, stat) } else { 0.0 }))
            }
            Drift::Stat { carry, stat } => (carry, Rate::In(tables[stat].value)),
        };
        let (flow, mut members, mut passing_over) = (Flow::new(tables, pool, carry, rate), members, ActorRow::FALLEN);
        // The fallen go in a second round, since only those that are down at this very pool stay still.
        while members != 0 {
            let fallen = flow.run(&mut self.state.for_writing(), group, members, passing_over, drifted);
            let standing = slots(group, fallen).filter(|&slot| !self.is_down_at(slot, id));
            (members, passing_over) = (standing.fold(0, |members, slot| members | 1 << (slot % 64)), 0);
        }
    }
}

fn slots(group: u32, members: u64) -> impl Iterator<Item = u32> {
    set_bits(members).map(move |bit| group * 64 + bit)
}

/// What a tick's drift has done to a group, a bit for each slot.
#[derive(Clone, Copy, Default)]
struct Drifted {
    /// Those with a pool that can move again.
    awake: u64,
    emptied: u64,
}

/// How much a pool drifts in a second.
#[derive(Clone, Copy)]
enum Rate {
    Same(f64),
    In(Column),
}

/// One pool's drift, made ready to be done to many actors.
#[derive(Clone, Copy)]
struct Flow<'t> {
    pool: &'t PoolRow,
    carry: Column,
    rate: Rate,
    /// The least that the pool can move by, and how much must be owed for that.
    least_step: i64,
    per_step: i64,
}

impl<'t> Flow<'t> {
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn new(tables: &Tables, pool: &'t PoolRow, carry: Column, rate: Rate) -> Self {
        let least_step = if pool.whole { millionths::ONE as i64 } else { 1 };
        Self { pool, carry, rate, least_step, per_step: least_step * i64::from(tables.settings.rate) }
    }

    /// How far the pool moves when this much is owed, and what is left to carry.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn split(&self, owed: f64) -> (f64, f64) {
        ((owed as i64 / self.per_step * self.least_step) as f64, (owed as i64 % self.per_step) as f64)
    }

    /// Gives the members that it passed over for having one of these flags.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn run(&self, state: &mut State<'_, impl Fit>, group: u32, members: u64, flags: u16, drifted: &mut Drifted) -> u64 {
        // Most actors owe the same as the one before, so the division is seldom done again.
        let (mut last_owed, mut last_split, mut passed_over) = (0.0, (0.0, 0.0), 0);
        let (Self { pool, carry, .. }, Drifted { mut awake, mut emptied }) = (*self, *drifted);
        for slot in slots(group, members) {
            let ((actor, columns), bit) = (state.actor_and_columns(slot), 1 << (slot % 64));
            let number = |column: Column| f64::from_bits(columns[column as usize]);
            if columns[pool.column as usize] == ABSENT || pool.removed {
                continue;
            }
            if actor.is(flags) {
                passed_over |= bit;
                continue;
            }
            let rate = match self.rate {
                Rate::Same(rate) => rate,
                Rate::In(column) => number(column),
            };
            let (had, owed) = (number(pool.column), number(carry) + rate);
            if owed != last_owed {
                (last_owed, last_split) = (owed, self.split(owed));
            }
            let (max, (moved, mut left_over)) = (pool.max_given(number), last_split);
            let mut now = had + moved;
            if now > 0.0 && now < max {
                awake |= if rate == 0.0 { 0 } else { bit };
            } else {
                now = millionths::clamp(now, 0.0, max);
                let is_pushing = (rate > 0.0 && now >= max) || (rate < 0.0 && now <= 0.0);
                awake |= if is_pushing || rate == 0.0 { 0 } else { bit };
                left_over = if is_pushing { 0.0 } else { left_over };
                if now == 0.0 && had > 0.0 {
                    (left_over, emptied) = (JUST_EMPTIED, emptied | bit);
                }
            }
            (columns[carry as usize], columns[pool.column as usize]) = (left_over.to_bits(), now.to_bits());
        }
        *drifted = Drifted { awake, emptied };
        passed_over
    }
}
