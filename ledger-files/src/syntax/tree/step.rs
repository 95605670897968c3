//! The steps of a body. Which steps a body may hold (`scale` only in a `before` rule) is not the parser's to say.

use super::{Expr, Name, Node, Path, TemplateUse, WrittenQuery};
use crate::source::Span;

pub type Step = Node<StepKind>;

/// A `who`, and the `to` or `from` of a change, is an `Expr` that is a `Path` or a `Query`.
#[derive(Clone, Debug)]
pub enum StepKind {
    /// `deal EXPR [TAG…] [, EXPR TAG…]… to WHO [by PATH] [once per TIME]`
    Deal {
        portions: Vec<Portion>,
        to: Expr,
        by: Option<Path>,
        once_per: Option<Expr>,
    },
    /// `heal EXPR [TAG…] to WHO [by PATH] [once per TIME]`
    Heal {
        amount: Expr,
        tags: Vec<Path>,
        to: Expr,
        by: Option<Path>,
        once_per: Option<Expr>,
    },
    /// `gain EXPR POOL [TAG…] [to WHO]`
    Gain {
        amount: Expr,
        pool: Name,
        tags: Vec<Path>,
        to: Option<Expr>,
    },
    /// `lose EXPR POOL [TAG…] [from WHO]`
    Lose {
        amount: Expr,
        pool: Name,
        tags: Vec<Path>,
        from: Option<Expr>,
    },
    Apply(Box<Apply>),
    /// `remove [up to COUNT] [COUNT stacks of] TAG from WHO [given by PATH]`
    Remove {
        up_to: Option<Expr>,
        stacks: Option<Expr>,
        tag: Path,
        from: Expr,
        given_by: Option<Path>,
    },
    /// `remove self`
    RemoveSelf,
    /// `revive WHO at EXPR`
    Revive {
        who: Expr,
        at: Expr,
    },
    /// `raise EVENT [of PATH] [by PATH] [at PATH] [tagged TAG…] [amount EXPR] [as NAME]`
    Raise {
        event: Name,
        of: Option<Path>,
        by: Option<Path>,
        at: Option<Expr>,
        tags: Vec<Path>,
        amount: Option<Expr>,
        name: Option<Name>,
    },
    Create(Box<Create>),
    /// `destroy WHO`
    Destroy {
        who: Expr,
    },
    /// `turn WHO into ARCHETYPE [with NAME = VALUE, …]`
    Turn {
        who: Expr,
        into: Path,
        with: Vec<Assignment>,
    },
    /// `move WHO to [top of|anywhere in] PATH.PILE [using STREAM]`, or `move WHO before|after PATH`
    Move {
        who: Expr,
        to: Position,
    },
    /// `shuffle PATH.PILE [using STREAM]`
    Shuffle {
        pile: Path,
        using: Option<Name>,
    },
    /// `set PATH =|+=|-= VALUE`, `set event.amount = EXPR` included
    Set(Assignment),
    /// `stop WHO`
    Stop {
        who: Expr,
    },
    /// `reset ABILITY [of WHO] [by TIME]`
    Reset {
        ability: Path,
        of: Option<Expr>,
        by: Option<Expr>,
    },
    /// `request COMMAND WHO [by EXPR] [as PATH]`
    Request {
        command: Name,
        who: Expr,
        by: Option<Expr>,
        behalf: Option<Path>,
    },
    /// `activate ABILITY [by PATH] [at WHO] [through PATH] [free]`
    Activate {
        ability: Path,
        by: Option<Path>,
        at: Option<Expr>,
        through: Option<Path>,
        free: Option<Span>,
    },
    /// `place WHO at PATH`
    Place {
        who: Expr,
        at: Expr,
    },
    /// `let NAME = EXPR`
    Let {
        name: Name,
        value: Expr,
    },
    /// `if`, its `else if`s (a flat list, however long) and its `else`
    If {
        branches: Vec<Branch>,
        otherwise: Option<Vec<Step>>,
    },
    /// `repeat COUNT`
    Repeat {
        count: Expr,
        body: Vec<Step>,
    },
    /// `repeat until COND at most COUNT`
    RepeatUntil {
        condition: Expr,
        at_most: Expr,
        body: Vec<Step>,
    },
    /// `once [per TIME] [for PATH]`
    Once {
        per: Option<Expr>,
        actor: Option<Path>,
        body: Vec<Step>,
    },
    /// `delay windup|cooldowns|effects [having TAG…] of WHO by TIME`
    Delay {
        timers: Timers,
        having: Vec<Path>,
        of: Expr,
        by: Expr,
    },
    Choose(Box<Choose>),
    /// `wait TIME`
    Wait(Expr),
    /// `settle`
    Settle,
    /// `for each QUERY as NAME [, INDEX]`; the `Expr` is a `Query`
    ForEach {
        query: Expr,
        name: Name,
        index: Option<Name>,
        body: Vec<Step>,
    },
    /// `for each COUNT [distinct] draws from TABLE [using STREAM] as NAME`
    ForDraws {
        count: Expr,
        distinct: Option<Span>,
        table: Name,
        using: Option<Name>,
        name: Name,
        body: Vec<Step>,
    },
    /// `scale EXPR`
    Scale(Expr),
    /// `add EXPR [TYPE]`
    Add {
        amount: Expr,
        portion: Option<Path>,
    },
    /// `cap EXPR`
    Cap(Expr),
    /// `prevent`
    Prevent,
    /// `mark TAG`
    Mark(Path),
    /// `absorb [up to EXPR] from POOL|self.VAR`
    Absorb {
        up_to: Option<Expr>,
        from: Path,
    },
    /// `convert EXPR TYPE to TYPE`
    Convert {
        share: Expr,
        from: Path,
        to: Path,
    },
    /// `do NAME(ARG, …)`. None is left after expansion: the template's steps stand in its place, in the same scope.
    Do(TemplateUse),
    /// A line already reported, and the names that it would have bound for the steps after it.
    Broken {
        binds: Vec<Name>,
    },
}

/// What a `delay` moves.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Timers {
    Windup,
    Cooldowns,
    Effects,
}

/// `EXPR [TAG…]`, where a tag may be a property's path.
#[derive(Clone, Debug)]
pub struct Portion {
    pub amount: Expr,
    pub tags: Vec<Path>,
}

/// `apply EFFECT to WHO [from PATH] [for TIME] [stacks EXPR] [with VAR =|+= EXPR, …] [once per TIME]`
#[derive(Clone, Debug)]
pub struct Apply {
    pub effect: Path,
    pub to: Expr,
    pub from: Option<Path>,
    /// `for TIME`
    pub time: Option<Expr>,
    pub stacks: Option<Expr>,
    pub with: Vec<Assignment>,
    pub once_per: Option<Expr>,
}

/// `choose [COUNT | up to COUNT] from QUERY [by PATH] as NAME`, with its steps.
#[derive(Clone, Debug)]
pub struct Choose {
    pub up_to: Option<Span>,
    pub count: Option<Expr>,
    /// A `Query`.
    pub query: Expr,
    pub by: Option<Path>,
    pub name: Name,
    pub body: Vec<Step>,
}

/// Where in a pile an actor is put. The last segment of a pile's path is the pile.
#[derive(Clone, Debug)]
pub enum Position {
    Bottom(Path),
    /// Never in a `create`.
    Top(Path),
    Anywhere {
        pile: Path,
        using: Option<Name>,
    },
    /// Just above this actor, in its pile.
    Before(Path),
    After(Path),
}

#[derive(Clone, Debug)]
pub enum Created {
    Archetype(Path),
    CopyOf(Path),
}

/// `create ARCHETYPE|PATH|copy of PATH [at PATH | POSITION] [for PATH] [with NAME = VALUE, …] [as NAME]`
#[derive(Clone, Debug)]
pub struct Create {
    pub what: Created,
    pub at: Option<Expr>,
    pub position: Option<Position>,
    /// `for PATH`
    pub credit: Option<Path>,
    pub with: Vec<Assignment>,
    pub name: Option<Name>,
}

/// `PATH = VALUE`. The parser takes `+=` only in `set` and `apply`, and `-=` only in `set`.
#[derive(Clone, Debug)]
pub struct Assignment {
    pub target: Path,
    /// The EXPR of `set WHO.FAMILY.(EXPR)`. A `with` has none.
    pub member: Option<Expr>,
    pub op: AssignOp,
    pub value: Expr,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum AssignOp {
    Set,
    Add,
    Subtract,
}

/// `if COND` or `else if COND`, with its steps.
#[derive(Clone, Debug)]
pub struct Branch {
    pub span: Span,
    pub condition: Expr,
    pub body: Vec<Step>,
}

impl Expr {
    pub fn as_query(&self) -> Option<&WrittenQuery> {
        match &self.kind {
            super::ExprKind::Query(query) => Some(query),
            _ => None,
        }
    }
}
