//! What passes between the game and the world, and is in no save: faults, requests, the journal and forced draws.

use super::*;

#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct FaultRow {
    /// A place in `FaultKind::ALL`.
    pub(crate) kind: u32,
    pub(crate) site: u32,
    pub(crate) tick: u64,
}

#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct RequestRow {
    pub(crate) command: u32,
    /// Not 0 if the step names a point, and no actor.
    pub(crate) at_point: u32,
    /// That point, or where the actor stood.
    pub(crate) spot: Spot,
    pub(crate) subject: Actor,
    pub(crate) requester: Actor,
    pub(crate) amount: f64,
}

/// An event in the journal. Entries are numbered as their events begin, so a parent comes before its children.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct EntryRow {
    /// One more than the number of the entry during which it began, or 0.
    pub(crate) parent: u64,
    pub(crate) tick: u64,
    pub(crate) event: u32,
    /// `PoolId::NONE` unless it is a change.
    pub(crate) pool: u32,
    /// The step that caused it, or `Site::NONE`.
    pub(crate) site: u32,
    /// Not 0 once it has landed or been raised, so 0 if it was prevented.
    pub(crate) happened: u32,
    /// The effect or the ability whose body caused it, or `NONE`.
    pub(crate) effect: u32,
    pub(crate) ability: u32,
    pub(crate) subject: Actor,
    pub(crate) credit: Actor,
    pub(crate) dealer: Actor,
    pub(crate) target: Actor,
    /// The amount before any rule, and what landed.
    pub(crate) offered: f64,
    pub(crate) amount: f64,
    pub(crate) excess: f64,
    pub(crate) absorbed: f64,
    /// The effect of an `Apply` or a `Remove`, or `NONE`.
    pub(crate) about: u32,
    /// Its tags: the first few that are in no list and have no bit (then `NONE`), a run of `Tables::tag_ids`, and bits.
    pub(crate) more_tags: [u32; 5],
    pub(crate) listed_tags: [u32; 2],
    pub(crate) tags: u64,
    /// The archetypes of its subject and its item, and a `Move`'s piles. Each may be `NONE`.
    pub(crate) archetypes: [u32; 2],
    pub(crate) piles: [u32; 2],
    /// The item whose grant was used.
    pub(crate) item: Actor,
    /// Where its subject stood, and the point that it or its ability was aimed at.
    pub(crate) place: Spot,
    pub(crate) aim: Spot,
    /// The number that the next reason had as it began. Those of the events that it caused may be among its own.
    pub(crate) first_reason: u64,
    pub(crate) reasons: u32,
    /// A digest of all but the amount that a rule can change, and the amount, as the last rule left them.
    pub(crate) form: u32,
    pub(crate) so_far: f64,
}

/// A rule that changed or prevented an event.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct ReasonRow {
    /// The number of the event's entry.
    pub(crate) entry: u64,
    pub(crate) effect: u32,
    pub(crate) site: u32,
    pub(crate) holder: Actor,
    pub(crate) before: f64,
    pub(crate) after: f64,
    pub(crate) prevented: u64,
}

#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct ForcedRow {
    pub(crate) stream: u64,
    pub(crate) draw: f64,
}
