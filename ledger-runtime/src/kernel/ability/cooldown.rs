//! Cooldowns. A timed cooldown has no timer: what time has given back is worked out as it is read.

use bytemuck::Zeroable;

use crate::kernel::prelude::*;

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

/// A tick, in the millionths that a time counts.
const TICK: i128 = millionths::ONE as i128;

impl<R: Fit> Kernel<'_, R> {
    /// The first word of the `Cooling` of one of a grant's lines: under a shared name, on its item, or in the grant.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn cooling_of(&self, slot: u32, grant: u32, line: &CooldownRow) -> usize {
        let on_item = line.kept_by_item.and_then(|name| Some((self.item_granting(grant)?, name)));
        match line.shared.map(|name| (slot, name)).or(on_item) {
            Some((slot, name)) => self.state.shared_cooling_at(slot, name),
            None => self.state.grant_cooling_at(grant),
        }
    }

    /// The item that gives a grant, or that gives the effect that grants it.
    fn item_granting(&self, grant: u32) -> Option<u32> {
        let row = self.state.grant(grant);
        let is_gift = row.flags & GrantedRow::GIFT != 0 || self.state.instance(row.instance).is(InstanceRow::GIFT);
        self.state.find(self.grant_source(grant)).filter(|_| is_gift)
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn fractions(&self, cooling: &Cooling) -> Fractions {
        if self.tables().settings.exact { Fractions::from_word(cooling.since) } else { Fractions::default() }
    }

    #[inline]
    pub(super) fn counted(&self, cooling: &Cooling) -> Option<Counted> {
        (cooling.spent != 0 && self.tables().settings.counted != [0; 3])
            .then(|| self.tables().cooldowns[cooling.line as usize].counted)
            .flatten()
    }

    /// A cooldown, with the charges that time has given back taken off.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn cooling_now(&self, at: usize) -> Cooling {
        let cooling = *self.state.cooling(at);
        if cooling.due > self.clock() || self.counted(&cooling).is_some() {
            return cooling;
        }
        if cooling.spent <= 1 && self.fractions(&cooling).due == 0 {
            return Cooling::zeroed();
        }
        self.overdue(cooling, self.clock() - cooling.due)
    }

    /// A timed cooldown whose next charge came back this many ticks ago. In the very tick that its last comes back, it
    /// keeps what that carries.
    fn overdue(&self, cooling: Cooling, ticks: u64) -> Cooling {
        let fractions = self.fractions(&cooling);
        let length = i128::from(cooling.length.max(1)) * TICK + i128::from(fractions.length);
        let back = 1 + (i128::from(ticks) * TICK + TICK / 2 - 1 - i128::from(fractions.due)) / length;
        let spent = u32::try_from(i128::from(cooling.spent) - back).unwrap_or(0);
        let next = if spent == 0 { cooling.spent.saturating_sub(1) } else { cooling.spent - spent };
        let (later, due) = self.until_charge(&cooling, next.into());
        match spent {
            0 if later != ticks || due == 0 => Cooling::zeroed(),
            0 => Cooling { due: self.clock(), since: Fractions { due, length: 0 }.word(), ..Cooling::zeroed() },
            _ => {
                let since = Fractions { due, ..fractions }.word();
                Cooling { spent, due: self.clock() + (later - ticks), since, ..cooling }
            }
        }
    }

    /// The ticks from a timed cooldown's next charge to the one this many after it, and what rounding that leaves out.
    fn until_charge(&self, cooling: &Cooling, after: u64) -> (u64, i32) {
        let fractions = self.fractions(cooling);
        let length = i128::from(cooling.length) * TICK + i128::from(fractions.length);
        let time = i128::from(fractions.due) + i128::from(after) * length;
        let ticks = (time + TICK / 2) / TICK;
        (u64::try_from(ticks).unwrap_or(u64::MAX), (time - ticks * TICK) as i32)
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn readiness_of(&mut self, grant: u32, line: &CooldownRow, cast: &Cast) -> Readiness {
        let cooling = self.cooling_now(self.cooling_of(cast.caster.slot(), grant, line));
        let (charges, spent) = (self.amount(line.charges, &cast.frame()), u64::from(cooling.spent));
        let most = if charges == millionths::ONE { 1 } else { millionths::count(charges) };
        let mut readiness =
            Readiness { charges: most.saturating_sub(spent), most, length: cooling.length, ..Readiness::default() };
        if self.counted(&cooling).is_some() {
            readiness.events_left = cooling.due;
        } else if spent != 0 {
            readiness.next = cooling.due - self.clock();
            readiness.wait = match spent.checked_sub(most) {
                None => 0,
                Some(0) => readiness.next,
                Some(more) => self.until_charge(&cooling, more).0.saturating_add(readiness.next),
            };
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
            let (time, at) = (self.amount(line.length, &cast.frame()), self.cooling_of(slot, grant, line));
            let cooling = self.cooling_now(at);
            let started = match line.counted {
                None => self.timed_cooling(row, time, self.fractions(&cooling).due),
                Some(_) => {
                    self.state.header_mut().serial += 1;
                    let (count, since) = (millionths::count(time), self.state.header().serial);
                    Cooling { spent: 1, line: row, due: count, length: count, since }
                }
            };
            let spent = cooling.spent.saturating_add(1);
            *self.state.cooling_mut(at) = match (self.counted(&cooling), line.counted) {
                _ if started.length == 0 => cooling,
                _ if cooling.spent == 0 => started,
                (None, None) => {
                    let since = Fractions { due: self.fractions(&cooling).due, ..self.fractions(&started) }.word();
                    Cooling { spent, length: started.length, since, ..cooling }
                }
                (Some(_), Some(_)) => Cooling { spent, length: started.length, ..cooling },
                (None, Some(_)) | (Some(_), None) => Cooling { spent, ..cooling },
            };
            if line.counted.is_some_and(|counted| counted.side == Side::World) {
                self.state.put_in_set(Set::Counting, slot, true);
            }
        }
    }

    /// A cooldown of this time that starts now, with what the last one carried.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn timed_cooling(&self, line: u32, time: f64, carry: i32) -> Cooling {
        let length = millionths::ticks(time);
        let cooling = Cooling { spent: 1, line, due: self.clock() + length, length, since: 0 };
        if !self.tables().settings.exact {
            return cooling;
        }
        let [(ticks, due), (_, length)] = [carry.into(), 0.0].map(|carry| millionths::carried_ticks(time, carry));
        Cooling {
            due: self.clock() + ticks,
            since: Fractions { due: due as i32, length: length as i32 }.word(),
            ..cooling
        }
    }

    /// `reset`.
    pub fn reset(&mut self, who: Actor, ability: AbilityId, by: Option<f64>) {
        let Some(slot) = self.state.find(who) else { return };
        let lines = &self.tables()[self.tables()[ability].cooldowns];
        let mut grants = self.state.cursor(self.state.grants_of(slot));
        match lines.iter().find(|line| line.shared.is_none()) {
            None => lines.iter().for_each(|line| self.refund(self.cooling_of(slot, 0, line), by)),
            Some(line) => {
                while let Some(grant) = grants.next(&self.state) {
                    if self.granted(grant) == ability {
                        self.refund(self.cooling_of(slot, grant, line), by);
                    }
                }
            }
        }
        self.cooldowns_moved(slot);
    }

    /// Gives back every charge, or takes time off the next.
    fn refund(&mut self, at: usize, by: Option<f64>) {
        match by {
            None => *self.state.cooling_mut(at) = Cooling::zeroed(),
            Some(time) if millionths::less(0.0, time) => {
                let left = self.cooling_now(at).due.saturating_sub(self.clock());
                self.move_cooling(at, -(millionths::count(time + millionths::ONE / 2.0).min(left) as i64));
            }
            Some(_) => {}
        }
    }

    /// Has a timed cooldown's next charge come back later, or sooner. It drops what was carried.
    pub(crate) fn move_cooling(&mut self, at: usize, ticks: i64) {
        let cooling = self.cooling_now(at);
        if self.counted(&cooling).is_some() {
            return;
        }
        let cooling = Cooling { since: Fractions { due: 0, ..self.fractions(&cooling) }.word(), ..cooling };
        let left = (cooling.due.saturating_sub(self.clock()) as i64 + ticks).min(millionths::units(millionths::MAX));
        let moved = match left {
            _ if cooling.spent == 0 => cooling,
            1.. => Cooling { due: self.clock() + left as u64, ..cooling },
            _ => self.overdue(cooling, left.unsigned_abs()),
        };
        *self.state.cooling_mut(at) = if moved.spent == 0 { Cooling::zeroed() } else { moved };
    }
}
