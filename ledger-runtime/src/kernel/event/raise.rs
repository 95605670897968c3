//! Raising the events that are neither a change nor an `Apply`.

use crate::kernel::{End, prelude::*};

/// The optional clauses of a `raise`.
#[derive(Clone, Copy)]
pub struct Raising {
    /// `of`.
    pub of: Option<Actor>,
    /// `by`.
    pub by: Option<Actor>,
    /// `at`, which may be no one and nowhere.
    pub at: End,
    /// `amount`.
    pub amount: f64,
}

/// A target as an event or an activation keeps it: an actor, whose place is read when it is needed, or else a point.
fn as_target(end: End) -> End {
    if end.actor == Actor::NONE { end } else { End { spot: Spot::NOWHERE, ..end } }
}

/// Saying so leaves the rules of changes and of `Apply` with one caller each, into which they are inlined.
#[inline]
fn assert_is_announced(kind: EventId) {
    assert!(kind > EventId::APPLY && kind.0 <= u32::MAX / 4, "changes and Apply are raised elsewhere");
}

impl<R: Fit> Kernel<'_, R> {
    /// `raise`, with no target.
    #[allow(clippy::too_many_arguments, reason = "one for each clause of the step")]
    pub fn raise(
        &mut self,
        frame: &Frame<'_>,
        kind: EventId,
        of: Option<Actor>,
        by: Option<Actor>,
        tags: &TagList,
        more: &[TagId],
        amount: f64,
    ) {
        self.raise_noting(frame, kind, &Raising { of, by, at: End::at(Spot::NOWHERE), amount }, tags, more, false);
    }

    /// `raise`. If it is `noted`, the raiser can then read what rules made of the event.
    pub fn raise_noting(
        &mut self,
        frame: &Frame<'_>,
        kind: EventId,
        how: &Raising,
        tags: &TagList,
        more: &[TagId],
        noted: bool,
    ) {
        if how.of.is_some_and(|subject| self.aim(frame, subject).is_none()) {
            return;
        }
        let tables = self.tables();
        let subject = how.of.unwrap_or(if frame.is_game() { Actor::NONE } else { frame.holder });
        let mut event = Event::new(self, kind, subject, frame, tags);
        (event.credit, event.amount) = (how.by.unwrap_or(event.credit), millionths::round(how.amount).max(0.0));
        if frame.is_game() {
            event.dealer = event.credit;
        }
        event.aimed = (how.at.actor != Actor::NONE || how.at.spot.is_somewhere()).then(|| as_target(how.at));
        more.iter().for_each(|&tag| event.tags.add(tables, tag));
        self.tag_with_chain(tables, &mut event);
        if self.has_before_rules(kind) {
            self.propose(&mut event);
        } else {
            self.announce(&mut event);
        }
        if noted {
            self.note_answer(&event);
        }
    }

    /// Whether the catalog has a `before` rule for this kind of event.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn has_before_rules(&self, kind: EventId) -> bool {
        let (tables, hook) = (self.tables(), Hook::before(kind));
        tables.settings.noticed & hook.bit() != 0 && !tables.hooks[hook.0 as usize].is_empty()
    }

    /// Raises a declared event that `before` rules may change or prevent.
    #[inline(never)]
    fn propose(&mut self, event: &mut Event<'_>) {
        let outer = self.begin_event(event);
        let is_prevented = self.offer_before(event).is_some();
        event.amount = if is_prevented { 0.0 } else { millionths::round(event.amount).max(0.0) };
        if !is_prevented {
            self.let_happen(event);
        }
        self.end_event(outer);
    }

    /// Runs the `before` rules of a `Commit` or a declared event, and gives the instance whose rule prevented it, if any.
    #[inline(never)]
    pub(crate) fn offer_before(&mut self, event: &mut Event<'_>) -> Option<u32> {
        assert_is_announced(event.kind);
        let subject = self.state.find(event.subject).unwrap_or(0);
        self.offer(Hook::before(event.kind), subject, event).map(|listener| listener.instance)
    }

    /// `set event.target`. A `Commit` keeps its target sooner than have none.
    pub fn set_target(&mut self, event: &mut Event<'_>, to: End) {
        let to = as_target(End { actor: self.living(to.actor), ..to });
        if event.kind != EventId::COMMIT || to.actor != Actor::NONE || to.spot.is_somewhere() {
            event.aimed = Some(to);
        }
    }

    /// Raises an event that has only a subject and tags.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn announce_of(&mut self, kind: EventId, subject: Actor, by: &Frame<'_>, tags: &TagList) {
        if self.tables().settings.noticed & Hook::after(kind).bit() != 0
            && self.is_heard(kind, self.state.find(subject).unwrap_or(0), by)
        {
            self.announce(&mut Event::new(self, kind, subject, by, tags));
        } else if self.watched {
            self.tell_unheard_of(kind, subject, by, tags);
        }
    }

    #[inline(never)]
    fn tell_unheard_of(&mut self, kind: EventId, subject: Actor, by: &Frame<'_>, tags: &TagList) {
        self.tell_unheard(&mut Event::new(self, kind, subject, by, tags));
    }

    /// Raises an event that nothing can prevent.
    #[inline]
    pub(crate) fn announce(&mut self, event: &mut Event<'_>) {
        let outer = self.begin_event(event);
        self.let_happen(event);
        self.end_event(outer);
    }

    /// The rest of an event that has begun and was not prevented.
    #[inline(never)]
    pub(crate) fn let_happen(&mut self, event: &mut Event<'_>) {
        assert_is_announced(event.kind);
        self.event_happens(event);
        let subject = self.state.find(event.subject).unwrap_or(0);
        self.offer_after(event.kind, self.audience(Hook::after(event.kind).bit(), subject, || event.credit), event);
    }
}
