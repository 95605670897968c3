//! The clauses of the steps that act on the world.

use super::{
    CommandId, EventId, Expr, GlobalId, LinkId, LocalId, OnceId, PileOf, PoolId, PropertyId, StatId, StreamId, TagId,
    VarId, Who,
};

/// A change to a pool.
#[derive(Clone, Debug)]
pub struct Change {
    /// Which step it is.
    pub kind: ChangeKind,
    /// For `deal` and `heal`, the `damage` pool.
    pub pool: PoolId,
    /// One to eight for `deal`, else exactly one.
    pub amounts: Vec<Amount>,
    /// The whole change's tags. A `deal`'s types are in its amounts, not here.
    pub tags: Vec<TagId>,
    /// Whose pool; the holder if unsaid.
    pub who: Who,
    /// `by PATH`: its credit and its dealer.
    pub by: Option<Expr>,
    /// `once per TIME`.
    pub once: Option<Once>,
}

/// The four steps that change a pool.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum ChangeKind {
    /// `deal`.
    Damage,
    /// `heal`.
    Heal,
    /// `gain`.
    Gain,
    /// `lose`.
    Loss,
}

/// One amount of a change.
#[derive(Clone, Debug)]
pub struct Amount {
    /// A number.
    pub value: Expr,
    /// Only in a `deal`: the type it names.
    pub damage_type: Option<TagId>,
    /// Tags known only as it runs, such as a property's. In a `deal`, one that is a type is this amount's type if it
    /// has none yet; any other is the whole change's.
    pub held_tags: Vec<Expr>,
}

/// `once per TIME`.
#[derive(Clone, Debug)]
pub struct Once {
    /// Which line it is.
    pub id: OnceId,
    /// A time.
    pub period: Expr,
}

/// `apply EFFECT to WHO [from PATH] [for TIME] [stacks EXPR] [with VAR = EXPR, …]`.
#[derive(Clone, Debug)]
pub struct Apply {
    /// An effect, which is named outright if there is a `with`.
    pub effect: Expr,
    /// Who gets it.
    pub who: Who,
    /// Its source. Unsaid, that is the body's holder; in a play, the actor that gets it.
    pub from: Option<Expr>,
    /// A time, in place of the effect's `lasts`.
    pub duration: Option<Expr>,
    /// One if unsaid.
    pub stacks: Option<Expr>,
    /// Values for the effect's vars, each named at most once.
    pub with: Vec<VarValue>,
    /// `once per TIME`.
    pub once: Option<Once>,
}

/// `VAR = EXPR` or `VAR += EXPR`. A `-=` is written out as `+=` of the negated value.
#[derive(Clone, Debug)]
pub struct VarValue {
    /// One of the applied effect's.
    pub var: VarId,
    /// It is added, not set.
    pub adds: bool,
    /// Of the var's kind.
    pub value: Expr,
}

/// `remove [up to COUNT] [COUNT stacks of] TAG from WHO [given by PATH]`.
#[derive(Clone, Debug)]
pub struct Remove {
    /// The most instances, oldest first.
    pub limit: Option<Expr>,
    /// Stacks taken from each; `None` ends it.
    pub stacks: Option<Expr>,
    /// The effects' name or tag: a tag.
    pub tag: Expr,
    /// Their holder.
    pub who: Who,
    /// Only the instances with this source.
    pub given_by: Option<Expr>,
}

/// `raise EVENT [of PATH] [by PATH] [at PATH] [tagged TAG…] [amount EXPR] [as NAME]`.
#[derive(Clone, Debug)]
pub struct Raise {
    /// The event.
    pub event: EventId,
    /// Its subject: the holder if unsaid (in a play, none).
    pub of: Expr,
    /// Who it is credited to. Unsaid, that is the body's credit, even if it has gone; in a play, no one.
    pub by: Option<Expr>,
    /// Its first target: an actor or a point.
    pub at: Option<Expr>,
    /// The locals of `NAME.amount`, `NAME.target` and `NAME.prevented`. See also [`Part::Has`](super::Part::Has).
    pub answer: Option<[LocalId; 3]>,
    /// `tagged`.
    pub tags: Vec<TagId>,
    /// 0 if unsaid.
    pub amount: Expr,
}

/// `create ARCHETYPE|PATH|copy of PATH [at PATH | POSITION] [for PATH] [with NAME = VALUE, …] [as NAME]`, or a play's `make`.
#[derive(Clone, Debug)]
pub struct Create {
    /// An archetype, or the actor to copy.
    pub what: Expr,
    /// Where it starts.
    pub placement: Placement,
    /// `for PATH`: who its abilities are credited to.
    pub credit: Option<Expr>,
    /// Each names something different.
    pub with: Vec<Initial>,
    /// The actor made, or none.
    pub name: Option<LocalId>,
}

/// Where a new actor starts.
#[derive(Clone, Debug)]
pub enum Placement {
    /// It has no place.
    Nowhere,
    /// At a point.
    At(Expr),
    /// In a pile.
    In(Position),
}

/// One `NAME = VALUE` of a new actor.
#[derive(Clone, Debug)]
pub struct Initial {
    /// What is set.
    pub field: Field,
    /// Of the field's kind.
    pub value: Expr,
}

/// What can be set on an actor.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Field {
    /// A stat's base.
    Base(StatId),
    /// A link.
    Link(LinkId),
    /// A property.
    Property(PropertyId),
}

/// What a `set` writes.
#[derive(Clone, Debug)]
pub enum Slot {
    /// Something on an actor.
    Field(Expr, Field),
    /// `WHO.FAMILY.(EXPR)`.
    Member {
        /// Whose stat.
        actor: Expr,
        /// Which of the stats, from 1. Past the last, nothing is set.
        position: Expr,
        /// The family.
        stats: Vec<StatId>,
    },
    /// An actor's pool; only in a play.
    Pool(Expr, PoolId),
    /// `world.NAME`.
    Global(GlobalId),
    /// `self.NAME`.
    Var(VarId),
}

/// How a `set` writes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Assign {
    /// `=`.
    Set,
    /// `+=`; on a stat, to its base.
    Add,
    /// `-=`.
    Subtract,
}

/// `request COMMAND WHO [by EXPR] [as PATH]`.
#[derive(Clone, Debug)]
pub struct Request {
    /// The command.
    pub command: CommandId,
    /// Whom it is about. The one "actor" may be a point, unless the command is `Push` or `Pull`.
    pub who: Who,
    /// 1 if unsaid.
    pub amount: Expr,
    /// On whose behalf; the holder if unsaid.
    pub requester: Expr,
    /// Whether `as` was written.
    pub requester_written: bool,
}

/// `activate ABILITY [by PATH] [at WHO] [through PATH] [free]`.
#[derive(Clone, Debug)]
pub struct Activate {
    /// An ability.
    pub ability: Expr,
    /// The caster; the holder if unsaid.
    pub by: Expr,
    /// What it is aimed at.
    pub at: Aim,
    /// The item whose grant is used.
    pub through: Option<Expr>,
    /// It needs no grant, and skips cost, cooldown, windup and `Busy`.
    pub free: bool,
}

/// What an order is aimed at, as written: the ability may want something else.
#[derive(Clone, Debug)]
pub enum Aim {
    /// Nothing.
    None,
    /// An actor, or each that a query finds. A `target point` ability takes its place.
    Actor(Who),
    /// A point.
    Point(Expr),
}

/// `turn WHO into ARCHETYPE [with NAME = VALUE, …]`.
#[derive(Clone, Debug)]
pub struct Turn {
    /// Who is changed.
    pub who: Who,
    /// An archetype.
    pub into: Expr,
    /// Each names something different.
    pub with: Vec<Initial>,
}

/// Where in a pile an actor is put.
#[derive(Clone, Debug)]
pub enum Position {
    /// At the bottom.
    Bottom(PileOf),
    /// On top; never in a `create`.
    Top(PileOf),
    /// In a gap that is drawn.
    Anywhere(PileOf, StreamId),
    /// Next to an actor, in its pile.
    Beside {
        /// That actor.
        other: Expr,
        /// Below it, not above.
        after: bool,
    },
}

/// `delay windup|cooldowns|effects [having TAG…] of WHO by TIME`.
#[derive(Clone, Debug)]
pub struct Delay {
    /// What is moved.
    pub timers: Timers,
    /// The tags that their abilities or effects must all have.
    pub tags: Vec<TagId>,
    /// Whose they are.
    pub who: Who,
    /// A time, which may be negative.
    pub by: Expr,
}

/// What a `delay` moves.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Timers {
    /// The end of a running windup.
    Windup,
    /// The running cooldowns in time.
    Cooldowns,
    /// The timed ends of effects.
    Effects,
}
