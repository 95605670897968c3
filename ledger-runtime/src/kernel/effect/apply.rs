//! `apply`: blocks and `before` rules, a new instance or an old one given again, `start`, and `Apply`.

use crate::kernel::{With, effect::instance::Giving, prelude::*};

/// The optional clauses of an `apply`.
#[derive(Clone, Copy)]
pub struct Applying {
    /// `from`.
    pub from: Option<Actor>,
    /// `for`.
    pub time: Option<f64>,
    /// `stacks`.
    pub stacks: Option<f64>,
    /// `with`.
    pub with: With,
}

/// The instance that an effect was given to.
#[derive(Clone, Copy)]
pub(crate) enum Given {
    New(u32),
    Again(u32),
}

impl<R: Fit> Kernel<'_, R> {
    /// `apply`. Most of its clauses are absent or constant, and fold away in the caller.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn apply(&mut self, frame: &Frame<'_>, to: Actor, effect: EffectId, how: &Applying) {
        self.apply_counting(frame, to, effect, how, 0);
    }

    /// The same, to last this many of the events that its `lasts` line counts. With 0 it lasts as the line says.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn apply_counting(
        &mut self,
        frame: &Frame<'_>,
        to: Actor,
        effect: EffectId,
        how: &Applying,
        events: u32,
    ) {
        let tables = self.tables();
        let stacks = how.stacks.map_or(millionths::ONE, millionths::floor);
        let has_stacks = stacks > 0.0 || (stacks < 0.0 && tables[effect].stacks.is_some_and(|line| line.signed));
        let mut landed = false;
        if let Some(slot) = self.aim_at_whole(frame, to).filter(|_| has_stacks) {
            // The game's order is credited to its `from`, and the effect to that or else its holder.
            let (source, credit, by) = match frame.is_game() {
                true => (how.from.unwrap_or(to), how.from.unwrap_or(to), Frame::game(how.from.unwrap_or(frame.holder))),
                false => (how.from.unwrap_or(frame.holder), self.credit(frame), *frame),
            };
            let mut giving =
                Giving { time: how.time, events, stacks, with: how.with, ..Giving::new(effect, source, credit) };
            landed = if self.is_noticed(EventId::APPLY, slot, &by) {
                self.apply_noticed(&by, slot, &mut giving)
            } else {
                self.apply_unnoticed(&by, slot, &giving)
            };
        }
        self.end_with(how.with);
        self.note_landing(tables, landed);
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn apply_unnoticed(&mut self, by: &Frame<'_>, slot: u32, giving: &Giving) -> bool {
        let Some(given) = self.give(by, slot, giving) else { return false };
        let (tables, effect) = (self.tables(), &self.tables()[giving.effect]);
        // What has just come on, or has been brought on by what ended, may be listening.
        if !effect.starts.is_empty() && matches!(given, Given::New(_))
            || effect.blocks(tables, EventId::ACTIVATE)
            || self.is_heard(EventId::APPLY, slot, by)
        {
            self.greet(by, giving, given);
        }
        true
    }

    #[inline(never)]
    fn apply_noticed(&mut self, by: &Frame<'_>, slot: u32, giving: &mut Giving) -> bool {
        // An order that is refused must change nothing, so no rule may hear of it.
        if by.is_game()
            && !self.has_room_for(giving.effect)
            && self.joined_by(slot, giving.effect, giving.source).is_none()
        {
            self.lack_room(by);
            return false;
        }
        let mut event = self.apply_event(self.state.actor(slot).handle, by, giving);
        let outer = self.begin_event(&mut event);
        let mut given = None;
        if self.offer(Hook::block(EventId::APPLY), slot, &mut event).is_none()
            && self.offer(Hook::before(EventId::APPLY), slot, &mut event).is_none()
            && !self.state.actor(slot).is(ActorRow::DESTROYED)
        {
            giving.stretch = event.stretch;
            given = self.give(by, slot, giving);
        }
        if let Some(given) = given {
            self.start_and_raise(&mut event, given);
        }
        self.end_event(outer);
        given.is_some()
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn apply_event<'f>(&self, holder: Actor, by: &Frame<'f>, giving: &Giving) -> Event<'f> {
        let mut event = Event::new(self, EventId::APPLY, holder, by, &self.tables()[giving.effect].tags);
        (event.about, event.amount) = (giving.effect, giving.stacks);
        event
    }

    /// Runs `start` and raises `Apply`, for an effect that no block or `before` rule was asked about.
    pub(crate) fn greet(&mut self, by: &Frame<'_>, giving: &Giving, given: Given) {
        let (Given::New(instance) | Given::Again(instance)) = given;
        let mut event = self.apply_event(self.frame_of(instance).holder, by, giving);
        let outer = self.begin_event(&mut event);
        self.start_and_raise(&mut event, given);
        self.end_event(outer);
    }

    fn start_and_raise(&mut self, event: &mut Event<'_>, given: Given) {
        let (Given::New(instance) | Given::Again(instance)) = given;
        if let Given::New(_) = given {
            self.start(instance);
            event.deaf = instance;
        }
        (event.applied, event.since) = (instance, self.state.header().serial);
        self.event_happens(event);
        let audience = self.audience(Hook::after(EventId::APPLY).bit(), event.subject.slot(), || event.credit);
        self.offer_after(EventId::APPLY, audience, event);
    }

    /// What a new instance does before its `Apply`.
    pub(crate) fn start(&mut self, instance: u32) {
        let (tables, frame) = (self.tables(), self.frame_of(instance));
        let effect = &tables[self.state.instance(instance).effect_id()];
        if effect.blocks(tables, EventId::ACTIVATE) {
            self.stop_if_blocked_by(instance);
        }
        for &steps in &tables[effect.starts] {
            if !self.state.instance(instance).is(InstanceRow::ENDED) {
                self.run_body(steps, &frame, &effect.tags);
            }
        }
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn has_room_for(&self, effect: EffectId) -> bool {
        self.state.has_room(0, 1, self.tables()[effect].grant_count())
    }

    /// The applied instances that count as the same effect.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn alike<'s>(&'s self, slot: u32, effect: EffectId, source: Actor) -> impl Iterator<Item = u32> + use<'s, R> {
        let (tables, state): (&'s Tables, &'s State<'s, R>) = (self.tables(), &self.state);
        let source = tables[effect].per_source.then(|| self.living(source).some());
        state.instances_named(tables, slot, effect).filter(move |&instance| {
            let row = state.instance(instance);
            !row.is(InstanceRow::GIFT | InstanceRow::AURA) && source.is_none_or(|source| source == Some(row.source))
        })
    }

    /// The instance that an effect from this source would go to, unless it would make a new one.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn joined_by(&self, slot: u32, effect: EffectId, source: Actor) -> Option<u32> {
        let is_separate = matches!(self.tables()[effect].again, Again::Separate(_));
        if is_separate { None } else { self.alike(slot, effect, source).next() }
    }

    /// Gives an effect to the instance that it joins, or else makes one.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn give(&mut self, by: &Frame<'_>, slot: u32, giving: &Giving) -> Option<Given> {
        R::for_effect(
            self,
            giving.effect,
            #[cfg_attr(not(debug_assertions), inline(always))]
            move |kernel, id| kernel.join_or_add(by, slot, EffectId(id), giving),
        )
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn join_or_add(&mut self, by: &Frame<'_>, slot: u32, id: EffectId, giving: &Giving) -> Option<Given> {
        if self.state.actor(slot).may_hold(id) != 0
            && let Some(instance) = self.joined_by(slot, id, giving.source)
        {
            if !self.give_again(slot, instance, id, giving) {
                self.end_nested(instance, TagId::END_SPENT, by);
            }
            return Some(Given::Again(instance));
        }
        if let Again::Separate(Some(limit)) = self.tables()[id].again
            && self.has_room_for(id)
            && !self.make_way(by, slot, giving, limit)
        {
            return None;
        }
        if !self.has_room_for(id) {
            self.lack_room(by);
            return None;
        }
        Some(Given::New(self.come_on_as(id, slot, giving)))
    }

    /// Ends the oldest instances of a `separate` effect until one more fits, keeping its room meanwhile.
    #[cold]
    fn make_way(&mut self, by: &Frame<'_>, slot: u32, giving: &Giving, limit: Amount) -> bool {
        let Some(oldest) = self.alike(slot, giving.effect, giving.source).next() else { return true };
        // The limit is the newcomer's, so it reads the newcomer's source.
        let newcomer = Cast::between(self.state.actor(slot).handle, giving.source, giving.credit);
        let limit =
            millionths::count(self.amount(limit, &Frame { instance: oldest, ..newcomer.frame() })).max(1) as usize;
        let grants = self.tables()[giving.effect].grant_count();
        self.holding_room(1, grants, |kernel| {
            for _ in limit - 1..kernel.alike(slot, giving.effect, giving.source).count() {
                let oldest = kernel.alike(slot, giving.effect, giving.source).next();
                oldest.into_iter().for_each(|oldest| kernel.end_nested(oldest, TagId::END_REMOVED, by));
            }
        });
        // Their `end` bodies may have applied it again, or destroyed the holder.
        self.alike(slot, giving.effect, giving.source).count() < limit
            && !self.state.actor(slot).is(ActorRow::DESTROYED)
    }

    /// Runs rules that must not take the room for this many instances and grants, which there is now.
    pub(crate) fn holding_room(&mut self, instances: u64, grants: u64, run: impl FnOnce(&mut Self)) {
        let header = self.state.header_mut();
        header.instances.used += instances as u32;
        header.grants.used += grants as u32;
        run(self);
        let header = self.state.header_mut();
        header.instances.used -= instances as u32;
        header.grants.used -= grants as u32;
    }
}
