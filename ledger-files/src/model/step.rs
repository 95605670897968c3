//! Bodies and their steps.

use super::*;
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

impl Body {
    /// The local that holds `beat()`, if it is an `every` body that asks.
    pub fn beat(&self) -> Option<LocalId> {
        self.locals.iter().position(|local| local.part == Part::Beat).map(|at| LocalId(at as u32))
    }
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
    /// `delay`.
    Delay(Box<Delay>),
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
        query: Box<ResolvedQuery>,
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

    /// `once`, with steps.
    Once(Box<OnceBlock>),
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
    pub query: ResolvedQuery,
    /// The holder if unsaid.
    pub chooser: Expr,
    /// Each pick.
    pub name: LocalId,
    /// Run for each.
    pub steps: Vec<Step>,
}

/// `once [per TIME] [for PATH]`.
#[derive(Clone, Debug)]
pub struct OnceBlock {
    /// Which line it is.
    pub id: OnceId,
    /// A time.
    pub period: Option<Expr>,
    /// An actor.
    pub actor: Option<Expr>,
    /// Run the first time.
    pub steps: Vec<Step>,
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
