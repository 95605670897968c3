//! The window through which plays and reports watch the kernel.

use crate::kernel::{Request, Until, prelude::*};

/// Told of all that a kernel does. Events and rules nest: each that begins also ends.
#[allow(unused_variables, reason = "the names document the calls")]
pub trait Observer {
    /// Before any block or rule hears it. The site is that of the step that caused it.
    fn event_begins(&mut self, tables: &Tables, event: &Event<'_>, site: Site) {}
    /// It has landed or been raised, and no `after` rule has heard it yet.
    fn event_happens(&mut self, tables: &Tables, event: &Event<'_>) {}
    /// All that it caused is done.
    fn event_ends(&mut self) {}
    /// A block has dropped the running event.
    fn blocked(&mut self, tables: &Tables, hearing: &HearingRow, holder: Actor, event: &Event<'_>) {}
    /// A rule's filter has passed.
    fn rule_begins(&mut self, tables: &Tables, hearing: &HearingRow, holder: Actor, event: &Event<'_>) {}
    /// Its steps are done.
    fn rule_ends(&mut self, event: &Event<'_>) {}
    /// A step is about to run.
    fn step(&mut self, site: Site) {}
    /// An actor has its handle, and nothing else has happened to it.
    fn made(&mut self, actor: Actor, archetype: ArchetypeId) {}
    /// An actor has just taken another archetype, and nothing else has yet come of that.
    fn turned(&mut self, actor: Actor, archetype: ArchetypeId) {}
    /// A tally has counted an event, or has started again, and is now `value`.
    fn tallied(&mut self, actor: Actor, stat: StatId, value: f64, starts_again: bool) {}
    /// A body has paused at this step.
    fn paused(&mut self, site: Site, holder: Actor, until: Until) {}
    /// It is about to go on from there.
    fn resumed(&mut self, site: Site, holder: Actor) {}
    /// It never will.
    fn body_dropped(&mut self, site: Site, holder: Actor) {}
    /// Content has made a request.
    fn request(&mut self, request: &Request) {}
    /// A fault has been raised.
    fn fault(&mut self, kind: FaultKind, site: Site) {}
}
