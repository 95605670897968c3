//! `auto`. An actor that is busy, fallen or waiting on timed cooldowns sleeps until that changes.

use crate::kernel::{
    Asked,
    ability::admit::{Check, Use},
    prelude::*,
    time::tick::turn_of,
};

impl<R: Fit> Kernel<'_, R> {
    #[inline]
    pub(crate) fn wake_auto(&mut self, slot: u32) {
        if self.state.actor(slot).is(ActorRow::AUTO) && !self.state.in_set(Set::Auto, slot) {
            self.state.put_in_set(Set::Auto, slot, true);
            self.state.header_mut().auto_woken = 1;
        }
    }

    /// The last part of a tick. An actor made during it waits for the next.
    pub(crate) fn run_autos(&mut self) {
        let (births, mut last) = (self.state.header().births, None);
        self.state.header_mut().auto_woken = 0;
        let mut actors = self.members_in_turn(Set::Auto, last);
        while let Some(actor) = self.next_word(&mut actors).map(Actor) {
            if actor.birth() <= births && self.alive(actor) {
                self.run_auto(actor.slot());
            }
            // One that has been woken before its turn must not miss it.
            if core::mem::take(&mut self.state.header_mut().auto_woken) != 0 {
                (self.top, last) = (actors.start, Some(turn_of(&self.state, self.tables(), actor)));
                actors = self.members_in_turn(Set::Auto, last);
            }
        }
    }

    fn run_auto(&mut self, slot: u32) {
        let is_able = !self.state.is_busy(slot) && !self.state.actor(slot).is(ActorRow::FALLEN);
        let mut grants = self.state.cursor(self.state.grants_of(slot));
        let mut may_sleep = true;
        while is_able && let Some(grant) = grants.next(&self.state) {
            if self.state.grant(grant).flags & GrantedRow::AUTO == 0 {
                continue;
            }
            let readiness = self.readiness(slot, grant);
            if readiness.charges == 0 {
                let tables = self.tables();
                may_sleep &= tables[tables[self.granted(grant)].cooldowns]
                    .iter()
                    .all(|line| matches!(line.charges, Amount::Fixed(_)));
                if readiness.wait != 0 {
                    self.state.wake_by(slot, self.clock().saturating_add(readiness.wait));
                }
                continue;
            }
            may_sleep = false;
            if let Some(used) = self.aim_auto(slot, grant).filter(|used| self.check(used, Check::AsAimed).is_ok()) {
                self.begin_activation(&used);
                if self.state.is_busy(slot) {
                    self.state.put_in_set(Set::Auto, slot, false);
                }
                return self.next_moment();
            }
        }
        self.state.put_in_set(Set::Auto, slot, !may_sleep);
        self.begin_moment();
    }

    /// Aims a grant at the first actor that `one` would take, of those that pass `requires`.
    fn aim_auto(&mut self, slot: u32, grant: u32) -> Option<Use> {
        let (tables, cast) = (self.tables(), self.cast_through(slot, grant));
        let ability = &tables[cast.ability];
        let Aim::Actor(search) = &ability.aim else { return Some(Use { cast, grant }) };
        let mut query = self.query_of(search, &cast.frame());
        query.row.filtered |= !ability.requires.is_empty() || tables.settings.sight.is_some();
        let mut ask = |kernel: &mut Kernel<'_, R>, asked: Asked, target: Actor| {
            let cast = Cast { target, ..cast };
            let answer = kernel.ask_search(search, &cast.frame(), asked, target);
            let is_barred = asked == Asked::Filter
                && (answer == 0.0 || kernel.check_requirements(&cast).is_err() || kernel.is_unseen(&cast));
            if is_barred { 0.0 } else { answer }
        };
        let has_code = query.row.filtered || search.rank.is_some();
        let first =
            self.asking(|kernel| kernel.next_after(&query, if has_code { Some(&mut ask) } else { None }, None))?;
        Some(Use { cast: Cast { target: first.actor, ..cast }, grant })
    }
}
