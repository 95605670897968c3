//! A change, in order: blocks, `before` rules, `whole`, the guard, landing, a fall, `after` rules.

use crate::kernel::{Portion, event::hear::hooks_of, prelude::*};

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
    let amount = millionths::round_size(millionths::max(0.0, amount));
    if pool.whole { millionths::floor_rounded(amount) } else { amount }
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
    #[inline(never)]
    pub fn deal(&mut self, frame: &Frame<'_>, to: Actor, amount: f64, kind: TagId, tags: &TagList) {
        if let Some(pool) = self.tables().settings.damage {
            self.change_by_one(frame, EventId::DAMAGE, pool, to, Portion { amount, kind }, tags);
        }
    }

    /// `heal`, with tags that are known.
    #[inline(never)]
    pub fn heal(&mut self, frame: &Frame<'_>, to: Actor, amount: f64, tags: &TagList) {
        if let Some(pool) = self.tables().settings.damage {
            self.change_by_one(frame, EventId::HEAL, pool, to, Portion { amount, kind: TagId::NONE }, tags);
        }
    }

    /// A change of one portion, whose kind is a type or none. Gives its last amount, unless it is dropped.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn change_by_one(
        &mut self,
        frame: &Frame<'_>,
        kind: EventId,
        pool: PoolId,
        to: Actor,
        portion: Portion,
        tags: &TagList,
    ) -> Option<f64> {
        let tables = self.tables();
        let slot = self.aim(frame, to).filter(|&slot| self.takes_changes(tables, slot, pool))?;
        if !self.is_noticed(kind, slot, frame) {
            let landing = self.land(&tables[pool], slot, kind, pool, portion.amount);
            if landing.emptying {
                self.empty(slot, pool, landing.guard, self.credit(frame));
            }
            self.note_landing(tables, true);
            return Some(landing.amount);
        }
        let mut event = Event::new(self, kind, to, frame, tags);
        (event.pool, event.amount) = (pool, millionths::max(0.0, portion.amount));
        self.tag_with_chain(tables, &mut event);
        if kind == EventId::DAMAGE {
            event.sole = if portion.kind == TagId::NONE { self.carried_type(tables) } else { portion.kind };
            event.tags.add(tables, event.sole);
        }
        self.run_change(kind, slot, &mut event);
        Some(event.amount)
    }

    /// Any change. `more` has the tags that are known only now.
    #[allow(clippy::too_many_arguments, reason = "one for each clause of the step")]
    #[inline(never)]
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
        // With the kind and the pool as constants, a hit of several types costs little more than one of a single type.
        match self.tables().settings.damage.filter(|_| kind == EventId::DAMAGE) {
            Some(pool) => self.change_as(frame, None, EventId::DAMAGE, pool, to, portions, tags, more),
            None => self.change_as(frame, None, kind, pool, to, portions, tags, more),
        }
    }

    /// The same, with `by`: that actor is its credit and its dealer.
    #[allow(clippy::too_many_arguments, reason = "one for each clause of the step")]
    #[inline(never)]
    pub fn change_by(
        &mut self,
        frame: &Frame<'_>,
        by: Actor,
        kind: EventId,
        pool: PoolId,
        to: Actor,
        portions: &[Portion],
        tags: &TagList,
        more: &[TagId],
    ) {
        self.change_as(frame, Some(by), kind, pool, to, portions, tags, more);
    }

    #[allow(clippy::too_many_arguments, reason = "one for each clause of the step")]
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn change_as(
        &mut self,
        frame: &Frame<'_>,
        by: Option<Actor>,
        kind: EventId,
        pool: PoolId,
        to: Actor,
        portions: &[Portion],
        tags: &TagList,
        more: &[TagId],
    ) {
        if let Some(slot) = self.aim(frame, to).filter(|&slot| self.takes_changes(self.tables(), slot, pool)) {
            let mut event = Event::new(self, kind, to, frame, tags);
            (event.credit, event.dealer) = by.map_or((event.credit, event.dealer), |by| (by, by));
            self.fill_change(&mut event, pool, portions, more);
            self.run_change(kind, slot, &mut event);
        }
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn fill_change(&mut self, event: &mut Event<'_>, pool: PoolId, portions: &[Portion], more: &[TagId]) {
        let (tables, is_hit) = (self.tables(), event.kind == EventId::DAMAGE);
        let is_type = |tag: TagId| is_hit && tables.tags.get(tag.0 as usize).is_some_and(|row| row.type_rank.is_some());
        event.pool = pool;
        self.tag_with_chain(tables, event);
        let mut unnamed = if is_hit { self.carried_type(tables) } else { TagId::NONE };
        unnamed = more.iter().copied().find(|&tag| is_type(tag)).unwrap_or(unnamed);
        more.iter().filter(|&&tag| !is_type(tag)).for_each(|&tag| event.tags.add(tables, tag));
        for (index, portion) in portions.iter().enumerate() {
            let (amount, mut kind) = (millionths::max(0.0, portion.amount), portion.kind);
            if !is_type(kind) {
                event.tags.add(tables, core::mem::replace(&mut kind, unnamed));
            }
            if index == 0 {
                (event.sole, event.amount) = (kind, amount);
                event.tags.add(tables, kind);
            } else {
                let sum = self.add(event.portion(kind), amount);
                event.set_portion(tables, kind, sum);
            }
        }
    }

    /// Runs a change on an actor that takes it. `kind` is the event's, given apart so that it folds.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn run_change(&mut self, kind: EventId, slot: u32, event: &mut Event<'_>) {
        match kind {
            EventId::DAMAGE => self.run_change_of::<{ EventId::DAMAGE.0 }>(slot, event),
            EventId::HEAL => self.run_change_of::<{ EventId::HEAL.0 }>(slot, event),
            EventId::GAIN => self.run_change_of::<{ EventId::GAIN.0 }>(slot, event),
            EventId::LOSS => self.run_change_of::<{ EventId::LOSS.0 }>(slot, event),
            _ => self.run_change_of::<{ EventId::COST.0 }>(slot, event),
        }
    }

    #[inline(never)]
    fn run_change_of<const KIND: u32>(&mut self, slot: u32, event: &mut Event<'_>) {
        let (tables, kind) = (self.tables(), EventId(KIND));
        let pool = tables.settings.damage.filter(|_| kind <= EventId::HEAL).unwrap_or(event.pool);
        let (outer, audience) = (self.begin_event(event), self.audience(hooks_of(kind), slot, || event.credit));
        let lands = self.offer_among(Hook::block(kind), audience, event).is_none()
            && self.offer_among(Hook::before(kind), audience, event).is_none()
            && self.is_open(slot, pool);
        if lands {
            event.drop_negative_portions();
            let landing = self.land(&tables[pool], slot, kind, pool, event.amount);
            event.set_total(landing.amount);
            event.excess = landing.excess;
            self.event_happens(event);
            if landing.emptying {
                if landing.guard != 0 && self.keeps_reasons() {
                    self.note_guard(landing.guard, landing.amount);
                }
                self.empty(slot, pool, landing.guard, event.credit);
            }
            self.offer_after(kind, audience, event);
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
        let guard = if emptying && kind != EventId::COST && self.tables().settings.guards {
            self.guard_of(slot, pool)
        } else {
            0
        };
        if guard != 0 {
            now = millionths::min(had, millionths::ONE);
            moved = had - now;
        }
        self.store_pool(slot, row, now);
        if moved < amount && now == millionths::MAX && row.max == Max::Fixed(millionths::MAX) {
            self.fault(FaultKind::Overflow);
        }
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
    fn empty(&mut self, slot: u32, pool: PoolId, guard: u32, credit: Actor) {
        match guard {
            0 => self.fall(slot, pool, credit),
            _ => self.spend(&self.frame_of(guard), millionths::ONE),
        }
    }
}
