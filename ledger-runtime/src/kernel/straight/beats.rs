//! Turns that go straight through: all that the actor has due is beats which only read, deal and heal.
//!
//! Such a beat leaves nothing to settle, so a run of them needs none of the kernel's bookkeeping between moments.

use super::{Hearer, Hit, Overwritten, Straight};
use crate::kernel::{prelude::*, scratch::Snapshot};

impl Kernel<'_> {
    /// Takes the turns of the actors that are due, up to the first that needs the kernel. That one's beats may have
    /// begun: those that have run are no longer due.
    #[inline(never)]
    pub(in crate::kernel) fn take_turns_straight<R: Rules>(&mut self, rules: &R, due: &mut Snapshot) {
        if self.watched || !self.is_settled() {
            return;
        }
        let (tables, overwritten) = (rules.tables(), &mut Overwritten::new());
        let mut attempt = Straight::new(self.state.shaped(&tables.shape), tables, overwritten, 0);
        let (clock, scratch) = (attempt.state.header().clock, attempt.state.at(Table::Scratch, 0));
        let mut next = due.next;
        while next < due.end
            && attempt.take_turn(rules, Actor(attempt.state.word(scratch + next as usize)), clock).is_some()
        {
            next += 1;
        }
        due.next = next;
    }
}

impl Straight<'_> {
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn take_turn<R: Rules>(&mut self, rules: &R, holder: Actor, clock: u64) -> Option<()> {
        let (tables, slot) = (rules.tables(), self.state.find_whole(holder)?);
        if tables.shape.abilities != 0 && self.state.is_busy(slot) {
            return None;
        }
        let (mut instance, mut soonest) = (self.state.actor(slot).instances.first, u64::MAX);
        while instance != 0 {
            let InstanceRow { ends, effect, held, .. } = *self.state.instance(instance);
            if ends != 0 {
                soonest = soonest.min((ends > clock).then_some(ends)?);
            }
            let effect = &tables[EffectId(effect.into())];
            for beat in &tables[effect.beats] {
                let at = self.state.slot_at(instance, beat.due);
                if self.state.word(at) <= clock {
                    self.carried = effect.tags.mask & tables.settings.carried;
                    self.beat(rules, beat, &Hearer::of_beat(holder, instance))?;
                    self.state.set_word(at, clock + beat.straight_period);
                }
                soonest = soonest.min(self.state.word(at));
            }
            instance = held.next;
        }
        if soonest != u64::MAX {
            self.state.wake_by(slot, soonest);
        }
        Some(())
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn beat<R: Rules>(&mut self, rules: &R, beat: &BeatRow, hearer: &Hearer) -> Option<()> {
        let (Beat::Steps(steps), 1..) = (beat.beat, beat.straight_period) else { return None };
        self.overwritten.clear();
        (self.steps, self.spoilt, self.sizes) = (0, false, 0.0);
        rules.beat_straight(self, steps, hearer);
        self.keep_or_undo()
    }

    /// A beat's `deal`, which rules may hear.
    #[inline(never)]
    pub(super) fn hit_in_beat<R: Rules>(&mut self, rules: &R, hit: &mut Hit) {
        self.apart(
            rules,
            hit,
            #[cfg_attr(not(debug_assertions), inline(always))]
            |attempt, hit| match attempt.admit(hit) {
                Some((subject, pool)) if attempt.note(subject, pool) => attempt.hit(rules, subject, pool, hit),
                _ => attempt.spoil(),
            },
        );
    }
}
