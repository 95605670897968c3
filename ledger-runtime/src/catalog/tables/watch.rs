//! What must be worked out again when something moves.
//!
//! Whatever can move lists the watches on it. A watch may wake too much, but never too little. An instance's own
//! stacks, vars, source and credit need no watch: the kernel wakes all its lines when they move.

use super::*;

/// Where the path that a watch reads through starts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Reach {
    Holder,
    Source,
    /// The actor in a link of the world's.
    Global(GlobalId),
    /// Any other path, or a `count`.
    Anyone,
    /// A candidate of the effect's own aura: the tags, side and presence that its query asks about.
    Found,
}

/// One step of a path from an actor to another.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Hop {
    /// The path has no more.
    None,
    Link(LinkId),
    Keeper,
}

/// What a watch wakes, on each instance that it reaches.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Wakes {
    /// This cached stat of the holder.
    Stat(StatId),
    /// This row of `Tables::auras`, which is not sampled.
    Aura(u32),
    /// Its `when` lines that are not sampled.
    Whens,
    /// The holder's aura instances, which a `blocks Apply … when` may now cover or not. Needed only with auras.
    Cover,
    /// No instance: the move is noted under this bit of `Awaits`. The watch's effect and path mean nothing.
    Awaited(u32),
}

/// All that one of an ability's checks reads, so that its answer stands until one of them moves.
///
/// Who is in the world, and on which side, is awaited without being said.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Awaits {
    /// A bit for each thing that it reads of the caster's side, and of other sides. Things may share a bit.
    pub ours: u64,
    pub theirs: u64,
    /// Whether it reads where actors stand.
    pub places: bool,
}

impl Awaits {
    /// Only where actors stand.
    pub const PLACES: Self = Self { ours: 0, theirs: 0, places: true };

    /// Those of any side.
    #[inline]
    pub fn bits(&self) -> u64 {
        self.ours | self.theirs
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct WatchRow {
    pub effect: EffectId,
    pub reach: Reach,
    /// The path's steps, last first. A longer path is watched with `Reach::Anyone`.
    pub hops: [Hop; 3],
    pub wakes: Wakes,
}

/// The watches on what no declaration names.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct WorldWatches {
    /// An actor is made, destroyed, falls, is revived, enters or leaves a pile, or goes. Every query watches this, and
    /// every read of or through `source` or `credit`.
    pub presence: Run<WatchRow>,
    /// An item's keeper changes, or its place in a pile does. It moves on the item.
    pub keeper: Run<WatchRow>,
    /// An actor is placed, or loses its place.
    pub place: Run<WatchRow>,
    /// An actor's windup or channel begins or ends.
    pub busy: Run<WatchRow>,
    /// The clock goes up. A `blocks Apply` whose `when` is not followed watches this, with `Reach::Anyone`.
    pub clock: Run<WatchRow>,
}

impl Default for WorldWatches {
    fn default() -> Self {
        let none = Run::EMPTY;
        Self { presence: none, keeper: none, place: none, busy: none, clock: none }
    }
}
