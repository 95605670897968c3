//! Bodies that have paused.

use super::*;

/// A paused body. Three runs of words follow, all logical: what its activation keeps, its live names, and the ids of its
/// chain's carried tags that have no bit, each plus 1.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct PausedRow {
    /// Logical: a row of `Tables::pauses`.
    pub(crate) pause: u32,
    /// Logical: `WAIT`, `SETTLE` or `CHOICE`.
    pub(crate) until: u16,
    /// Logical.
    pub(crate) flags: u16,
    /// Logical: a slot, and its instance if the body is an effect's.
    pub(crate) holder: u32,
    pub(crate) instance: u32,
    /// Logical: the tick in which a wait is over.
    pub(crate) due: u64,
    /// Logical, of a choice: its chooser's slot, and the picks that its step asked for.
    pub(crate) chooser: u32,
    pub(crate) picks: u32,
    /// Logical, of an ability's steps. Any of the actors may have gone.
    pub(crate) source: Actor,
    pub(crate) credit: Actor,
    pub(crate) target: Actor,
    pub(crate) spot: Spot,
    /// Logical: the bits of its chain's carried tags.
    pub(crate) carried: u64,
    /// Logical: a mark for each turn left to its loops, outermost loop first. A mark's `line` is its loop's depth, and
    /// its `actor` is an actor that may have gone, or a name's id.
    pub(crate) turns: Ends,
    /// Logical: a mark for each option of its choice, in order.
    pub(crate) options: Ends,

    /// It only orders the bodies.
    pub(crate) serial: u64,
    pub(crate) in_order: Links,
    pub(crate) of_holder: Links,
    /// Among those that wait to settle, or among its chooser's choices. In a free row, `next` is the next free one.
    pub(crate) queue: Links,
}

impl PausedRow {
    pub(crate) const WAIT: u16 = 1;
    /// Also a choice whose chooser or last option has gone.
    pub(crate) const SETTLE: u16 = 2;
    pub(crate) const CHOICE: u16 = 3;

    /// Its choice says `up to`.
    pub(crate) const UP_TO: u16 = 1;
    /// Its activation had a windup, and so ends in `Stopped`.
    pub(crate) const WOUND_UP: u16 = 1 << 1;
}

/// An actor's part in paused bodies. Each list is oldest first.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct PauserRow {
    pub(crate) held: Ends,
    pub(crate) choices: Ends,
    /// The marks that make it an option. A mark's `instance` is the paused body.
    pub(crate) offered: Ends,
}

/// What there is one of for paused bodies. It is apart from the header, so that a catalog with none has no room for it.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct PauseHeader {
    pub(crate) rows: Usage,
    /// All of them, and those that wait to settle, in the order paused.
    pub(crate) in_order: Ends,
    pub(crate) settling: Ends,
    pub(crate) serial: u64,
    pub(crate) open_choices: u32,
    /// The row of the body that is going on, or 0. It is in no list meanwhile.
    pub(crate) going_on: u32,
    /// How deep that body is, which tells it from the bodies that it causes.
    pub(crate) depth: u32,
    /// The row of an ability's steps that have just paused, until their activation has been told; or 0.
    pub(crate) just_paused: u32,
}
