//! Bringing what was running into line with today's content, once all is read and expressions can be worked out.

use super::{Content, Reader};
use crate::{
    catalog::tables::*,
    kernel::Frame,
    save::error::DroppedKind,
    state::{layout::Table, rows::InstanceRow},
    value::{handle::Actor, millionths},
};

impl Reader<'_, '_> {
    /// Makes the world ready to play. With the content that it was saved under, it goes on exactly as it would have.
    pub(super) fn adapt(&mut self) {
        self.kernel.rebuild_indices();
        self.list_bodies();
        self.for_each_instance(Self::drop_if_endless);
        if self.content != Content::Same {
            self.for_each_actor(Self::limit_instances);
            self.for_each_instance(Self::limit_stacks);
        }
        // An instance that is lost may have lowered a max.
        self.kernel.clamp_all_pools();
        self.keep_new_stats();
        if self.tables.shape.once != 0 {
            self.scope_activations();
        }
        self.for_each_instance(Self::time_instance);
        if self.content != Content::Same && self.kernel.state.has(Table::Doings) {
            self.for_each_actor(Self::limit_cooldowns);
            self.for_each_actor(Self::limit_channel);
        }
        if self.content != Content::Same && !self.tables.flight_beats.is_empty() {
            self.time_flight_beats();
        }
        self.kernel.rebuild_queues();
        self.for_each_instance(|reader, instance| {
            if reader.take_flag(instance, InstanceRow::ADDED) {
                reader.kernel.start(instance);
            }
        });
        if self.content == Content::Patched || self.has_altered {
            _ = self.kernel.finish();
        }
    }

    pub(super) fn for_each_actor(&mut self, mut visit: impl FnMut(&mut Self, u32)) {
        let mut actors = self.kernel.state.cursor(self.kernel.state.made());
        while let Some(slot) = actors.next(&self.kernel.state) {
            visit(self, slot);
        }
    }

    /// A load leaves no gaps among the instances, and none is freed until the world settles.
    fn for_each_instance(&mut self, mut visit: impl FnMut(&mut Self, u32)) {
        for instance in 1..=self.kernel.state.header().instances.high {
            if !self.kernel.state.instance(instance).is(InstanceRow::ENDED) {
                visit(self, instance);
            }
        }
    }

    fn take_flag(&mut self, instance: u32, flag: u16) -> bool {
        let flags = self.flags(instance);
        core::mem::replace(flags, *flags & !flag) & flag != 0
    }

    /// The most that an amount can come to. Format 1 may be of this very content, so only a fixed one is held to.
    pub(super) fn most(&mut self, amount: Amount, frame: &Frame<'_>) -> Option<f64> {
        let is_binding = self.content == Content::Patched || matches!(amount, Amount::Fixed(_));
        is_binding.then(|| self.kernel.asking(|kernel| kernel.amount(amount, frame)))
    }

    /// The most ticks that a period can take. Under `time exact`, what is carried may round it up.
    pub(super) fn most_ticks(&self, period: f64) -> u64 {
        millionths::ticks(if self.tables.settings.exact { millionths::ceil(period) } else { period })
    }

    fn drop_if_endless(&mut self, instance: u32) {
        if self.take_flag(instance, InstanceRow::DROPPED) {
            self.drop_instance(instance);
        }
    }

    fn drop_instance(&mut self, instance: u32) {
        let (tables, row) = (self.tables, *self.kernel.state.instance(instance));
        self.now.owner = self.kernel.state.actor(row.holder).handle;
        _ = self.drop_as(DroppedKind::Effect, tables.name(tables[row.effect_id()].name));
        self.kernel.come_off(row.holder, instance, row.effect_id());
        if self.kernel.state.is_busy(row.holder) {
            let ability = AbilityId(self.kernel.state.doing(row.holder).activation.ability);
            self.kernel.idle_if_grant_ended(row.holder);
            if !self.kernel.state.is_busy(row.holder) {
                _ = self.drop_as(DroppedKind::Activation, tables.name(tables[ability].name));
            }
        }
    }

    /// Of the instances that count as one effect, keeps as many of the newest as it allows.
    fn limit_instances(&mut self, slot: u32) {
        let tables = self.tables;
        let group = move |row: &InstanceRow| {
            let source = if tables[row.effect_id()].per_source { row.source } else { Actor::NONE };
            (row.effect, row.is(InstanceRow::AURA), source)
        };
        let mut instances = self.kernel.snapshot(|state, list| {
            list.extend(
                state.rows(state.instances_of(slot)).filter(|&held| !state.instance(held).is(InstanceRow::GIFT)),
            );
            list.sort_by_key(|held| (group(state.instance(held as u32)), core::cmp::Reverse(held)));
        });
        let (mut latest, mut allowed) = (None, 0);
        while let Some(instance) = self.kernel.next_word(&mut instances).map(|word| word as u32) {
            let row = *self.kernel.state.instance(instance);
            if latest.replace(group(&row)) != Some(group(&row)) {
                allowed = match tables[row.effect_id()].again {
                    Again::Separate(limit) if !row.is(InstanceRow::AURA) => {
                        let limit = limit.and_then(|limit| self.most(limit, &self.kernel.frame_of(instance)));
                        limit.map_or(u64::MAX, |limit| millionths::count(limit).max(1))
                    }
                    _ => 1,
                };
                // An actor that has gone is the same source as no other.
                if tables[row.effect_id()].per_source && self.kernel.state.find(row.source).is_none() {
                    allowed = u64::MAX;
                }
            }
            match allowed {
                0 => self.drop_instance(instance),
                _ => allowed -= 1,
            }
        }
    }

    fn limit_stacks(&mut self, instance: u32) {
        let Some(line) = self.tables[self.kernel.state.instance(instance).effect_id()].stacks else { return };
        let Some(limit) = line.limit.and_then(|limit| self.most(limit, &self.kernel.frame_of(instance))) else {
            return;
        };
        let (limit, state) = (millionths::max(millionths::floor(limit), millionths::ONE), &self.kernel.state);
        let stacks = millionths::clamp(state.number(state.slot_at(instance, line.slot)), -limit, limit);
        self.kernel.set_slots(instance, line.slot, [stacks.to_bits()]);
    }

    /// Starts the lifetime and the beats that are new, and brings kept beats within a period.
    fn time_instance(&mut self, instance: u32) {
        let tables = self.tables;
        if self.take_flag(instance, InstanceRow::AFRESH) {
            self.kernel.start_life(instance);
        }
        for beat in &tables[tables[self.kernel.state.instance(instance).effect_id()].beats] {
            let at = self.kernel.state.slot_at(instance, beat.due);
            let due = self.kernel.state.word(at);
            if due == 0 {
                self.kernel.start_beat(instance, beat);
                if let Beat::Aura(line) = beat.beat {
                    self.kernel.wake_aura(instance, line);
                }
            } else if self.content != Content::Same
                && let Some(period) = self.most(beat.period, &self.kernel.frame_of(instance))
            {
                self.kernel.state.set_word(at, due.min(self.time.clock + self.most_ticks(period)));
            }
        }
    }
}
