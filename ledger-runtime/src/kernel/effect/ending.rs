//! How an instance ends: it comes off, `expire` and `end` run, and `Remove` is raised.

use crate::kernel::prelude::*;

/// The optional clauses of a `remove`.
#[derive(Clone, Copy)]
pub struct Removing {
    /// `up to`.
    pub up_to: Option<f64>,
    /// `stacks of`.
    pub stacks: Option<f64>,
    /// `given by`.
    pub given_by: Option<Actor>,
}

impl<R: Fit> Kernel<'_, R> {
    /// `remove`.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn remove(&mut self, frame: &Frame<'_>, from: Actor, tag: TagId, how: &Removing) {
        let tables = self.tables();
        let (Some(slot), Some(row)) = (self.aim(frame, from), tables.tags.get(tag.0 as usize)) else { return };
        let has_no_clause = how.up_to.is_none() && how.stacks.is_none() && how.given_by.is_none();
        match row.only_effect.map(|effect| (effect, self.state.actor(slot).may_hold(effect))) {
            Some((_, 0)) => {}
            Some((effect, 1)) if has_no_clause => {
                let sole = self.state.instances_named(tables, slot, effect).next();
                if let Some(instance) = sole
                    && !self.state.instance(instance).is(InstanceRow::AURA)
                {
                    self.end_held(tables, slot, instance, effect, TagId::END_REMOVED, frame);
                }
            }
            _ => self.remove_each(frame, slot, tag, how),
        }
    }

    #[inline(never)]
    fn remove_each(&mut self, frame: &Frame<'_>, slot: u32, tag: TagId, how: &Removing) {
        let tables = self.tables();
        let (tag, giver) = (tables.tag(tag), how.given_by.map(|giver| self.living(giver).some()));
        let mut instances = self.snapshot(|state, list| {
            let matching = state.rows(state.instances_of(slot)).filter(|&instance| {
                let row = state.instance(instance);
                !row.is(InstanceRow::AURA)
                    && tables.lists(&tables[row.effect_id()].tags, tag)
                    && giver.is_none_or(|giver| giver == Some(row.source))
            });
            list.extend(matching.take(how.up_to.map_or(usize::MAX, |count| millionths::count(count) as usize)));
        });
        while let Some(instance) = self.next_word(&mut instances).map(|word| word as u32) {
            if how.stacks.is_none_or(|count| self.take_stacks(instance, count)) {
                self.end(instance, TagId::END_REMOVED, frame);
            }
        }
    }

    /// Takes stacks off, towards 0, and says whether that was the last of them.
    fn take_stacks(&mut self, instance: u32, count: f64) -> bool {
        let (row, count) = (self.state.instance(instance), millionths::from_count(millionths::count(count)));
        if count == 0.0 || row.is(InstanceRow::ENDED | InstanceRow::AURA) {
            return false;
        }
        let Some(line) = self.tables()[row.effect_id()].stacks else { return true };
        let had = self.instance_stacks(instance);
        let left = millionths::max(0.0, had.abs() - count).copysign(had) + 0.0;
        self.set_slots(instance, line.slot, [left.to_bits()]);
        left == 0.0
    }

    /// `remove self`.
    pub fn remove_self(&mut self, frame: &Frame<'_>) {
        if !self.state.instance(frame.instance).is(InstanceRow::AURA) {
            self.end(frame.instance, TagId::END_REMOVED, frame);
        }
    }

    /// `each … removes`, and a guard's spending.
    pub fn spend(&mut self, frame: &Frame<'_>, count: f64) {
        if self.take_stacks(frame.instance, count) {
            self.end_own(frame, TagId::END_SPENT);
        }
    }

    /// `ends on`.
    pub fn end_self(&mut self, frame: &Frame<'_>) {
        self.end_own(frame, TagId::END_REMOVED);
    }

    /// Counts an event against a lifetime, unless the instance was applied during it.
    pub fn count_down(&mut self, frame: &Frame<'_>, event: &Event<'_>) {
        let instance = frame.instance;
        let Lasts::Events { left, .. } = self.tables()[self.state.instance(instance).effect_id()].lasts else { return };
        let at = self.state.slot_at(instance, left);
        let left = self.state.word(at);
        if left != 0 && event.applied != instance && self.applied_at(instance) <= event.since {
            self.state.set_word(at, left - 1);
            if left == 1 {
                self.end_own(frame, TagId::END_EXPIRED);
            }
        }
    }

    /// Ends an instance by one of its own lines, unless an aura keeps it.
    pub(crate) fn end_own(&mut self, frame: &Frame<'_>, reason: TagId) {
        if !self.state.instance(frame.instance).is(InstanceRow::AURA) {
            self.end_nested(frame.instance, reason, frame);
        }
    }

    /// Ends an instance from outside any body. Such endings can cause each other with no body between, so they have a
    /// depth of their own; past it the instance comes off and nothing hears of it.
    pub(crate) fn end_nested(&mut self, instance: u32, reason: TagId, by: &Frame<'_>) {
        const MOST_ENDINGS: u32 = 64;
        let row = *self.state.instance(instance);
        if self.rare.endings < MOST_ENDINGS {
            self.rare.endings += 1;
            self.end(instance, reason, by);
            self.rare.endings -= 1;
        } else if !row.is(InstanceRow::ENDED) {
            self.fault(FaultKind::ChainTooLong);
            self.come_off(row.holder, instance, row.effect_id());
            self.idle_if_grant_ended(row.holder);
        }
    }

    /// Ends an instance, unless it has ended.
    pub(crate) fn end(&mut self, instance: u32, reason: TagId, by: &Frame<'_>) {
        let row = self.state.instance(instance);
        if !row.is(InstanceRow::ENDED) {
            self.end_held(self.tables(), row.holder, instance, row.effect_id(), reason, by);
        }
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn end_held(&mut self, tables: &Tables, slot: u32, instance: u32, id: EffectId, reason: TagId, by: &Frame<'_>) {
        let effect = &tables[id];
        self.come_off(slot, instance, id);
        if !effect.grants.is_empty() | !effect.expires.is_empty() | !effect.endings.is_empty() {
            self.run_endings(instance, effect, reason);
        }
        if self.is_noticed(EventId::REMOVE, slot, by) {
            self.raise_remove(slot, id, reason, by);
        }
    }

    #[inline(never)]
    fn run_endings(&mut self, instance: u32, effect: &EffectRow, reason: TagId) {
        let (tables, frame) = (self.tables(), self.frame_of(instance));
        self.stop_if_grant_ended(frame.holder.slot());
        let expires = tables[effect.expires].iter().copied().filter(|_| reason == TagId::END_EXPIRED);
        let ends = tables[effect.endings].iter().filter(|ending| ending.reasons >> reason.0 & 1 != 0);
        for steps in expires.chain(ends.map(|ending| ending.steps)) {
            self.run_body(steps, &frame, &effect.tags);
        }
    }

    #[inline(never)]
    fn raise_remove(&mut self, slot: u32, effect: EffectId, reason: TagId, by: &Frame<'_>) {
        let tables = self.tables();
        let mut event = Event::new(self, EventId::REMOVE, self.state.actor(slot).handle, by, &tables[effect].tags);
        event.about = effect;
        event.tags.add(tables, reason);
        self.announce(&mut event);
    }

    /// Ends those of an actor's instances that are picked, oldest first.
    pub(crate) fn end_each(&mut self, slot: u32, reason: TagId, by: &Frame<'_>, pick: &dyn Fn(&InstanceRow) -> bool) {
        let mut instances = self.snapshot(|state, list| {
            list.extend(state.rows(state.instances_of(slot)).filter(|&instance| pick(state.instance(instance))));
        });
        while let Some(instance) = self.next_word(&mut instances) {
            self.end(instance as u32, reason, by);
        }
    }
}
