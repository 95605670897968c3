//! Standing orders: walking to a place, or into reach of a target and acting on it.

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
        self.give_standing_order(
            who,
            StandingRow { kind: StandingRow::ACTING, ability: ability.0, target, goal: Spot::NOWHERE },
        )
    }

    /// `keep … going to`.
    pub fn keep_going(&mut self, who: Actor, goal: Spot) -> Result<(), Refused> {
        self.give_standing_order(
            who,
            StandingRow { kind: StandingRow::GOING, ability: 0, target: Actor::NONE, goal: goal.rounded() },
        )
    }

    /// `halt`.
    pub fn halt(&mut self, who: Actor) -> Result<(), Refused> {
        self.give_standing_order(who, bytemuck::Zeroable::zeroed())
    }

    fn give_standing_order(&mut self, who: Actor, order: StandingRow) -> Result<(), Refused> {
        let slot = self.state.find(who).ok_or(Refused::Gone)?;
        self.tables().settings.pace.ok_or(Refused::Undefined)?;
        *self.state.standing_mut(slot) = order;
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
        let mut actors = self.members_in_turn(Set::Standing, None);
        // Who is out of reach is settled before anyone moves, so that no one gains by walking first.
        for index in actors.start..actors.end {
            let goal = self.goal_of(Actor(self.scratch(index)));
            self.push(goal.words());
        }
        let (mut goals, first_moved) = (self.walk_from::<Spot>(actors.end), self.top);
        for index in actors.start..actors.end {
            let walker = Actor(self.scratch(index));
            if goals.next(self).is_some_and(|goal| self.walk(walker, goal)) && self.tables().settings.place.is_some() {
                self.push([walker.0]);
            }
        }
        for index in first_moved..self.top {
            let walker = Actor(self.scratch(index));
            self.announce_place(walker, &Frame::game(walker));
        }
        self.top = actors.end;
        self.next_moment();
        while let Some(actor) = self.next_word(&mut actors).map(Actor) {
            if let Some(how) = self.standing_activation(actor) {
                _ = self.activate(&how);
                self.next_moment();
            }
        }
    }

    fn standing_activation(&self, caster: Actor) -> Option<Activating> {
        let StandingRow { kind, ability, target, .. } = *self.state.standing(self.state.find(caster)?);
        let how =
            Activating { caster, ability: AbilityId(ability), target, spot: Spot::NOWHERE, through: None, free: false };
        (kind == StandingRow::ACTING).then_some(how)
    }

    /// Where an actor walks towards in this tick, or nowhere.
    fn goal_of(&mut self, actor: Actor) -> Spot {
        let slot = actor.slot();
        if self.state.is_busy(slot) || self.state.actor(slot).is(ActorRow::FALLEN) {
            return Spot::NOWHERE;
        }
        let Some(how) = self.standing_activation(actor) else { return self.state.standing(slot).goal };
        let Some(grant) = self.chosen_grant(slot, how.ability, None) else { return Spot::NOWHERE };
        let Some(reach) = self.asking(|kernel| kernel.reach_of(slot, grant)) else { return Spot::NOWHERE };
        let goal = self.place_of(how.target);
        let is_at_point = matches!(self.tables()[how.ability].aim, Aim::Point { .. });
        // Only reach is asked: a target that can't be seen from here may be seen from nearer.
        let end = if is_at_point { End::at(goal) } else { self.end_of(how.target) };
        if self.distance_within(self.end_of(actor), end, reach).is_none() { goal } else { Spot::NOWHERE }
    }

    /// Says whether the actor has moved.
    fn walk(&mut self, actor: Actor, goal: Spot) -> bool {
        let (Settings { pace, rate, .. }, slot) = (self.tables().settings, actor.slot());
        let Some(pace) = pace.filter(|_| goal.is_somewhere()) else { return false };
        let pace = millionths::max(0.0, self.stat_of(slot, pace));
        let has_moved = self.shove(slot, goal, pace / f64::from(rate));
        if self.state.standing(slot).kind == StandingRow::GOING && self.state.spot(slot) == goal {
            _ = self.halt(actor);
        }
        has_moved
    }
}
