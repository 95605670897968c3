//! What a step caused, kept only as far as the `expect`s after it will ask.

use std::collections::{BTreeMap, BTreeSet};

use ledger_runtime::internal::Event;
use ledger_runtime::internal::tables::{Site, Tables};
use ledger_runtime::{Actor, CommandId, EventId, FaultKind, Number, TagId};

use super::sequel::Sequel;
use super::space::Subject;
use crate::lower::event_id;
use crate::model;

/// How many unlike events, or requests, are told apart. Like ones are only counted, however many there are.
pub(super) const MOST_UNLIKE: usize = 500_000;

#[derive(Default)]
pub(super) struct Caused {
    /// The events of the kinds that will be asked about.
    pub events: BTreeMap<Heard, u64>,
    /// How many there were of every kind.
    pub kinds: BTreeMap<EventId, u64>,
    pub requests: BTreeSet<(CommandId, Subject)>,
    /// The first fault of each kind.
    pub faults: Vec<(FaultKind, Site)>,
    /// Some events or requests were not kept.
    pub overflowed: bool,
}

/// All that an `expect event` can ask of an event.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Heard {
    pub kind: EventId,
    pub subject: Actor,
    pub credit: Actor,
    pub tags: Vec<TagId>,
    pub amount: Option<Number>,
}

/// Whether an event of this kind is one that `asked` names.
pub(super) fn is_kind(kind: EventId, asked: model::Event) -> bool {
    if asked == model::Event::Change { kind.is_change() } else { kind == event_id(asked) }
}

impl Caused {
    pub fn event(&mut self, tables: &Tables, event: &Event<'_>, sequel: &Sequel) {
        if sequel.events.is_empty() {
            return;
        }
        *self.kinds.entry(event.kind).or_default() += 1;
        if sequel.events.iter().any(|&asked| is_kind(event.kind, asked)) {
            let mut tags: Vec<_> = event.tags(tables).collect();
            tags.sort_unstable();
            tags.dedup();
            let amount = sequel.amounts.then(|| Number::from_raw(event.amount));
            self.count(Heard { kind: event.kind, subject: event.subject, credit: event.credit, tags, amount }, 1);
        }
    }

    fn count(&mut self, heard: Heard, times: u64) {
        if self.events.len() < MOST_UNLIKE || self.events.contains_key(&heard) {
            *self.events.entry(heard).or_default() += times;
        } else {
            self.overflowed = true;
        }
    }

    pub fn request(&mut self, command: CommandId, subject: Subject) {
        if self.requests.len() < MOST_UNLIKE {
            self.requests.insert((command, subject));
        } else {
            self.overflowed = true;
        }
    }

    pub fn fault(&mut self, fault: FaultKind, site: Site) {
        if !self.faults.iter().any(|(known, _)| *known == fault) {
            self.faults.push((fault, site));
        }
    }

    /// Adds what a step under a `repeat` caused, as far as the repeat's own sequel will ask.
    pub fn add(&mut self, inner: &Caused, sequel: &Sequel) {
        for (heard, &times) in &inner.events {
            if sequel.events.iter().any(|&asked| is_kind(heard.kind, asked)) {
                self.count(Heard { amount: heard.amount.filter(|_| sequel.amounts), ..heard.clone() }, times);
            }
        }
        for (&kind, times) in &inner.kinds {
            *self.kinds.entry(kind).or_default() += times;
        }
        if sequel.requests {
            inner.requests.iter().for_each(|&(command, subject)| self.request(command, subject));
        }
        inner.faults.iter().for_each(|&(fault, site)| self.fault(fault, site));
        self.overflowed |= inner.overflowed;
    }
}
