//! Typed expressions.

use ledger_runtime::internal::millionths;

use super::op::Op;
use super::{
    EffectId, GlobalId, Id, KeptId, LinkId, LocalId, NameKind, NumberId, PoolId, PropertyId, ResolvedQuery, Space,
    StatId, TagId, VarId,
};
use crate::source::Span;

/// What an expression gives.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Kind {
    /// In millionths.
    Number,
    /// Ticks, in millionths, so its arithmetic is a number's.
    Time,
    /// True or false.
    Condition,
    /// An actor, or none.
    Actor,
    /// A place, or no place.
    Point,
    /// A name of this kind, or none.
    Name(NameKind),
    /// Only of a play's name for a flight.
    Flight,
}

#[allow(missing_docs, reason = "each is a name of that kind")]
impl Kind {
    pub const ARCHETYPE: Self = Self::Name(NameKind::Archetype);
    pub const ABILITY: Self = Self::Name(NameKind::Ability);
    pub const EFFECT: Self = Self::Name(NameKind::Effect);
    pub const TAG: Self = Self::Name(NameKind::Tag);
}

/// An expression that stands outside any body, with the `it`s of its queries.
#[derive(Clone, Debug)]
pub struct Formula {
    /// The expression.
    pub expr: Expr,
    /// Indexed by [`LocalId`].
    pub locals: Vec<Local>,
}

/// A name given by `let`, `as`, a query's `it` or a play. Each has its own id, even where two share a name.
#[derive(Clone, Debug)]
pub struct Local {
    /// As written.
    pub name: String,
    /// The name; for an `it`, its query.
    pub span: Span,
    /// What it holds.
    pub kind: Kind,
    /// In an ability's `start`: binding it also keeps it, for [`Node::Kept`] in the other bodies.
    pub kept: Option<KeptId>,
    /// What gives it its value, if no `let`, `as` or query does.
    pub part: Part,
}

/// What gives a local its value.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Part {
    /// A `let`, an `as` or a query.
    Value,
    /// `beat()`, which an `every` body takes as it begins, so that a pause keeps it.
    Beat,
    /// The `NAME` of `raise … as NAME`, which holds the amount. The next two locals hold the target and whether it was prevented.
    Answer,
    /// Whether the event with this `NAME` had this tag.
    Has(LocalId, TagId),
}

/// An expression. Arithmetic on constants is already folded, unless it would raise a fault.
#[derive(Clone, Debug)]
pub struct Expr {
    /// What it gives.
    pub kind: Kind,
    /// All of it. A default that was filled in has the span of the line or query that left it out.
    pub span: Span,
    /// What it is.
    pub node: Node,
}

/// What an expression is. Operands are worked out left to right.
#[derive(Clone, Debug)]
pub enum Node {
    /// A number or a time.
    Number(f64),
    /// `true` or `false`.
    Bool(bool),
    /// A name written outright: its kind and its id.
    Name(NameKind, u32),
    /// No actor, point or name, as the kind says.
    None,

    /// A local of the body or formula.
    Local(LocalId),
    /// A let of the ability's `start`, read in its steps or its `end`.
    Kept(KeptId),
    /// One of the ability's numbers.
    AbilityNumber(NumberId),
    /// `beat()`, in a channel. In an `every` body it is a local: see [`Part::Beat`].
    Beat,
    /// `holder`.
    Holder,
    /// `source`.
    Source,
    /// `target`: an actor or a point, as the kind says.
    Target,
    /// `world.NAME`.
    Global(GlobalId),
    /// `self.NAME`.
    Var(VarId),
    /// A read of the event being heard.
    Event(EventRead),
    /// `paid(POOL)`.
    Paid(PoolId),

    /// An actor's stat.
    Stat(Box<Expr>, StatId),
    /// `base(WHO.STAT)`.
    Base(Box<Expr>, StatId),
    /// An actor's pool.
    Pool(Box<Expr>, PoolId),
    /// An actor's link.
    Link(Box<Expr>, LinkId),
    /// An actor's property.
    Property(Box<Expr>, PropertyId),
    /// An actor's keeper.
    Keeper(Box<Expr>),
    /// Where an actor stands, as a point. `within` and `distance` look through it for the actor's radius.
    PlaceOf(Box<Expr>),

    /// A row of the table of operations, with an argument for each that it takes from content.
    Call(Op, Vec<Argument>),

    /// The actor or the name that a query for one finds, or none.
    First(Box<ResolvedQuery>),
    /// `count(QUERY)`.
    Count(Box<ResolvedQuery>),
    /// `sum(QUERY, EXPR)`, of numbers or times. The query's own `it` is each actor found.
    Sum(Box<ResolvedQuery>, Box<Expr>),

    /// Two numbers or two times, each rounded to a millionth first.
    Compare(Comparison, Box<Expr>, Box<Expr>),
    /// `=` on two actors or two names; `!=` is its `Not`. An actor that has gone is the same as none.
    Same(Box<Expr>, Box<Expr>),
    /// `not`.
    Not(Box<Expr>),
    /// `and`; the second is worked out only if needed.
    And(Box<Expr>, Box<Expr>),
    /// `or`; the second is worked out only if needed.
    Or(Box<Expr>, Box<Expr>),
    /// `if(C, A, B)`, of any kind; only the chosen one is worked out.
    If(Box<Expr>, Box<Expr>, Box<Expr>),
    /// `pick(N, A, …)`, of any kind; only the chosen one is worked out. `WHO.FAMILY.(EXPR)` is written out as one.
    Pick(Box<Expr>, Vec<Expr>),
}

/// One argument of a [`Node::Call`].
#[derive(Clone, Debug)]
pub enum Argument {
    /// An expression.
    Value(Expr),
    /// A stream, a fact or anything else that is no value.
    Id(Space, u32),
    /// A key, a row or anything else that is only a number.
    Index(u32),
    /// One of an effect's vars.
    Var(EffectId, VarId),
    /// Some tags.
    Tags(Vec<TagId>),
    /// It was left out.
    Unsaid,
}

impl Argument {
    /// The argument that names `id`.
    pub fn of<I: Id>(id: I) -> Self {
        Self::Id(I::SPACE, id.index() as u32)
    }

    /// Its expression, if it is one.
    pub fn value(&self) -> Option<&Expr> {
        if let Self::Value(value) = self { Some(value) } else { None }
    }

    /// The id that it names outright.
    pub fn id(&self) -> Option<u32> {
        if let Self::Id(_, id) = self { Some(*id) } else { self.value()?.name_id() }
    }
}

/// What can be read of an event.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum EventRead {
    /// `event.subject`.
    Subject,
    /// `event.credit`.
    Credit,
    /// `event.dealer`.
    Dealer,
    /// `event.target`, as an actor.
    Target,
    /// `event.target` where a point is due: the point aimed at, or where the target stands.
    TargetPlace,
    /// `event.grant.source`.
    GrantSource,
    /// `event.amount`.
    Amount,
    /// `event.amount.TYPE`.
    Portion(TagId),
    /// `event.excess`.
    Excess,
    /// `event.absorbed`.
    Absorbed,
    /// `event.ability`.
    Ability,
    /// `event.effect`.
    Effect,
    /// `has(event, TAG)`, of a tag written outright.
    Has(TagId),
}

/// How two numbers are compared.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Comparison {
    /// `=`.
    Equal,
    /// `!=`.
    NotEqual,
    /// `<`.
    Less,
    /// `<=`.
    LessOrEqual,
    /// `>`.
    Greater,
    /// `>=`.
    GreaterOrEqual,
}

impl Comparison {
    /// Whether two numbers, in millionths, compare so once they are rounded.
    pub fn holds(self, left: f64, right: f64) -> bool {
        match self {
            Self::Equal => millionths::equal(left, right),
            Self::NotEqual => !millionths::equal(left, right),
            Self::Less => millionths::less(left, right),
            Self::LessOrEqual => !millionths::less(right, left),
            Self::Greater => millionths::less(right, left),
            Self::GreaterOrEqual => !millionths::less(left, right),
        }
    }
}

impl Expr {
    /// Its value, if it is a constant number or time.
    pub fn constant(&self) -> Option<f64> {
        if let Node::Number(value) = self.node { Some(value) } else { None }
    }

    /// The tag, archetype, ability or effect that it names outright: `expr.named::<EffectId>()`.
    pub fn named<I: Id>(&self) -> Option<I> {
        let Node::Name(kind, id) = self.node else { return None };
        (Space::of(kind) == I::SPACE).then(|| I::from_index(id as usize))
    }

    /// The id of the name that it is, whatever its kind, if that is written outright.
    pub fn name_id(&self) -> Option<u32> {
        if let Node::Name(_, id) = self.node { Some(id) } else { None }
    }

    /// The actor whose place this point is, if it is one's.
    pub fn placed_actor(&self) -> Option<&Expr> {
        if let Node::PlaceOf(actor) = &self.node { Some(actor) } else { None }
    }
}

impl Formula {
    /// Its value, if it is a constant number or time.
    pub fn constant(&self) -> Option<f64> {
        self.expr.constant()
    }
}
