//! The rows of declarations and archetypes.

use super::*;

/// How a stat's value is found.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum StatMode {
    /// No term, bound or `whole` touches it, so `value` is the same column as `base`.
    Base,
    /// It is followed, and `value` always holds it.
    Cached,
    /// It is not followed, so each read works it out. `value` is unused.
    Live,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct StatRow {
    pub name: Name,
    pub removed: bool,
    pub mode: StatMode,
    pub base: Column,
    pub value: Column,
    pub default: f64,
    /// The bounds, which are the ends of the range if unsaid.
    pub min: f64,
    pub max: f64,
    pub whole: bool,
    /// Whether it is one of a tally's two, which only its events move.
    pub tallied: bool,
    /// Whether its terms are all constants that always hold. It affects only speed.
    pub fixed: bool,
    /// The pools whose max or drift it is.
    pub pools: Run<PoolId>,
    pub watches: Run<WatchRow>,
    /// What reads it through `base(…)`.
    pub base_watches: Run<WatchRow>,
}

/// A tally. Its numbers are the bases of two stats, `NAME` and `NAME.previous`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct TallyRow {
    pub stat: StatId,
    pub previous: StatId,
    pub sums: bool,
    /// Each is asked with the actor whose tally it is as the holder.
    pub counts: Counted,
    pub until: Option<Counted>,
}

/// The word in the column of a pool that an actor lacks. It reads as 0, and no pool that is there ever holds it.
pub const ABSENT: u64 = (-0.0f64).to_bits();

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Max {
    /// The top of the range, if unsaid.
    Fixed(f64),
    /// `column` is the stat's `value`, and `seen` a column of the pool's own: the max it last followed.
    Stat { stat: StatId, column: Column, seen: Column },
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Drift {
    None,
    /// `carry` is a column of the pool's own, 0 in `blank`.
    Fixed {
        rate: f64,
        carry: Column,
    },
    Stat {
        stat: StatId,
        carry: Column,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Keeping {
    Amount,
    Share,
    Missing,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct PoolRow {
    pub name: Name,
    pub removed: bool,
    pub column: Column,
    pub max: Max,
    pub drift: Drift,
    pub keeping: Keeping,
    pub whole: bool,
    pub watches: Run<WatchRow>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct LinkRow {
    pub name: Name,
    pub removed: bool,
    pub column: Column,
    pub watches: Run<WatchRow>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct GlobalRow {
    pub name: Name,
    pub removed: bool,
    pub watches: Run<WatchRow>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct PropertyRow {
    pub name: Name,
    pub removed: bool,
    pub kind: ValueKind,
    pub column: Column,
    pub watches: Run<WatchRow>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct PileRow {
    pub name: Name,
    pub removed: bool,
    /// `u32::MAX` if unsaid.
    pub limit: u32,
    pub gives: bool,
    pub open: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct TagRow {
    pub name: Name,
    pub removed: bool,
    /// Its bit, or 0. A tag that is only an effect's name and that content never asks for should have none, so that
    /// taking the effect off has no bits to work out again.
    pub mask: u64,
    pub carried: bool,
    /// For a type, its place among the types in definition order.
    pub type_rank: Option<u32>,
    /// The effect, if exactly one has this tag.
    pub only_effect: Option<EffectId>,
    pub watches: Run<WatchRow>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct StreamRow {
    pub name: Name,
    pub removed: bool,
    /// `stream_key` of its name.
    pub key: u64,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct DrawTableRow {
    pub draws: Run<DrawRow>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct DrawRow {
    pub weight: f64,
    /// A name of the table's kind, or `u32::MAX` for `nothing`.
    pub name: u32,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct ArchetypeRow {
    pub name: Name,
    pub removed: bool,
    /// With its own name, and those of the archetypes it is from.
    pub tags: TagList,
    /// The archetype it is from, if any, then the one that is from, and so on.
    pub ancestors: Run<ArchetypeId>,
    pub presets: Run<PresetRow>,
    pub fills: Run<FillRow>,
    pub has: Run<EffectId>,
    /// One row for each ability. The autos are in the order they are tried.
    pub grants: Run<GrantRow>,
    pub gives_effects: Run<EffectId>,
    pub gives_abilities: Run<GrantRow>,
}

/// A `base` or a `set` line.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct PresetRow {
    pub column: Column,
    pub word: u64,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct FillRow {
    pub pool: PoolId,
    /// The top of the range for `full`.
    pub start: f64,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct GrantRow {
    pub ability: AbilityId,
    pub auto: bool,
}
