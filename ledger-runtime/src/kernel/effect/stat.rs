//! Stats: combining terms, and keeping the followed ones worked out.

use arrayvec::ArrayVec;

use crate::kernel::prelude::*;

/// What a term does to its stat now.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum TermStanding {
    Holds,
    /// Its `when` is false.
    Unmet,
    /// Another of its category holds instead.
    Outdone,
    /// An override holds instead.
    Overridden,
}

/// A term of an instance: the instance, and a row of `Tables::terms`.
pub(crate) type Held = (u32, u32);

/// The terms that hold, so far.
struct Sum {
    added: f64,
    percents: f64,
    factors: f64,
    /// When it was applied, its amount, and which it is.
    overriding: Option<(u64, f64, Held)>,
}

impl Sum {
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn take_fixed(&mut self, terms: &[TermRow], stat: StatId, counted: u32) {
        for term in terms.iter().filter(|term| term.stat == stat) {
            if let Amount::Fixed(amount) = term.amount {
                self.take(term.kind, amount, counted);
            }
        }
    }

    #[inline]
    fn from(base: f64) -> Self {
        Self { added: base, percents: 0.0, factors: 1.0, overriding: None }
    }

    /// Takes in any term but an override, and the same term of the instances that are counted with its own.
    #[inline]
    fn take(&mut self, kind: TermKind, amount: f64, counted: u32) {
        let amount = if counted == 0 { amount } else { amount * (f64::from(counted) + 1.0) };
        match kind {
            TermKind::Add => self.added += amount,
            TermKind::Percent => self.percents += amount,
            _ => self.factors *= amount / millionths::ONE,
        }
    }

    #[inline]
    fn total(&self) -> f64 {
        let scaled = if self.percents == 0.0 {
            self.added
        } else {
            millionths::multiply(self.added, millionths::ONE + self.percents)
        };
        let total = self.overriding.map_or(scaled * self.factors, |(_, amount, _)| amount);
        millionths::round(if millionths::in_range(total) { total } else { millionths::saturate(total) })
    }
}

#[inline]
fn bounded(stat: &StatRow, value: f64) -> f64 {
    let value = millionths::clamp(value, stat.min, stat.max);
    if stat.whole { millionths::floor(value) } else { value }
}

/// A walk over the terms that make one value, oldest instance first.
pub(crate) trait TermWalk: Clone {
    /// Whether it comes to only one of the instances that are counted together.
    const COUNTS_ALIKE_TOGETHER: bool;

    fn next<'t>(&mut self, state: &State<'_, impl Fit>, tables: &'t Tables) -> Option<(Held, &'t TermRow)>;
}

/// A walk over an actor's terms on one stat.
#[derive(Clone)]
struct Terms {
    stat: StatId,
    instance: u32,
    next_instance: u32,
    rows: core::ops::Range<u32>,
}

impl Terms {
    #[inline]
    fn on(state: &State<'_, impl Fit>, slot: u32, stat: StatId) -> Self {
        Self { stat, instance: 0, next_instance: state.actor(slot).termed, rows: 0..0 }
    }
}

impl TermWalk for Terms {
    const COUNTS_ALIKE_TOGETHER: bool = true;

    #[inline]
    fn next<'t>(&mut self, state: &State<'_, impl Fit>, tables: &'t Tables) -> Option<(Held, &'t TermRow)> {
        loop {
            for row in self.rows.by_ref() {
                let term = &tables.terms[row as usize];
                if term.stat == self.stat {
                    return Some(((self.instance, row), term));
                }
            }
            if self.next_instance == 0 {
                return None;
            }
            let instance = state.instance(self.next_instance);
            (self.instance, self.next_instance) = (self.next_instance, instance.next_termed);
            self.rows = tables[instance.effect_id()].terms.rows();
        }
    }
}

/// How far a term moves its stat, as its category weighs it.
fn strength(term: &TermRow, amount: f64) -> f64 {
    let amount = millionths::round(amount);
    match (term.category, term.kind) {
        (Category::Largest(_), _) => amount,
        (_, TermKind::Factor) if amount <= 0.0 => f64::INFINITY,
        (_, TermKind::Factor) => millionths::max(amount / millionths::ONE, millionths::ONE / amount),
        _ => amount.abs(),
    }
}

impl<R: Fit> Kernel<'_, R> {
    /// A stat's value, or its default for no one.
    pub fn stat(&mut self, who: Actor, stat: StatId) -> f64 {
        self.state.find(who).map_or(self.tables()[stat].default, |slot| self.stat_of(slot, stat))
    }

    #[inline]
    pub(crate) fn stat_of(&mut self, slot: u32, stat: StatId) -> f64 {
        let row = &self.tables()[stat];
        if row.mode == StatMode::Live {
            self.live_stat(slot, stat)
        } else {
            self.state.number(self.state.column_at(slot, row.value))
        }
    }

    fn live_stat(&mut self, slot: u32, stat: StatId) -> f64 {
        if self.exert(1) { self.work_out(self.tables(), slot, stat) } else { self.tables()[stat].default }
    }

    /// A stat's value from its base and its terms.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn work_out(&mut self, tables: &Tables, slot: u32, stat: StatId) -> f64 {
        if tables[stat].fixed { self.work_out_fixed(tables, slot, stat) } else { self.work_out_in_full(slot, stat) }
    }

    pub(crate) fn work_out_in_full(&mut self, slot: u32, stat: StatId) -> f64 {
        let tables = self.tables();
        let base = self.state.number(self.state.column_at(slot, tables[stat].base));
        bounded(&tables[stat], self.with_terms(Terms::on(&self.state, slot, stat), base))
    }

    /// The same, for a stat whose terms are all constants that always hold.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn work_out_fixed(&self, tables: &Tables, slot: u32, stat: StatId) -> f64 {
        let (row, mut next) = (&tables[stat], self.state.actor(slot).termed);
        let base = self.state.number(self.state.column_at(slot, row.base));
        if next == 0 {
            return bounded(row, base);
        }
        let mut sum = Sum::from(base);
        while next != 0 {
            let instance = self.state.instance(next);
            sum.take_fixed(&tables[tables[instance.effect_id()].terms], stat, instance.counted);
            next = instance.next_termed;
        }
        bounded(row, sum.total())
    }

    /// What some terms make of a base.
    #[inline]
    pub(crate) fn with_terms(&mut self, all: impl TermWalk, base: f64) -> f64 {
        self.sum_terms(&all, base).total()
    }

    #[inline]
    fn sum_terms<W: TermWalk>(&mut self, all: &W, base: f64) -> Sum {
        let (tables, mut sum) = (self.tables(), Sum::from(base));
        let (mut terms, mut winners) = (all.clone(), ArrayVec::new());
        while let Some((held, term)) = terms.next(&self.state, tables) {
            if term.category != Category::None && self.winner(all, term, &mut winners) != Some(held) {
                continue;
            }
            let Some(amount) = self.term_amount(held.0, term) else { continue };
            match term.kind {
                TermKind::Add | TermKind::Percent | TermKind::Factor => sum.take(
                    term.kind,
                    amount,
                    if W::COUNTS_ALIKE_TOGETHER { self.state.instance(held.0).counted } else { 0 },
                ),
                TermKind::Override => {
                    let applied = self.applied_at(held.0);
                    if sum.overriding.is_none_or(|(latest, ..)| applied >= latest) {
                        sum.overriding = Some((applied, amount, held));
                    }
                }
            }
        }
        sum
    }

    /// A term's amount, unless its `when` is false.
    #[inline]
    fn term_amount(&mut self, instance: u32, term: &TermRow) -> Option<f64> {
        match (term.when, term.amount) {
            (None, Amount::Fixed(amount)) => Some(amount),
            _ => self.computed_term(instance, term),
        }
    }

    fn computed_term(&mut self, instance: u32, term: &TermRow) -> Option<f64> {
        let frame = self.frame_of(instance);
        term.when.is_none_or(|when| self.holds(when, &frame)).then(|| self.amount(term.amount, &frame))
    }

    /// Which term of this one's category holds. `known` saves going through them all for each.
    fn winner(
        &mut self,
        all: &impl TermWalk,
        like: &TermRow,
        known: &mut ArrayVec<(Category, Option<Held>), 8>,
    ) -> Option<Held> {
        if let Some(&(_, winner)) = known.iter().find(|(category, _)| *category == like.category) {
            return winner;
        }
        let (mut terms, mut best) = (all.clone(), None);
        while let Some((held, term)) = terms.next(&self.state, self.tables()) {
            if term.category == like.category
                && let Some(strength) = self.term_amount(held.0, term).map(|amount| strength(term, amount))
                && best.is_none_or(|(strongest, _)| strength > strongest)
            {
                best = Some((strength, held));
            }
        }
        let winner = best.map(|(_, held)| held);
        _ = known.try_push((like.category, winner));
        winner
    }

    /// The amount of a term that an instance holds, and whether it counts.
    pub(crate) fn term_standing(&mut self, instance: u32, row: u32) -> (f64, TermStanding) {
        let all = Terms::on(&self.state, self.state.instance(instance).holder, self.tables().terms[row as usize].stat);
        self.standing_among(&all, (instance, row))
    }

    /// The same, of one of the terms that a walk comes to.
    pub(crate) fn standing_among(&mut self, all: &impl TermWalk, held @ (instance, row): Held) -> (f64, TermStanding) {
        let (term, frame) = (&self.tables().terms[row as usize], self.frame_of(instance));
        let standing = if self.term_amount(instance, term).is_none() {
            TermStanding::Unmet
        } else if term.category != Category::None && self.winner(all, term, &mut ArrayVec::new()) != Some(held) {
            TermStanding::Outdone
        } else if self.sum_terms(all, 0.0).overriding.is_some_and(|(.., holding)| holding != held) {
            TermStanding::Overridden
        } else {
            TermStanding::Holds
        };
        (self.amount(term.amount, &frame), standing)
    }

    /// Works a cached stat out again. The caller then calls `refresh`.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn recompute(&mut self, tables: &Tables, slot: u32, stat: StatId) {
        let row = &tables[stat];
        if row.mode != StatMode::Cached {
            return;
        }
        let (value, at) = (self.work_out(tables, slot, stat), self.state.column_at(slot, row.value));
        if value != self.state.number(at) {
            self.state.set_number(at, value);
            if !row.watches.is_empty() || !row.pools.is_empty() || tables.settings.radius.is_some() {
                self.stat_moved(slot, stat);
            }
        }
    }

    /// Works out again the stats that an effect has terms on.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn recompute_terms(&mut self, tables: &Tables, slot: u32, effect: &EffectRow) {
        // Most effects alter one stat. Outside the loop, its row folds into the effect's own code.
        let Some((first, rest)) = tables[effect.terms].split_first() else { return };
        self.recompute(tables, slot, first.stat);
        let mut last = first.stat;
        for term in rest {
            if core::mem::replace(&mut last, term.stat) != term.stat {
                self.recompute_another(slot, term.stat);
            }
        }
    }

    #[inline(never)]
    fn recompute_another(&mut self, slot: u32, stat: StatId) {
        self.recompute(self.tables(), slot, stat);
    }

    /// Works a stat out from nothing, if it is cached, and tells no one.
    pub(crate) fn cache_stat(&mut self, slot: u32, stat: StatId) {
        let (tables, row) = (self.tables(), &self.tables()[stat]);
        if row.mode == StatMode::Cached && !row.removed {
            let value = self.work_out(tables, slot, stat);
            self.state.set_number(self.state.column_at(slot, row.value), value);
        }
    }

    /// Wakes all that reads a stat. The caller then calls `refresh`.
    pub(crate) fn stat_moved(&mut self, slot: u32, stat: StatId) {
        let tables = self.tables();
        for pool in tables[tables[stat].pools].iter().map(|&pool| &tables[pool]) {
            if !self.state.has_pool(slot, pool) {
                continue;
            }
            if matches!(pool.max, Max::Stat { stat: max, .. } if max == stat) {
                self.queue_actor(Table::Following, slot);
            }
            if !matches!(pool.drift, Drift::None) {
                self.state.put_in_set(Set::Drifting, slot, true);
            }
        }
        if tables.settings.radius == Some(stat) {
            self.place_moved(slot);
        }
        self.wake(tables[stat].watches, slot);
    }
}
