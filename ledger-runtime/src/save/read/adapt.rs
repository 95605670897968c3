//! Bringing what was running into line with today's content, once all is read and expressions can be worked out.

use super::{Content, Reader, pending};
use crate::{
    catalog::tables::*,
    kernel::{Cast, Frame, Kernel},
    save::error::DroppedKind,
    state::{
        layout::Table,
        rows::{Activation, Cooling, Fractions, InstanceRow},
    },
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

    fn for_each_actor(&mut self, mut visit: impl FnMut(&mut Self, u32)) {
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
    fn most(&mut self, amount: Amount, frame: &Frame<'_>) -> Option<f64> {
        let is_binding = self.content == Content::Patched || matches!(amount, Amount::Fixed(_));
        is_binding.then(|| self.kernel.asking(|kernel| kernel.amount(amount, frame)))
    }

    /// The most ticks that a period can take. Under `time exact`, what is carried may round it up.
    fn most_ticks(&self, period: f64) -> u64 {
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

    /// A channel that had no end starts its new length afresh, and its next beat is within one period.
    fn limit_channel(&mut self, slot: u32) {
        let mut running = self.kernel.state.doing(slot).activation;
        let channel = (running.phase == Activation::CHANNEL).then(|| self.tables[AbilityId(running.ability)].channel);
        let Some(channel) = channel.flatten() else { return };
        let Activation { ability, source, credit, target, spot, .. } = running;
        let (cast, kept) = (
            Cast::between(self.kernel.state.actor(slot).handle, source, credit),
            self.kernel.state.doing_kept_at(slot),
        );
        let cast = Cast { ability: AbilityId(ability), target, spot, kept, ..cast };
        if let Some(length) = channel.length.filter(|_| running.ends == Activation::ENDLESS) {
            running.ends = self.kernel.tick_after(length, &cast.frame());
        }
        if let Some(period) = self.most(channel.period, &cast.frame()) {
            running.pulse = running.pulse.min(self.time.clock + self.most_ticks(period));
        }
        self.kernel.state.doing_mut(slot).activation = running;
    }

    fn limit_cooldowns(&mut self, slot: u32) {
        let (tables, holder) = (self.tables, self.kernel.state.actor(slot).handle);
        let mut grants = self.kernel.state.cursor(self.kernel.state.grants_of(slot));
        while let Some(grant) = grants.next(&self.kernel.state) {
            for line in tables[tables[self.kernel.granted(grant)].cooldowns].iter().filter(|line| line.shared.is_none())
            {
                self.limit_cooldown(self.kernel.cooling_of(slot, grant, line), self.kernel.cast_through(slot, grant));
            }
        }
        for shared in 0..tables.shape.shared {
            let at = self.kernel.state.shared_cooling_at(slot, shared);
            let Cooling { spent: 1.., line, .. } = *self.kernel.state.cooling(at) else { continue };
            let (kernel, CooldownRow { ability, shared, length, charges, .. }) =
                (&*self.kernel, tables.cooldowns[line as usize]);
            // An item's own cooldown is worked out for its user, through the grant.
            let is_fixed = matches!((length, charges), (Amount::Fixed(_), Amount::Fixed(_)));
            if shared.is_none() && !is_fixed && kernel.state.cooling(at).due != pending::AFRESH {
                continue;
            }
            let grant = kernel.grants_held(slot).find(|&grant| kernel.granted(grant) == ability);
            let cast = grant.map(|grant| kernel.cast_through(slot, grant));
            self.limit_cooldown(at, cast.unwrap_or(Cast { ability, ..Cast::between(holder, holder, holder) }));
        }
    }

    fn limit_cooldown(&mut self, at: usize, cast: Cast) {
        let (tables, frame, mut cooling) = (self.tables, cast.frame(), *self.kernel.state.cooling(at));
        let Some(line) = tables.cooldowns.get(cooling.line as usize).filter(|_| cooling.spent != 0) else { return };
        // Any line that shares it may have spent a charge.
        let sharers =
            tables.cooldowns.iter().take_while(|_| line.shared.is_some()).filter(|row| row.shared == line.shared);
        let charges = |row: &CooldownRow| self.most(row.charges, &frame).map_or(u64::MAX, millionths::count);
        cooling.spent = sharers.chain([line]).map(charges).max().unwrap_or(0).min(cooling.spent.into()) as u32;

        let is_afresh = cooling.due == pending::AFRESH;
        let length = match self.content {
            _ if is_afresh => Some(self.kernel.amount(line.length, &frame)),
            // Its length may be another sharer's.
            Content::Unknown if line.shared.is_some() => None,
            _ => self.most(line.length, &frame),
        };
        if let Some(time) = length {
            let (length, latest) = match line.counted {
                Some(_) => (millionths::count(time), millionths::count(time)),
                None if is_afresh => (millionths::ticks(time), self.time.clock + millionths::ticks(time)),
                None => (millionths::ticks(time), self.time.clock + self.most_ticks(time)),
            };
            cooling.due = cooling.due.min(latest);
            // With no further charge to time, a length that may only have been drawn differently is left alone.
            let is_taken = is_afresh || cooling.spent > 1 || matches!(line.length, Amount::Fixed(_));
            cooling.length = if is_taken { length } else { length.min(cooling.length) };
            if tables.settings.exact && line.counted.is_none() && cooling.length == length {
                let length = millionths::carried_ticks(time, 0.0).1 as i32;
                cooling.since = Fractions { length, ..Fractions::from_word(cooling.since) }.word();
            }
        }
        let is_over = cooling.spent == 0 || cooling.length == 0;
        *self.kernel.state.cooling_mut(at) = if is_over { bytemuck::Zeroable::zeroed() } else { cooling };
    }

    /// Gives each flight the stats that it hadn't kept.
    fn keep_new_stats(&mut self) {
        let (kernel, tables) = (&mut *self.kernel, self.tables);
        let mut flights = tables.shape.flies.then(|| kernel.state.cursor(kernel.state.loosed()));
        while let Some(slot) = flights.as_mut().and_then(|flights| flights.next(&kernel.state)) {
            let flight = *kernel.state.flight(slot);
            for kept in &tables[tables[AbilityId(flight.ability)].kept] {
                let at = kernel.state.flight_kept_at(slot) + kept.slot as usize;
                let value = match kept.from {
                    _ if kernel.state.word(at) != pending::UNKEPT => continue,
                    Kept::Written | Kept::Zeroed | Kept::Activation => continue,
                    Kept::HolderStat(stat) => kernel.stat(flight.caster, stat),
                    Kept::SourceStat(stat) => kernel.stat(flight.source, stat),
                    Kept::Number(row) => kernel.number_for(flight.caster, flight.source, row),
                };
                kernel.state.set_number(at, value);
            }
        }
    }

    /// Gives a scope to each activation whose ability has gained a `once`, and frees the marks of those that were dropped.
    fn scope_activations(&mut self) {
        let (tables, mut latest) = (self.tables, None);
        // The flights of a fan are in a row, and share one.
        let mut give = |kernel: &mut Kernel<'_>, ability: u32, first: usize, fan: Option<(Actor, u64)>| {
            for kept in tables[tables[AbilityId(ability)].kept].iter().filter(|kept| kept.from == Kept::Activation) {
                if kernel.state.word(first + kept.slot as usize) == pending::UNKEPT {
                    let shared = latest.filter(|&(of, _)| fan.is_some() && of == (ability, fan));
                    let scope = shared.map_or_else(|| kernel.new_scope(), |(_, scope)| scope);
                    kernel.state.set_word(first + kept.slot as usize, scope);
                    latest = Some(((ability, fan), scope));
                }
            }
        };
        let kernel = &mut *self.kernel;
        let mut flights = tables.shape.flies.then(|| kernel.state.cursor(kernel.state.loosed()));
        while let Some(slot) = flights.as_mut().and_then(|flights| flights.next(&kernel.state)) {
            let row = *kernel.state.flight(slot);
            give(kernel, row.ability, kernel.state.flight_kept_at(slot), Some((row.caster, row.began)));
        }
        let mut bodies = kernel.state.has(Table::Paused).then(|| kernel.state.cursor(kernel.state.paused_in_order()));
        while let Some(row) = bodies.as_mut().and_then(|bodies| bodies.next(&kernel.state)) {
            let body = tables.pauses[kernel.state.paused(row).pause as usize].body;
            if let (Definition::Ability(ability), _) = tables.body_in_saves(body) {
                give(kernel, ability.0, kernel.state.paused_kept_at(row), None);
            }
        }
        self.for_each_actor(|reader, slot| {
            let kernel = &mut *reader.kernel;
            if kernel.state.is_busy(slot) && kernel.state.doing(slot).activation.phase == Activation::CHANNEL {
                give(kernel, kernel.state.doing(slot).activation.ability, kernel.state.doing_kept_at(slot), None);
            }
            if reader.has_altered {
                kernel.review_marks(slot);
            }
        });
        if self.has_altered {
            self.kernel.review_marks(0);
        }
    }

    /// Ends each channel that lacks a `let`.
    pub(super) fn check_channels(&mut self) {
        self.for_each_actor(|reader, slot| {
            let (state, tables) = (&reader.kernel.state, reader.tables);
            let Activation { phase: Activation::CHANNEL, ability, .. } = state.doing(slot).activation else { return };
            if reader.lacks_a_let(AbilityId(ability), state.doing_kept_at(slot)) {
                reader.now.owner = state.actor(slot).handle;
                reader.kernel.state.doing_mut(slot).activation.phase = Activation::IDLE;
                _ = reader.drop_as(DroppedKind::Activation, tables.name(tables[AbilityId(ability)].name));
            }
        });
    }
}
