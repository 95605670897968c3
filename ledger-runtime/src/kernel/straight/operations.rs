//! What a rule may call within a straight hit.
#![allow(missing_docs, reason = "each method is the kernel's of the same name")]

use super::{Hit, Straight, UNUSUAL};
use crate::kernel::{adjust::soaked, body::running_word, prelude::*};

impl Straight<'_> {
    /// Runs a rule that is not inlined, on copies, so that only this call pays for their being in memory.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn apart(&mut self, hit: &mut Hit, rule: impl FnOnce(&mut Straight<'_>, &mut Hit) -> bool) -> bool {
        let state = self.state.shaped(&self.tables.shape);
        let (mut copy, mut heard) = (Straight { state, overwritten: &mut *self.overwritten, ..*self }, *hit);
        let is_straight = rule(&mut copy, &mut heard);
        (self.steps, self.spoilt, self.sizes) = (copy.steps, copy.spoilt, copy.sizes);
        (hit.amount, hit.absorbed, hit.tags) = (heard.amount, heard.absorbed, heard.tags);
        is_straight
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn step(&mut self, _: Site) -> bool {
        self.steps += 1;
        true
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn enter<R: Rules>(&mut self, rules: &R, frame: &Frame<'_>, _: &Hit, code: Code) -> bool {
        self.running == 0
            || !self.state.runs(self.running, running_word(&rules.tables().hearings[code.0 as usize], frame.instance))
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn leave(&mut self, _: &Hit) {}

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn enter_plain(&mut self, _: &Frame<'_>, _: &Hit, _: Code) -> bool {
        true
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn leave_plain(&mut self, _: &Hit) {}

    /// What would be a fault is left to the kernel. A division by zero is out of range too.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn in_range(&mut self, result: f64) -> f64 {
        self.sizes += result.abs();
        result
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn add(&mut self, left: f64, right: f64) -> f64 {
        self.in_range(left + right)
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn subtract(&mut self, left: f64, right: f64) -> f64 {
        self.in_range(left - right)
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn multiply(&mut self, left: f64, right: f64) -> f64 {
        self.in_range(millionths::multiply(left, right))
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn divide(&mut self, left: f64, right: f64) -> f64 {
        self.in_range(millionths::divide(left, right))
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn source(&self, frame: &Frame<'_>) -> Actor {
        self.state.instance(frame.instance).source
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn credit(&self, frame: &Frame<'_>) -> Actor {
        self.state.instance(frame.instance).credit
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn var(&self, frame: &Frame<'_>, var: Slot) -> f64 {
        self.state.number(self.state.slot_at(frame.instance, var))
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn own_stacks(&self, frame: &Frame<'_>) -> f64 {
        self.state.stacks_of(self.tables, frame.instance)
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn stored(&self, who: Actor, column: Column, default: f64) -> f64 {
        self.state.column(who, column).map_or(default, f64::from_bits)
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn linked(&self, who: Actor, column: Column) -> Actor {
        self.state.living(Actor(self.state.column(who, column).unwrap_or(0)))
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn alive(&self, who: Actor) -> bool {
        self.state.find(who).is_some()
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn same(&self, first: Actor, second: Actor) -> bool {
        self.state.living(first) == self.state.living(second)
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn matches(&self, first: Actor, second: Actor) -> bool {
        first == second && self.alive(first)
    }

    /// Like `event_has` and `mark`, only for a tag that has a bit.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn has(&self, who: Actor, tag: Tag) -> bool {
        self.state.actor(self.state.find(who).unwrap_or(0)).tags & tag.mask != 0
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn event_has(&self, hit: &Hit, tag: Tag) -> bool {
        hit.tags & tag.mask != 0
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn mark(&mut self, hit: &mut Hit, tag: Tag) {
        hit.tags |= tag.mask;
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn set_amount(&mut self, hit: &mut Hit, portion: TagId, amount: f64) {
        self.spoilt |= portion != TagId::NONE && portion != hit.sole;
        hit.amount = amount;
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn scale(&mut self, hit: &mut Hit, portion: TagId, by: f64) {
        let scaled = self.multiply(hit.amount, by);
        self.set_amount(hit, portion, scaled);
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn add_amount(&mut self, hit: &mut Hit, portion: TagId, amount: f64) {
        let sum = self.add(hit.amount, amount);
        self.set_amount(hit, portion, sum);
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn cap(&mut self, hit: &mut Hit, portion: TagId, most: f64) {
        self.set_amount(hit, portion, millionths::min(hit.amount, most));
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn absorb<R: Rules>(
        &mut self,
        rules: &R,
        frame: &Frame<'_>,
        hit: &mut Hit,
        portion: TagId,
        pool: PoolId,
        up_to: Option<f64>,
    ) {
        let (tables, slot) = (rules.tables(), frame.holder.slot());
        let (pool, had) = (&tables[pool], self.state.pool(slot, &tables[pool]));
        self.spoilt |= frame.holder != hit.subject && self.state.actor(slot).is(UNUSUAL);
        let is_whole = matches!(tables.settings.damage, Some(damage) if tables[damage].whole);
        if let Some((taken, left)) =
            soaked(hit.amount, is_whole, millionths::min(had, up_to.unwrap_or(had)), pool.whole)
        {
            self.set_amount(hit, portion, left);
            hit.absorbed = millionths::min(hit.absorbed + taken, millionths::MAX);
            if self.note(slot, pool) {
                self.store(slot, pool, had, had - taken);
            }
        }
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn deal<R: Rules>(&mut self, rules: &R, frame: &Frame<'_>, to: Actor, amount: f64, _: TagId, _: &TagList) {
        self.change_unheard(rules.tables(), frame, EventId::DAMAGE, to, amount);
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn heal<R: Rules>(&mut self, rules: &R, frame: &Frame<'_>, to: Actor, amount: f64, _: &TagList) {
        self.change_unheard(rules.tables(), frame, EventId::HEAL, to, amount);
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn change_unheard(&mut self, tables: &Tables, frame: &Frame<'_>, kind: EventId, to: Actor, amount: f64) {
        let (Some(pool), Some(slot)) = (tables.settings.damage, self.state.find(to)) else { return };
        let credit = if tables.settings.hears_by_credit(kind) { self.credit(frame) } else { Actor::NONE };
        if self.open(slot, &tables[pool]).is_none() || self.state.is_heard(tables, kind, slot, credit) {
            self.spoilt = true;
        } else if self.note(slot, &tables[pool]) {
            self.land(slot, &tables[pool], kind, amount);
        }
    }
}
