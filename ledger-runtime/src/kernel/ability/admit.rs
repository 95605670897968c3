//! The checks on an activation, in the order of their refusals.

use crate::kernel::{Activating, Asked, Refusal, prelude::*};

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
        let used = &self.use_for(how)?;
        self.check(used, Check::AsOrdered)
    }

    /// The grant and the aim that an order comes to.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn use_for(&mut self, how: &Activating) -> Result<Use, Refusal> {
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
        self.aim_cast(&mut used.cast, how.target, how.spot);
        Ok(used)
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn aim_cast(&self, cast: &mut Cast, target: Actor, spot: Spot) {
        match self.tables()[cast.ability].aim {
            Aim::None => {}
            Aim::Actor(_) => cast.target = target,
            Aim::Point { .. } if spot.is_somewhere() => cast.spot = spot.rounded(),
            Aim::Point { .. } => cast.spot = self.place_of(target),
        }
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn cast_of(&self, slot: u32, ability: AbilityId, source: Actor) -> Cast {
        let caster = self.state.actor(slot).handle;
        Cast { ability, ..Cast::between(caster, source, self.state.doing(slot).patron.some().unwrap_or(caster)) }
    }

    /// A use of a grant, aimed at nothing yet.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn cast_through(&self, slot: u32, grant: u32) -> Cast {
        self.cast_of(slot, self.granted(grant), self.grant_source(grant))
    }

    #[inline]
    pub(crate) fn check(&mut self, used: &Use, when: Check) -> Checked {
        R::for_ability(
            self,
            used.cast.ability,
            #[cfg_attr(not(debug_assertions), inline(always))]
            move |kernel, id| kernel.check_in_order(&kernel.tables()[AbilityId(id)], used, when),
        )
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn check_in_order(&mut self, ability: &AbilityRow, used: &Use, when: Check) -> Checked {
        let (tables, cast, slot) = (self.tables(), &used.cast, used.cast.caster.slot());
        // A pool follows its max before a cost is checked, which may be a fall.
        let may_lag = !used.is_free() && !self.muted && self.state.header().following != 0;
        if may_lag && !ability.costs.is_empty() {
            self.follow_payers(cast);
        }
        let when = if when == Check::AsAimed && may_lag { Check::AsOrdered } else { when };
        self.asking(
            #[cfg_attr(not(debug_assertions), inline(always))]
            |kernel| {
                kernel.check_caster(used)?;
                let needs_row = !used.is_free()
                    || (ability.channel.is_some() && kernel.state.doing(slot).activation.phase != Activation::CHANNEL);
                if when == Check::AsOrdered && needs_row && kernel.state.is_busy(slot) {
                    return Err(Refused::Busy.into());
                }
                if !used.is_free() {
                    if when != Check::BeforePaying && kernel.state.oldest_choice(slot) != 0 {
                        return Err(Refused::Choosing.into());
                    }
                    if when != Check::AsAimed {
                        kernel.check_cooldowns(ability, used, when)?;
                    }
                    for cost in &tables[ability.costs] {
                        kernel.check_cost(cost, cast)?;
                    }
                }
                if when != Check::AsAimed || !matches!(ability.aim, Aim::Actor(_)) {
                    kernel.check_target(ability, cast).map_err(|reason| reason.at(ability.site))?;
                    if !ability.requires.is_empty() {
                        kernel.check_requirements(cast)?;
                    }
                }
                if ability.flies.is_none() {
                    return Ok(());
                }
                let flights = kernel.flight_count(cast) + u64::from(kernel.rare.flights_promised);
                if kernel.state.has_room_for_flights(flights) { Ok(()) } else { Err(Refused::NoRoom.into()) }
            },
        )
    }

    /// `Gone`, `NotGranted` and `Blocked`. The caller is `asking`.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn check_caster(&mut self, used: &Use) -> Checked {
        let cast = &used.cast;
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
        if self.may_hear(Hook::block(EventId::ACTIVATE), cast.caster.slot()) { self.check_blocks(cast) } else { Ok(()) }
    }

    #[inline(never)]
    fn check_blocks(&mut self, cast: &Cast) -> Checked {
        let event = &mut self.ability_event(EventId::ACTIVATE, cast);
        let Some(block) = self.offer(Hook::block(EventId::ACTIVATE), cast.caster.slot(), event) else { return Ok(()) };
        let HearingRow { effect, site, .. } = self.tables().hearings[block.hearing as usize];
        Err(Refusal { effect, ..Refused::Blocked.at(site) })
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn check_cooldowns(&mut self, ability: &AbilityRow, used: &Use, when: Check) -> Checked {
        for line in &self.tables()[ability.cooldowns] {
            if (when == Check::AsOrdered || !line.from_activate)
                && self.readiness_of(used.grant, line, &used.cast).charges == 0
            {
                return Err(Refused::OnCooldown.at(line.site));
            }
        }
        Ok(())
    }

    /// `BadTarget` and `OutOfReach`. The caller is `asking`.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn check_target(&mut self, ability: &AbilityRow, cast: &Cast) -> Result<(), Refused> {
        let frame = cast.frame();
        let is_in_reach = match &ability.aim {
            Aim::None => true,
            Aim::Point { .. } if !cast.spot.is_somewhere() => return Err(Refused::BadTarget),
            Aim::Point { within } => within.is_none_or(|within| {
                let reach = self.amount(within, &frame);
                self.distance_within(self.end_of(cast.caster), self.aimed_at(cast), reach).is_some()
            }),
            Aim::Actor(search) => {
                let query = self.query_of(search, &frame);
                let slot = self.state.find(cast.target).ok_or(Refused::BadTarget)?;
                if !self.admits(&query, slot)
                    || search.filter.is_some() && self.ask_search(search, &frame, Asked::Filter, cast.target) == 0.0
                    || self.is_unseen(cast)
                    || matches!(query.row.area, Area::Cone | Area::Line)
                        && !self.in_shape(&query, self.end_of(cast.target))
                {
                    return Err(Refused::BadTarget);
                }
                query.row.area == Area::Anywhere
                    || self.is_surely_within(&query, query.reach, slot)
                    || self.in_area(&query, query.reach, slot).is_some()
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

    #[inline]
    pub(crate) fn is_unseen(&mut self, cast: &Cast) -> bool {
        self.tables().settings.sight.is_some()
            && self.are_enemies(cast.caster, cast.target)
            && !self.seen(cast.caster, cast.target)
    }

    #[inline]
    pub(crate) fn check_requirements(&mut self, cast: &Cast) -> Checked {
        let tables = self.tables();
        let unmet =
            tables[tables[cast.ability].requires].iter().find(|line| !self.holds(line.condition, &cast.frame()));
        unmet.map_or(Ok(()), |line| Err(Refusal { because: line.reason, ..Refused::Unmet.at(line.site) }))
    }
}
