//! The observer that a play lends the kernel. It keeps what the play will ask about, and tells a spectator of everything.

use std::collections::{BTreeMap, VecDeque};
use std::ops::RangeInclusive;

use ledger_runtime::internal::tables::{HearingRow, Site, Tables};
use ledger_runtime::internal::{Borrowed, Event, Observer, Until};
use ledger_runtime::{Actor, ArchetypeId, EventId, FaultKind, Order, Request, StatId};

use super::caused::Caused;
use super::patch::Patch;
use super::sequel::Sequel;
use super::space::Subject;
use super::words::Names;

/// When a spectator is shown the world.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Moment<'o> {
    /// This is about to be given. It may be a tick.
    Before(&'o Order),
    /// A step is over, whether or not it failed.
    AfterStep,
    /// The last step has run.
    End,
}

/// Something that watches a run: a journal, coverage, or a balance report.
pub trait Spectator: Observer {
    /// It has begun to watch a run.
    fn play_begins(&mut self) {}
    /// The step written on these lines is about to run.
    fn cue_begins(&mut self, _lines: RangeInclusive<u32>) {}
    /// That step is over, whether or not it failed.
    fn cue_ends(&mut self, _names: &Names<'_>) {}
    /// The clock is about to read this.
    fn tick_begins(&mut self, _clock: u64) {}
    /// The world is at rest.
    fn sees(&mut self, _world: &Borrowed<'_>, _names: &Names<'_>, _moment: Moment<'_>) {}
    /// The world is about to open under a patch. Until now ids were of the tables `before`; from now they are its own.
    fn patch_begins(&mut self, _before: &Tables, _patch: &Patch) {}
    /// That patch dropped something, such as `effect Curse`.
    fn dropped(&mut self, _what: &str) {}
}

pub(super) struct Witness<'a> {
    pub sequel: Option<&'a Sequel>,
    pub caused: Caused,
    pub spectator: Option<&'a mut dyn Spectator>,
}

impl Witness<'_> {
    /// A game's kernel has no observer, so a play's has none either unless the step needs one.
    pub fn is_needed(&self) -> bool {
        let is_asked = |sequel: &Sequel| sequel.requests || !sequel.events.is_empty() || !sequel.faults.is_empty();
        self.spectator.is_some() || self.sequel.is_some_and(is_asked)
    }

    pub fn tell(&mut self, tell: impl FnOnce(&mut dyn Spectator)) {
        if let Some(spectator) = &mut self.spectator {
            tell(*spectator);
        }
    }
}

impl Observer for Witness<'_> {
    fn event_begins(&mut self, tables: &Tables, event: &Event<'_>, site: Site) {
        self.tell(|spectator| spectator.event_begins(tables, event, site));
    }

    fn event_happens(&mut self, tables: &Tables, event: &Event<'_>) {
        if let Some(sequel) = self.sequel {
            self.caused.event(tables, event, sequel);
        }
        self.tell(|spectator| spectator.event_happens(tables, event));
    }

    fn event_ends(&mut self) {
        self.tell(|spectator| spectator.event_ends());
    }

    fn blocked(&mut self, tables: &Tables, hearing: &HearingRow, holder: Actor, event: &Event<'_>) {
        self.tell(|spectator| spectator.blocked(tables, hearing, holder, event));
    }

    fn rule_begins(&mut self, tables: &Tables, hearing: &HearingRow, holder: Actor, event: &Event<'_>) {
        self.tell(|spectator| spectator.rule_begins(tables, hearing, holder, event));
    }

    fn rule_ends(&mut self, event: &Event<'_>) {
        self.tell(|spectator| spectator.rule_ends(event));
    }

    fn step(&mut self, site: Site) {
        self.tell(|spectator| spectator.step(site));
    }

    fn made(&mut self, actor: Actor, archetype: ArchetypeId) {
        self.tell(|spectator| spectator.made(actor, archetype));
    }

    fn turned(&mut self, actor: Actor, archetype: ArchetypeId) {
        self.tell(|spectator| spectator.turned(actor, archetype));
    }

    fn tallied(&mut self, actor: Actor, stat: StatId, value: f64, starts_again: bool) {
        self.tell(|spectator| spectator.tallied(actor, stat, value, starts_again));
    }

    fn paused(&mut self, site: Site, holder: Actor, until: Until) {
        self.tell(|spectator| spectator.paused(site, holder, until));
    }

    fn resumed(&mut self, site: Site, holder: Actor) {
        self.tell(|spectator| spectator.resumed(site, holder));
    }

    fn body_dropped(&mut self, site: Site, holder: Actor) {
        self.tell(|spectator| spectator.body_dropped(site, holder));
    }

    fn request(&mut self, request: &Request) {
        if self.sequel.is_some_and(|sequel| sequel.requests) {
            self.caused.request(request.command(), Subject::of(request));
        }
        self.tell(|spectator| spectator.request(request));
    }

    fn fault(&mut self, kind: FaultKind, site: Site) {
        self.caused.fault(kind, site);
        self.tell(|spectator| spectator.fault(kind, site));
    }
}

/// The archetype of each actor in the world, and of those that went most lately: an event stays credited to them.
#[derive(Default)]
pub struct Cast {
    archetypes: BTreeMap<Actor, ArchetypeId>,
    gone: VecDeque<Actor>,
}

impl Cast {
    const MOST_GONE: usize = 250_000;

    /// Takes note of a new actor.
    pub fn made(&mut self, actor: Actor, archetype: ArchetypeId) {
        self.archetypes.insert(actor, archetype);
    }

    /// Takes note of an actor that is going, if that is what the event says.
    pub fn hear(&mut self, event: &Event<'_>) {
        if event.kind == EventId::DESTROY {
            self.gone.push_back(event.subject);
            if self.gone.len() > Self::MOST_GONE {
                self.gone.pop_front().and_then(|forgotten| self.archetypes.remove(&forgotten));
            }
        }
    }

    /// Takes a patch's ids in place of those of the tables `before` it.
    pub fn patch(&mut self, before: &Tables, patch: &Patch) {
        let ids = patch.archetypes(before);
        for archetype in self.archetypes.values_mut() {
            *archetype = ids.get(archetype.0 as usize).copied().unwrap_or(ArchetypeId::NONE);
        }
    }

    /// `NONE` for no one.
    pub fn archetype(&self, actor: Actor) -> ArchetypeId {
        self.archetypes.get(&actor).copied().unwrap_or(ArchetypeId::NONE)
    }
}
