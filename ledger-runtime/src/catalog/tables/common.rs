//! The small types that many rows hold, and the catalog's settings.

use super::*;

pub type Name = Run<u8>;

/// One of an actor's words, counted from the first that content defines. A point takes three.
pub type Column = u32;

/// One of an instance's words, or of what an activation keeps. A point takes three.
pub type Slot = u32;

/// A piece of the catalog's code, numbered for the method of `Rules` that runs it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Code(pub u32);

/// A line of content.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Site(pub u32);

impl Site {
    /// No line: the game's own order.
    pub const NONE: Self = Self(u32::MAX);
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct SiteRow {
    pub file: Name,
    pub line: u32,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct NameRow {
    pub name: Name,
    pub removed: bool,
}

/// A number or a time that a line gives.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Amount {
    Fixed(f64),
    /// For `Rules::value`.
    Computed(Code),
}

/// A tag with its bit, or with a mask of 0 if it has none.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Tag {
    pub id: TagId,
    pub mask: u64,
}

/// Some tags: the bits of those that have one, and the rest sorted by id.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct TagList {
    pub mask: u64,
    pub rest: Run<TagId>,
}

impl TagList {
    pub const EMPTY: Self = Self { mask: 0, rest: Run::EMPTY };
}

/// What a stored word, or three, holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ValueKind {
    Number,
    Time,
    Condition,
    Actor,
    Name(NameKind),
    Point,
}

impl ValueKind {
    /// The first word of 0, false, none or no place. A point's other two are 0.
    #[inline]
    pub const fn unset(self) -> u64 {
        match self {
            Self::Number | Self::Time | Self::Condition | Self::Actor => 0,
            Self::Name(_) => TagId::NONE.0 as u64,
            Self::Point => crate::value::spot::Spot::NOWHERE.0[0].to_bits(),
        }
    }
}

/// The catalog's declarations, and what the compiler has proved about all of it.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Settings {
    /// A digest of all that the catalog says, by which a save tells whether it has been patched.
    pub digest: u64,
    /// Ticks a second.
    pub rate: u32,
    /// The catalog's `room` with its defaults filled in: actors, effects, flights, grants, marks.
    pub room: [u32; 5],
    /// Its room for paused bodies, or 0 if no body pauses.
    pub pauses: u32,
    /// `Transform`, which is a row of the events only in a catalog that turns an actor or listens for that.
    pub transform: Option<EventId>,
    /// `Place`, likewise only in a catalog where some filter names it.
    pub place: Option<EventId>,
    /// `time exact`.
    pub exact: bool,
    pub deaths_together: bool,
    pub summons_credited: bool,
    pub damage: Option<PoolId>,
    pub allegiance: Option<LinkId>,
    pub radius: Option<StatId>,
    pub sight: Option<StatId>,
    pub pace: Option<StatId>,
    pub ties_drawn: bool,
    /// The words of scratch that its queries over names need.
    pub listed_names: u32,
    /// Whether any effect `prevents death`.
    pub guards: bool,
    /// The side of a grid cell, near the catalog's usual reach. It affects only speed.
    pub cell: f64,
    /// The bits of the carried tags, and of the types.
    pub carried: u64,
    pub types: u64,
    /// Whether some carried tag has no bit.
    pub carried_without_bit: bool,
    /// The `Hook::bit`s of the hooks that have a hearing, by `Side`.
    pub heard: [u32; 3],
    /// The `Hook::bit`s of the hooks that have a shelved hearing.
    pub shelved: u32,
    /// The `Hook::bit`s of the `after` hooks that some cooldown counts, by `Side`.
    pub counted: [u32; 3],
    /// The `Hook::bit`s of the `after` hooks that some tally hears.
    pub tallied: u32,
    /// All those bits together.
    pub noticed: u32,
}
