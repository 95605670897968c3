//! Expressions, queries and filters.

use super::{Name, NameKind, Node, Path, Unread};
use crate::source::Span;

/// Parentheses leave no node; they only widen the span.
pub type Expr = Node<ExprKind>;

#[derive(Clone, Debug)]
pub enum ExprKind {
    /// Finite and never negative: `-1` is a `Negate`.
    Number(f64),
    /// `3t`, `0.5s`, `250ms`.
    Time(f64, TimeUnit),
    Bool(bool),
    /// Also any bare name: a `let`, a tag, an effect, a stream, `none`.
    Path(Path),
    /// `WHO.FAMILY.(EXPR)`: the path as far as the family, and the tag that picks its member.
    Member(Path, Box<Expr>),
    Unary(UnaryOp, Box<Expr>),
    Binary(BinaryOp, Box<Expr>, Box<Expr>),
    Call(Box<Call>),
    Query(Box<WrittenQuery>),
    /// `(X, Y)`, only in plays.
    Point(Box<Expr>, Box<Expr>),
    /// Only as a template's argument. None is left after expansion.
    Unread(Unread),
    /// Already reported. It fits wherever it stands.
    Error,
}

impl Expr {
    pub fn as_path(&self) -> Option<&Path> {
        match &self.kind {
            ExprKind::Path(path) => Some(path),
            _ => None,
        }
    }

    /// Whether its outermost operator, a leading `-` aside, is `%`: what makes a term a percent.
    pub fn is_percent(&self) -> bool {
        match &self.kind {
            ExprKind::Unary(UnaryOp::Negate, inner) => inner.is_percent(),
            kind => matches!(kind, ExprKind::Unary(UnaryOp::Percent, _)),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TimeUnit {
    Ticks,
    Seconds,
    Milliseconds,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum UnaryOp {
    Not,
    Negate,
    Percent,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BinaryOp {
    Or,
    And,
    Equal,
    NotEqual,
    Less,
    LessOrEqual,
    Greater,
    GreaterOrEqual,
    Add,
    Subtract,
    Multiply,
    Divide,
}

/// `NAME(ARG, … [from PATH])`. The parser checks neither the function's name nor its arguments.
#[derive(Clone, Debug)]
pub struct Call {
    pub name: Name,
    /// The first of `count` and `sum` is a `Query` even when it leaves out `all`.
    pub args: Vec<Expr>,
    /// As in `stacks(WHO, EFFECT from PATH)`.
    pub from: Option<Path>,
}

/// `one|all|up to COUNT|COUNT random NOUN FILTERS [chaining …] [using STREAM]`, or `top [COUNT] of PATH.PILE FILTERS`.
#[derive(Clone, Debug)]
pub struct WrittenQuery {
    pub span: Span,
    pub quantity: Quantity,
    /// For `top`, this is `Actor`.
    pub noun: Noun,
    /// `of PATH`, or the FAMILY of `tags of`.
    pub of: Option<Path>,
    /// `in PATH.PILE`, or `top`'s pile. The last segment is the pile.
    pub pile: Option<Path>,
    pub tags: TagTest,
    pub within: Option<Within>,
    /// The parser leaves it to be checked that there is a `within`.
    pub shape: Option<Shape>,
    pub except: Option<Path>,
    /// `where COND`.
    pub condition: Option<Expr>,
    pub rank: Option<Node<Rank>>,
    /// The parser leaves it to be checked that the query is an `up to`.
    pub chaining: Option<Chaining>,
    pub using: Option<Name>,
}

#[derive(Clone, Debug)]
pub enum Quantity {
    One,
    All,
    UpTo(Expr),
    Random(Expr),
    Top(Option<Expr>),
}

#[derive(Clone, Debug)]
pub struct Noun {
    pub kind: NounKind,
    /// As written, which in a template may be a parameter.
    pub word: Name,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum NounKind {
    Actor,
    Other,
    Ally,
    Enemy,
    /// It finds names. The parser takes every clause after it, since a template's parameter may be either sort of noun.
    Names(NameKind),
}

impl NounKind {
    /// Its singular and its plural.
    pub fn words(self) -> [&'static str; 2] {
        match self {
            Self::Actor => ["actor", "actors"],
            Self::Other => ["other", "others"],
            Self::Ally => ["ally", "allies"],
            Self::Enemy => ["enemy", "enemies"],
            Self::Names(NameKind::Tag) => ["tag", "tags"],
            Self::Names(NameKind::Archetype) => ["archetype", "archetypes"],
            Self::Names(NameKind::Ability) => ["ability", "abilities"],
            Self::Names(NameKind::Effect) => ["effect", "effects"],
        }
    }

    /// The noun that a word is, singular or plural.
    pub fn of(word: &str) -> Option<Self> {
        let names = [NameKind::Tag, NameKind::Archetype, NameKind::Ability, NameKind::Effect].map(Self::Names);
        [Self::Actor, Self::Other, Self::Ally, Self::Enemy]
            .into_iter()
            .chain(names)
            .find(|noun| noun.words().contains(&word))
    }
}

/// `[having [any] TAG…] [unless TAG…]`. A list is empty when its clause is left out.
#[derive(Clone, Debug, Default)]
pub struct TagTest {
    pub any: Option<Span>,
    pub having: Vec<Path>,
    pub unless: Vec<Path>,
}

/// `within EXPR [of PATH]`.
#[derive(Clone, Debug)]
pub struct Within {
    pub reach: Expr,
    pub of: Option<Expr>,
}

/// `in cone DEGREES toward PATH` or `in line WIDTH toward PATH`.
#[derive(Clone, Debug)]
pub struct Shape {
    pub span: Span,
    pub kind: ShapeKind,
    pub size: Expr,
    pub toward: Expr,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ShapeKind {
    Cone,
    Line,
}

#[derive(Clone, Debug)]
pub enum Rank {
    Nearest,
    Lowest(Expr),
    Highest(Expr),
}

/// `chaining EXPR from PATH`.
#[derive(Clone, Debug)]
pub struct Chaining {
    pub span: Span,
    pub reach: Expr,
    pub from: Expr,
}

/// `EVENT [POOL] [from PILE] [to PILE] [of WHOM] [by WHOM] [having TAG…] [unless TAG…] [when COND]`.
#[derive(Clone, Debug)]
pub struct Filter {
    pub span: Span,
    pub event: Name,
    pub pool: Option<Name>,
    pub from_pile: Option<Name>,
    pub to_pile: Option<Name>,
    /// `anyone`, `ally` and `enemy` are paths of one segment: see [`Path::is`].
    pub of: Option<Path>,
    pub by: Option<Path>,
    pub tags: TagTest,
    pub when: Option<Expr>,
}
