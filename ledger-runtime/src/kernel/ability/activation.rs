//! An activation's course: `Activate`, the windup, paying, `Commit`, the steps or the channel, and its end.

use crate::kernel::{
    Portion, Refusal,
    ability::admit::{Check, Use},
    prelude::*,
};

/// An order to act, or an `activate` step.
#[derive(Clone, Copy, Debug)]
pub struct Activating {
    /// Who acts.
    pub caster: Actor,
    /// With what.
    pub ability: AbilityId,
    /// The actor aimed at, or none.
    pub target: Actor,
    /// The point aimed at, or nowhere.
    pub spot: Spot,
    /// `through`.
    pub through: Option<Actor>,
    /// `free`.
    pub free: bool,
}

/// Which of an actor's activations has its row, or none for one that needs no row.
type Lasting = Option<u32>;

/// One cost, worked out.
#[derive(Clone, Copy, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C)]
struct Bill {
    payer: Actor,
    amount: f64,
}

/// An activation that has come to be paid for.
#[derive(Clone, Copy)]
struct Paying {
    lasting: Lasting,
    /// Whether anything has happened since its checks that could make them fail now.
    needs_check: bool,
}

impl<R: Fit> State<'_, R> {
    #[inline]
    pub(crate) fn is_busy(&self, slot: u32) -> bool {
        self.has(Table::Doings) && self.doing(slot).activation.phase != Activation::IDLE
    }
}

impl<R: Fit> Kernel<'_, R> {
    /// Activates an ability, unless it is refused.
    #[inline]
    pub fn activate(&mut self, how: &Activating) -> Result<(), Refusal> {
        self.admit(how).map(|used| self.begin_activation(&used))
    }

    fn is_doing(&self, slot: u32, serial: u32) -> bool {
        self.state.is_busy(slot) && self.state.doing(slot).activation.serial == serial
    }

    fn doing(&self, slot: u32) -> Use {
        let Activation { ability, grant, source, credit, target, spot, .. } = self.state.doing(slot).activation;
        let cast = Cast::between(self.state.actor(slot).handle, source, credit);
        Use { cast: Cast { ability: AbilityId(ability), target, spot, ..cast }, grant }
    }

    fn set_phase(&mut self, slot: u32, phase: u32) {
        self.state.doing_mut(slot).activation.phase = phase;
        if phase == Activation::IDLE {
            self.wake_auto(slot);
        }
        self.touch(self.tables().world_watches.busy, slot);
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn ability_event<'c>(&self, kind: EventId, cast: &'c Cast) -> Event<'c> {
        Event::new(self, kind, cast.caster, &cast.frame(), &self.tables()[cast.ability].tags)
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn raise_for(&mut self, kind: EventId, cast: &Cast) {
        if self.is_noticed(kind, self.state.find(cast.caster).unwrap_or(0), &cast.frame()) {
            self.announce_of(kind, cast.caster, &cast.frame(), &self.tables()[cast.ability].tags);
        }
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn run_part(&mut self, steps: Option<Code>, cast: &Cast) {
        if let Some(steps) = steps {
            self.run_body(steps, &cast.frame(), &self.tables()[cast.ability].tags);
        }
    }

    /// Begins an activation that has just passed its checks.
    #[inline]
    pub(crate) fn begin_activation(&mut self, used: &Use) {
        self.go_on(used, None);
    }

    /// Takes an activation as far as it goes in this moment: from its start, or from the end of this windup.
    #[inline(never)]
    fn go_on(&mut self, used: &Use, wound_up: Lasting) {
        R::for_ability(
            self,
            used.cast.ability,
            #[cfg_attr(not(debug_assertions), inline(always))]
            move |kernel, id| {
                let ability = &kernel.tables()[AbilityId(id)];
                let paying = match wound_up {
                    None => kernel.set_out(ability, used),
                    lasting => Some(Paying { lasting, needs_check: true }),
                };
                if let Some(paying) = paying {
                    kernel.check_and_commit(ability, used, paying);
                }
            },
        );
    }

    /// All that comes before paying. It gives none if the activation has been stopped, or must wind up.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn set_out(&mut self, ability: &AbilityRow, used: &Use) -> Option<Paying> {
        let (cast, slot) = (&used.cast, used.cast.caster.slot());
        let windup = ability.windup.filter(|_| !used.is_free());
        let mut lasting = None;
        if windup.is_some() || ability.channel.is_some() {
            // Only a free channel is admitted while another runs, and it takes that one's place.
            if self.state.is_busy(slot) {
                self.stop_lasting(slot, &cast.frame());
            }
            if self.state.is_busy(slot) {
                return None;
            }
            lasting = Some(self.take_row(used));
        }
        let cools = !used.is_free() && self.tables()[ability.cooldowns].iter().any(|line| line.from_activate);
        if cools {
            self.start_cooldowns(ability, used.grant, cast, true);
        }
        let is_heard = self.is_heard(EventId::ACTIVATE, slot, &cast.frame());
        if !is_heard {
            self.raise_for(EventId::ACTIVATE, cast);
        } else if !self.raise_activate(cast, lasting) {
            return None;
        }
        if let Some(windup) = windup {
            let ends = self.tick_after(windup, &cast.frame());
            self.state.doing_mut(slot).activation.ends = ends;
            self.state.wake_by(slot, ends);
            return None;
        }
        let may_lag = self.state.header().following != 0;
        Some(Paying { lasting, needs_check: lasting.is_some() || cools || is_heard || may_lag })
    }

    fn take_row(&mut self, used: &Use) -> u32 {
        let (Cast { ability, caster, source, credit, target, spot, .. }, began) = (used.cast, self.clock());
        let row = &mut self.state.doing_mut(caster.slot()).activation;
        let (serial, grant) = (row.serial.wrapping_add(1), used.grant);
        *row = Activation {
            phase: row.phase,
            ability: ability.0,
            grant,
            serial,
            source,
            credit,
            target,
            spot,
            began,
            ends: began,
            pulse: 0,
        };
        self.set_phase(caster.slot(), Activation::WINDUP);
        serial
    }

    /// Says whether the activation goes on.
    fn raise_activate(&mut self, cast: &Cast, lasting: Lasting) -> bool {
        if let Some(serial) = lasting {
            self.raise_for(EventId::ACTIVATE, cast);
            return self.is_doing(cast.caster.slot(), serial);
        }
        // With no row, it is noted where a `stop` will find it and cross it out.
        let (note, outer) = (self.top, self.rare.starting);
        if !self.push([cast.caster.0, outer.into()]) {
            return false;
        }
        self.rare.starting = note;
        self.raise_for(EventId::ACTIVATE, cast);
        (self.top, self.rare.starting) = (note, outer);
        self.scratch(note) != Actor::NONE.0
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn check_and_commit(&mut self, ability: &AbilityRow, used: &Use, Paying { lasting, needs_check }: Paying) {
        let (slot, top, words) = (used.cast.caster.slot(), self.top, self.tables().shape.kept);
        let passes = !needs_check || self.check(used, Check::BeforePaying).is_ok();
        let keeps = words != 0 && (!ability.kept.is_empty() || ability.channel.is_some() || ability.flies.is_some());
        match passes.then(|| if keeps { self.reserve(words) } else { Some(0) }).flatten() {
            _ if lasting.is_some_and(|serial| !self.is_doing(slot, serial)) => {}
            Some(kept) => {
                let keeping = Use { cast: Cast { kept, ..used.cast }, ..*used };
                if keeps {
                    self.blank_kept(used.cast.ability, kept);
                }
                self.commit(ability, if keeps { &keeping } else { used }, lasting);
            }
            None if lasting.is_some() => self.stop_lasting(slot, &Frame::game(Actor::NONE)),
            None => {}
        }
        self.top = top;
    }

    fn blank_kept(&mut self, ability: AbilityId, first: usize) {
        let tables = self.tables();
        self.state.words_mut()[first..][..tables.shape.kept as usize].fill(0);
        for kept in &tables[tables[ability].kept] {
            let blank = match kept.kind {
                ValueKind::Tag | ValueKind::Archetype => TagId::NONE.0.into(),
                ValueKind::Point => Spot::NOWHERE.words()[0],
                _ => 0,
            };
            self.state.set_word(first + kept.slot as usize, blank);
        }
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn commit(&mut self, ability: &AbilityRow, used: &Use, lasting: Lasting) {
        let (cast, slot) = (&used.cast, used.cast.caster.slot());
        let flights = if ability.flies.is_some() { self.flight_count(cast) as u32 } else { 0 };
        if lasting.is_some() {
            self.set_phase(slot, if ability.channel.is_some() { Activation::PAYING } else { Activation::IDLE });
        }
        self.rare.flights_promised += flights;
        if !used.is_free() {
            self.pay(ability, cast);
            self.start_cooldowns(ability, used.grant, cast, false);
        }
        if let Some((channel, serial)) = ability.channel.zip(lasting) {
            return self.begin_channel(used, &channel, serial);
        }
        self.raise_for(EventId::COMMIT, cast);
        self.run_part(ability.start, cast);
        self.rare.flights_promised -= flights;
        if let Some(flies) = &ability.flies {
            self.loose(cast, flies, flights);
        } else {
            self.run_part(ability.steps, cast);
            self.resolve(ability, cast);
        }
        self.finish_activation(cast, lasting.is_some());
    }

    /// Each cost is worked out before any is paid, as it was when it was checked.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn pay(&mut self, ability: &AbilityRow, cast: &Cast) {
        let Some((first, others)) = self.tables()[ability.costs].split_first() else { return };
        let (bill, start) = (self.bill(first, cast), self.top);
        for cost in others {
            let bill = self.bill(cost, cast);
            self.push_record(bill);
        }
        self.pay_bill(ability, first, bill, cast);
        if !others.is_empty() {
            self.pay_others(ability, others, start, cast);
        }
    }

    fn pay_others(&mut self, ability: &AbilityRow, costs: &[CostRow], start: u32, cast: &Cast) {
        for (cost, index) in costs.iter().zip(self.records_from::<Bill>(start)) {
            self.pay_bill(ability, cost, self.record(index), cast);
        }
        self.top = start;
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn bill(&mut self, cost: &CostRow, cast: &Cast) -> Bill {
        Bill { payer: self.payer(cost, cast), amount: self.amount(cost.amount, &cast.frame()) }
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn pay_bill(&mut self, ability: &AbilityRow, cost: &CostRow, Bill { payer, amount }: Bill, cast: &Cast) {
        let portion = Portion { amount, kind: TagId::NONE };
        let paid = self.change_by_one(&cast.frame(), EventId::COST, cost.pool, payer, portion, &ability.tags);
        if let Some((slot, paid)) = cost.paid.zip(paid) {
            self.keep(&cast.frame(), slot, paid.to_bits());
        }
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn resolve(&mut self, ability: &AbilityRow, cast: &Cast) {
        self.run_part(ability.end, cast);
        self.raise_for(EventId::RESOLVED, cast);
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn finish_activation(&mut self, cast: &Cast, has_lasted: bool) {
        self.raise_for(EventId::FINISHED, cast);
        if has_lasted {
            self.raise_stopped(cast, TagId::END_EXPIRED, &cast.frame());
        }
    }

    fn raise_stopped(&mut self, cast: &Cast, reason: TagId, by: &Frame<'_>) {
        let stopper = self.credit(by).some();
        let credited = if stopper.is_some() { by } else { &cast.frame() };
        if !self.is_noticed(EventId::STOPPED, cast.caster.slot(), credited) {
            return;
        }
        let mut event = self.ability_event(EventId::STOPPED, cast);
        if let Some(stopper) = stopper {
            (event.credit, event.dealer) = (stopper, by.holder);
        }
        event.tags.add(self.tables(), reason);
        self.announce(&mut event);
    }

    fn begin_channel(&mut self, used: &Use, channel: &Channel, serial: u32) {
        let (cast, slot, began) = (&used.cast, used.cast.caster.slot(), self.clock());
        let [ends, pulse] = [channel.length, channel.period].map(|time| self.tick_after(time, &cast.frame()));
        let row = &mut self.state.doing_mut(slot).activation;
        (row.phase, row.began, row.ends, row.pulse) = (Activation::CHANNEL, began, ends, pulse);
        self.state.wake_by(slot, ends.min(pulse));
        self.raise_for(EventId::COMMIT, cast);
        // Whatever would have stopped it while it was being paid for does so now.
        if self.is_doing(slot, serial) && self.asking(|kernel| kernel.check_caster(used)).is_err() {
            self.stop_lasting(slot, &Frame::game(Actor::NONE));
        }
        if self.is_doing(slot, serial) {
            self.run_part(self.tables()[cast.ability].start, cast);
        }
        if self.is_doing(slot, serial) {
            self.copy_kept(cast.kept, self.state.doing_kept_at(slot));
        }
    }

    pub(crate) fn copy_kept(&mut self, from: usize, to: usize) {
        let words = self.tables().shape.kept as usize;
        self.state.words_mut().copy_within(from..from + words, to);
    }

    /// Runs what an actor's windup or channel has due in this tick.
    pub(crate) fn advance_activation(&mut self, actor: Actor) {
        let (slot, clock) = (actor.slot(), self.clock());
        let Activation { phase, serial, ends, pulse, .. } = self.state.doing(slot).activation;
        if phase == Activation::CHANNEL && pulse <= clock {
            self.with_kept(slot, &|kernel, cast| kernel.pulse(cast, serial));
            self.next_moment();
        }
        if !self.alive(actor) || !self.is_doing(slot, serial) {
            return;
        }
        if ends > clock {
            let pulse = self.state.doing(slot).activation.pulse;
            return self.state.wake_by(slot, if phase == Activation::CHANNEL { ends.min(pulse) } else { ends });
        }
        if phase == Activation::WINDUP {
            self.go_on(&self.doing(slot), Some(serial));
        } else {
            self.with_kept(slot, &|kernel, cast| {
                kernel.set_phase(slot, Activation::IDLE);
                kernel.resolve(&kernel.tables()[cast.ability], cast);
                kernel.finish_activation(cast, true);
            });
        }
        self.next_moment();
    }

    /// Runs part of a channel with a copy of what it keeps, since its steps may stop it and begin another.
    fn with_kept(&mut self, slot: u32, run: &dyn Fn(&mut Self, &Cast)) {
        self.scoped(|kernel| {
            if let Some(kept) = kernel.reserve(kernel.tables().shape.kept) {
                kernel.copy_kept(kernel.state.doing_kept_at(slot), kept);
                let cast = Cast { kept, ..kernel.doing(slot).cast };
                run(kernel, &cast);
            }
        });
    }

    fn pulse(&mut self, cast: &Cast, serial: u32) {
        let (ability, slot) = (&self.tables()[cast.ability], cast.caster.slot());
        if self.asking(|kernel| kernel.check_target(ability, cast)).is_err() {
            return self.stop_lasting(slot, &Frame::game(Actor::NONE));
        }
        self.run_part(ability.steps, cast);
        self.raise_for(EventId::PULSE, cast);
        if let Some(channel) = ability.channel.filter(|_| self.is_doing(slot, serial)) {
            self.state.doing_mut(slot).activation.pulse = self.tick_after(channel.period, &cast.frame());
        }
    }

    /// `stop`.
    pub fn stop(&mut self, frame: &Frame<'_>, who: Actor) {
        if let Some(slot) = self.aim(frame, who) {
            self.stop_slot(slot, frame);
        }
    }

    pub(crate) fn stop_slot(&mut self, slot: u32, by: &Frame<'_>) {
        let mut note = self.rare.starting;
        while note != 0 {
            if self.scratch(note) == self.state.actor(slot).handle.0 {
                self.set_scratch(note, Actor::NONE.0);
            }
            note = self.scratch(note + 1) as u32;
        }
        self.stop_lasting(slot, by);
    }

    fn can_be_stopped(&self, slot: u32) -> bool {
        self.state.is_busy(slot) && self.state.doing(slot).activation.phase != Activation::PAYING
    }

    fn stop_lasting(&mut self, slot: u32, by: &Frame<'_>) {
        if self.can_be_stopped(slot) {
            let cast = self.doing(slot).cast;
            self.set_phase(slot, Activation::IDLE);
            self.raise_stopped(&cast, TagId::END_REMOVED, by);
        }
    }

    fn has_lost_grant(&self, slot: u32) -> bool {
        self.can_be_stopped(slot)
            && self.state.grant(self.state.doing(slot).activation.grant).flags & GrantedRow::ENDED != 0
    }

    pub(crate) fn stop_if_grant_ended(&mut self, slot: u32) {
        if self.has_lost_grant(slot) {
            self.stop_lasting(slot, &Frame::game(Actor::NONE));
        }
    }

    /// The same, where nothing may be raised.
    pub(crate) fn idle_if_grant_ended(&mut self, slot: u32) {
        if self.has_lost_grant(slot) {
            self.set_phase(slot, Activation::IDLE);
        }
    }

    /// Stops a windup or a channel that a new instance would block.
    pub(crate) fn stop_if_blocked_by(&mut self, instance: u32) {
        let (tables, frame, row) = (self.tables(), self.frame_of(instance), *self.state.instance(instance));
        if !self.can_be_stopped(row.holder) || row.is(InstanceRow::ENDED) {
            return;
        }
        let cast = self.doing(row.holder).cast;
        let mut event = self.ability_event(EventId::ACTIVATE, &cast);
        let mut blocks =
            tables[tables[row.effect_id()].ears].iter().filter(|ear| ear.hook == Hook::block(EventId::ACTIVATE));
        if self.asking(|kernel| blocks.any(|ear| R::hear(kernel, Code(ear.hearing), &frame, &mut event))) {
            self.stop_lasting(row.holder, &frame);
        }
    }
}
