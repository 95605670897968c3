//! A hit that goes straight through: one portion, heard only by rules that read, draw, adjust, and make unheard changes.
//!
//! Most hits are like that. A catalog has such rules a second time, against [`Straight`], whose methods have the names
//! and the results of the kernel's but call nothing, so that a compiled hit stays in registers. On meeting anything
//! else the attempt is spoilt: what it stored is put back, and the kernel runs the hit in full.

mod beats;
mod lanes;
mod operations;

pub use lanes::Hearer;

use super::{
    Portion,
    change::{landed, to_land},
    prelude::*,
};
use crate::state::layout::MOST_DEPTH;

/// More steps than all the rules that two rows can hold, at the length that is printed for this.
const STEPS_TO_SPARE: u32 = 10_000;

/// The lanes of a hit that has been prevented: none in which a rule could run.
const PREVENTED: u32 = HearingRow::DETOUR;

/// The words that rules have stored over, with what they held.
type Overwritten = arrayvec::ArrayVec<(usize, u64), 8>;

/// The `Damage` of a straight hit.
#[derive(Clone, Copy)]
#[allow(missing_docs, reason = "each field is that of an `Event`")]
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

#[allow(missing_docs, reason = "each method is that of an `Event`")]
impl Hit {
    /// For code that hears nothing.
    pub const NONE: Self = {
        let (none, sole) = (Actor::NONE, TagId::NONE);
        Self {
            subject: none,
            credit: none,
            dealer: none,
            amount: 0.0,
            excess: 0.0,
            absorbed: 0.0,
            grant_source: none,
            tags: 0,
            sole,
        }
    };

    /// In a chain that carries these tags. It has no dealer yet.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn new(tables: &Tables, carried: u64, subject: Actor, portion: Portion, tags: &TagList) -> Self {
        let (carried, types) = (carried & tables.settings.carried, tables.settings.types);
        let takes_type = portion.kind == TagId::NONE && carried & types != 0;
        let sole = if takes_type { tables.first_type(tables.tags_of(carried)) } else { portion.kind };
        let tags = tags.mask | carried & !types | tables.tag(sole).mask;
        Self { subject, amount: millionths::max(0.0, portion.amount), tags, sole, ..Self::NONE }
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn grant_source(&self) -> Actor {
        self.grant_source
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn portion(&self, kind: TagId) -> f64 {
        if self.sole == kind { self.amount } else { 0.0 }
    }
}

/// An attempt at a straight hit or beat.
pub struct Straight<'a> {
    state: State<'a>,
    tables: &'a Tables,
    overwritten: &'a mut Overwritten,
    /// The tags that a beat's chain carries.
    carried: u64,
    /// Those in which the subject or the credit listens, and of them those in which the credit does.
    lanes: u32,
    by_credit: u32,
    /// How many rules are running further up the chain.
    running: u32,
    steps: u32,
    spoilt: bool,
    /// The sizes of all its results, added up: cheaper than a test of each, and in range only if each is.
    sizes: f64,
}

/// A hit that the game orders.
#[allow(missing_docs, reason = "each field is a clause of `deal`")]
pub struct Dealt<'a> {
    pub to: Actor,
    pub by: Actor,
    pub amount: f64,
    pub tags: &'a [TagId],
}

impl Kernel<'_> {
    /// Runs the whole of the game's order, or says that it couldn't and changes nothing.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn deal_straight<R: Rules>(&mut self, rules: &R, dealt: &Dealt<'_>) -> bool {
        let Some((kind, tags)) = rules.tables().type_and_bits(dealt.tags) else { return false };
        let portion = Portion { amount: dealt.amount, kind };
        self.is_settled() && self.hit_straight(rules, &Frame::game(dealt.by), dealt.to, portion, &tags)
    }

    /// Runs a whole hit, or says that it couldn't and changes nothing.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn hit_straight<R: Rules>(
        &mut self,
        rules: &R,
        frame: &Frame<'_>,
        to: Actor,
        portion: Portion,
        tags: &TagList,
    ) -> bool {
        let (tables, settings) = (rules.tables(), &rules.tables().settings);
        let has_leeway = (self.depth as usize) < MOST_DEPTH && self.has_steps(STEPS_TO_SPARE);
        if self.watched || !has_leeway || (settings.carried_without_bit && !self.carried.is_none()) {
            return false;
        }
        let hit = &mut Hit {
            credit: self.credit(frame),
            dealer: frame.holder,
            grant_source: frame.cast.map_or(Actor::NONE, |cast| cast.source),
            ..Hit::new(tables, self.carried.bits, to, portion, tags)
        };
        let overwritten = &mut Overwritten::new();
        let mut attempt = Straight::new(self.state.shaped(&tables.shape), tables, overwritten, self.running);
        let Some((subject, pool)) = attempt.admit(hit) else { return false };
        // What the subject held is kept here, which costs less than noting it.
        let had = attempt.state.pool(subject, pool);
        attempt.hit(rules, subject, pool, hit);
        if attempt.keep_or_undo().is_none() {
            attempt.state.set_number(attempt.state.column_at(subject, pool.column), had);
            return false;
        }
        let (steps, landed) = (attempt.steps, !attempt.is_heard_in(PREVENTED));
        self.use_spare_steps(steps);
        self.note_landing(tables, landed);
        true
    }
}

impl<'a> Straight<'a> {
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn new(state: State<'a>, tables: &'a Tables, overwritten: &'a mut Overwritten, running: u32) -> Self {
        Self {
            state,
            tables,
            overwritten,
            carried: 0,
            lanes: 0,
            by_credit: 0,
            running,
            steps: 0,
            spoilt: false,
            sizes: 0.0,
        }
    }

    /// Finds the lanes that a hit is heard in, and gives its subject and pool, unless it can't go straight.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn admit(&mut self, hit: &Hit) -> Option<(u32, &'a PoolRow)> {
        let (tables, Settings { damage, heard, counted, .. }) = (self.tables, self.tables.settings);
        let (pool, subject) = (&tables[damage?], self.state.find_whole(hit.subject)?);
        let on_world = heard[Side::World as usize] & self.state.header().heard;
        self.find_lanes(subject, hit.credit);
        let hooks = Hook::before(EventId::DAMAGE).bit() | Hook::after(EventId::DAMAGE).bit();
        if (on_world | counted[0] | counted[1] | counted[2]) & hooks != 0 || self.is_heard_in(HearingRow::DETOUR) {
            return None;
        }
        self.open(subject, pool).map(|()| (subject, pool))
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn hit<R: Rules>(&mut self, rules: &R, subject: u32, pool: &PoolRow, hit: &mut Hit) {
        rules.hear_straight(self, Hook::before(EventId::DAMAGE), hit);
        if !self.is_heard_in(PREVENTED) {
            (hit.amount, hit.excess) = self.land(subject, pool, EventId::DAMAGE, hit.amount);
            rules.hear_straight(self, Hook::after(EventId::DAMAGE), hit);
        }
    }

    /// Ends the attempt. If it is spoilt, all that was noted is put back.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn keep_or_undo(&mut self) -> Option<()> {
        if !self.spoilt && self.sizes <= millionths::MAX {
            return Some(());
        }
        core::hint::cold_path();
        while let Some((at, held)) = self.overwritten.pop() {
            self.state.set_word(at, held);
        }
        None
    }

    /// Whether the actor has the pool, and nothing is unusual about it.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn open(&self, slot: u32, pool: &PoolRow) -> Option<()> {
        (self.state.has_pool(slot, pool) && !self.state.actor(slot).is(ActorRow::UNUSUAL)).then_some(())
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
        let may_matter = !self.tables.falls.is_empty() || self.tables.settings.guards;
        self.spoilt |= (may_matter && now == 0.0 && had > 0.0) || !pool.watches.is_empty();
        self.state.set_number(self.state.column_at(slot, pool.column), now);
        // Waking it for nothing does no harm, so this is not undone.
        if !matches!(pool.drift, Drift::None) {
            self.state.put_in_set(Set::Drifting, slot, true);
        }
    }

    /// Notes what a pool holds before a rule changes it, and says whether there was room to.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn note(&mut self, slot: u32, pool: &PoolRow) -> bool {
        self.note_word(self.state.column_at(slot, pool.column))
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn note_word(&mut self, at: usize) -> bool {
        let noted = self.overwritten.try_push((at, self.state.word(at)));
        self.spoilt |= noted.is_err();
        noted.is_ok()
    }
}
