//! An instance of an effect.

use super::*;

/// An instance of an effect. Its slots follow.
///
/// Of the slots these are logical: vars, stacks (a number), the events left of a counted lifetime (0 if it has a timed
/// end instead), each beat's due tick, what each `when` found (0 or 1), `born` (a tick), the order of `applied` within
/// the holder, and `giver`.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct InstanceRow {
    /// Logical.
    pub(crate) effect: u16,
    /// `GIFT`, `AURA` and `TIMED` are logical.
    pub(crate) flags: u16,
    /// Logical: a slot.
    pub(crate) holder: u32,
    pub(crate) held: Links,
    /// Logical, and either may have gone.
    pub(crate) credit: Actor,
    pub(crate) source: Actor,
    /// Logical: the tick in which it expires, or 0.
    pub(crate) ends: u64,
    /// `Header::serial` as it came on.
    pub(crate) serial: u64,
    /// The holder's next instance that has terms, passing over those that are `COUNTED`.
    pub(crate) next_termed: u32,
    /// How many newer instances of its effect are `COUNTED` with it.
    pub(crate) counted: u32,
}

impl InstanceRow {
    /// Its source is the item that gives it.
    pub(crate) const GIFT: u16 = 1;
    /// An aura put it on.
    pub(crate) const AURA: u16 = 1 << 1;
    pub(crate) const ENDED: u16 = 1 << 2;
    /// It is in the queue of that name.
    pub(crate) const WOKEN: u16 = 1 << 3;
    /// It is in its source's `BondRow::sourced`.
    pub(crate) const SOURCED: u16 = 1 << 4;
    /// Its end was given by `for`, and not by its effect's `lasts`.
    pub(crate) const TIMED: u16 = 1 << 5;
    /// It listens on its holder, and is on no shelf.
    pub(crate) const LOOSE: u16 = 1 << 6;
    /// Its effect has beats.
    pub(crate) const BEATS: u16 = 1 << 7;
    /// Its terms are counted with those of its holder's oldest instance of the effect.
    pub(crate) const COUNTED: u16 = 1 << 8;
    /// A load has added it, and not yet started it.
    pub(crate) const ADDED: u16 = 1 << 9;
    /// A load has yet to start its lifetime, or to drop it.
    pub(crate) const AFRESH: u16 = 1 << 10;
    pub(crate) const DROPPED: u16 = 1 << 11;

    #[inline]
    pub(crate) fn is(&self, flags: u16) -> bool {
        self.flags & flags != 0
    }
}
