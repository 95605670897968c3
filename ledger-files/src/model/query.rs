//! Queries over actors and over names.

use super::{Expr, Kind, LocalId, NameKind, PileId, StreamId, TagId, TagTest};
use crate::source::Span;

/// Whom a step acts on.
#[derive(Clone, Debug)]
pub enum Who {
    /// One actor, or none.
    Actor(Expr),
    /// Each actor that a query finds.
    Query {
        /// Run once, before the step does anything.
        query: Box<ResolvedQuery>,
        /// The step's own `it`: each actor found, for which its expressions are worked out.
        it: LocalId,
    },
}

/// A search for actors, or for names.
#[derive(Clone, Debug)]
pub struct ResolvedQuery {
    /// All of it.
    pub span: Span,
    /// How many it takes.
    pub take: Take,
    /// Its noun, if it finds names. It then has no pile, place or `except`.
    pub names: Option<Names>,
    /// Its noun; `top` has [`Side::Actors`].
    pub side: Side,
    /// The actor that the noun is relative to: the holder if unsaid (in a play, none).
    pub of: Expr,
    /// Whether `of` was written.
    pub of_written: bool,
    /// Where it looks. Without one it finds only actors that are in no pile.
    pub pile: Option<PileOf>,
    /// Asked of each actor's tags.
    pub tags: TagTest,
    /// The reach from `centre`.
    pub within: Option<Expr>,
    /// The point that `within`, `shape` and `nearest` measure from: the holder's place if unsaid (in a play, `of`'s).
    pub centre: Expr,
    /// Whether `within … of PATH` was written.
    pub centre_written: bool,
    /// Only with `within`.
    pub shape: Option<Shape>,
    /// An actor left out.
    pub except: Option<Expr>,
    /// All else that it asks of `it`: the tags that are known only as the game runs, and then its `where`.
    pub condition: Option<Expr>,
    /// Its `where`, if one was written.
    pub where_span: Option<Span>,
    /// The ranking word, if one was written.
    pub ranking: Option<Ranking>,
    /// Only with [`Take::UpTo`].
    pub chain: Option<Chain>,
    /// The candidate, in `condition`, `ranking` and a `sum`.
    pub it: LocalId,
}

impl ResolvedQuery {
    /// Whether it measures from its centre.
    pub fn measures(&self) -> bool {
        self.within.is_some() || matches!(self.ranking, Some(Ranking::Nearest))
    }

    /// Whether its result depends on where actors stand.
    pub fn looks_at_places(&self) -> bool {
        self.measures() || self.chain.is_some()
    }

    /// What `lowest` or `highest` ranks by.
    pub fn rank_key(&self) -> Option<&Expr> {
        match self.ranking.as_ref()? {
            Ranking::Lowest(key) | Ranking::Highest(key) => Some(key),
            Ranking::Nearest => None,
        }
    }

    /// What it finds.
    pub fn kind(&self) -> Kind {
        self.names.as_ref().map_or(Kind::Actor, |names| Kind::Name(names.kind))
    }
}

/// The noun of a query over names.
#[derive(Clone, Debug)]
pub struct Names {
    /// Their kind.
    pub kind: NameKind,
    /// Which of them it looks at.
    pub among: Among,
}

/// Which names a query looks at.
#[derive(Clone, Debug)]
pub enum Among {
    /// Every definition of the kind.
    Definitions,
    /// The abilities or effects of the query's `of`.
    Held,
    /// A family's tags.
    Family(Vec<TagId>),
}

/// How many of the actors that pass a query takes.
#[derive(Clone, Debug)]
pub enum Take {
    /// `one`.
    One,
    /// `all`, written or left out.
    All,
    /// `up to COUNT`.
    UpTo(Expr),
    /// `COUNT random … [using STREAM]`.
    Random(Expr, StreamId),
    /// `top [COUNT] of`, with 1 filled in. It also finds a destroyed actor that has yet to go.
    Top(Expr),
}

/// A query's noun.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Side {
    /// Everyone.
    Actors,
    /// Everyone but the one it is relative to.
    Others,
    /// Those on its side, itself included.
    Allies,
    /// Those on another side.
    Enemies,
}

/// `PATH.PILE`.
#[derive(Clone, Debug)]
pub struct PileOf {
    /// The actor whose pile it is.
    pub keeper: Expr,
    /// Which pile.
    pub pile: PileId,
}

/// A part of the circle that `within` reaches.
#[derive(Clone, Debug)]
pub enum Shape {
    /// `in cone DEGREES toward PATH`.
    Cone {
        /// The whole angle.
        degrees: Expr,
        /// A point.
        toward: Expr,
    },
    /// `in line WIDTH toward PATH`.
    Line {
        /// To each side.
        width: Expr,
        /// A point.
        toward: Expr,
    },
}

/// The order a query takes actors in.
#[derive(Clone, Debug)]
pub enum Ranking {
    /// From the query's centre.
    Nearest,
    /// By a number or time that reads `it`.
    Lowest(Expr),
    /// By a number or time that reads `it`.
    Highest(Expr),
}

/// `chaining EXPR from PATH`.
#[derive(Clone, Debug)]
pub struct Chain {
    /// The longest hop.
    pub reach: Expr,
    /// A point. When it is an actor's place, that actor is left out.
    pub from: Expr,
}
