//! A hit that goes straight through: one portion, heard only by rules that read, adjust, absorb, and deal or heal unheard.
//!
//! Most hits are like that. A compiled catalog prints such rules a second time against [`Straight`], whose methods have
//! the names and the results of the kernel's but call nothing, so that the whole hit stays in registers. On meeting
//! anything else the attempt is spoilt: what it stored is put back, and the kernel runs the hit in full.

mod operations;

use super::{
    change::{landed, to_land},
    prelude::*,
};
use crate::{index::listeners::Ear, state::layout::MOST_DEPTH};

/// An actor with any of these flags is left to the kernel.
const UNUSUAL: u16 = ActorRow::FALLEN | ActorRow::DESTROYED | ActorRow::FOLLOWING | ActorRow::SPILT;
/// More steps than all the rules that two rows can hold, at the length that is printed for this.
const STEPS_TO_SPARE: u32 = 10_000;

/// The words that rules have stored over, with what they held.
type Overwritten = arrayvec::ArrayVec<(usize, f64), 6>;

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

        let had = self.state.pool(subject, pool);
        if self.offer(rules, before, subject, hit).is_some() {
            (hit.amount, hit.excess) = self.land(subject, pool, kind, hit.amount);
            if self.offer(rules, after, subject, hit).is_some() && !self.spoilt && self.sizes <= millionths::MAX {
                return Some(());
            }
        }
        while let Some((at, held)) = self.overwritten.pop() {
            self.state.set_number(at, held);
        }
        self.state.set_number(self.state.column_at(subject, pool.column), had);
        None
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
        let noted = self.overwritten.try_push((self.state.column_at(slot, pool.column), self.state.pool(slot, pool)));
        self.spoilt |= noted.is_err();
        noted.is_ok()
    }
}
