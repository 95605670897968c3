//! Offering an event to the listeners that are on no shelf.

use super::hear::Offer;
use crate::index::listeners::{Listener, ListenerTurn};
use crate::kernel::prelude::*;

impl<R: Fit> Kernel<'_, R> {
    #[inline(never)]
    pub(super) fn list_loose(&mut self, hook: Hook, offer: &mut Offer, event: &Event<'_>) {
        let (tables, parties) = (self.tables(), offer.parties);
        if !self.state.is_reading() {
            offer.later = self.snapshot(|state, list| {
                state.each_loose(tables, hook, parties, true, |listener| list.push(bytemuck::must_cast(listener)));
                list.sort_by_key(|listener| state.turn_of(tables, bytemuck::must_cast(listener)));
            });
            self.exert(offer.later.len());
        }
        self.advance(hook, offer, event);
    }

    /// Moves on to the next loose listener.
    #[inline]
    fn advance(&mut self, hook: Hook, offer: &mut Offer, event: &Event<'_>) {
        offer.next = if self.state.is_reading() {
            self.loose_after(hook, offer.parties, offer.next)
        } else {
            self.next_word(&mut offer.later).map_or(Listener::LAST, bytemuck::must_cast)
        };
        let is_unchanged = self.state.header().serial == event.since && event.deaf == 0;
        offer.clear_until = if is_unchanged { offer.next.hearing } else { 0 };
    }

    /// A reading kernel has no scratch stack to sort them on, so it searches again for each. `LAST` starts the search.
    #[inline(never)]
    fn loose_after(&self, hook: Hook, parties: [u32; 2], last: Listener) -> Listener {
        let (tables, mut next) = (self.tables(), None::<(ListenerTurn, Listener)>);
        let last = (last != Listener::LAST).then(|| self.state.turn_of(tables, last));
        self.state.each_loose(tables, hook, parties, false, |listener| {
            let turn = self.state.turn_of(tables, listener);
            if Some(turn) > last && next.is_none_or(|(soonest, _)| turn < soonest) {
                next = Some((turn, listener));
            }
        });
        next.map_or(Listener::LAST, |(_, listener)| listener)
    }

    /// Offers the event to the loose listeners whose hearings are below `end`, and says whether it is now prevented.
    #[inline(never)]
    pub(super) fn offer_to_loose(&mut self, hook: Hook, end: u32, offer: &mut Offer, event: &mut Event<'_>) -> bool {
        while offer.next.hearing < end {
            let is_stopped = match offer.next {
                Listener { hearing, instance: 0 } => self.offer_along_path(hook, hearing, offer, event),
                listener => self.offer_if_in_time(hook, listener, offer, event),
            };
            if is_stopped {
                return true;
            }
            self.advance(hook, offer, event);
        }
        false
    }

    #[inline(never)]
    fn offer_if_in_time(&mut self, hook: Hook, listener: Listener, offer: &mut Offer, event: &mut Event<'_>) -> bool {
        self.is_in_time_for(listener.instance, event)
            && self.offer_to(hook, listener, self.frame_of(listener.instance).holder, offer, event, R::hear)
    }

    /// Offers the event to those listeners of a hearing whose path now leads to its party.
    #[inline(never)]
    fn offer_along_path(&mut self, hook: Hook, hearing: u32, offer: &mut Offer, event: &mut Event<'_>) -> bool {
        let tables = self.tables();
        let HearingRow { effect, path, .. } = tables.hearings[hearing as usize];
        let Some(ListenerPath { party, hops, from_source }) = path else { return false };
        let Some(party) = self.state.find(if party == Side::Subject { event.subject } else { event.credit }) else {
            return false;
        };
        let turn_of = |state: &State<'_, R>, instance: u64| {
            state.turn_of(tables, Listener { hearing, instance: instance as u32 })
        };
        let (mut instances, mut rerouted) = (
            self.snapshot(|state, list| {
                state.each_on_path(tables, (effect, from_source), &hops, party, &mut |instance| {
                    list.push(instance.into())
                });
                list.sort_by_key(|instance| turn_of(state, instance));
            }),
            Some(self.rare.reroutings),
        );
        self.exert(instances.len());
        while let Some(instance) = self.next_word(&mut instances) {
            if self.offer_if_in_time(hook, Listener { hearing, instance: instance as u32 }, offer, event) {
                return true;
            }
            // The rule may have made another listener's path lead to the party, so all that remain must be asked.
            if rerouted.take_if(|seen| *seen != self.rare.reroutings).is_some() {
                self.top = instances.start;
                instances = self.snapshot(|state, list| {
                    let is_later = |other: u32| turn_of(state, other.into()) > turn_of(state, instance);
                    state.each_of_hearing(tables, hearing, |other| {
                        list.extend(is_later(other).then_some(other).into_iter())
                    });
                    list.sort_by_key(|instance| turn_of(state, instance));
                });
                self.exert(instances.len());
            }
        }
        false
    }
}
