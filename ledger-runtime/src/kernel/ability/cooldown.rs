//! Grants and their cooldowns. A timed cooldown has no timer: what time has given back is worked out as it is read.

use crate::kernel::{prelude::*, run::body::NO_STEP};
use crate::state::chain::Cursor;

/// How ready a grant is. Of several cooldowns it tells of the one with the longest wait.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Readiness {
    /// The charges that are ready, and that there can be.
    pub charges: u64,
    pub most: u64,
    /// The ticks until it can be used, and until a charge comes back.
    pub wait: u64,
    pub next: u64,
    /// The ticks or the events that a charge takes.
    pub length: u64,
    pub events_left: u64,
}

impl<R: Fit> Kernel<'_, R> {
    /// An actor's grants, oldest first.
    pub(crate) fn grants_held(&self, slot: u32) -> impl Iterator<Item = u32> {
        self.state.has(Table::Grants).then(|| self.state.rows(self.state.grants_of(slot))).into_iter().flatten()
    }

    /// Adds a grant. There must be room.
    #[inline]
    pub(crate) fn grant(&mut self, slot: u32, grant: &GrantRow, flags: u16, instance: u32, source: Actor) {
        let flags = flags | if grant.auto { GrantedRow::AUTO } else { 0 };
        self.state.add_grant(slot, grant.ability.0 as u16, flags, instance, source);
        if grant.auto {
            self.state.actor_mut(slot).flags |= ActorRow::AUTO;
        }
        self.wake_auto(slot);
    }

    /// Ends the grants that are picked. The caller then calls `stop_if_grant_ended`.
    pub(crate) fn end_grants(&mut self, slot: u32, pick: &dyn Fn(&GrantedRow) -> bool) {
        let mut grants = self.state.cursor(self.state.grants_of(slot));
        while let Some(grant) = grants.next(&self.state) {
            if pick(self.state.grant(grant)) {
                self.state.retire_grant(slot, grant);
            }
        }
    }

    #[inline]
    pub(crate) fn grant_source(&self, grant: u32) -> Actor {
        let row = self.state.grant(grant);
        if row.instance == 0 { row.source } else { self.state.instance(row.instance).source }
    }

    #[inline]
    pub(crate) fn granted(&self, grant: u32) -> AbilityId {
        AbilityId(self.state.grant(grant).ability.into())
    }

    /// The grant that an order would use: the oldest that is ready, or else the one that will be soonest.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn chosen_grant(&mut self, slot: u32, ability: AbilityId, through: Option<Actor>) -> Option<u32> {
        let mut grants = self.state.cursor(self.state.grants_of(slot));
        let first = self.next_grant(&mut grants, ability, through)?;
        if self.tables()[ability].cooldowns.is_empty() {
            return Some(first);
        }
        match self.next_grant(&mut { grants }, ability, through) {
            None => Some(first),
            Some(_) => Some(self.readiest_grant(slot, first, grants, through)),
        }
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn next_grant(&self, grants: &mut Cursor, ability: AbilityId, through: Option<Actor>) -> Option<u32> {
        loop {
            let grant = grants.next(&self.state)?;
            if self.granted(grant) == ability && through.is_none_or(|item| self.matches(item, self.grant_source(grant)))
            {
                return Some(grant);
            }
        }
    }

    #[inline(never)]
    fn readiest_grant(&mut self, slot: u32, first: u32, mut later: Cursor, through: Option<Actor>) -> u32 {
        let (ability, mut next, mut soonest) = (self.granted(first), Some(first), ((u64::MAX, u64::MAX), first));
        while let Some(grant) = next {
            let Readiness { charges, wait, events_left, .. } = self.readiness(slot, grant);
            if charges != 0 {
                return grant;
            }
            if (events_left, wait) < soonest.0 {
                soonest = ((events_left, wait), grant);
            }
            next = self.next_grant(&mut later, ability, through);
        }
        soonest.1
    }

    #[inline]
    fn cooling_of(&self, slot: u32, grant: u32, line: &CooldownRow) -> usize {
        line.shared.map_or_else(|| self.state.grant_cooling_at(grant), |name| self.state.shared_cooling_at(slot, name))
    }

    #[inline]
    fn counted(&self, cooling: &Cooling) -> Option<Counted> {
        (cooling.spent != 0 && self.tables().settings.counted != [0; 3])
            .then(|| self.tables().cooldowns[cooling.line as usize].counted)
            .flatten()
    }

    /// A cooldown, with the charges that time has given back taken off.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn cooling_now(&self, at: usize) -> Cooling {
        let cooling = *self.state.cooling(at);
        if cooling.spent == 0 || cooling.due > self.clock() || self.counted(&cooling).is_some() {
            return cooling;
        }
        if cooling.spent == 1 {
            return bytemuck::Zeroable::zeroed();
        }
        match 1 + (self.clock() - cooling.due) / cooling.length {
            back if back >= cooling.spent.into() => bytemuck::Zeroable::zeroed(),
            back => Cooling { spent: cooling.spent - back as u32, due: cooling.due + back * cooling.length, ..cooling },
        }
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn readiness_of(&mut self, grant: u32, line: &CooldownRow, cast: &Cast) -> Readiness {
        let cooling = self.cooling_now(self.cooling_of(cast.caster.slot(), grant, line));
        let (most, spent) = (millionths::count(self.amount(line.charges, &cast.frame())), u64::from(cooling.spent));
        let mut readiness =
            Readiness { charges: most.saturating_sub(spent), most, length: cooling.length, ..Readiness::default() };
        if self.counted(&cooling).is_some() {
            readiness.events_left = cooling.due;
        } else if spent != 0 {
            readiness.next = cooling.due - self.clock();
            readiness.wait = spent
                .checked_sub(most)
                .map_or(0, |more| more.saturating_mul(cooling.length).saturating_add(readiness.next));
        }
        readiness
    }

    pub(crate) fn readiness(&mut self, slot: u32, grant: u32) -> Readiness {
        let (tables, cast) = (self.tables(), self.cast_through(slot, grant));
        let lines = &tables[tables[cast.ability].cooldowns];
        if let [line] = lines {
            return self.readiness_of(grant, line, &cast);
        }
        let lines = lines.iter().map(|line| self.readiness_of(grant, line, &cast));
        let longest = lines.max_by_key(|line| (line.charges == 0, line.wait, line.next, line.events_left, line.most));
        longest.unwrap_or(Readiness { charges: 1, most: 1, ..Readiness::default() })
    }

    /// `cooldown(who, ABILITY)`.
    pub fn cooldown(&mut self, who: Actor, ability: AbilityId) -> f64 {
        // A cooldown's `charges` may itself ask this, which then gives 0.
        let Some(slot) = self.state.find(who).filter(|_| !self.rare.reading_cooldown) else { return 0.0 };
        self.rare.reading_cooldown = true;
        let wait = self.chosen_grant(slot, ability, None).map_or(0, |grant| self.readiness(slot, grant).wait);
        self.rare.reading_cooldown = false;
        millionths::from_count(wait)
    }

    /// Spends a charge of each of an ability's cooldowns that starts at `Activate`, or of each that doesn't.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn start_cooldowns(&mut self, ability: &AbilityRow, grant: u32, cast: &Cast, from_activate: bool) {
        let (tables, slot) = (self.tables(), cast.caster.slot());
        for row in ability.cooldowns.rows() {
            let line = &tables.cooldowns[row as usize];
            if line.from_activate != from_activate {
                continue;
            }
            let (length, at) = (self.amount(line.length, &cast.frame()), self.cooling_of(slot, grant, line));
            let length = if line.counted.is_some() { millionths::count(length) } else { millionths::ticks(length) };
            let cooling = self.cooling_now(at);
            let is_alike = self.counted(&cooling).is_some() == line.counted.is_some();
            self.state.header_mut().serial += u64::from(line.counted.is_some());
            *self.state.cooling_mut(at) = match cooling.spent {
                _ if length == 0 => cooling,
                0 => {
                    let due = length + if line.counted.is_some() { 0 } else { self.clock() };
                    Cooling { spent: 1, line: row, due, length, since: self.state.header().serial }
                }
                spent => Cooling {
                    spent: spent.saturating_add(1),
                    length: if is_alike { length } else { cooling.length },
                    ..cooling
                },
            };
            if line.counted.is_some_and(|counted| counted.side == Side::World) {
                self.state.put_in_set(Set::Counting, slot, true);
            }
        }
    }

    /// `reset`.
    pub fn reset(&mut self, who: Actor, ability: AbilityId, by: Option<f64>) {
        let Some(slot) = self.state.find(who) else { return };
        let lines = &self.tables()[self.tables()[ability].cooldowns];
        let mut grants = self.state.cursor(self.state.grants_of(slot));
        if lines.iter().all(|line| line.shared.is_some()) {
            lines.iter().for_each(|line| self.refund(self.cooling_of(slot, 0, line), by));
        } else {
            while let Some(grant) = grants.next(&self.state) {
                if self.granted(grant) == ability {
                    self.refund(self.state.grant_cooling_at(grant), by);
                }
            }
        }
        self.wake_auto(slot);
    }

    /// Gives back every charge, or takes time off the next.
    fn refund(&mut self, at: usize, by: Option<f64>) {
        let cooling = self.cooling_now(at);
        *self.state.cooling_mut(at) = match by {
            None => bytemuck::Zeroable::zeroed(),
            Some(time) if cooling.spent == 0 || self.counted(&cooling).is_some() || !millionths::less(0.0, time) => {
                cooling
            }
            Some(time) => {
                let ticks = millionths::count(time + millionths::ONE / 2.0);
                Cooling { due: cooling.due.saturating_sub(ticks).max(self.clock()), ..cooling }
            }
        };
    }

    /// Counts an event against the cooldowns that wait for it.
    pub(crate) fn count_in_cooldowns(&mut self, event: &mut Event<'_>) {
        let (counted, bit) = (self.tables().settings.counted, Hook::after(event.kind).bit());
        for (party, side) in [(event.subject, Side::Subject), (event.credit, Side::Credit)] {
            if let Some(slot) = self.state.find(party).filter(|_| counted[side as usize] & bit != 0) {
                self.count_for(slot, side, event);
            }
        }
        if counted[Side::World as usize] & bit != 0 {
            let mut actors = self.members_in_order_made(Set::Counting);
            while let Some(slot) = self.next_word(&mut actors).map(|actor| Actor(actor).slot()) {
                let is_counting = self.count_for(slot, Side::World, event);
                self.state.put_in_set(Set::Counting, slot, is_counting);
            }
        }
    }

    /// Says whether any of the actor's cooldowns still counts on this side.
    fn count_for(&mut self, slot: u32, side: Side, event: &mut Event<'_>) -> bool {
        let (mut grants, mut is_counting) = (self.state.cursor(self.state.grants_of(slot)), false);
        while let Some(grant) = grants.next(&self.state) {
            is_counting |=
                self.count_against(self.state.grant_cooling_at(grant), &self.cast_through(slot, grant), side, event);
        }
        let holder = self.state.actor(slot).handle;
        for name in 0..self.tables().shape.shared {
            is_counting |= self.count_against(
                self.state.shared_cooling_at(slot, name),
                &Cast::between(holder, holder, holder),
                side,
                event,
            );
        }
        is_counting
    }

    fn count_against(&mut self, at: usize, cast: &Cast, side: Side, event: &mut Event<'_>) -> bool {
        let cooling = *self.state.cooling(at);
        let Some(counted) = self.counted(&cooling).filter(|counted| counted.side == side) else { return false };
        let site = core::mem::replace(&mut self.site, NO_STEP);
        let counts = (counted.first..=counted.last).contains(&event.kind)
            && cooling.since <= event.since
            && R::hear(self, counted.filter, &cast.frame(), event);
        self.site = site;
        if counts {
            *self.state.cooling_mut(at) = match (cooling.due, cooling.spent) {
                (2.., _) => Cooling { due: cooling.due - 1, ..cooling },
                (_, 2..) => Cooling { spent: cooling.spent - 1, due: cooling.length, ..cooling },
                _ => bytemuck::Zeroable::zeroed(),
            };
            self.wake_auto(cast.caster.slot());
        }
        self.state.cooling(at).spent != 0
    }

    /// Whether a cooldown of the actor's counts the world's events.
    pub(crate) fn is_counting(&self, slot: u32) -> bool {
        let own = self.grants_held(slot).map(|grant| self.state.grant_cooling_at(grant));
        let shared = (0..self.tables().shape.shared).map(|name| self.state.shared_cooling_at(slot, name));
        own.chain(shared)
            .any(|at| self.counted(self.state.cooling(at)).is_some_and(|counted| counted.side == Side::World))
    }
}
