//! `delay`: moving the end of a windup, of cooldowns or of effects.

use crate::kernel::prelude::*;

/// A time in whole ticks, rounded by its size.
fn signed_ticks(time: f64) -> i64 {
    millionths::units(millionths::round_whole(time))
}

/// Whether a definition has all the tags that a `having` asks for.
fn has_all(tables: &Tables, tags: &TagList, wanted: &TagList) -> bool {
    wanted.mask & !tags.mask == 0 && tables[wanted.rest].iter().all(|&tag| tables.lists(tags, tables.tag(tag)))
}

impl<R: Fit> Kernel<'_, R> {
    /// Where an end moves to. It is no sooner than the next tick, and the actor is woken for it.
    fn delayed(&mut self, slot: u32, ends: u64, time: f64) -> u64 {
        let (clock, longest) = (self.clock(), millionths::count(millionths::MAX));
        let ends = ends.saturating_add_signed(signed_ticks(time)).clamp(clock + 1, clock + longest);
        self.state.wake_by(slot, ends);
        ends
    }

    /// `delay windup`.
    pub fn delay_windup(&mut self, who: Actor, having: &TagList, time: f64) {
        let Some(slot) = self.state.find(who).filter(|&slot| self.state.is_busy(slot)) else { return };
        let (tables, Activation { phase, ability, ends, began, .. }) =
            (self.tables(), self.state.doing(slot).activation);
        // Until its `Activate` is over, a windup has no end to move.
        let is_running = phase == Activation::WINDUP && ends != began;
        if is_running && signed_ticks(time) != 0 && has_all(tables, &tables[AbilityId(ability)].tags, having) {
            self.state.doing_mut(slot).activation.ends = self.delayed(slot, ends, time);
        }
    }

    /// `delay effects`.
    pub fn delay_effects(&mut self, who: Actor, having: &TagList, time: f64) {
        let Some(slot) = self.state.find(who).filter(|_| signed_ticks(time) != 0) else { return };
        let (tables, mut instances) = (self.tables(), self.state.cursor(self.state.instances_of(slot)));
        while let Some(instance) = instances.next(&self.state).filter(|_| self.exert(1)) {
            let row = *self.state.instance(instance);
            if row.ends != 0 && has_all(tables, &tables[row.effect_id()].tags, having) {
                self.state.instance_mut(instance).ends = self.delayed(slot, row.ends, time);
            }
        }
    }

    /// `delay cooldowns`.
    pub fn delay_cooldowns(&mut self, who: Actor, having: &TagList, time: f64) {
        let (tables, Some(slot)) = (self.tables(), self.state.find(who)) else { return };
        let start = self.top;
        let mut grants = self.state.has(Table::Grants).then(|| self.state.cursor(self.state.grants_of(slot)));
        while let Some(grant) = grants.as_mut().and_then(|grants| grants.next(&self.state)).filter(|_| self.exert(1)) {
            let ability = &tables[self.granted(grant)];
            for line in tables[ability.cooldowns].iter().filter(|_| has_all(tables, &ability.tags, having)) {
                self.push([self.cooling_of(slot, grant, line) as u64]);
            }
        }
        // Several grants may lead to one cooldown, which moves once.
        self.records::<1>(start).1.sort_unstable();
        for index in start..self.top {
            if index == start || self.scratch(index) != self.scratch(index - 1) {
                self.move_cooling(self.scratch(index) as usize, signed_ticks(time));
            }
        }
        self.top = start;
        self.cooldowns_moved(slot);
    }
}
