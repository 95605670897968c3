//! A hit that goes straight through: one portion, heard only by rules that read, adjust, absorb, and deal or heal unheard.
//!
//! Most hits are like that. A compiled catalog prints such rules a second time against [`Straight`], whose methods have
//! the names and the results of the kernel's but call nothing, so that the whole hit stays in registers. On meeting
//! anything else the attempt is spoilt: what it stored is put back, and the kernel runs the hit in full.
#![allow(missing_docs, reason = "each method is the kernel's of the same name")]

use super::{
    adjust::soaked,
    body::running_word,
    change::{landed, to_land},
    prelude::*,
};
use crate::{index::listeners::Ear, state::layout::MOST_DEPTH};

/// An actor with any of these flags is left to the kernel.
const UNUSUAL: u16 = ActorRow::FALLEN | ActorRow::DESTROYED | ActorRow::FOLLOWING | ActorRow::SPILT;
/// More steps than all the rules that two rows can hold, at the length that is printed for this.
const STEPS_TO_SPARE: u32 = 10_000;

/// The words that an attempt has stored over, with what they held.
pub(crate) type Overwritten = arrayvec::ArrayVec<(usize, f64), 6>;

/// The `Damage` of a straight hit.
#[derive(Clone, Copy)]
pub struct Hit {
    pub subject: Actor,
    pub credit: Actor,
    pub dealer: Actor,
    pub amount: f64,
    pub excess: f64,
    pub absorbed: f64,
    grant_source: Actor,
    tags: u64,
    sole: TagId,
}

impl Hit {
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn grant_source(&self) -> Actor {
        self.grant_source
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn portion(&self, kind: TagId) -> f64 {
        if self.sole == kind { self.amount } else { 0.0 }
    }
}

/// An attempt at a straight hit.
pub struct Straight<'a> {
    state: State<'a>,
    tables: &'a Tables,
    overwritten: &'a mut Overwritten,
    /// How many rules are running further up the chain.
    running: u32,
    steps: u32,
    spoilt: bool,
    /// The sizes of all its results, added up: cheaper than a test of each, and in range only if each is.
    sizes: f64,
}

impl Kernel<'_> {
    /// Runs a whole hit, or says that it couldn't and changes nothing.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn hit_straight<R: Rules>(
        &mut self,
        rules: &R,
        frame: &Frame<'_>,
        to: Actor,
        amount: f64,
        kind: TagId,
        tags: &TagList,
    ) -> bool {
        let (tables, settings) = (rules.tables(), &rules.tables().settings);
        let has_leeway = (self.depth as usize) < MOST_DEPTH && self.has_steps(STEPS_TO_SPARE);
        if self.watched || !has_leeway || (settings.carries() && !self.carried.is_none()) {
            return false;
        }
        let mut hit = Hit {
            subject: to,
            credit: self.credit(frame),
            dealer: frame.holder,
            amount: millionths::max(0.0, amount),
            excess: 0.0,
            absorbed: 0.0,
            grant_source: frame.cast.map_or(Actor::NONE, |cast| cast.source),
            tags: tags.mask | tables.tag(kind).mask,
            sole: kind,
        };
        let (state, overwritten) = (self.state.shaped(&tables.shape), &mut Overwritten::new());
        let mut attempt =
            Straight { state, tables, overwritten, running: self.running, steps: 0, spoilt: false, sizes: 0.0 };
        if attempt.run(rules, &mut hit).is_none() {
            while let Some((at, held)) = attempt.overwritten.pop() {
                attempt.state.set_number(at, held);
            }
            return false;
        }
        let steps = attempt.steps;
        self.use_spare_steps(steps);
        self.note_landing(tables, true);
        true
    }
}

impl Straight<'_> {
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn run<R: Rules>(&mut self, rules: &R, hit: &mut Hit) -> Option<()> {
        let (Settings { damage, heard, counted, .. }, kind) = (self.tables.settings, EventId::DAMAGE);
        let (before, after) = (Hook::before(kind), Hook::after(kind));
        let (pool, subject) = (&self.tables[damage?], self.state.find_whole(hit.subject)?);
        let on_world = heard[Side::World as usize] & self.state.header().heard;
        let blocks = heard[Side::Subject as usize] & self.state.actor(subject).hears[0] & Hook::block(kind).bit();
        if (on_world | counted[0] | counted[1] | counted[2]) & (before.bit() | after.bit()) | blocks != 0 {
            return None;
        }
        self.open(subject, pool)?;

        self.offer(rules, before, subject, hit)?;
        (hit.amount, hit.excess) = self.land(subject, pool, kind, hit.amount);
        self.offer(rules, after, subject, hit)?;
        (!self.spoilt && self.sizes <= millionths::MAX).then_some(())
    }

    /// Whether the actor has the pool, and nothing is unusual about it.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn open(&self, slot: u32, pool: &PoolRow) -> Option<()> {
        (self.state.has_pool(slot, pool) && !self.state.actor(slot).is(UNUSUAL)).then_some(())
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn listens(&self, slot: u32, hook: Hook, side: Side) -> bool {
        self.tables.settings.heard[side as usize] & hook.bit() != 0
            && self.state.actor(slot).hears[side as usize] & hook.bit() != 0
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn offer<R: Rules>(&mut self, rules: &R, hook: Hook, subject: u32, hit: &mut Hit) -> Option<()> {
        let (hearings, by_subject) = (self.tables.hooks[hook.0 as usize], self.listens(subject, hook, Side::Subject));
        let may_hear = self.tables.settings.heard[Side::Credit as usize] & hook.bit() != 0;
        let (slot, side, holder) = match if may_hear { self.state.find_whole(hit.credit) } else { None } {
            Some(credit) if self.listens(credit, hook, Side::Credit) => {
                if self.state.actor(credit).is(ActorRow::SPILT) {
                    return None;
                }
                if by_subject {
                    return self.offer_to_both(rules, hearings, [subject, credit], hit);
                }
                (credit, Side::Credit, hit.credit)
            }
            _ if by_subject => (subject, Side::Subject, hit.subject),
            _ => return Some(()),
        };
        let is_shared = self.tables.settings.heard[1 - side as usize] & hook.bit() != 0;
        for at in self.state.row_ears_from(self.tables, slot, hearings).words() {
            let ear = Ear(self.state.word(at));
            // Both bounds are tested, so that the compiler leaves the rules of other hooks out of this loop.
            if ear.is_past(hearings) || ear.hearing() < hearings.start {
                break;
            }
            if !is_shared || ear.is_on(side) {
                self.offer_to(rules, ear, holder, hit)?;
            }
        }
        Some(())
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn offer_to_both<R: Rules>(
        &mut self,
        rules: &R,
        hearings: Run<HearingRow>,
        [subject, credit]: [u32; 2],
        hit: &mut Hit,
    ) -> Option<()> {
        let (mut subjects, mut credits) =
            (self.state.row_ears(self.tables, subject), self.state.row_ears(self.tables, credit));
        let mut of = subjects.next(&self.state, hearings, Side::Subject);
        let mut by = credits.next(&self.state, hearings, Side::Credit);
        while of != by {
            let (ear, holder) = if of < by {
                (core::mem::replace(&mut of, subjects.next(&self.state, hearings, Side::Subject)), hit.subject)
            } else {
                (core::mem::replace(&mut by, credits.next(&self.state, hearings, Side::Credit)), hit.credit)
            };
            self.offer_to(rules, ear, holder, hit)?;
        }
        Some(())
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn offer_to<R: Rules>(&mut self, rules: &R, ear: Ear, holder: Actor, hit: &mut Hit) -> Option<()> {
        let frame = Frame { holder, instance: ear.instance(), cast: None };
        rules.hear_straight(self, Code(ear.hearing()), &frame, hit).then_some(())
    }

    /// Gives what landed, and the excess.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn land(&mut self, slot: u32, pool: &PoolRow, kind: EventId, amount: f64) -> (f64, f64) {
        let (amount, had) = (to_land(amount, pool), self.state.pool(slot, pool));
        let (moved, now) = landed(kind, amount, had, self.state.pool_max(slot, pool));
        self.store(slot, pool, had, now);
        (moved, amount - moved)
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn store(&mut self, slot: u32, pool: &PoolRow, had: f64, now: f64) {
        let at = self.state.column_at(slot, pool.column);
        let may_matter = !self.tables.falls.is_empty() || self.tables.settings.guards;
        let empties = may_matter && now == 0.0 && had > 0.0;
        if empties || !pool.watches.is_empty() || self.overwritten.try_push((at, had)).is_err() {
            self.spoilt = true;
            return;
        }
        self.state.set_number(at, now);
        // Waking it for nothing does no harm, so this is not undone.
        if !matches!(pool.drift, Drift::None) {
            self.state.put_in_set(Set::Drifting, slot, true);
        }
    }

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
            self.store(slot, pool, had, had - taken);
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
        } else {
            self.land(slot, &tables[pool], kind, amount);
        }
    }
}
