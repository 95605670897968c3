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
    /// Among the actor's, in no order that matters.
    pub(crate) of_actor: Links,
    /// The tick from which a `once per` line may land again.
    pub(crate) until: u64,
}
