//! An activation's course: `Activate`, the windup, paying, `Commit`, the steps or the channel, and its end.

use crate::kernel::{
    Refusal,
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
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn activate(&mut self, how: &Activating) -> Result<(), Refusal> {
        let used = &self.use_for(how)?;
        self.check(used, Check::AsOrdered).map(|()| self.begin_activation(used))
    }

    pub(super) fn is_doing(&self, slot: u32, serial: u32) -> bool {
        self.state.is_busy(slot) && self.state.doing(slot).activation.serial == serial
    }

    pub(super) fn doing(&self, slot: u32) -> Use {
        let Activation { ability, grant, source, credit, target, spot, .. } = self.state.doing(slot).activation;
        let cast = Cast::between(self.state.actor(slot).handle, source, credit);
        Use { cast: Cast { ability: AbilityId(ability), target, spot, ..cast }, grant }
    }

    pub(super) fn set_phase(&mut self, slot: u32, phase: u16) {
        self.state.doing_mut(slot).activation.phase = phase;
        if phase == Activation::IDLE {
            self.review_marks_later(slot);
            self.wake_abilities(slot);
        }
        self.touch(self.tables().world_watches.busy, slot);
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn ability_event<'c>(&self, kind: EventId, cast: &'c Cast) -> Event<'c> {
        Event::new(self, kind, cast.caster, &cast.frame(), &self.tables()[cast.ability].tags)
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn raise_for(&mut self, kind: EventId, cast: &Cast) {
        if self.watched || self.tables().settings.noticed & Hook::after(kind).bit() != 0 {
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
    pub(super) fn go_on(&mut self, used: &Use, wound_up: Lasting) {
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
        let is_exact = self.tables().settings.exact;
        let is_none = |time: f64| is_exact && millionths::less(time, millionths::ONE / 2.0);
        let mut windup = ability.windup.filter(|_| !used.is_free());
        if is_exact {
            windup = windup.filter(|&windup| !is_none(self.asking(|kernel| kernel.amount(windup, &cast.frame()))));
        }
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
        match windup.map(|windup| self.amount(windup, &cast.frame())) {
            None => {}
            // A draw, or a rule that heard `Activate`, has taken the windup away.
            Some(time) if is_none(time) => {
                if ability.channel.is_none() {
                    self.set_phase(slot, Activation::IDLE);
                }
                return Some(Paying { lasting: lasting.filter(|_| ability.channel.is_some()), needs_check: true });
            }
            Some(time) => {
                let ends = self.clock() + millionths::ticks(time);
                self.state.doing_mut(slot).activation.ends = ends;
                self.state.wake_by(slot, ends);
                return None;
            }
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
            redirected: 0,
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
            let word = if kept.from == Kept::Activation { self.new_scope() } else { kept.kind.unset() };
            self.state.set_word(first + kept.slot as usize, word);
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
        let (redirected, mut cast) = (&mut None, cast);
        if self.has_before_rules(EventId::COMMIT) {
            *redirected = self.propose_commit(used, lasting);
            let Some(aimed) = redirected else { return self.rare.flights_promised -= flights };
            cast = aimed;
        } else {
            if let Some(channel) = ability.channel.filter(|_| lasting.is_some()) {
                self.open_channel(cast, &channel);
            }
            self.raise_for(EventId::COMMIT, cast);
        }
        if let Some(serial) = lasting.filter(|_| ability.channel.is_some()) {
            return self.begin_channel(&Use { cast: *cast, ..*used }, serial);
        }
        self.run_part(ability.start, cast);
        self.rare.flights_promised -= flights;
        if let Some(flies) = &ability.flies {
            self.loose(cast, flies, flights);
        } else {
            self.run_part(ability.steps, cast);
            if self.have_steps_paused(lasting.is_some()) {
                return;
            }
            self.resolve(ability, cast);
        }
        self.finish_activation(cast, lasting.is_some());
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn resolve(&mut self, ability: &AbilityRow, cast: &Cast) {
        self.run_part(ability.end, cast);
        self.raise_for(EventId::RESOLVED, cast);
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn finish_activation(&mut self, cast: &Cast, has_lasted: bool) {
        self.raise_for(EventId::FINISHED, cast);
        if has_lasted {
            self.raise_stopped(cast, TagId::END_EXPIRED, &cast.frame());
        }
    }

    pub(super) fn raise_stopped(&mut self, cast: &Cast, reason: TagId, by: &Frame<'_>) {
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

    /// Raises `Commit` through its `before` rules. Gives the activation as they have aimed it, unless they have stopped it.
    #[inline(never)]
    fn propose_commit(&mut self, used: &Use, lasting: Lasting) -> Option<Cast> {
        let (mut cast, slot) = (used.cast, used.cast.caster.slot());
        let ability = &self.tables()[cast.ability];
        let (channel, mut event) =
            (ability.channel.filter(|_| lasting.is_some()), self.ability_event(EventId::COMMIT, &used.cast));
        let outer = self.begin_event(&mut event);
        if let Some(preventer) = self.offer_before(&mut event) {
            self.end_event(outer);
            if channel.is_some() {
                self.set_phase(slot, Activation::IDLE);
            }
            if lasting.is_some() {
                self.raise_stopped(&cast, TagId::END_REMOVED, &self.frame_of(preventer));
            }
            return None;
        }
        if let Some(aimed) = event.aimed {
            let place = if aimed.spot.is_somewhere() { aimed.spot.rounded() } else { self.place_of(aimed.actor) };
            let is_at_point =
                aimed.actor == Actor::NONE || matches!(ability.aim, Aim::Point { .. }) && place.is_somewhere();
            (cast.target, cast.spot) = if is_at_point { (Actor::NONE, place) } else { (aimed.actor, Spot::NOWHERE) };
        }
        if let Some(channel) = channel {
            self.open_channel(&cast, &channel);
            let row = &mut self.state.doing_mut(slot).activation;
            (row.target, row.spot, row.redirected) = (cast.target, cast.spot, event.aimed.is_some().into());
        }
        self.let_happen(&mut event);
        self.end_event(outer);
        Some(cast)
    }
}
