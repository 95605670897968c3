//! Not asking an `auto` line or a standing order again while its answer can't have changed.
//!
//! An answer is kept with a new epoch, and each move is noted with the epoch that it came in. So the answer stands
//! while all that it read last moved in an earlier epoch. This affects only speed: no save holds any of it, and a debug
//! build asks again anyway, and asserts that the answer is the same.

use crate::kernel::{Refusal, prelude::*};
use crate::state::set_bits;

/// Stands for the tick in which a block ends, or a cooldown that counts events does. Each wakes the actor itself.
pub(super) const NOT_BY_TIME: u64 = u64::MAX;

impl<R: Fit> Kernel<'_, R> {
    /// A cooldown of the actor's may have come back before its time, or it has a new grant, or a block has ended.
    #[inline]
    pub(crate) fn cooldowns_moved(&mut self, slot: u32) {
        self.state.actor_mut(slot).flags &= !ActorRow::COOLDOWNS_KNOWN;
        if self.tables().shape.autos != 0 {
            self.state.autos_mut(slot).cool_until = 0;
        }
        if self.tables().shape.paced {
            self.state.standing_mut(slot).cools_until = 0;
        }
        self.wake_abilities(slot);
    }

    /// The actor's timer has run out, or it can act again.
    #[inline]
    pub(crate) fn wake_abilities(&mut self, slot: u32) {
        let shape = &self.tables().shape;
        if shape.paced && self.state.standing(slot).kind == StandingRow::ACTING {
            let until = self.state.standing(slot).cools_until;
            if !self.sleep_until(slot, until) && !self.state.in_set(Set::Acting, slot) {
                self.state.put_in_set(Set::Acting, slot, true);
                self.state.header_mut().joined |= Set::Acting.bit();
            }
        }
        if shape.autos != 0
            && self.state.actor(slot).is(ActorRow::AUTO)
            && !self.sleep_until(slot, self.state.autos(slot).cool_until)
        {
            (self.state.header_mut().autos_idle_since, self.state.autos_mut(slot).idle_since) = (0, 0);
            if !self.state.in_set(Set::Auto, slot) {
                self.state.put_in_set(Set::Auto, slot, true);
                self.state.header_mut().joined |= Set::Auto.bit();
            }
        }
    }

    /// Says whether a tick is still to come. If so the actor is woken in it, unless it is `NOT_BY_TIME`.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn sleep_until(&mut self, slot: u32, tick: u64) -> bool {
        let is_ahead = tick > self.clock();
        if is_ahead && tick != NOT_BY_TIME {
            self.state.wake_by(slot, tick);
        }
        is_ahead
    }

    /// Changes whenever an actor comes, falls, is revived, goes, or changes its side, pile or archetype.
    #[inline]
    pub fn casting(&self) -> u64 {
        self.state.header().recast
    }

    /// Something that an ability awaits has moved on an actor, or on the world if the slot is 0.
    pub(crate) fn note_move(&mut self, bit: u32, slot: u32) {
        let (row, epoch) = (self.state.last_move(bit), self.state.header().epoch);
        if slot == 0 || row.heeded[usize::from(self.side(self.state.actor(slot).handle) == row.side)] != 0 {
            self.state.last_move_mut(bit).last = epoch;
            self.state.header_mut().last_move = epoch;
        }
    }

    /// Has the moves noted that an answer for this actor depends on.
    pub(super) fn heed(&mut self, &Awaits { ours, theirs, .. }: &Awaits, slot: u32) {
        let side = self.side(self.state.actor(slot).handle);
        for bit in set_bits(ours | theirs) {
            let row = self.state.last_move_mut(bit);
            if row.heeded == [0; 2] {
                row.side = side;
            }
            let wanted = if row.side == side { [theirs, ours].map(|bits| (bits >> bit & 1) as u32) } else { [1; 2] };
            row.heeded = [row.heeded[0] | wanted[0], row.heeded[1] | wanted[1]];
        }
    }

    /// The epoch to keep with an answer that has just been found, or 0 if there is no telling when it will change.
    #[inline]
    pub(super) fn epoch_for(&mut self, awaits: &Awaits) -> u64 {
        if self.can_follow(awaits) { self.state.header_mut().next_epoch() } else { 0 }
    }

    /// Whether an answer that was found in this epoch still stands.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn still_stands(&self, awaits: &Awaits, since: u64) -> bool {
        let header = self.state.header();
        header.recast < since
            && (!awaits.places || header.rearranged < since)
            && self.can_follow(awaits)
            && (header.last_move < since || set_bits(awaits.bits()).all(|bit| self.state.last_move(bit).last < since))
    }

    /// Whether nothing that any `auto` line could be stuck on has moved since this epoch.
    #[inline]
    pub(super) fn is_all_as_in(&self, since: u64) -> bool {
        let header = self.state.header();
        header.last_move.max(header.rearranged).max(header.recast) < since && self.can_follow(&Awaits::PLACES)
    }

    /// A lent space may change unseen. While work is left over from settling, a check may itself move a pool.
    #[inline]
    pub(super) fn can_follow(&self, awaits: &Awaits) -> bool {
        self.is_settled() && !(awaits.places && self.host.space.shown().is_some())
    }

    /// The first tick in which a grant of an ability may be ready, or 0 if one may be at any time.
    pub(super) fn first_ready(&mut self, slot: u32, ability: AbilityId) -> u64 {
        if !self.has_fixed_charges(ability) {
            return 0;
        }
        let (mut grants, mut first) = (self.state.cursor(self.state.grants_of(slot)), NOT_BY_TIME);
        while let Some(grant) = grants.next(&self.state) {
            if self.granted(grant) == ability {
                first = first.min(self.cools_until(grant, &self.cast_through(slot, grant)));
            }
        }
        first
    }

    /// The first tick in which a grant may be ready, or 0 if it is.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn cools_until(&mut self, grant: u32, cast: &Cast) -> u64 {
        let (tables, mut wait) = (self.tables(), None);
        for line in &tables[tables[cast.ability].cooldowns] {
            let readiness = self.readiness_of(grant, line, cast);
            wait = wait.max((readiness.charges == 0).then_some(readiness.wait));
        }
        wait.map_or(0, |wait| if wait == 0 { NOT_BY_TIME } else { self.clock().saturating_add(wait) })
    }

    /// Whether an ability will be refused like this, whatever its target, until an effect of the caster's ends.
    #[inline]
    pub(super) fn is_barred(&self, refusal: &Refusal) -> bool {
        refusal.reason == Refused::Blocked
            && refusal.effect != EffectId::NONE
            && self.tables()[refusal.effect].bars_acting
    }

    /// Charges that are worked out may come back at any time.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn has_fixed_charges(&self, ability: AbilityId) -> bool {
        let tables = self.tables();
        tables[tables[ability].cooldowns].iter().all(|line| matches!(line.charges, Amount::Fixed(_)))
    }
}
