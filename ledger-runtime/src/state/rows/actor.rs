//! An actor's own rows.

use super::*;

/// An actor's hot part. Its columns follow, then its shelves, two to a word.
///
/// Of the columns, bases, pools, drift's carry (whole millionths times the rate), links and properties are logical.
/// A link may hold an actor that has gone, which reads as none.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct ActorRow {
    /// Logical.
    pub(crate) handle: Actor,
    /// The `Hook::bit`s at which it may have a listener that is on no shelf, as the subject and as the credit.
    pub(crate) hears: [u32; 2],
    /// Its oldest instance that has terms.
    pub(crate) termed: u32,
    /// Logical.
    pub(crate) archetype: u16,
    /// `FALLEN` is logical.
    pub(crate) flags: u16,
    pub(crate) tags: u64,
    /// Sixteen counters of its instances, by effect id. One that reaches 15 stays there.
    pub(crate) held: u64,
    /// Its instances, oldest first.
    pub(crate) instances: Ends,
}

impl ActorRow {
    pub(crate) const FALLEN: u16 = 1;
    /// It goes when the world settles.
    pub(crate) const DESTROYED: u16 = 1 << 1;
    /// It has a `PlaceRow`.
    pub(crate) const PLACED: u16 = 1 << 2;
    pub(crate) const PILED: u16 = 1 << 3;
    /// It is an item whose keeper may hold its gifts.
    pub(crate) const GIVING: u16 = 1 << 4;
    /// A link has held it.
    pub(crate) const LINKED: u16 = 1 << 5;
    /// It is in the queue of that name.
    pub(crate) const FOLLOWING: u16 = 1 << 6;
    pub(crate) const COVERING: u16 = 1 << 7;
    /// Its fall waits to be raised.
    pub(crate) const FALLING: u16 = 1 << 8;
    /// It may have an auto ability.
    pub(crate) const AUTO: u16 = 1 << 9;
    /// It holds a local aura that is followed.
    pub(crate) const RADIANT: u16 = 1 << 10;
    /// Its last search for an auto's target found no one. This affects only speed.
    pub(crate) const FOUND_NO_ONE: u16 = 1 << 11;
    /// The `cools_until` of each of its auto grants can be trusted. This affects only speed.
    pub(crate) const COOLDOWNS_KNOWN: u16 = 1 << 12;
    /// With none of these, its pools take a change with no further question.
    pub(crate) const UNUSUAL: u16 = Self::FALLEN | Self::DESTROYED | Self::FOLLOWING;

    /// The words of a row, with all that follows its fixed part.
    #[inline]
    pub(crate) const fn words(shape: &Shape) -> u64 {
        words_in::<Self>() as u64 + shape.columns as u64 + shape.shelves.div_ceil(2) as u64
    }

    #[inline]
    pub(crate) fn is(&self, flags: u16) -> bool {
        self.flags & flags != 0
    }
}

#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct LifeRow {
    pub(crate) made: Links,
    /// Logical, while it is fallen: the pool it fell at.
    pub(crate) fell_at: u32,
    pub(crate) next_ended: u32,
}

#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct TimerRow {
    /// A tick no later than the first at which the actor has anything due, or 0.
    pub(crate) due: u64,
    pub(crate) bucket: Links,
}

/// An actor as an item. Two words follow for each of its own piles: the ends of the pile, and its size.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct ItemRow {
    /// Logical, with its place in the pile: the slot of its keeper, and the pile.
    pub(crate) keeper: u32,
    pub(crate) pile: u32,
    pub(crate) pile_links: Links,
}

/// A fall (row `2 * slot`) or a going (the next) that waits for the world to settle.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct FateRow {
    pub(crate) queue: Links,
    pub(crate) credit: Actor,
    /// A fall's row of `Tables::falls`.
    pub(crate) fall: u64,
}
