//! What is fixed about a query. Its computed clauses are in a `Query`.

use super::*;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct QueryId(pub u32);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pick {
    One,
    All,
    UpTo,
    Random(StreamId),
    /// `top [COUNT] of`.
    Top,
    /// `up to COUNT … chaining`.
    Chain,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Noun {
    Actor,
    Other,
    Ally,
    Enemy,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Area {
    Anywhere,
    Within,
    Cone,
    Line,
}

/// The ranking word as written. The kernel works out the order when there is none.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ranking {
    Unsaid,
    Nearest,
    Lowest,
    Highest,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct QueryRow {
    pub pick: Pick,
    pub noun: Noun,
    pub pile: Option<PileId>,
    pub having: TagList,
    /// `having any`. An empty list asks for nothing.
    pub having_any: TagList,
    pub unless: TagList,
    /// Whether `having` or `having any` names `Fallen`.
    pub finds_fallen: bool,
    pub area: Area,
    /// Whether it has a `where`.
    pub filtered: bool,
    pub ranking: Ranking,
}

impl QueryRow {
    /// `all actors`.
    pub const EMPTY: Self = Self {
        pick: Pick::All,
        noun: Noun::Actor,
        pile: None,
        having: TagList::EMPTY,
        having_any: TagList::EMPTY,
        unless: TagList::EMPTY,
        finds_fallen: false,
        area: Area::Anywhere,
        filtered: false,
        ranking: Ranking::Unsaid,
    };
}

/// A query that the kernel runs by itself: an ability's `target`, or an aura's.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Search {
    /// For `Rules::query`.
    pub clauses: Code,
    /// Its `where`, and its `lowest` or `highest`, for `Rules::value`. They read `it` as `Kernel::candidate`.
    pub filter: Option<Code>,
    pub rank: Option<Code>,
}
