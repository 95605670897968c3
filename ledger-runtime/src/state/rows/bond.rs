//! Where actors stand, and what ties them to the effects of others.

use super::*;

#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct PlaceRow {
    /// Logical.
    pub(crate) spot: Spot,
    pub(crate) cell: Links,
}

/// What ties an actor to the effects of others.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct BondRow {
    /// The marks of the auras that reach it, and of the `once per` lines that have struck it.
    pub(crate) reached: Ends,
    pub(crate) struck: Ends,
    /// The instances that watch it as their source.
    pub(crate) sourced: Ends,
    /// A bit, by id modulo 64, for each of its stats that must be worked out again.
    pub(crate) stale: u64,
    pub(crate) aura_cell: Links,
    /// How many of its instances have a local aura that is followed, and the oldest of them.
    pub(crate) local_auras: u32,
    pub(crate) first_local_aura: u32,
    /// What has changed about it since auras last found their actors.
    pub(crate) stirs: Stir,
    /// Not 0 if the aura that is searching has a mark for it, and has not yet found it again.
    pub(crate) is_unfound: u16,
    /// Not 0 if an aura's effect may have to come on it as the world settles, and not only come off.
    pub(crate) may_gain: u16,
}

/// The kinds of change to an actor that auras may care about, a bit for each.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable)]
#[repr(transparent)]
pub(crate) struct Stir(u32);

impl Stir {
    pub(crate) const NONE: Self = Self(0);
    /// Its place or its radius, which every local aura asks about.
    pub(crate) const MOVED: Self = Self(1 << 30);
    /// Only in the header: so many actors have changed that they are no longer listed.
    pub(crate) const UNLISTED: Self = Self(1 << 31);

    /// Something that this row of `Tables::auras` asks about. Rows may share a bit.
    #[inline]
    pub(crate) fn for_line(line: u32) -> Self {
        Self(1 << (line % 30))
    }

    #[inline]
    pub(crate) fn has(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }

    #[inline]
    pub(crate) fn add(&mut self, other: Self) {
        self.0 |= other.0;
    }
}

/// The three slots that an instance has for each of its auras. The marks are logical.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct AuraState {
    pub(crate) marks: Ends,
    /// Not 0 if it must search again. If it is 0, it has marks for just the actors that it would find, bar the stirred.
    pub(crate) is_due: u32,
    /// Not 0 if it has been asked about the stirred actor that is being seen to.
    pub(crate) is_asked: u16,
    /// Not 0 if it is followed and takes only some of the actors that pass, so that one's going may let in another.
    pub(crate) chooses: u16,
    /// How far it reached when it last searched.
    pub(crate) reach: f64,
}

/// An actor met by a flight, reached by an aura, or struck `once per`. All but the links is logical.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct MarkRow {
    /// Only a flight's may have gone.
    pub(crate) actor: Actor,
    /// An aura's instance.
    pub(crate) instance: u32,
    /// A row of `Tables::auras`, or of `Tables::once`.
    pub(crate) line: u32,
    /// Among a flight's marks, or an aura's, which are in the order their actors were made.
    pub(crate) of_owner: Links,
    /// Among the actor's. Those of auras are in order of the first-made holder, and then the oldest instance.
    pub(crate) of_actor: Links,
    /// The tick from which a `once per` line may land again.
    pub(crate) until: u64,
}
