//! Typed expressions.

use ledger_runtime::internal::millionths;

use super::{
    AbilityId, ArchetypeId, EffectId, FactId, GlobalId, KeptId, LinkId, LocalId, PoolId, PropertyId, Query, StatId,
    StreamId, TagId, VarId,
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
    /// A tag, or none.
    Tag,
    /// An archetype, or none.
    Archetype,
    /// Only of a play's name for a flight.
    Flight,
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
    /// A tag's name.
    Tag(TagId),
    /// An archetype's name.
    Archetype(ArchetypeId),
    /// No actor, point, tag or archetype, as the kind says.
    None,

    /// A local of the body or formula.
    Local(LocalId),
    /// A let of the ability's `start`, read in its steps or its `end`.
    Kept(KeptId),
    /// `holder`.
    Holder,
    /// `source`.
    Source,
    /// `credit`.
    Credit,
    /// `target`: an actor or a point, as the kind says.
    Target,
    /// `world.NAME`.
    Global(GlobalId),
    /// `self.NAME`: a number or a point.
    Var(VarId),
    /// `self.stacks`.
    OwnStacks,
    /// `self.left`.
    OwnLeft,
    /// `self.age`.
    OwnAge,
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
    /// `has(WHO, TAG)`.
    Has(Box<Expr>, TagId),
    /// `alive(WHO)`.
    Alive(Box<Expr>),
    /// `busy(WHO [, TAG])`.
    Busy(Box<Expr>, Option<TagId>),
    /// `cooldown(WHO, ABILITY)`: a time.
    Cooldown(Box<Expr>, AbilityId),
    /// `stacks`, `left` or `value` of an actor's instances of an effect.
    Held {
        /// Which of the three.
        read: HeldRead,
        /// Their holder.
        actor: Box<Expr>,
        /// The effect.
        effect: EffectId,
        /// Only the instances with this source.
        from: Option<Box<Expr>>,
    },
    /// `distance` between two points.
    Distance(Box<Expr>, Box<Expr>),
    /// `seen(WHO, WHO)`.
    Seen(Box<Expr>, Box<Expr>),
    /// `fact(FACT, WHO, WHO)`.
    Fact(FactId, Box<Expr>, Box<Expr>),

    /// The actor that a one-actor query finds, or none.
    First(Box<Query>),
    /// `count(QUERY)`.
    Count(Box<Query>),
    /// `sum(QUERY, EXPR)`, of numbers or times. The query's own `it` is each actor found.
    Sum(Box<Query>, Box<Expr>),

    /// `chance(P)`.
    Chance(Box<Expr>, StreamId),
    /// `random(LO, HI)`, of numbers or times.
    Random(Box<Expr>, Box<Expr>, StreamId),
    /// `roll(COUNT, SIDES)`.
    Roll(Box<Expr>, Box<Expr>, StreamId),

    /// Arithmetic on one number or time.
    Unary(Unary, Box<Expr>),
    /// Arithmetic on two. `min` and `max` of more are nested.
    Binary(Binary, Box<Expr>, Box<Expr>),
    /// `clamp(X, LO, HI)`.
    Clamp(Box<Expr>, Box<Expr>, Box<Expr>),
    /// Two numbers or two times, each rounded to a millionth first.
    Compare(Comparison, Box<Expr>, Box<Expr>),
    /// `=` on two actors, tags or archetypes; `!=` is its `Not`. An actor that has gone is the same as none.
    Same(Box<Expr>, Box<Expr>),
    /// `not`.
    Not(Box<Expr>),
    /// `and`; the second is worked out only if needed.
    And(Box<Expr>, Box<Expr>),
    /// `or`; the second is worked out only if needed.
    Or(Box<Expr>, Box<Expr>),
    /// `if(C, A, B)`, of any kind; only the chosen one is worked out.
    If(Box<Expr>, Box<Expr>, Box<Expr>),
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
    /// `has(event, TAG)`.
    Has(TagId),
}

/// What can be read of an actor's instances of an effect.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum HeldRead {
    /// The sum of their stacks.
    Stacks,
    /// The longest time left.
    Left,
    /// The sum of one of that effect's number vars.
    Value(VarId),
}

/// Arithmetic on one value.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Unary {
    /// `-x`.
    Negate,
    /// `x%`, which is `x / 100.0` on the millionths.
    Percent,
    /// `abs`.
    Abs,
    /// `floor`; of a time, to a whole tick.
    Floor,
    /// `ceil`.
    Ceil,
    /// `round`.
    Round,
    /// `sqrt`.
    Sqrt,
}

/// Arithmetic on two values.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Binary {
    /// `+`.
    Add,
    /// `-`.
    Subtract,
    /// `*`.
    Multiply,
    /// `/`.
    Divide,
    /// `min`.
    Min,
    /// `max`.
    Max,
    /// `pow`.
    Pow,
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
        match self.node {
            Node::Number(value) => Some(value),
            _ => None,
        }
    }

    /// The actor whose place this point is, if it is one's.
    pub fn placed_actor(&self) -> Option<&Expr> {
        match &self.node {
            Node::PlaceOf(actor) => Some(actor),
            _ => None,
        }
    }
}

impl Formula {
    /// Its value, if it is a constant number or time.
    pub fn constant(&self) -> Option<f64> {
        self.expr.constant()
    }
}
