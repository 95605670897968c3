//! Bodies and their steps.

use super::{
    CommandId, EventId, Expr, GlobalId, LinkId, Local, LocalId, OnceId, PileOf, PoolId, PropertyId, Query, StatId,
    StreamId, TableId, TagId, VarId, Who,
};
use crate::source::Span;

/// Steps that run together.
#[derive(Clone, Debug)]
pub struct Body {
    /// The line they stand under; for an ability's own steps, its name. A removed ability's body has none.
    pub span: Option<Span>,
    /// Indexed by [`LocalId`].
    pub locals: Vec<Local>,
    /// In order.
    pub steps: Vec<Step>,
}

/// One step.
#[derive(Clone, Debug)]
pub struct Step {
    /// Its line, without those under it.
    pub span: Span,
    /// What it does.
    pub kind: StepKind,
}

/// What a step does. A COUNT is any number here: it is rounded down, and to at least 0, as it is used.
#[derive(Clone, Debug)]
pub enum StepKind {
    /// `deal`, `heal`, `gain` or `lose`.
    Change(Box<Change>),
    /// `apply`.
    Apply(Box<Apply>),
    /// `remove … TAG from WHO`.
    Remove(Box<Remove>),
    /// `remove self`.
    RemoveSelf,
    /// `revive WHO at EXPR`.
    Revive {
        /// The fallen.
        who: Who,
        /// What the `damage` pool is set to.
        amount: Expr,
    },
    /// `raise`.
    Raise(Box<Raise>),
    /// `create`.
    Create(Box<Create>),
    /// `destroy WHO`.
    Destroy(Who),
    /// `turn`.
    Turn(Box<Turn>),
    /// `move`.
    Move {
        /// The items.
        who: Who,
        /// Where they go.
        to: Position,
    },
    /// `shuffle PATH.PILE [using STREAM]`.
    Shuffle(PileOf, StreamId),
    /// `place WHO at PATH`.
    Place {
        /// Who is moved.
        who: Who,
        /// A point.
        at: Expr,
    },
    /// `set PATH =|+=|-= VALUE`.
    Set {
        /// What is set.
        slot: Slot,
        /// Only a number is added to or taken from.
        operator: Assign,
        /// Of the slot's kind.
        value: Expr,
    },
    /// `stop WHO`.
    Stop(Who),
    /// `reset ABILITY [of WHO] [by TIME]`.
    Reset {
        /// Whose cooldown: an ability.
        ability: Expr,
        /// The holder if unsaid.
        who: Who,
        /// The time taken off; `None` is all of it, with every charge.
        by: Option<Expr>,
    },
    /// `request`.
    Request(Box<Request>),
    /// `activate`.
    Activate(Box<Activate>),

    /// `let NAME = …`.
    Let(LocalId, Expr),
    /// `if`, with its `else if`s and `else`.
    If {
        /// The first whose condition is true runs.
        branches: Vec<Branch>,
        /// Runs when none is; may be empty.
        otherwise: Vec<Step>,
    },
    /// `repeat COUNT`.
    Repeat(Expr, Vec<Step>),
    /// `repeat until COND at most COUNT`.
    RepeatUntil {
        /// Asked before each turn.
        condition: Expr,
        /// The most turns.
        count: Expr,
        /// Run each turn.
        steps: Vec<Step>,
    },
    /// `for each QUERY as NAME [, INDEX]`.
    ForEach {
        /// Run once, first.
        query: Box<Query>,
        /// Each actor or name.
        name: LocalId,
        /// A number that counts from 1.
        index: Option<LocalId>,
        /// Run for each.
        steps: Vec<Step>,
    },
    /// `for each COUNT [distinct] draws from TABLE [using STREAM] as NAME`.
    ForDraws {
        /// How many draws.
        count: Expr,
        /// No line is drawn twice.
        distinct: bool,
        /// The table.
        table: TableId,
        /// The stream.
        stream: StreamId,
        /// Each name drawn.
        name: LocalId,
        /// Run for each but `nothing`.
        steps: Vec<Step>,
    },

    /// `choose`.
    Choose(Box<Choose>),
    /// `wait TIME`.
    Wait(Expr),
    /// `settle`.
    Settle,

    /// What only a `before` rule may say.
    Adjust(Adjust),
}

/// `choose [COUNT | up to COUNT] from QUERY [by PATH] as NAME`.
#[derive(Clone, Debug)]
pub struct Choose {
    /// 1 if unsaid.
    pub count: Expr,
    /// Fewer will do.
    pub up_to: bool,
    /// Finds the options.
    pub query: Query,
    /// The holder if unsaid.
    pub chooser: Expr,
    /// Each pick.
    pub name: LocalId,
    /// Run for each.
    pub steps: Vec<Step>,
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

/// `if COND` or `else if COND`.
#[derive(Clone, Debug)]
pub struct Branch {
    /// The line.
    pub span: Span,
    /// A condition.
    pub condition: Expr,
    /// Run if it is true.
    pub steps: Vec<Step>,
}

/// What a `before` rule does to the change, or the application, that it hears.
#[derive(Clone, Debug)]
pub enum Adjust {
    /// `scale EXPR`; in `before Apply`, of the effect's time.
    Scale(Expr),
    /// `add EXPR [TYPE]`.
    Add(Expr, Option<TagId>),
    /// `cap EXPR`.
    Cap(Expr),
    /// `set event.amount = EXPR`. A `+=` or `-=` is written out as a read of the amount.
    SetAmount(Expr),
    /// `set event.target = PATH`: an actor or a point.
    SetTarget(Expr),
    /// `prevent`.
    Prevent,
    /// `mark TAG`.
    Mark(Expr),
    /// `absorb [up to EXPR] from POOL|self.VAR`.
    Absorb {
        /// The most it takes.
        limit: Option<Expr>,
        /// What pays for it.
        from: Reservoir,
    },
    /// `convert EXPR TYPE to TYPE`.
    Convert {
        /// The share of the portion.
        share: Expr,
        /// The type it takes from.
        from: TagId,
        /// The type it gives to.
        to: TagId,
    },
}

/// What an `absorb` drains.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reservoir {
    /// One of the holder's pools.
    Pool(PoolId),
    /// One of the instance's number vars.
    Var(VarId),
}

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
    /// Whom it is about.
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
