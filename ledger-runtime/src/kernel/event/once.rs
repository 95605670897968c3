//! The marks that keep a line from running twice: those of `once per`, and of the step `once`.
//!
//! A `once per` mark is in the list of the actor that was struck. A `once` mark is in its holder's, and its `instance` is
//! its *scope*: a number for the instance or the activation that it belongs to. Whenever a scope may be over, its holder
//! is queued, and its marks are looked over as the world settles, when no body is running. Flights outlive their caster,
//! whose marks then move to the list of slot 0.

use crate::kernel::prelude::*;

impl MarkRow {
    /// The `until` of a `once` with no `per`.
    pub(crate) const FOR_EVER: u64 = u64::MAX;
}

/// The scope of what began at this serial. It is never 0, which a `once per` mark has.
fn scope_at(serial: u64) -> u32 {
    serial as u32 | 1 << 31
}

/// The scope of the same thing, once its serial has been raised by this much.
#[cfg(feature = "alloc")]
pub(crate) fn shifted_scope(scope: u32, by: u64) -> u32 {
    if scope & !scope_at(0) == 0 { scope } else { scope_at(u64::from(scope) + by) }
}

impl<R: Fit> Kernel<'_, R> {
    /// `once`. Says whether its steps are to run.
    pub fn once(&mut self, frame: &Frame<'_>, line: u32, time: Option<f64>, who: Option<Actor>) -> bool {
        let who = who.map(|who| self.living(who));
        if who == Some(Actor::NONE) {
            return false;
        }
        let scope = match frame.cast {
            Some(cast) => self.scope_kept(cast.ability, cast.kept).unwrap_or(scope_at(0)),
            None => scope_at(self.state.instance(frame.instance).serial),
        };
        let (who, slot) = (who.unwrap_or(Actor::NONE), self.state.find(frame.holder).unwrap_or(0));
        let (state, clock) = (&self.state, self.clock());
        let is_it = |row: &MarkRow| (row.line, row.instance, row.actor) == (line, scope, who);
        let found = state.rows(state.struck(slot)).find(|&mark| is_it(state.mark(mark)));
        let mark = match found {
            Some(mark) if state.mark(mark).until > clock => return false,
            Some(mark) => mark,
            None if state.has_room_for_mark() => {
                let mark = self.state.add_mark(who, scope, line, 0);
                self.state.append(self.state.struck(slot), mark);
                mark
            }
            None => {
                self.fault(FaultKind::NoRoom);
                return false;
            }
        };
        let until = time.map_or(MarkRow::FOR_EVER, |time| clock + millionths::ticks(time));
        self.state.mark_mut(mark).until = until;
        if slot != 0 {
            self.wake_for_mark(slot, until);
            self.review_marks_later(slot);
        }
        true
    }

    /// A scope for a new activation, as the word that it keeps.
    pub(crate) fn new_scope(&mut self) -> u64 {
        self.state.header_mut().serial += 1;
        f64::from(scope_at(self.state.header().serial)).to_bits()
    }

    /// The scope of an activation whose kept values start at this word, if its ability has a `once`.
    fn scope_kept(&self, ability: AbilityId, first: usize) -> Option<u32> {
        let tables = self.tables();
        let kept = tables[tables[ability].kept].iter().find(|kept| kept.from == Kept::Activation)?;
        Some(self.state.number(first + kept.slot as usize) as u32)
    }

    /// An instance or an activation of this actor's may be over.
    #[inline]
    pub(crate) fn review_marks_later(&mut self, slot: u32) {
        let state = &self.state;
        if state.shape().once != 0 && state.rows(state.struck(slot)).any(|mark| state.mark(mark).instance != 0) {
            self.queue_actor(Table::Following, slot);
        }
    }

    /// A flight has ended, and its `end` has run.
    #[inline]
    pub(crate) fn review_marks_of_caster(&mut self, caster: Actor) {
        match self.state.find(caster) {
            Some(slot) => self.review_marks_later(slot),
            None => self.review_marks(0),
        }
    }

    /// Frees the `once` marks in a list that can stop nothing any more. No body of their scopes may be running.
    #[inline]
    pub(crate) fn review_marks(&mut self, slot: u32) {
        if self.state.shape().once == 0 {
            return;
        }
        let (mut marks, mut latest) = (self.state.cursor(self.state.struck(slot)), (0, true));
        while let Some(mark) = marks.next(&self.state) {
            let MarkRow { actor, instance: scope, until, .. } = *self.state.mark(mark);
            if scope != latest.0 {
                latest = (scope, scope == 0 || self.is_scope_running(slot, scope));
            }
            if !latest.1 || scope != 0 && (self.living(actor) != actor || until <= self.clock()) {
                self.free_strike(slot, mark);
            }
        }
    }

    fn is_scope_running(&self, slot: u32, scope: u32) -> bool {
        let state = &self.state;
        let keeps = |ability: u32, first: usize| self.scope_kept(AbilityId(ability), first) == Some(scope);
        let is_paused = |row: u32| {
            let PausedRow { pause, instance, .. } = *state.paused(row);
            let body = &self.tables().pausing[self.tables().pauses[pause as usize].body as usize];
            instance == 0 && keeps(body.ability.0, state.paused_kept_at(row))
        };
        state.rows(state.instances_of(slot)).any(|instance| scope_at(state.instance(instance).serial) == scope)
            || state.has(Table::Doings)
                && state.doing(slot).activation.phase == Activation::CHANNEL
                && keeps(state.doing(slot).activation.ability, state.doing_kept_at(slot))
            || state.has(Table::Paused) && state.rows(state.paused_by(slot)).any(is_paused)
            || state.has(Table::Flights)
                && state
                    .rows(state.loosed())
                    .any(|flight| keeps(state.flight(flight).ability, state.flight_kept_at(flight)))
    }

    /// Frees a going actor's marks, but for those that its flights still need.
    pub(crate) fn forget_marks(&mut self, slot: u32) {
        self.review_marks(slot);
        let mut marks = self.state.take_all(self.state.struck(slot));
        while let Some(mark) = marks.next(&self.state) {
            match self.state.mark(mark).instance {
                0 => self.state.free_mark(mark),
                _ => self.state.append(self.state.struck(0), mark),
            }
        }
    }

    fn wake_for_mark(&mut self, slot: u32, until: u64) {
        if until != MarkRow::FOR_EVER {
            self.state.wake_by(slot, until);
        }
    }

    fn free_strike(&mut self, slot: u32, mark: u32) {
        self.state.unlink(self.state.struck(slot), mark);
        self.state.free_mark(mark);
    }

    /// Begins a step that says `once per`, unless that line has struck the actor too lately.
    pub fn once_due(&mut self, to: Actor, line: u32, time: f64) -> bool {
        let Some(slot) = self.state.find(to).filter(|&slot| self.struck_by(slot, line).is_none()) else { return false };
        if !self.state.has_room_for_mark() {
            self.fault(FaultKind::NoRoom);
            return false;
        }
        // The mark is made first, so that what the step causes can't land it again.
        let until = self.clock() + millionths::ticks(time);
        let mark = self.state.add_mark(to, 0, line, until);
        self.state.append(self.state.struck(slot), mark);
        self.state.wake_by(slot, until);
        self.rare.landed = false;
        true
    }

    /// Ends that step. If it didn't land, the line may try again.
    pub fn once_landed(&mut self, to: Actor, line: u32) {
        if !self.rare.landed
            && let Some(mark) = self.struck_by(to.slot(), line)
        {
            self.free_strike(to.slot(), mark);
        }
    }

    fn struck_by(&self, slot: u32, line: u32) -> Option<u32> {
        self.state.rows(self.state.struck(slot)).find(|&mark| self.state.mark(mark).line == line)
    }

    /// Frees an actor's marks whose time is over by this tick, and has it woken for the others.
    pub(crate) fn free_strikes(&mut self, slot: u32, by: u64) {
        let mut marks = self.state.cursor(self.state.struck(slot));
        while let Some(mark) = marks.next(&self.state) {
            let until = self.state.mark(mark).until;
            if until > by { self.wake_for_mark(slot, until) } else { self.free_strike(slot, mark) }
        }
    }
}
