//! An instance coming on, being given again, and coming off. None of this runs a body or raises an event.

use crate::kernel::{With, prelude::*};

/// How an effect is given.
#[derive(Clone, Copy)]
pub(crate) struct Giving {
    pub effect: EffectId,
    pub source: Actor,
    pub credit: Actor,
    /// `InstanceRow::GIFT`, `InstanceRow::AURA`, or 0.
    pub origin: u16,
    pub time: Option<f64>,
    /// Unless it is 0, how many events it lasts, in place of its `lasts` line's count.
    pub events: u32,
    /// What rules have scaled its time by.
    pub stretch: f64,
    pub stacks: f64,
    pub with: With,
}

impl Giving {
    #[inline]
    pub fn new(effect: EffectId, source: Actor, credit: Actor) -> Self {
        Self {
            effect,
            source,
            credit,
            origin: 0,
            time: None,
            events: 0,
            stretch: millionths::ONE,
            stacks: millionths::ONE,
            with: With::NONE,
        }
    }
}

/// How long an instance has to go.
#[derive(Clone, Copy)]
enum Span {
    ForEver,
    Ticks(u64),
    Events(u64),
}

impl EffectRow {
    #[inline]
    pub(crate) fn grant_count(&self) -> u64 {
        self.grants.rows().len() as u64
    }

    fn hears_at(&self, tables: &Tables, hook: Hook) -> bool {
        tables[self.listeners].iter().any(|listener| listener.hook == hook)
    }

    #[inline]
    pub(crate) fn blocks(&self, tables: &Tables, event: EventId) -> bool {
        tables.settings.heard[0] & Hook::block(event).bit() != 0 && self.hears_at(tables, Hook::block(event))
    }

    /// Whether anything but its terms may care that an instance has come on, moved or come off.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn is_watched(&self, tables: &Tables) -> bool {
        let Shape { watches, auras, whens, .. } = tables.shape;
        watches != 0 && (!self.watches.is_empty() || !self.watched_tags.is_empty())
            || auras != 0 && (!self.auras.is_empty() || !self.listeners.is_empty())
            || whens != 0 && !self.whens.is_empty()
    }
}

impl<R: Fit> State<'_, R> {
    /// The tick of the beat that is a period from now. Under `time exact`, this word carries what rounding leaves out.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn next_beat(&mut self, period: f64, carry: Option<usize>) -> u64 {
        let Some(at) = carry else { return self.header().clock + millionths::ticks(period) };
        let (ticks, carry) = millionths::carried_ticks(period, self.number(at));
        self.set_number(at, carry);
        self.header().clock + ticks
    }

    /// Counts a beat in this word.
    #[inline]
    pub(crate) fn count_beat(&mut self, at: usize) {
        self.set_number(at, millionths::min(self.number(at) + millionths::ONE, millionths::MAX));
    }
}

impl<R: Fit> Kernel<'_, R> {
    /// Makes a new instance. There must be room for it and its grants.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn come_on(&mut self, slot: u32, giving: &Giving) -> u32 {
        self.come_on_as(giving.effect, slot, giving)
    }

    /// The same, with the giving's effect apart so that it folds.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn come_on_as(&mut self, id: EffectId, slot: u32, giving: &Giving) -> u32 {
        R::for_effect(
            self,
            id,
            #[cfg_attr(not(debug_assertions), inline(always))]
            move |kernel, id| kernel.add_instance(slot, EffectId(id), giving),
        )
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn add_instance(&mut self, slot: u32, id: EffectId, giving: &Giving) -> u32 {
        let tables = self.tables();
        let effect = &tables[id];
        let instance = self.state.add_instance(slot, id.0 as u16, giving.origin, giving.source, giving.credit);
        if tables.shape.slots != 0 {
            self.fill_slots(instance, effect, giving);
        }
        self.state.index_instance(tables, slot, instance, id);
        for grant in tables[effect.grants].iter().filter(|_| tables.shape.abilities != 0) {
            self.grant(slot, grant, 0, instance, giving.source);
        }
        self.recompute_terms(tables, slot, effect);
        if effect.is_watched(tables) {
            self.wake_for_instance(slot, instance, effect, true);
            effect.auras.rows().for_each(|line| self.wake_aura(instance, line));
        }
        self.refresh(tables);
        if !matches!((effect.lasts, giving.time), (Lasts::ForEver, None)) && giving.origin != InstanceRow::AURA {
            let span = self.span_given(instance, effect, giving);
            self.set_span(slot, instance, effect, span);
        }
        for beat in &tables[effect.beats] {
            self.start_beat(instance, beat);
        }
        instance
    }

    /// Gives an instance the whole of its effect's lifetime, from now.
    pub(crate) fn start_life(&mut self, instance: u32) {
        let row = *self.state.instance(instance);
        let effect = &self.tables()[row.effect_id()];
        let span = self.span_given(instance, effect, &Giving::new(row.effect_id(), row.source, row.credit));
        self.set_span(row.holder, instance, effect, span);
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn fill_slots(&mut self, instance: u32, effect: &EffectRow, giving: &Giving) {
        let (tables, first) = (self.tables(), self.state.slot_at(instance, 0));
        for var in tables[effect.vars].iter().filter(|var| !var.removed) {
            self.state.set_word(first + var.slot as usize, var.initial);
        }
        if let Some(born) = effect.born {
            self.state.set_word(first + born as usize, self.clock());
        }
        if let Some(applied) = effect.applied {
            self.state.set_word(first + applied as usize, self.state.header().serial);
        }
        if giving.with != With::NONE {
            self.assign(giving.with, first);
        }
        self.add_stacks(instance, effect, giving.stacks);
    }

    /// Says whether it has any left.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn add_stacks(&mut self, instance: u32, effect: &EffectRow, added: f64) -> bool {
        let Some(line) = effect.stacks else { return true };
        let limit = line.limit.map_or(millionths::MAX, |limit| self.amount(limit, &self.frame_of(instance)));
        let (limit, at) =
            (millionths::max(millionths::floor(limit), millionths::ONE), self.state.slot_at(instance, line.slot));
        let stacks = millionths::clamp(self.state.number(at) + added, -limit, limit);
        self.state.set_number(at, stacks);
        stacks != 0.0
    }

    /// Gives an effect to an instance of it, as its `again` line says. Says whether the instance has stacks left.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn give_again(&mut self, slot: u32, instance: u32, id: EffectId, giving: &Giving) -> bool {
        let (tables, effect) = (self.tables(), &self.tables()[id]);
        let keeps = effect.again == Again::Keeps;
        if !keeps {
            self.change_parties(instance, effect, giving.source, giving.credit);
            if giving.with != With::NONE {
                self.assign(giving.with, self.state.slot_at(instance, 0));
            }
        }
        if let Some(applied) = effect.applied.filter(|_| !keeps) {
            self.state.header_mut().serial += 1;
            self.state.set_word(self.state.slot_at(instance, applied), self.state.header().serial);
        }
        let has_stacks = self.add_stacks(instance, effect, giving.stacks);
        self.follow_instance(slot, instance, effect);
        if keeps {
            return has_stacks;
        }
        let (left, given) = (self.span_left(instance, effect), self.span_given(instance, effect, giving));
        let span = match (effect.again, left, given) {
            (Again::Extends | Again::Longest, Span::ForEver, _) => Span::ForEver,
            (Again::Extends, Span::Ticks(left), Span::Ticks(more)) => Span::Ticks(left + more),
            (Again::Extends, Span::Events(left), Span::Events(more)) => Span::Events(left + more),
            (Again::Longest, Span::Ticks(left), Span::Ticks(new)) => Span::Ticks(left.max(new)),
            (Again::Longest, Span::Events(left), Span::Events(new)) => Span::Events(left.max(new)),
            _ => given,
        };
        self.set_span(slot, instance, effect, span);
        if effect.again == Again::Restarts {
            tables[effect.beats].iter().for_each(|beat| self.start_beat(instance, beat));
        }
        has_stacks
    }

    /// The caller then calls `instance_moved`.
    pub(crate) fn set_parties(&mut self, instance: u32, source: Actor, credit: Actor) {
        self.change_parties(instance, &self.tables()[self.state.instance(instance).effect_id()], source, credit);
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn change_parties(&mut self, instance: u32, effect: &EffectRow, source: Actor, credit: Actor) {
        if effect.sourced.is_some() {
            self.state.untie_from_source(instance);
        }
        let row = self.state.instance_mut(instance);
        (row.source, row.credit) = (source, credit);
        if effect.sourced.is_some() {
            self.state.tie_to_source(effect, instance);
            self.rare.reroutings += 1;
        }
    }

    /// How long a giving lasts. The instance notes whether a `for` said so.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn span_given(&mut self, instance: u32, effect: &EffectRow, giving: &Giving) -> Span {
        let flags = &mut self.state.instance_mut(instance).flags;
        *flags = *flags & !InstanceRow::TIMED | if giving.time.is_some() { InstanceRow::TIMED } else { 0 };
        let time = match (giving.time, effect.lasts) {
            (None, Lasts::Time(Amount::Fixed(time))) if giving.stretch == millionths::ONE => {
                return Span::Ticks(millionths::ticks(time));
            }
            (Some(time), _) => time,
            (None, Lasts::Time(time)) => self.amount(time, &self.frame_of(instance)),
            (None, Lasts::Events { .. }) if giving.events != 0 => return Span::Events(giving.events.into()),
            (None, Lasts::Events { count, .. }) => {
                return Span::Events(millionths::count(self.amount(count, &self.frame_of(instance))).max(1));
            }
            (None, Lasts::ForEver) => return Span::ForEver,
        };
        let is_unscaled = giving.stretch == millionths::ONE;
        Span::Ticks(millionths::ticks(if is_unscaled {
            time
        } else {
            millionths::saturate(millionths::multiply(time, giving.stretch))
        }))
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn span_left(&self, instance: u32, effect: &EffectRow) -> Span {
        match (self.state.instance(instance).ends, effect.lasts) {
            (0, Lasts::Events { left, .. }) => Span::Events(self.state.word(self.state.slot_at(instance, left))),
            (0, _) => Span::ForEver,
            (ends, _) => Span::Ticks(ends.saturating_sub(self.clock())),
        }
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn set_span(&mut self, slot: u32, instance: u32, effect: &EffectRow, span: Span) {
        let longest = millionths::count(millionths::MAX);
        let (ends, events) = match span {
            Span::ForEver => (0, 0),
            Span::Ticks(ticks) => (self.clock() + ticks.min(longest), 0),
            Span::Events(events) => (0, events.min(longest)),
        };
        if let Lasts::Events { left, .. } = effect.lasts {
            self.state.set_word(self.state.slot_at(instance, left), events);
        }
        self.state.instance_mut(instance).ends = ends;
        if ends != 0 {
            self.state.wake_by(slot, ends);
        }
    }

    /// Starts a line's beats afresh, from now.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn start_beat(&mut self, instance: u32, beat: &BeatRow) {
        for slot in [beat.count, beat.carry].into_iter().flatten() {
            self.state.set_word(self.state.slot_at(instance, slot), 0);
        }
        self.time_beat(&self.frame_of(instance), beat);
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn time_beat(&mut self, frame: &Frame<'_>, beat: &BeatRow) {
        let period = self.amount(beat.period, frame);
        let state = &mut self.state;
        if !state.instance(frame.instance).is(InstanceRow::ENDED) {
            let carry = beat.carry.map(|slot| state.slot_at(frame.instance, slot));
            let due = state.next_beat(period, carry);
            state.set_word(state.slot_at(frame.instance, beat.due), due);
            state.wake_by(frame.holder.slot(), due);
        }
    }

    /// The serial at which an instance was last applied.
    pub(crate) fn applied_at(&self, instance: u32) -> u64 {
        let row = self.state.instance(instance);
        self.tables()[row.effect_id()]
            .applied
            .map_or(row.serial, |applied| self.state.word(self.state.slot_at(instance, applied)))
    }

    /// An instance's stacks, vars, source or credit have changed.
    #[inline]
    pub(crate) fn instance_moved(&mut self, instance: u32) {
        let row = self.state.instance(instance);
        let (slot, effect) = (row.holder, &self.tables()[row.effect_id()]);
        if !effect.terms.is_empty() || effect.is_watched(self.tables()) {
            self.follow_moved_instance(slot, instance, effect);
        }
    }

    #[inline(never)]
    fn follow_moved_instance(&mut self, slot: u32, instance: u32, effect: &EffectRow) {
        self.follow_instance(slot, instance, effect);
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn follow_instance(&mut self, slot: u32, instance: u32, effect: &EffectRow) {
        let tables = self.tables();
        self.recompute_terms(tables, slot, effect);
        if effect.is_watched(tables) {
            self.wake_for_instance(slot, instance, effect, false);
            effect.auras.rows().for_each(|line| self.cover_found_again(instance, line));
        }
        self.refresh(tables);
    }

    fn wake_for_instance(&mut self, slot: u32, instance: u32, effect: &EffectRow, tags_moved: bool) {
        let tables = self.tables();
        self.wake(effect.watches, slot);
        for &tag in tables[effect.watched_tags].iter().filter(|_| tags_moved) {
            self.wake(tables[tag].watches, slot);
        }
        if effect.blocks(tables, EventId::APPLY) {
            self.queue_cover(slot);
        }
        if self.state.instance(instance).is(InstanceRow::ENDED) {
            effect.auras.rows().for_each(|line| self.put_out_aura(instance, line));
        } else {
            self.wake_own_lines(instance, effect);
        }
    }

    /// Takes an instance off its holder, with its grants.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn come_off(&mut self, slot: u32, instance: u32, id: EffectId) {
        R::for_effect(
            self,
            id,
            #[cfg_attr(not(debug_assertions), inline(always))]
            move |kernel, id| kernel.retire_instance(slot, instance, EffectId(id)),
        );
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn retire_instance(&mut self, slot: u32, instance: u32, id: EffectId) {
        let tables = self.tables();
        let effect = &tables[id];
        self.state.retire_instance(slot, instance);
        self.state.unindex_instance(tables, slot, instance, id);
        if tables[id].bars_acting {
            self.cooldowns_moved(slot);
        }
        if tables.shape.abilities != 0 && !effect.grants.is_empty() {
            self.end_grants(slot, &|grant| grant.instance == instance);
        }
        self.recompute_terms(tables, slot, effect);
        if effect.is_watched(tables) {
            self.wake_for_instance(slot, instance, effect, true);
        }
        self.refresh(tables);
        self.drop_bodies_of(slot, instance);
        self.review_marks_later(slot);
    }
}
