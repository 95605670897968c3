//! A tick: the clock, drift, each actor's timed things, flights, standing orders and autos.

use crate::kernel::{
    prelude::*,
    run::scratch::{Listing, Snapshot},
};
use crate::{
    state::{layout::LAST_TICK, set_bits},
    value::random,
};

/// The key of the stream that `ties drawn` draws from. No stream of content's can have a space in its name.
const TIES: u64 = random::stream_key("ties drawn");

/// An actor's place in this tick's order.
pub(crate) type Turn = (u64, Actor);

#[cfg_attr(not(debug_assertions), inline(always))]
pub(crate) fn turn_of(state: &State<'_, impl Fit>, tables: &Tables, actor: Actor) -> Turn {
    let drawn = tables.settings.ties_drawn.then(|| {
        let Header { seed, clock, .. } = *state.header();
        random::bits(seed, random::bits(seed, TIES, clock), actor.birth())
    });
    (drawn.unwrap_or(0), actor)
}

/// A walk over an actor's instances that have a beat or an end, oldest first. It goes on across moments, in which rows are freed and used again.
#[derive(Clone, Copy)]
struct Walk {
    next: u32,
    serial: u64,
}

impl Walk {
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn from(state: &State<'_, impl Fit>, mut next: u32) -> Self {
        while next != 0 {
            let row = state.instance(next);
            if row.ends != 0 || row.is(InstanceRow::BEATS) {
                return Self { next, serial: row.serial };
            }
            next = row.held.next;
        }
        Self { next, serial: 0 }
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn is_current(&self, state: &State<'_, impl Fit>) -> bool {
        let row = state.instance(self.next);
        row.serial == self.serial && !row.is(InstanceRow::ENDED)
    }

    /// Gives a walk that stands at the next instance.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn next(&mut self, state: &State<'_, impl Fit>, holder: Actor) -> Option<Self> {
        let held = self.resume(state, holder)?;
        *self = held.after(state);
        Some(held)
    }

    /// The same place, or the next instance if that one has ended.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn resume(self, state: &State<'_, impl Fit>, holder: Actor) -> Option<Self> {
        if self.next == 0 {
            return None;
        }
        if self.is_current(state) { Some(self) } else { self.found_again(state, holder) }
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn after(self, state: &State<'_, impl Fit>) -> Self {
        Self::from(state, state.instance(self.next).held.next)
    }

    #[cold]
    fn found_again(self, state: &State<'_, impl Fit>, holder: Actor) -> Option<Self> {
        let mut instances = state.rows(state.instances_of(state.find(holder)?));
        instances
            .find(|&row| state.instance(row).serial >= self.serial)
            .map(|row| Self::from(state, row))
            .filter(|walk| walk.next != 0)
    }
}

impl<R: Fit> Kernel<'_, R> {
    /// Runs one tick. The world has settled when it returns.
    pub fn tick(&mut self) {
        let tables = self.tables();
        if self.clock() >= LAST_TICK {
            return;
        }
        self.begin_moment();
        let mut due = self.take_due(tables);
        self.touch(tables.world_watches.clock, 0);
        if !self.state.set_is_empty(Set::Drifting) {
            self.drift();
        }
        self.next_moment();
        while let Some(actor) = self.next_word(&mut due) {
            self.take_turn(Actor(actor));
        }
        if tables.shape.flies && self.state.header().loosed.first != 0 {
            self.move_flights();
        }
        if tables.shape.paced && !self.state.set_is_empty(Set::Standing) {
            self.follow_standing_orders();
        }
        if tables.shape.abilities != 0 && !self.state.set_is_empty(Set::Auto) {
            self.run_autos();
        }
    }

    /// Moves the clock on, and gives the actors that may have something due, in their order.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn take_due(&mut self, tables: &Tables) -> Snapshot {
        let (start, mut slot) = (self.top, self.state.advance_clock());
        let state = &mut self.state;
        let (first, mut count) = (state.at(Table::Scratch, start), 0);
        // The stack is empty now, and has room for every actor.
        while slot != 0 {
            state.set_word(first + count, state.actor(slot).handle.0);
            let timer = state.timer_mut(slot);
            (timer.due, slot, count) = (0, timer.bucket.next, count + 1);
        }
        self.top += count as u32;
        let due = Snapshot::new(start, self.top);
        self.sort_in_turn(due);
        for index in (due.start..due.end).filter(|_| tables.shape.once != 0 || tables.shape.abilities != 0) {
            let slot = Actor(self.scratch(index)).slot();
            self.wake_abilities(slot);
            if tables.shape.once != 0 {
                self.free_strikes(slot, self.clock());
            }
        }
        due
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn sort_in_turn(&mut self, actors: Snapshot) {
        if actors.len() > 1 {
            self.sort_several_in_turn(actors);
        }
    }

    #[inline(never)]
    fn sort_several_in_turn(&mut self, actors: Snapshot) {
        let tables = self.tables();
        match self.records::<1>(actors.start) {
            (state, actors) if tables.settings.ties_drawn => {
                actors.sort_unstable_by_key(|&[actor]| turn_of(&state, tables, Actor(actor)))
            }
            (_, actors) => actors.as_flattened_mut().sort_unstable(),
        }
    }

    /// An actor's beats, then its ends, then its windup or channel, then its waits.
    /// It is woken again for whatever is not yet due.
    #[inline(never)]
    fn take_turn(&mut self, actor: Actor) {
        let Some(slot) = self.state.find(actor) else { return };
        let (tables, clock, mut any_ends, mut next_end) = (self.tables(), self.clock(), false, u64::MAX);
        let mut walk =
            Some(Walk::from(&self.state, self.state.actor(slot).instances.first)).filter(|first| first.next != 0);
        while let Some(held) = walk {
            let (InstanceRow { ends, effect, .. }, later) = (*self.state.instance(held.next), held.after(&self.state));
            any_ends |= ends != 0 && ends <= clock;
            if ends > clock {
                next_end = next_end.min(ends);
            }
            if self.state.instance(held.next).is(InstanceRow::BEATS) {
                R::for_effect(
                    self,
                    EffectId(effect.into()),
                    #[cfg_attr(not(debug_assertions), inline(always))]
                    move |kernel, id| {
                        kernel.run_beats(&Frame { holder: actor, instance: held.next, cast: None }, EffectId(id))
                    },
                );
            }
            walk = later.resume(&self.state, actor);
        }
        // A beat is usually sooner, so by now the timer seldom has to move.
        if next_end != u64::MAX && self.alive(actor) {
            self.state.wake_by(slot, next_end);
        }
        if any_ends {
            self.expire_due(actor);
        }
        if tables.shape.abilities != 0 && self.alive(actor) && self.state.is_busy(slot) {
            self.advance_activation(actor);
        }
        self.go_on_after_waits(actor);
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn run_beats(&mut self, frame: &Frame<'_>, id: EffectId) {
        let (tables, clock, held) = (self.tables(), self.clock(), Walk::from(&self.state, frame.instance));
        for (index, beat) in tables[tables[id].beats].iter().enumerate() {
            if index != 0 && !held.is_current(&self.state) {
                break;
            }
            match self.state.word(self.state.slot_at(frame.instance, beat.due)) {
                due if due > clock => self.state.wake_by(frame.holder.slot(), due),
                _ => self.beat(frame, &tables[id], beat),
            }
        }
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn beat(&mut self, frame: &Frame<'_>, effect: &EffectRow, beat: &BeatRow) {
        if let Some(count) = beat.count {
            self.state.count_beat(self.state.slot_at(frame.instance, count));
        }
        match beat.beat {
            Beat::Steps(steps) => self.run_body(steps, frame, &effect.tags),
            Beat::When(line) => self.ask_when(frame.instance, line),
            Beat::Aura(line) => self.wake_aura(frame.instance, line),
        }
        self.time_beat(frame, beat);
        self.next_moment();
    }

    fn expire_due(&mut self, actor: Actor) {
        let Some(slot) = self.state.find(actor) else { return };
        let mut instances = Walk::from(&self.state, self.state.actor(slot).instances.first);
        while let Some(Walk { next: instance, .. }) = instances.next(&self.state, actor) {
            if (1..=self.clock()).contains(&self.state.instance(instance).ends) {
                self.end(instance, TagId::END_EXPIRED, &self.frame_of(instance));
                self.next_moment();
            }
        }
    }

    pub(crate) fn members_in_order_made(&mut self, set: Set) -> Snapshot {
        self.snapshot(|state, list| {
            list_members(state, set, list, |_| true);
            list.sort_by_key(|actor| actor);
        })
    }

    /// Puts the members of a set whose turn is after `last` in place of a snapshot that is on top of the stack.
    pub(crate) fn list_the_rest(&mut self, set: Set, actors: &mut Snapshot, last: Actor) {
        self.top = actors.start;
        *actors = self.members_in_turn(set, Some(turn_of(&self.state, self.tables(), last)));
    }

    /// The members of a set whose turn in this tick is after `last`, in that order.
    pub(crate) fn members_in_turn(&mut self, set: Set, last: Option<Turn>) -> Snapshot {
        let tables = self.tables();
        let actors = self.snapshot(|state, list| {
            list_members(state, set, list, |actor| last.is_none_or(|last| turn_of(state, tables, actor) > last));
        });
        self.sort_in_turn(actors);
        actors
    }
}

/// Lists the members of a set that are picked, by slot.
#[inline]
fn list_members(state: &State<'_, impl Fit>, set: Set, list: &mut Listing<'_>, pick: impl Fn(Actor) -> bool) {
    for group in 0..state.header().actors.high / 64 + 1 {
        for bit in set_bits(state.members_among(set, group)) {
            let actor = state.actor(group * 64 + bit).handle;
            if pick(actor) {
                list.push(actor.0);
            }
        }
    }
}
