//! What a rule or a beat may call when it goes straight.
#![allow(missing_docs, reason = "each method is the kernel's of the same name")]

use super::{Hearer, Hit, PREVENTED, Straight};
use crate::kernel::{
    Portion, adjust::soaked, body::running_word, draw::plain_draws, hear::hooks_of, prelude::*, read::plain_reads,
};

#[inline(never)]
fn is_running(state: &State<'_>, tables: &Tables, running: u32, hearer: Hearer, code: Code) -> bool {
    state.runs(running, running_word(&tables.hearings[code.0 as usize], hearer.instance(state, tables)))
}

impl Straight<'_> {
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn step(&mut self, _: Site) -> bool {
        self.steps += 1;
        true
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn enter<R>(&mut self, _: &R, frame: &Hearer, _: &Hit, code: Code) -> bool {
        self.running == 0 || {
            let state = self.state.shaped(&self.tables.shape);
            !is_running(&state, self.tables, self.running, *frame, code)
        }
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn leave(&mut self, _: &Hit) {}

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn enter_plain(&mut self, _: &Hearer, _: &Hit, _: Code) -> bool {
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
    pub fn source(&self, frame: &Hearer) -> Actor {
        self.state.instance(frame.instance(&self.state, self.tables)).source
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn credit(&self, frame: &Hearer) -> Actor {
        self.state.instance(frame.instance(&self.state, self.tables)).credit
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn var(&self, frame: &Hearer, var: Slot) -> f64 {
        self.state.number(self.state.slot_at(frame.instance(&self.state, self.tables), var))
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn own_stacks(&self, frame: &Hearer) -> f64 {
        self.state.stacks_of(self.tables, frame.instance(&self.state, self.tables))
    }

    plain_reads!();
    plain_draws!();

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn draw(&mut self, stream: StreamId) -> f64 {
        self.steps += 1;
        // A filter is asked before `enter` is, but a rule that is running must not draw for its filter.
        self.spoilt |= self.running != 0;
        if self.note_word(self.state.stream_at(stream.0)) { self.state.draw(self.tables, stream) } else { 0.0 }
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
    pub fn prevent(&mut self, _: &mut Hit) {
        self.lanes = PREVENTED;
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn absorb<R: Rules>(
        &mut self,
        rules: &R,
        frame: &Hearer,
        hit: &mut Hit,
        portion: TagId,
        pool: PoolId,
        up_to: Option<f64>,
    ) {
        let (tables, slot) = (rules.tables(), frame.holder.slot());
        let (pool, had) = (&tables[pool], self.state.pool(slot, &tables[pool]));
        self.spoilt |= frame.holder != hit.subject && self.state.actor(slot).is(ActorRow::UNUSUAL);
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
    pub fn deal<R: Rules>(&mut self, rules: &R, frame: &Hearer, to: Actor, amount: f64, kind: TagId, tags: &TagList) {
        let (tables, heard) = (rules.tables(), rules.tables().settings.heard);
        if frame.is_beat() && (heard[0] | heard[1]) & hooks_of(EventId::DAMAGE) != 0 {
            let hit = Hit::new(tables, self.carried, to, Portion { amount, kind }, tags);
            let hit = &mut Hit { credit: self.credit(frame), dealer: frame.holder, ..hit };
            self.apart(rules, hit, |attempt, hit| attempt.hit_in_beat(rules, hit));
        } else {
            self.change_unheard(tables, frame, EventId::DAMAGE, tables.settings.damage, to, amount);
        }
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn heal<R: Rules>(&mut self, rules: &R, frame: &Hearer, to: Actor, amount: f64, _: &TagList) {
        self.change_unheard(rules.tables(), frame, EventId::HEAL, rules.tables().settings.damage, to, amount);
    }

    /// Only for a `gain` or a `lose`.
    #[allow(clippy::too_many_arguments, reason = "one for each clause of the step")]
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn change(
        &mut self,
        frame: &Hearer,
        kind: EventId,
        pool: PoolId,
        to: Actor,
        portions: &[Portion],
        _: &TagList,
        _: &[TagId],
    ) {
        self.change_unheard(self.tables, frame, kind, Some(pool), to, portions[0].amount);
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn change_unheard(
        &mut self,
        tables: &Tables,
        frame: &Hearer,
        kind: EventId,
        pool: Option<PoolId>,
        to: Actor,
        amount: f64,
    ) {
        let (Some(pool), Some(slot)) = (pool, self.state.find(to)) else { return };
        if self.open(slot, &tables[pool]).is_none() || self.state.is_heard(tables, kind, slot, || self.credit(frame)) {
            self.spoilt = true;
        } else if self.note(slot, &tables[pool]) {
            self.land(slot, &tables[pool], kind, amount);
        }
    }
}
