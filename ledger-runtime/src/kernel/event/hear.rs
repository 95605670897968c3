//! Offering an event to the blocks and rules that can hear it, in their order.
//!
//! The catalog goes through a hook's shelved hearings, calling `offer_to_shelf` for each. The loose listeners, if there are
//! any, are listed first, and each is let in ahead of the first shelved hearing that comes after it.

use core::ops::ControlFlow;

use crate::index::listeners::Listener;
use crate::kernel::{
    prelude::*,
    run::{body::NO_STEP, scratch::Snapshot},
};

/// Where an event's listeners are. It holds for the whole event: no actor goes during one, and what comes on during one
/// doesn't hear it.
#[derive(Clone, Copy)]
pub(crate) struct Audience {
    /// The slots of its subject and its credit; 0 for one that has gone.
    parties: [u32; 2],
    /// The `Hook::bit`s at which there may be a loose listener.
    loose: u32,
}

/// An event on its way through one hook.
pub struct Offer {
    pub(super) parties: [u32; 2],
    /// A shelved hearing below this can simply run: no loose listener is ahead of it, and no instance has come on or
    /// ended during the event.
    pub(super) clear_until: u32,
    /// The listener that has prevented the event, once one has.
    stopped_by: Listener,
    /// The next loose listener, and those after it.
    pub(super) next: Listener,
    pub(super) later: Snapshot,
}

/// The `Hook::bit`s of all the points at which an event of this kind can be heard once it is under way.
#[cfg_attr(not(debug_assertions), inline(always))]
pub(super) fn hooks_of(kind: EventId) -> u32 {
    let before = if kind <= EventId::APPLY { Hook::before(kind).bit() | Hook::block(kind).bit() } else { 0 };
    before | Hook::after(kind).bit()
}

impl<R: Fit> Kernel<'_, R> {
    /// Whether a block, a rule or a cooldown may hear such an event.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn is_heard(&self, kind: EventId, subject: u32, by: &Frame<'_>) -> bool {
        let (tables, hooks) = (self.tables(), hooks_of(kind));
        let Settings { noticed, shelved, counted, tallied, .. } = tables.settings;
        noticed & hooks != 0
            && ((shelved | tallied | counted[0] | counted[1] | counted[2]) & hooks != 0
                || self.audience(hooks, subject, || self.credit(by)).loose != 0)
    }

    /// Whether anything may notice such an event. If not, it need not be made.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn is_noticed(&self, kind: EventId, subject: u32, by: &Frame<'_>) -> bool {
        self.watched || self.is_heard(kind, subject, by)
    }

    /// Whether anything may listen at a hook for an event about this actor, whoever is credited.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn may_hear(&self, hook: Hook, subject: u32) -> bool {
        let (tables, bit) = (self.tables(), hook.bit());
        let Settings { heard, shelved, .. } = tables.settings;
        let is_on_shelf = |row: &ShelvedRow| self.state.on_shelf(subject, row.shelf) != 0;
        heard[Side::Credit as usize] & bit != 0
            || shelved & bit != 0 && tables[tables.shelved_at[hook.0 as usize]].iter().any(is_on_shelf)
            || self.state.loose_hooks(tables, bit, [subject, 0]) != 0
    }

    /// The audience of an event at these hooks. `subject` is 0 if it has gone.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn audience(&self, hooks: u32, subject: u32, credit: impl FnOnce() -> Actor) -> Audience {
        let tables = self.tables();
        let is_credit_asked = tables.settings.heard[Side::Credit as usize] & hooks != 0;
        let parties = [subject, if is_credit_asked { self.state.find(credit()).unwrap_or(0) } else { 0 }];
        Audience { parties, loose: self.state.loose_hooks(tables, hooks, parties) }
    }

    /// Offers an event to its tallies, its `after` rules, and then the cooldowns that count it.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn offer_after(&mut self, kind: EventId, audience: Audience, event: &mut Event<'_>) {
        let (hook, counted) = (Hook::after(kind), self.tables().settings.counted);
        if self.tables().settings.tallied & hook.bit() != 0 {
            self.count_in_tallies(event);
        }
        self.offer_among(hook, audience, event);
        if (counted[0] | counted[1] | counted[2]) & hook.bit() != 0 {
            self.count_in_cooldowns(event);
        }
    }

    /// Offers an event at one hook, and gives the listener that prevented it, if any. `subject` is 0 if it has gone.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn offer(&mut self, hook: Hook, subject: u32, event: &mut Event<'_>) -> Option<Listener> {
        self.offer_among(hook, self.audience(hook.bit(), subject, || event.credit), event)
    }

    /// The same, for an event whose audience is known.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn offer_among(&mut self, hook: Hook, audience: Audience, event: &mut Event<'_>) -> Option<Listener> {
        let (Settings { heard, shelved, .. }, bit) = (self.tables().settings, hook.bit());
        let (Audience { parties, loose }, later) = (audience, Snapshot::new(0, 0));
        if (heard[0] | heard[1] | heard[2]) & (shelved | loose) & bit == 0 {
            return None;
        }
        let offer =
            &mut Offer { parties, clear_until: u32::MAX, stopped_by: Listener::LAST, next: Listener::LAST, later };
        if loose & bit != 0 {
            self.list_loose(hook, offer, event);
        }
        if self.state.header().serial != event.since || hook.event() == EventId::APPLY && event.deaf != 0 {
            offer.clear_until = 0;
        }
        let site = self.site;
        let is_stopped = shelved & bit != 0 && R::offer(self, hook, offer, event)
            || offer.next.hearing != Listener::LAST.hearing && self.offer_to_loose(hook, u32::MAX, offer, event);
        self.site = site;
        if is_stopped && offer.later.start != 0 {
            self.top = offer.later.start;
        }
        is_stopped.then_some(offer.stopped_by)
    }

    /// Offers the event to the instance on one shelf, and says whether it is now prevented. `rule` is the hearing's code.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn offer_to_shelf(
        &mut self,
        hook: Hook,
        ShelvedRow { hearing, shelf }: ShelvedRow,
        offer: &mut Offer,
        event: &mut Event<'_>,
        rule: impl FnOnce(&mut Self, Code, &Frame<'_>, &mut Event<'_>) -> bool,
    ) -> bool {
        let is_subject = self.tables().hearings[hearing as usize].side == Side::Subject;
        let listener =
            Listener { hearing, instance: self.state.on_shelf(offer.parties[usize::from(!is_subject)], shelf) };
        if listener.instance == 0 {
            return false;
        }
        if hearing >= offer.clear_until
            && let ControlFlow::Break(is_stopped) = self.catch_up(hook, listener, offer, event)
        {
            return is_stopped;
        }
        self.offer_to(hook, listener, if is_subject { event.subject } else { event.credit }, offer, event, rule)
    }

    /// Lets in the loose listeners that are ahead of a shelved one. It breaks if that one is then not to hear the event,
    /// saying whether the event is prevented.
    #[cold]
    #[inline(never)]
    fn catch_up(
        &mut self,
        hook: Hook,
        shelved: Listener,
        offer: &mut Offer,
        event: &mut Event<'_>,
    ) -> ControlFlow<bool> {
        if offer.next.hearing < shelved.hearing && self.offer_to_loose(hook, shelved.hearing, offer, event) {
            return ControlFlow::Break(true);
        }
        if self.is_in_time_for(shelved.instance, event) { ControlFlow::Continue(()) } else { ControlFlow::Break(false) }
    }

    /// An instance hears only the events that began after it came on, and only until it ends.
    #[inline]
    pub(super) fn is_in_time_for(&self, instance: u32, event: &Event<'_>) -> bool {
        let row = self.state.instance(instance);
        row.serial <= event.since && !row.is(InstanceRow::ENDED) && instance != event.deaf
    }

    /// Says whether the event is now prevented.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn offer_to(
        &mut self,
        hook: Hook,
        Listener { hearing, instance }: Listener,
        holder: Actor,
        offer: &mut Offer,
        event: &mut Event<'_>,
        rule: impl FnOnce(&mut Self, Code, &Frame<'_>, &mut Event<'_>) -> bool,
    ) -> bool {
        let (tables, carried) = (self.tables(), self.carried);
        let row = &tables.hearings[hearing as usize];
        if !row.is_leaf && !row.repeats && self.is_running(row, instance) {
            return false;
        }
        self.site = NO_STEP;
        let passed = rule(self, Code(hearing), &Frame { holder, instance, cast: None }, event);
        if passed && !row.is_leaf {
            if tables.settings.carries() {
                self.carried = carried;
            }
            if self.state.header().serial != event.since {
                offer.clear_until = 0;
            }
        }
        if passed && hook == Hook::block(hook.event()) {
            event.prevented = true;
            if let Some(observer) = self.observer() {
                observer.blocked(tables, row, holder, event);
            }
        }
        if passed && hook != Hook::after(hook.event()) && self.keeps_reasons() {
            self.note_rule(row, holder, event);
        }
        let is_stopped = hook != Hook::after(hook.event()) && event.prevented;
        if is_stopped {
            offer.stopped_by = Listener { hearing, instance };
        }
        is_stopped
    }
}
