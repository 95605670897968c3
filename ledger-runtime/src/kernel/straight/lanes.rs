//! Finding the rules that hear a straight hit. A catalog goes through its lanes in order, and calls these.

use super::{Hit, Straight};
use crate::{
    index::listeners::{Ear, RowEars},
    kernel::{hear::hooks_of, prelude::*},
};

const BEAT: u32 = u32::MAX;

/// Whose rule or beat is running: what a `Frame` is to the kernel.
#[derive(Clone, Copy)]
pub struct Hearer {
    /// The effect's holder.
    pub holder: Actor,
    /// `BEAT` in a beat.
    hearing: u32,
    /// 0 in a lane of one rule, since most rules never ask.
    instance: u32,
}

impl Hearer {
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn of_beat(holder: Actor, instance: u32) -> Self {
        Self { holder, hearing: BEAT, instance }
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn is_beat(&self) -> bool {
        self.hearing == BEAT
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn instance(&self, state: &State<'_>, tables: &Tables) -> u32 {
        if self.instance != 0 || self.is_beat() {
            return self.instance;
        }
        let mut ears = state.ears_in_row(tables, self.holder.slot()).iter().map(|&ear| Ear(ear));
        ears.find(|ear| ear.hearing() == self.hearing).map_or(0, Ear::instance)
    }

    /// The code of its rule.
    #[inline]
    pub fn code(&self) -> Code {
        Code(self.hearing)
    }
}

impl Hit {
    /// The hearer of a rule that has a lane to itself.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn hearer(&self, side: Side, code: Code) -> Hearer {
        Hearer { holder: if side == Side::Subject { self.subject } else { self.credit }, hearing: code.0, instance: 0 }
    }
}

impl Straight<'_> {
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn find_lanes(&mut self, subject: u32, credit: Actor) {
        let (heard, hooks) = (self.tables.settings.heard, hooks_of(EventId::DAMAGE));
        let of_subject = if heard[0] & hooks == 0 { 0 } else { self.state.actor(subject).lanes[0] };
        let credit = if heard[1] & hooks == 0 { None } else { self.state.find_whole(credit) };
        self.by_credit = if let Some(credit) = credit { self.state.actor(credit).lanes[1] } else { 0 };
        self.lanes = of_subject | self.by_credit;
    }

    /// The lanes in which the hit is heard.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn lanes(&self) -> u32 {
        self.lanes
    }

    /// Whether it is heard in this one.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn is_heard_in(&self, lane: u32) -> bool {
        self.lanes & lane != 0
    }

    /// Leaves the hit to the kernel.
    #[inline]
    pub fn spoil(&mut self) {
        self.spoilt = true;
    }

    /// Counts steps that were run with no call of `step`.
    #[inline]
    pub fn count_steps(&mut self, steps: u32) {
        self.steps += steps;
    }

    /// Runs some code on copies. Round a call, only that call pays for their being in memory; within a function that
    /// is not inlined, they are in registers again, and the tables are constants.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn apart<R: Rules>(&mut self, rules: &R, hit: &mut Hit, run: impl FnOnce(&mut Straight<'_>, &mut Hit)) {
        let (state, tables) = (self.state.shaped(&rules.tables().shape), rules.tables());
        let (overwritten, mut heard) = (&mut *self.overwritten, *hit);
        // Its tallies start afresh, so that those here need not be kept if nothing else reads them.
        let mut copy = Straight { state, tables, overwritten, steps: 0, spoilt: false, sizes: 0.0, ..*self };
        run(&mut copy, &mut heard);
        (self.steps, self.sizes) = (self.steps + copy.steps, self.sizes + copy.sizes);
        (self.lanes, self.spoilt) = (copy.lanes, self.spoilt | copy.spoilt);
        (hit.amount, hit.absorbed, hit.tags) = (heard.amount, heard.absorbed, heard.tags);
    }

    /// Offers the hit to each of the subject's and the credit's ears in a shared lane, in their order.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn offer_each<R: Rules>(
        &mut self,
        rules: &R,
        lane: u32,
        hearings: Run<HearingRow>,
        hit: &mut Hit,
        mut hear: impl FnMut(&mut Self, Code, &Hearer, &mut Hit),
    ) {
        let (tables, state) = (rules.tables(), self.state.shaped(&rules.tables().shape));
        let mut subjects = state.row_ears(tables, hit.subject.slot());
        let mut credits =
            if self.by_credit & lane == 0 { RowEars::NONE } else { state.row_ears(tables, hit.credit.slot()) };
        let mut of = subjects.next(&state, hearings, Side::Subject);
        let mut by = credits.next(&state, hearings, Side::Credit);
        while of != by {
            let (ear, holder) = if of < by {
                (core::mem::replace(&mut of, subjects.next(&self.state, hearings, Side::Subject)), hit.subject)
            } else {
                (core::mem::replace(&mut by, credits.next(&self.state, hearings, Side::Credit)), hit.credit)
            };
            hear(self, Code(ear.hearing()), &Hearer { holder, hearing: ear.hearing(), instance: ear.instance() }, hit);
            if !self.is_heard_in(lane) {
                return;
            }
        }
    }
}
