//! Offering an event to the blocks and rules that can hear it, in their order.

use crate::index::listeners::Ear;
use crate::kernel::{prelude::*, run::body::NO_STEP};

/// The `Hook::bit`s of all the points at which an event of this kind can be heard once it is under way.
#[cfg_attr(not(debug_assertions), inline(always))]
pub(crate) fn hooks_of(kind: EventId) -> u32 {
    let before = if kind <= EventId::APPLY { Hook::before(kind).bit() | Hook::block(kind).bit() } else { 0 };
    before | Hook::after(kind).bit()
}

#[inline]
fn is_block(hook: Hook) -> bool {
    (Hook::block(EventId::DAMAGE)..=Hook::block(EventId::ACTIVATE)).contains(&hook)
}

impl<R: Fit> State<'_, R> {
    /// Whether a block, a rule or a cooldown may hear such an event.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn is_heard(
        &self,
        tables: &Tables,
        kind: EventId,
        subject: u32,
        credit: impl FnOnce() -> Actor,
    ) -> bool {
        let (Settings { heard, counted, .. }, hooks) = (&tables.settings, hooks_of(kind));
        if tables.settings.noticed & hooks == 0 {
            return false;
        }
        (counted[0] | counted[1] | counted[2]) & hooks != 0
            || heard[0] & hooks != 0 && self.actor(subject).hears[0] & hooks != 0
            || heard[1] & hooks != 0 && self.actor(self.find(credit()).unwrap_or(0)).hears[1] & hooks != 0
            || heard[2] & hooks != 0 && self.header().heard & hooks != 0
    }
}

impl<R: Fit> Kernel<'_, R> {
    /// Whether anything may notice such an event. If not, it need not be made.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn is_noticed(&self, tables: &Tables, kind: EventId, subject: u32, by: &Frame<'_>) -> bool {
        self.watched || self.state.is_heard(tables, kind, subject, || self.credit(by))
    }

    /// Offers an event to its `after` rules, and then to the cooldowns that count it.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn offer_after(&mut self, kind: EventId, subject: u32, event: &mut Event<'_>) {
        let (hook, counted) = (Hook::after(kind), self.tables().settings.counted);
        self.offer(hook, subject, event);
        if (counted[0] | counted[1] | counted[2]) & hook.bit() != 0 {
            self.count_in_cooldowns(event);
        }
    }

    /// Offers an event at one hook, and gives the hearing that prevented it, if any. `subject` is 0 if it has gone.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn offer(&mut self, hook: Hook, subject: u32, event: &mut Event<'_>) -> Option<u32> {
        let (heard, bit, state) = (self.tables().settings.heard, hook.bit(), &self.state);
        let listening = |slot: &u32, side: Side| state.actor(*slot).hears[side as usize] & bit != 0;
        let subject = Some(subject).filter(|slot| heard[0] & bit != 0 && listening(slot, Side::Subject));
        let credit = if heard[1] & bit == 0 { None } else { state.find(event.credit) };
        let credit = credit.filter(|slot| listening(slot, Side::Credit));
        if heard[2] & bit != 0 && state.header().heard & bit != 0 {
            return self.offer_to_all(hook, event, None);
        }
        if subject.is_none() && credit.is_none() {
            return None;
        }
        let is_spilt = |slot: Option<u32>| slot.is_some_and(|slot| state.actor(slot).is(ActorRow::SPILT));
        if is_spilt(subject) || is_spilt(credit) || state.header().serial != event.since {
            return self.offer_to_all(hook, event, None);
        }
        match (subject, credit) {
            (Some(subject), Some(credit)) => self.offer_in_rows(hook, [subject, credit], event),
            _ => self.offer_in_row(
                hook,
                subject.or(credit)?,
                if subject.is_some() { Side::Subject } else { Side::Credit },
                event,
            ),
        }
    }

    /// Goes through the ears in one party's row, for as long as no instance comes on or ends.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn offer_in_row(&mut self, hook: Hook, slot: u32, side: Side, event: &mut Event<'_>) -> Option<u32> {
        let (tables, holder) = (self.tables(), if side == Side::Subject { event.subject } else { event.credit });
        let hearings = tables.hooks[hook.0 as usize];
        let mut ears = self.state.row_ears_from(tables, slot, hearings);
        loop {
            let ear = ears.next(&self.state, hearings, side);
            if ear == Ear::LAST {
                return None;
            }
            if self.offer_to(hook, ear, holder, event) {
                return Some(ear.hearing());
            }
            if self.state.header().serial != event.since {
                return self.offer_to_all(hook, event, Some(ear));
            }
        }
    }

    /// Likewise, merging the rows of both parties.
    #[inline(never)]
    fn offer_in_rows(&mut self, hook: Hook, parties: [u32; 2], event: &mut Event<'_>) -> Option<u32> {
        let tables = self.tables();
        let hearings = tables.hooks[hook.0 as usize];
        let [mut subjects, mut credits] = parties.map(|slot| self.state.row_ears(tables, slot));
        let mut of = subjects.next(&self.state, hearings, Side::Subject);
        let mut by = credits.next(&self.state, hearings, Side::Credit);
        while of != Ear::LAST || by != Ear::LAST {
            let is_subjects = of < by;
            let (ear, holder) = if is_subjects { (of, event.subject) } else { (by, event.credit) };
            if self.offer_to(hook, ear, holder, event) {
                return Some(ear.hearing());
            }
            if self.state.header().serial != event.since {
                return self.offer_to_all(hook, event, Some(ear));
            }
            if is_subjects {
                of = subjects.next(&self.state, hearings, Side::Subject);
            } else {
                by = credits.next(&self.state, hearings, Side::Credit);
            }
        }
        None
    }

    /// Offers it to all whose turn is after that of `last`, wherever they listen.
    #[cold]
    #[inline(never)]
    pub(crate) fn offer_to_all(&mut self, hook: Hook, event: &mut Event<'_>, last: Option<Ear>) -> Option<u32> {
        let (tables, parties, since) = (self.tables(), [event.subject, event.credit], event.since);
        let mut last = last.map(|ear| self.state.turn_of(ear));
        if self.state.is_reading() {
            while let Some(ear) = self.ear_after(hook, parties, last) {
                if self.offer_if_held(hook, ear, event) {
                    return Some(ear.hearing());
                }
                last = Some(self.state.turn_of(ear));
            }
            return None;
        }
        let mut ears = self.snapshot(|state, list| {
            state.each_ear(tables, hook, parties, &mut |ear| {
                if state.instance(ear.instance()).serial <= since && (last.is_none() || Some(state.turn_of(ear)) > last)
                {
                    list.push(ear.0);
                }
            });
            list.sort_by_key(|ear| state.turn_of(Ear(ear)));
        });
        self.exert(ears.len());
        while let Some(ear) = self.next_word(&mut ears).map(Ear) {
            if self.offer_if_held(hook, ear, event) {
                self.top = ears.start;
                return Some(ear.hearing());
            }
        }
        None
    }

    /// The next ear, for a kernel that has no scratch to sort them on.
    fn ear_after(&self, hook: Hook, parties: [Actor; 2], last: Option<(u32, Actor, u64)>) -> Option<Ear> {
        let (state, mut next) = (&self.state, None);
        state.each_ear(self.tables(), hook, parties, &mut |ear| {
            let turn = state.turn_of(ear);
            if Some(turn) > last && next.is_none_or(|next| turn < state.turn_of(next)) {
                next = Some(ear);
            }
        });
        next
    }

    fn offer_if_held(&mut self, hook: Hook, ear: Ear, event: &mut Event<'_>) -> bool {
        let instance = ear.instance();
        instance != event.deaf
            && !self.state.instance(instance).is(InstanceRow::ENDED)
            && self.offer_to(hook, ear, self.frame_of(instance).holder, event)
    }

    /// Says whether the event is now prevented.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn offer_to(&mut self, hook: Hook, ear: Ear, holder: Actor, event: &mut Event<'_>) -> bool {
        if self.running != 0 && self.is_running(ear.hearing(), ear.instance()) {
            return false;
        }
        let (site, carried) = (core::mem::replace(&mut self.site, NO_STEP), self.carried);
        let passed = R::hear(self, Code(ear.hearing()), &Frame { holder, instance: ear.instance(), cast: None }, event);
        self.site = site;
        if self.tables().settings.carries() {
            self.carried = carried;
        }
        if passed && is_block(hook) {
            self.block(ear, holder, event);
        }
        hook < Hook::after(EventId::DAMAGE) && event.prevented
    }

    fn block(&mut self, ear: Ear, holder: Actor, event: &mut Event<'_>) {
        let tables = self.tables();
        event.prevented = true;
        if let Some(observer) = self.observer() {
            observer.blocked(tables, &tables.hearings[ear.hearing() as usize], holder, event);
        }
    }
}
