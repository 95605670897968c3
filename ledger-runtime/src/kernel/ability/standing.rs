//! Standing orders: walking to a place, or into reach of a target and acting on it.

use super::idle::NOT_BY_TIME;
use crate::kernel::run::records::Records;
use crate::kernel::{Activating, End, prelude::*};

impl<R: Fit> Kernel<'_, R> {
    /// `keep … at`.
    pub fn keep_acting(&mut self, who: Actor, ability: AbilityId, target: Actor) -> Result<(), Refused> {
        let slot = self.state.find(who).ok_or(Refused::Gone)?;
        self.chosen_grant(slot, ability, None).ok_or(Refused::NotGranted)?;
        self.state
            .find(target)
            .filter(|&target| !self.state.actor(target).is(ActorRow::FALLEN))
            .ok_or(Refused::BadTarget)?;
        self.give_standing_order(who, StandingRow::acting(ability.0, target))
    }

    /// `keep … going to`.
    pub fn keep_going(&mut self, who: Actor, goal: Spot) -> Result<(), Refused> {
        self.give_standing_order(who, StandingRow::going(goal.rounded()))
    }

    /// `halt`.
    pub fn halt(&mut self, who: Actor) -> Result<(), Refused> {
        self.give_standing_order(who, bytemuck::Zeroable::zeroed())
    }

    fn give_standing_order(&mut self, who: Actor, order: StandingRow) -> Result<(), Refused> {
        let slot = self.state.find(who).ok_or(Refused::Gone)?;
        self.tables().settings.pace.ok_or(Refused::Undefined)?;
        *self.state.standing_mut(slot) = order;
        self.state.header_mut().still_since = 0;
        self.state.put_in_set(Set::Acting, slot, order.kind == StandingRow::ACTING);
        self.state.put_in_set(Set::Standing, slot, order.kind != StandingRow::NONE);
        Ok(())
    }

    /// A target has fallen or gone.
    pub(crate) fn end_standing_orders_at(&mut self, target: Actor) {
        let mut slot = 0;
        while !self.state.set_is_empty(Set::Standing)
            && let Some(next) = self.state.next_in_set(Set::Standing, slot)
        {
            slot = next;
            if self.state.standing(slot).target == target {
                _ = self.halt(self.state.actor(slot).handle);
            }
        }
    }

    /// All walk, as one moment, and then each acts if it can.
    pub(crate) fn follow_standing_orders(&mut self) {
        let Header { still_since, still_awaits: bits, .. } = *self.state.header();
        if self.still_stands(&Awaits { ours: bits, ..Awaits::PLACES }, still_since) {
            debug_assert!(self.scoped(|kernel| kernel.list_walkers().is_empty()), "a reach moved unseen");
        } else {
            self.scoped(Self::walk_all);
            self.next_moment();
        }
        debug_assert!(!self.could_any_sleeper_act(), "a standing order woke unseen");
        if !self.state.set_is_empty(Set::Acting) || !self.is_settled() {
            self.act_in_turn();
        }
    }

    /// Only those that are awake are listed, until an action wakes another. The rest are then all listed, once.
    ///
    /// Each order ends a moment even if it is refused, so none is passed over while settling has left work over.
    fn act_in_turn(&mut self) {
        let mut set = if self.is_settled() { Set::Acting } else { Set::Standing };
        self.state.header_mut().joined = 0;
        let mut actors = self.members_in_turn(set, None);
        while let Some(actor) = self.next_word(&mut actors).map(Actor) {
            if (self.state.in_set(Set::Acting, actor.slot()) || !self.is_settled())
                && let Some(how) = self.standing_activation(actor)
            {
                self.act_on_order(&how);
                self.next_moment();
            }
            if set == Set::Acting && (self.state.header().joined & set.bit() != 0 || !self.is_settled()) {
                set = Set::Standing;
                self.list_the_rest(set, &mut actors, actor);
            }
        }
    }

    fn could_any_sleeper_act(&mut self) -> bool {
        let (mut actors, mut could) = (self.members_in_turn(Set::Standing, None), false);
        while let Some(actor) = self.next_word(&mut actors).map(Actor) {
            let sleeper = self.standing_activation(actor).filter(|_| !self.state.in_set(Set::Acting, actor.slot()));
            could |= self.is_settled() && sleeper.is_some_and(|how| self.can(&how).is_ok());
        }
        could
    }

    fn walk_all(&mut self) {
        // Who is out of reach is settled before anyone moves, so that no one gains by walking first.
        let (mut walkers, first_moved) = (self.list_walkers(), self.top);
        while let Some(End { actor, spot: goal }) = walkers.next(self) {
            if self.walk(actor, goal) && self.tables().settings.place.is_some() {
                self.push([actor.0]);
            }
        }
        for index in first_moved..self.top {
            let walker = Actor(self.scratch(index));
            self.announce_place(walker, &Frame::game(walker));
        }
    }

    /// Those that walk in this tick, each with where to. If none has cause to, it notes what that depends on.
    fn list_walkers(&mut self) -> Records<End> {
        let actors = self.members_in_turn(Set::Standing, None);
        let (tables, mut still_awaits) = (self.tables(), Some(0));
        for index in actors.start..actors.end {
            let actor = Actor(self.scratch(index));
            let (order, is_busy) = (*self.state.standing(actor.slot()), self.state.is_busy(actor.slot()));
            // Being revived counts as a rearranging, but ceasing to be busy doesn't.
            if self.state.actor(actor.slot()).is(ActorRow::FALLEN) || is_busy && still_awaits.is_none() {
                continue;
            }
            let (goal, awaits) = match (order.kind, AbilityId(order.ability)) {
                (StandingRow::ACTING, ability) => {
                    (self.way_into_reach(actor, ability, order.target), tables[ability].reach_awaits)
                }
                _ => (Some(order.goal), None),
            };
            let awaits = awaits.filter(|_| goal.is_some_and(|goal| !goal.is_somewhere()));
            awaits.iter().filter(|awaits| awaits.bits() != 0).for_each(|awaits| self.heed(awaits, actor.slot()));
            still_awaits = still_awaits.zip(awaits).map(|(bits, awaits)| bits | awaits.bits());
            if let Some(goal) = goal.filter(|goal| goal.is_somewhere() && !is_busy) {
                self.push_record(End { actor, spot: goal });
            }
        }
        let epoch = still_awaits.map_or(0, |_| self.epoch_for(&Awaits::PLACES));
        let header = self.state.header_mut();
        (header.still_since, header.still_awaits) = (epoch, still_awaits.unwrap_or(0));
        self.walk_from(actors.end)
    }

    fn act_on_order(&mut self, how: &Activating) {
        let slot = how.caster.slot();
        let is_barred = self.activate(how).is_err_and(|refusal| self.is_barred(&refusal));
        let until = if is_barred { NOT_BY_TIME } else { self.first_ready(slot, how.ability) };
        self.state.standing_mut(slot).cools_until = until;
        if self.sleep_until(slot, until) || self.state.is_busy(slot) || self.state.actor(slot).is(ActorRow::FALLEN) {
            self.state.put_in_set(Set::Acting, slot, false);
        }
    }

    fn standing_activation(&self, caster: Actor) -> Option<Activating> {
        let StandingRow { kind, ability, target, .. } = *self.state.standing(self.state.find(caster)?);
        let how =
            Activating { caster, ability: AbilityId(ability), target, spot: Spot::NOWHERE, through: None, free: false };
        (kind == StandingRow::ACTING).then_some(how)
    }

    /// The target's place, or nowhere if there is no need to walk. None if the ability is no longer granted.
    fn way_into_reach(&mut self, actor: Actor, ability: AbilityId, target: Actor) -> Option<Spot> {
        let grant = self.chosen_grant(actor.slot(), ability, None)?;
        let (reach, goal) = (self.asking(|kernel| kernel.reach_of(actor.slot(), grant)), self.place_of(target));
        let is_at_point = matches!(self.tables()[ability].aim, Aim::Point { .. });
        // Only reach is asked: a target that can't be seen from here may be seen from nearer.
        let end = if is_at_point { End::at(goal) } else { self.end_of(target) };
        let is_far = reach.is_some_and(|reach| self.distance_within(self.end_of(actor), end, reach).is_none());
        // The next actor's effort must not depend on whether this one was asked.
        self.begin_moment();
        Some(if is_far { goal } else { Spot::NOWHERE })
    }

    /// Says whether the actor has moved.
    fn walk(&mut self, actor: Actor, goal: Spot) -> bool {
        let (Settings { pace, rate, .. }, slot) = (self.tables().settings, actor.slot());
        let Some(pace) = pace else { return false };
        let pace = millionths::max(0.0, self.stat_of(slot, pace));
        let has_moved = self.shove(slot, goal, pace / f64::from(rate));
        if self.state.standing(slot).kind == StandingRow::GOING && self.state.spot(slot) == goal {
            _ = self.halt(actor);
        }
        has_moved
    }
}
