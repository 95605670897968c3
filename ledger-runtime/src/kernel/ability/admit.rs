//! The checks on an activation, in the order of their refusals.

use crate::kernel::{Activating, Asked, Portion, Refusal, event::change::to_land, prelude::*};

/// Which time the checks are made.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Check {
    AsOrdered,
    BeforePaying,
    /// As ordered, of a grant that has just been found ready and given a target that passes.
    AsAimed,
}

/// An activation that has been admitted.
#[derive(Clone, Copy)]
pub(crate) struct Use {
    pub cast: Cast,
    /// 0 if it is free.
    pub grant: u32,
}

impl Use {
    pub fn is_free(&self) -> bool {
        self.grant == 0
    }
}

type Checked = Result<(), Refusal>;

impl<R: Fit> Kernel<'_, R> {
    /// The refusal that an order would get.
    pub fn can(&mut self, how: &Activating) -> Checked {
        self.admit(how).map(drop)
    }

    pub(crate) fn admit(&mut self, how: &Activating) -> Result<Use, Refusal> {
        let slot = self
            .state
            .find(how.caster)
            .filter(|&slot| !self.state.actor(slot).is(ActorRow::DESTROYED))
            .ok_or(Refused::Gone)?;
        let mut used = match self.chosen_grant(slot, how.ability, how.through) {
            Some(grant) => Use { cast: self.cast_through(slot, grant), grant: if how.free { 0 } else { grant } },
            None if how.free => {
                Use { cast: self.cast_of(slot, how.ability, how.through.unwrap_or(how.caster)), grant: 0 }
            }
            None => return Err(Refused::NotGranted.into()),
        };
        match self.tables()[how.ability].aim {
            Aim::None => {}
            Aim::Actor(_) => used.cast.target = how.target,
            Aim::Point { .. } if how.spot.is_somewhere() => used.cast.spot = how.spot.rounded(),
            Aim::Point { .. } => used.cast.spot = self.place_of(how.target),
        }
        self.check(&used, Check::AsOrdered).map(|()| used)
    }

    #[inline]
    fn cast_of(&self, slot: u32, ability: AbilityId, source: Actor) -> Cast {
        let caster = self.state.actor(slot).handle;
        Cast { ability, ..Cast::between(caster, source, self.state.doing(slot).patron.some().unwrap_or(caster)) }
    }

    /// A use of a grant, aimed at nothing yet.
    #[inline]
    pub(crate) fn cast_through(&self, slot: u32, grant: u32) -> Cast {
        self.cast_of(slot, self.granted(grant), self.grant_source(grant))
    }

    pub(crate) fn check(&mut self, used: &Use, when: Check) -> Checked {
        let (tables, cast) = (self.tables(), &used.cast);
        let (ability, slot) = (&tables[cast.ability], cast.caster.slot());
        // A pool follows its max before a cost is checked, which may be a fall.
        let may_lag = !used.is_free() && !self.muted && self.state.header().following != 0;
        for cost in tables[ability.costs].iter().filter(|_| may_lag) {
            let payer = self.payer(cost, cast);
            self.state.find(payer).into_iter().for_each(|payer| self.follow_max(payer, cost.pool));
        }
        let when = if when == Check::AsAimed && may_lag { Check::AsOrdered } else { when };
        self.asking(|kernel| {
            kernel.check_caster(used)?;
            let needs_row = !used.is_free()
                || (ability.channel.is_some() && kernel.state.doing(slot).activation.phase != Activation::CHANNEL);
            if when == Check::AsOrdered && needs_row && kernel.state.is_busy(slot) {
                return Err(Refused::Busy.into());
            }
            if !used.is_free() {
                if when != Check::AsAimed {
                    kernel.check_cooldowns(used, when)?;
                }
                tables[ability.costs].iter().try_for_each(|cost| kernel.check_cost(cost, cast))?;
            }
            if when != Check::AsAimed || !matches!(ability.aim, Aim::Actor(_)) {
                kernel.check_target(cast).map_err(|reason| reason.at(ability.site))?;
                kernel.check_requirements(cast)?;
            }
            let flights = kernel.flight_count(cast) + u64::from(kernel.rare.flights_promised);
            if ability.flies.is_some() && !kernel.state.has_room_for_flights(flights) {
                return Err(Refused::NoRoom.into());
            }
            Ok(())
        })
    }

    /// `Gone`, `NotGranted` and `Blocked`. The caller is `asking`.
    pub(crate) fn check_caster(&mut self, used: &Use) -> Checked {
        let (tables, cast, hook) = (self.tables(), &used.cast, Hook::block(EventId::ACTIVATE));
        let caster = self.state.actor(cast.caster.slot());
        if caster.is(ActorRow::DESTROYED) {
            return Err(Refused::Gone.into());
        }
        if self.state.grant(used.grant).flags & GrantedRow::ENDED != 0 {
            return Err(Refused::NotGranted.into());
        }
        if caster.is(ActorRow::FALLEN) {
            return Err(Refused::Blocked.into());
        }
        if caster.hears[Side::Subject as usize] & hook.bit() == 0 {
            return Ok(());
        }
        let Some(block) = self.offer_to_all(hook, &mut self.ability_event(EventId::ACTIVATE, cast), None) else {
            return Ok(());
        };
        let HearingRow { effect, site, .. } = tables.hearings[block as usize];
        Err(Refusal { effect, ..Refused::Blocked.at(site) })
    }

    fn check_cooldowns(&mut self, used: &Use, when: Check) -> Checked {
        let tables = self.tables();
        let mut lines = tables[tables[used.cast.ability].cooldowns]
            .iter()
            .filter(|line| when == Check::AsOrdered || !line.from_activate);
        let waiting = lines.find(|line| self.readiness_of(used.grant, line, &used.cast).charges == 0);
        waiting.map_or(Ok(()), |line| Err(Refused::OnCooldown.at(line.site)))
    }

    pub(crate) fn payer(&mut self, cost: &CostRow, cast: &Cast) -> Actor {
        cost.payer.map_or(cast.caster, |payer| Actor(self.value(payer, &cast.frame())))
    }

    /// The `Cost` of an amount, before any rule has heard it.
    pub(crate) fn cost_event<'c>(&mut self, cost: &CostRow, cast: &'c Cast, payer: Actor, amount: f64) -> Event<'c> {
        let mut event = Event::new(self, EventId::COST, payer, &cast.frame(), &self.tables()[cast.ability].tags);
        self.fill_change(&mut event, cost.pool, &[Portion { amount, kind: TagId::NONE }], &[]);
        event
    }

    /// Who would pay a cost, and how much after `before Cost`. The caller is `asking`, or reading.
    fn price(&mut self, cost: &CostRow, cast: &Cast) -> (Actor, f64) {
        let (payer, amount) = (self.payer(cost, cast), self.amount(cost.amount, &cast.frame()));
        let mut event = self.cost_event(cost, cast, payer, amount);
        self.offer_to_all(Hook::before(EventId::COST), &mut event, None);
        (payer, to_land(event.amount, &self.tables()[cost.pool]))
    }

    /// What a cost comes to, for a grant that is aimed at nothing.
    pub(crate) fn cost_of(&mut self, slot: u32, grant: u32, cost: &CostRow) -> f64 {
        self.price(cost, &self.cast_through(slot, grant)).1
    }

    fn check_cost(&mut self, cost: &CostRow, cast: &Cast) -> Checked {
        let (payer, amount) = self.price(cost, cast);
        let payer = self.state.find(payer).filter(|&slot| !self.state.actor(slot).is(ActorRow::DESTROYED));
        let can_pay = payer.is_some_and(|payer| amount <= self.state.pool(payer, &self.tables()[cost.pool]));
        if can_pay { Ok(()) } else { Err(Refusal { pool: cost.pool, ..Refused::CantPay.at(cost.site) }) }
    }

    /// `BadTarget` and `OutOfReach`. The caller is `asking`.
    pub(crate) fn check_target(&mut self, cast: &Cast) -> Result<(), Refused> {
        let frame = cast.frame();
        let is_in_reach = match &self.tables()[cast.ability].aim {
            Aim::None => true,
            Aim::Point { .. } if !cast.spot.is_somewhere() => return Err(Refused::BadTarget),
            Aim::Point { within } => within.is_none_or(|within| {
                let reach = self.amount(within, &frame);
                self.distance_within(self.end_of(cast.caster), self.aimed_at(cast), reach).is_some()
            }),
            Aim::Actor(search) => {
                let query = self.query_of(search, &frame);
                let slot =
                    self.state.find(cast.target).filter(|&slot| self.admits(&query, slot)).ok_or(Refused::BadTarget)?;
                if self.ask_search(search, &frame, Asked::Filter, cast.target) == 0.0
                    || self.is_unseen(cast)
                    || !self.in_shape(&query, self.end_of(cast.target))
                {
                    return Err(Refused::BadTarget);
                }
                query.row.area == Area::Anywhere || self.in_area(&query, query.reach, slot).is_some()
            }
        };
        if is_in_reach { Ok(()) } else { Err(Refused::OutOfReach) }
    }

    /// How far a grant reaches, if its `target` says `within`.
    pub(crate) fn reach_of(&mut self, slot: u32, grant: u32) -> Option<f64> {
        let cast = self.cast_through(slot, grant);
        match &self.tables()[cast.ability].aim {
            Aim::None => None,
            Aim::Point { within } => within.map(|within| self.amount(within, &cast.frame())),
            Aim::Actor(search) => Some(self.query_of(search, &cast.frame()))
                .filter(|query| query.row.area != Area::Anywhere)
                .map(|query| query.reach),
        }
    }

    pub(crate) fn is_unseen(&mut self, cast: &Cast) -> bool {
        self.tables().settings.sight.is_some()
            && self.are_enemies(cast.caster, cast.target)
            && !self.seen(cast.caster, cast.target)
    }

    pub(crate) fn check_requirements(&mut self, cast: &Cast) -> Checked {
        let tables = self.tables();
        let unmet =
            tables[tables[cast.ability].requires].iter().find(|line| !self.holds(line.condition, &cast.frame()));
        unmet.map_or(Ok(()), |line| Err(Refused::Unmet.at(line.site)))
    }
}
