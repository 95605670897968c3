//! Bringing cooldowns, channels and flights into line with today's content.

use super::{Content, Reader, pending};
use crate::{
    catalog::tables::*,
    kernel::{Cast, Kernel},
    save::error::DroppedKind,
    state::{
        layout::Table,
        rows::{Activation, Cooling, Fractions},
    },
    value::{handle::Actor, millionths},
};

impl Reader<'_, '_> {
    /// A channel that had no end starts its new length afresh, and its next beat is within one period.
    pub(super) fn limit_channel(&mut self, slot: u32) {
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

    pub(super) fn limit_cooldowns(&mut self, slot: u32) {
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
    pub(super) fn keep_new_stats(&mut self) {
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

    /// Starts the beats that each flight has gained, and brings those that it kept within a period.
    pub(super) fn time_flight_beats(&mut self) {
        let (kernel, tables) = (&mut *self.kernel, self.tables);
        let mut flights = kernel.state.cursor(kernel.state.loosed());
        while let Some(slot) = flights.next(&kernel.state) {
            let (first, flies) =
                (kernel.state.flight_kept_at(slot), tables[AbilityId(kernel.state.flight(slot).ability)].flies);
            for beat in flies.iter().flat_map(|flies| &tables[flies.beats]) {
                let due = kernel.state.number(first + beat.due as usize);
                if due == 0.0 {
                    kernel.time_flight_beat(slot, beat);
                    continue;
                }
                // It is timed as the furthest that a beat could be, and then has back what it carried.
                let carry = beat.carry.map(|at| (first + at as usize, kernel.state.word(first + at as usize)));
                carry.into_iter().for_each(|(at, _)| kernel.state.set_number(at, millionths::ONE / 2.0 - 1.0));
                kernel.asking(|kernel| kernel.time_flight_beat(slot, beat));
                carry.into_iter().for_each(|(at, word)| kernel.state.set_word(at, word));
                let furthest = kernel.state.number(first + beat.due as usize);
                kernel.state.set_number(first + beat.due as usize, millionths::min(due, furthest));
            }
        }
    }

    /// Gives a scope to each activation whose ability has gained a `once`, and frees the marks of those that were dropped.
    pub(super) fn scope_activations(&mut self) {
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
