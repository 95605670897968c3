//! A change, in order: blocks, `before` rules, `whole`, the guard, landing, a fall, `after` rules.

use crate::kernel::{Portion, prelude::*};

/// What landing did.
#[derive(Clone, Copy)]
struct Landing {
    amount: f64,
    excess: f64,
    /// Whether it took the pool to 0 from above, or would have but for a guard.
    emptying: bool,
    /// The instance of that guard, or 0.
    guard: u32,
}

/// A change's amount as it lands: at least 0, and rounded.
#[cfg_attr(not(debug_assertions), inline(always))]
pub(crate) fn to_land(amount: f64, pool: &PoolRow) -> f64 {
    let amount = millionths::max(0.0, amount);
    if pool.whole { millionths::floor(amount) } else { millionths::round_size(amount) }
}

/// How much of a rounded change fits in a pool, and what the pool then holds.
#[cfg_attr(not(debug_assertions), inline(always))]
pub(crate) fn landed(kind: EventId, amount: f64, had: f64, max: f64) -> (f64, f64) {
    if kind == EventId::HEAL || kind == EventId::GAIN {
        let moved = millionths::clamp(max - had, 0.0, amount);
        (moved, had + moved)
    } else {
        let moved = millionths::min(amount, had);
        (moved, had - moved)
    }
}

impl<R: Fit> Kernel<'_, R> {
    /// `deal`, of one portion whose tags are known.
    pub fn deal(&mut self, frame: &Frame<'_>, to: Actor, amount: f64, kind: TagId, tags: &TagList) {
        self.change_damage_pool::<{ EventId::DAMAGE.0 }>(frame, to, Portion { amount, kind }, tags);
    }

    /// `heal`, with tags that are known.
    pub fn heal(&mut self, frame: &Frame<'_>, to: Actor, amount: f64, tags: &TagList) {
        self.change_damage_pool::<{ EventId::HEAL.0 }>(frame, to, Portion { amount, kind: TagId::NONE }, tags);
    }

    #[inline(never)]
    fn change_damage_pool<const KIND: u32>(&mut self, frame: &Frame<'_>, to: Actor, portion: Portion, tags: &TagList) {
        let (tables, kind) = (self.tables(), EventId(KIND));
        let Some(pool) = tables.settings.damage else { return };
        let Some(slot) = self.aim(frame, to).filter(|&slot| self.takes_changes(tables, slot, pool)) else { return };
        if !self.is_noticed(tables, kind, slot, frame) {
            let landing = self.land(&tables[pool], slot, kind, pool, portion.amount);
            if landing.emptying {
                self.empty(slot, pool, landing.guard, frame);
            }
            return self.note_landing(tables, true);
        }
        let mut event = Event::new(self, kind, to, frame, tags);
        (event.pool, event.amount) = (pool, millionths::max(0.0, portion.amount));
        self.tag_with_chain(tables, &mut event);
        if kind == EventId::DAMAGE {
            event.sole = if portion.kind == TagId::NONE { self.carried_type(tables) } else { portion.kind };
            event.tags.add(tables, event.sole);
        }
        self.run_change(frame, kind, pool, slot, &mut event);
    }

    /// Any change. `more` has the tags that are known only now.
    #[allow(clippy::too_many_arguments, reason = "one for each clause of the step")]
    pub fn change(
        &mut self,
        frame: &Frame<'_>,
        kind: EventId,
        pool: PoolId,
        to: Actor,
        portions: &[Portion],
        tags: &TagList,
        more: &[TagId],
    ) {
        if let Some(slot) = self.aim(frame, to).filter(|&slot| self.takes_changes(self.tables(), slot, pool)) {
            let mut event = Event::new(self, kind, to, frame, tags);
            self.fill_change(&mut event, pool, portions, more);
            self.run_any_change(frame, slot, &mut event);
        }
    }

    pub(crate) fn fill_change(&mut self, event: &mut Event<'_>, pool: PoolId, portions: &[Portion], more: &[TagId]) {
        let (tables, is_hit) = (self.tables(), event.kind == EventId::DAMAGE);
        let is_type =
            |tag: &TagId| is_hit && tables.tags.get(tag.0 as usize).is_some_and(|row| row.type_rank.is_some());
        event.pool = pool;
        self.tag_with_chain(tables, event);
        let named = portions.iter().map(|portion| portion.kind).chain(more.iter().copied());
        named.filter(|tag| !is_type(tag)).for_each(|tag| event.tags.add(tables, tag));
        let unnamed = more.iter().copied().find(is_type).or(is_hit.then(|| self.carried_type(tables)));
        for (index, portion) in portions.iter().enumerate() {
            let kind = Some(portion.kind).filter(is_type).or(unnamed).unwrap_or(TagId::NONE);
            if index == 0 {
                event.sole = kind;
                event.tags.add(tables, kind);
            }
            let sum = self.add(event.portion(kind), millionths::max(0.0, portion.amount));
            event.set_portion(tables, kind, sum);
        }
    }

    pub(crate) fn run_any_change(&mut self, frame: &Frame<'_>, slot: u32, event: &mut Event<'_>) {
        self.run_change(frame, event.kind, event.pool, slot, event);
    }

    /// Runs a change on an actor that takes it. `kind` and `pool` are the event's, given apart so that they fold.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn run_change(&mut self, frame: &Frame<'_>, kind: EventId, pool: PoolId, slot: u32, event: &mut Event<'_>) {
        let tables = self.tables();
        let outer = self.begin_event(event);
        let lands = self.offer(Hook::block(kind), slot, event).is_none()
            && self.offer(Hook::before(kind), slot, event).is_none()
            && self.is_open(slot, pool);
        if lands {
            event.drop_negative_portions();
            let landing = self.land(&tables[pool], slot, kind, pool, event.amount);
            event.set_total(landing.amount);
            event.excess = landing.excess;
            self.event_happens(event);
            if landing.emptying {
                self.empty(slot, pool, landing.guard, frame);
            }
            self.offer_after(kind, slot, event);
        }
        self.end_event(outer);
        self.note_landing(tables, lands);
    }

    /// Only `once per` asks.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn note_landing(&mut self, tables: &Tables, landed: bool) {
        if tables.shape.once != 0 {
            self.rare.landed = landed;
        }
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn land(&mut self, row: &PoolRow, slot: u32, kind: EventId, pool: PoolId, amount: f64) -> Landing {
        let (amount, had) = (to_land(amount, row), self.state.pool(slot, row));
        let (mut moved, mut now) = landed(kind, amount, had, self.state.pool_max(slot, row));
        let emptying = now == 0.0 && had > 0.0;
        let guard = if emptying && kind != EventId::COST { self.guard_of(slot, pool) } else { 0 };
        if guard != 0 {
            now = millionths::min(had, millionths::ONE);
            moved = had - now;
        }
        self.store_pool(slot, row, now);
        Landing { amount: moved, excess: amount - moved, emptying, guard }
    }

    /// The oldest instance that guards this pool, or 0.
    #[cold]
    fn guard_of(&self, slot: u32, pool: PoolId) -> u32 {
        let (tables, state) = (self.tables(), &self.state);
        let effect_of = |instance: u32| &tables[state.instance(instance).effect_id()];
        let held = state.rows(state.instances_of(slot));
        let Some(guard) = held.clone().find(|&instance| effect_of(instance).prevents_death) else { return 0 };
        let falls_at_none = held.map(effect_of).all(|effect| effect.falls.is_empty());
        let is_guarded =
            if falls_at_none { tables.settings.damage == Some(pool) } else { self.fall_line(slot, pool).is_some() };
        if is_guarded { guard } else { 0 }
    }

    /// What follows a change that has emptied a pool, or that a guard has cut short.
    #[cold]
    fn empty(&mut self, slot: u32, pool: PoolId, guard: u32, by: &Frame<'_>) {
        match guard {
            0 => self.fall(slot, pool, self.credit(by)),
            _ => self.spend(&self.frame_of(guard), millionths::ONE),
        }
    }
}
