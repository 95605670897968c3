//! What the top-level declarations make.

use super::{Filter, Head, Kind, NameKind, StatId, TagId};
use crate::source::Span;

/// The world's capacity, with the unsaid totals worked out.
#[derive(Clone, Copy, Debug, Default)]
pub struct Room {
    /// Actors, at most 16,777,215.
    pub actors: u32,
    /// Effect instances.
    pub effects: u32,
    /// Flights.
    pub flights: u32,
    /// Grants.
    pub grants: u32,
    /// Actors met by a flight, reached by an aura or struck `once per`.
    pub marks: u32,
    /// Paused bodies.
    pub pauses: u32,
    /// The `room` line, if there is one.
    pub span: Option<Span>,
}

/// A number on each actor that terms change.
#[derive(Clone, Debug)]
pub struct Stat {
    /// A family's member is named `More.Fire`.
    pub head: Head,
    /// For `More.Fire`: `More` and `Fire`.
    pub family: Option<Family>,
    /// The base of an actor whose archetype gives none.
    pub default: f64,
    /// The least value.
    pub min: Option<f64>,
    /// The greatest value.
    pub max: Option<f64>,
    /// It is rounded down.
    pub whole: bool,
    /// `+ 30%` on it is an add of 0.3. Its terms are already classified so.
    pub fraction: bool,
    /// It is one of a [`Tally`]'s two, which only its events move.
    pub tallied: bool,
}

/// `tally NAME counts|sums FILTER [until FILTER]`.
#[derive(Clone, Debug)]
pub struct Tally {
    /// The stat `NAME`.
    pub stat: StatId,
    /// The stat `NAME.previous`, which `previous(WHO.NAME)` reads.
    pub previous: StatId,
    /// It goes up by the event's amount, not by 1.
    pub sums: bool,
    /// What it counts.
    pub filter: Filter,
    /// What starts it again.
    pub until: Option<Filter>,
}

/// A `let` at the top level. Its uses are already written out.
#[derive(Clone, Debug)]
pub struct NamedConstant {
    /// Its name and place.
    pub head: Head,
    /// A number or a time.
    pub kind: Kind,
    /// `None` if it was refused.
    pub value: Option<f64>,
    /// It is written with a `%`, so a term that adds it is a percent.
    pub is_percent: bool,
}

/// The `stat NAME by TAG…` that a stat came from.
#[derive(Clone, Debug)]
pub struct Family {
    /// The name before the dot.
    pub name: String,
    /// The tag after it.
    pub tag: TagId,
}

/// An amount that changes land on.
#[derive(Clone, Debug)]
pub struct Pool {
    /// Its name and place.
    pub head: Head,
    /// Without one it is bounded only by the range of numbers.
    pub max: Option<Level>,
    /// Per second.
    pub drift: Option<Level>,
    /// How it moves with its max.
    pub keeping: Option<Keeping>,
    /// Each change is rounded down.
    pub whole: bool,
    /// Some effect falls or dies when it runs out.
    pub vital: bool,
}

/// A pool's max or drift.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Level {
    /// A stat of the pool's actor.
    Stat(StatId),
    /// A fixed number.
    Constant(f64),
}

/// What stays the same as a pool's max moves.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Keeping {
    /// The share of the max.
    Share,
    /// The distance from the max.
    Missing,
}

/// A value on each actor that no term changes. Until it is set it is 0, or none.
#[derive(Clone, Debug)]
pub struct Property {
    /// Its name and place.
    pub head: Head,
    /// A number, a point or a name.
    pub kind: Kind,
}

/// An ordered place for items, which every actor has.
#[derive(Clone, Debug)]
pub struct Pile {
    /// Its name and place.
    pub head: Head,
    /// `up to N`.
    pub limit: Option<u32>,
    /// Its items give their gifts to the keeper.
    pub gives: bool,
    /// Its items are also found by queries that name no pile.
    pub open: bool,
}

/// Weighted names to draw from.
#[derive(Clone, Debug)]
pub struct Table {
    /// Its name and place.
    pub head: Head,
    /// What its lines name.
    pub kind: NameKind,
    /// In the order written.
    pub rows: Vec<TableRow>,
}

/// One line of a table.
#[derive(Clone, Debug)]
pub struct TableRow {
    /// The line.
    pub span: Span,
    /// At least 0, in millionths.
    pub weight: f64,
    /// The id of a name of the table's kind; `None` is `nothing`.
    pub name: Option<u32>,
}

/// A name that actors and events can have.
#[derive(Clone, Debug)]
pub struct Tag {
    /// Its place is the first `tags` or `types` that declares it, else the first definition of its name. The ranks of
    /// types are in the order of their `types` lines.
    pub head: Head,
    /// A `tags` or `types` line declares it.
    pub declared: bool,
    /// It is a damage type.
    pub is_type: bool,
    /// It is put on everything further down a chain.
    pub carried: bool,
}

/// A template's tags that a definition's own `tags` line left out.
#[derive(Clone, Debug)]
pub struct DroppedTags {
    /// The line that replaced the template's. Writing `also ` before it is the cure.
    pub span: Span,
    /// The template's name.
    pub template: String,
    /// The template's tags that the definition doesn't have.
    pub tags: Vec<TagId>,
}
