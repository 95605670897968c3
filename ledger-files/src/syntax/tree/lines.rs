//! The lines of definitions. A line that may be said only once (`lasts`) is kept each time it is said.

use super::{Expr, Filter, Meta, Name, Noun, Path, Step, TagTest, ValueKind, WrittenQuery};
use crate::source::Span;

/// `[also] tags TAG…`. After expansion every such line adds, and `also` means nothing more.
#[derive(Clone, Debug)]
pub struct Tags {
    pub also: bool,
    pub tags: Vec<Path>,
}

#[derive(Clone, Debug)]
pub enum ArchetypeLine {
    Tags(Tags),
    /// `base STAT N`
    Base {
        stat: Path,
        value: Expr,
    },
    /// `full POOL…`
    Full(Vec<Name>),
    /// `start POOL N`
    Start {
        pool: Name,
        value: Expr,
    },
    /// `set PROPERTY = VALUE`
    Set {
        property: Name,
        value: Expr,
    },
    Has(Vec<Name>),
    Grants(Vec<Name>),
    Auto(Vec<Name>),
    Gives(Vec<Name>),
    Meta(Meta),
}

#[derive(Clone, Debug)]
pub enum EffectLine {
    Tags(Tags),
    /// `var NAME [= N]` or `var NAME point|actor|tag|archetype|ability|effect`
    Var {
        name: Name,
        value: Option<Expr>,
        holds: ValueKind,
    },
    Lasts(Length),
    /// `stacks [up to COUNT] [signed]`
    Stacks {
        up_to: Option<Expr>,
        signed: Option<Span>,
    },
    Again(Again),
    PerSource,
    Term(Term),
    /// `NAME|cooldown|windup|range of TAG`, and the rest of a term. The term's `stat` is that one first word.
    AbilityTerm {
        tag: Path,
        term: Term,
    },
    Meta(Meta),
    Grants(Vec<Name>),
    Auto(Vec<Name>),
    /// `blocks EVENT [having TAG…] [unless TAG…] [when COND]`
    Blocks {
        event: Name,
        tags: TagTest,
        when: Option<Expr>,
    },
    /// `each FILTER removes COUNT`
    Each {
        filter: Box<Filter>,
        removes: Expr,
    },
    /// `ends on FILTER`
    EndsOn(Box<Filter>),
    /// `ends on fall`
    EndsOnFall,
    /// `aura EFFECT on QUERY [every TIME]`; the `Expr` is a `Query`
    Aura {
        effect: Name,
        on: Expr,
        every: Option<Expr>,
    },
    /// `falls|dies at no POOL raising EVENT`
    Falls {
        dies: bool,
        pool: Name,
        event: Name,
    },
    PreventsDeath,
    /// `while COND`
    While(Expr),
    Start(Vec<Step>),
    /// `every TIME`
    Every {
        period: Expr,
        body: Vec<Step>,
    },
    Expire(Vec<Step>),
    /// `end [having End.X]`
    End {
        having: Option<Path>,
        body: Vec<Step>,
    },
    Rule(Box<Rule>),
    /// `when COND [every TIME]`
    When {
        condition: Expr,
        every: Option<Expr>,
        body: Vec<Step>,
    },
}

/// `TIME` or `COUNT FILTER`.
#[derive(Clone, Debug)]
pub enum Length {
    Time(Expr),
    Counted { count: Expr, filter: Box<Filter> },
}

#[derive(Clone, Debug)]
pub enum Again {
    Refreshes,
    Extends,
    Keeps,
    Longest,
    Restarts,
    Separate { up_to: Option<Expr> },
}

/// `STAT +|-|x|= EXPR [when COND] [strongest|largest CATEGORY]`. See [`Expr::is_percent`].
#[derive(Clone, Debug)]
pub struct Term {
    pub stat: Path,
    pub op: TermOp,
    pub value: Expr,
    pub when: Option<Expr>,
    pub category: Option<Category>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TermOp {
    Add,
    Subtract,
    Factor,
    Override,
}

#[derive(Clone, Debug)]
pub struct Category {
    /// `largest`, not `strongest`.
    pub largest: bool,
    pub name: Name,
}

/// `before|after FILTER`, with `[at STAGE] [order N|oldest] [repeating]` before the filter's `when`.
///
/// Where `oldest` or `repeating` could be a name of the catalog's, the parser reads it as one, and expansion decides.
#[derive(Clone, Debug)]
pub struct Rule {
    pub before: bool,
    pub filter: Filter,
    pub stage: Option<Name>,
    pub order: Option<Order>,
    pub repeating: Option<Span>,
    pub body: Vec<Step>,
}

#[derive(Clone, Debug)]
pub enum Order {
    Key(Expr),
    Oldest(Span),
}

#[derive(Clone, Debug)]
pub enum AbilityLine {
    Tags(Tags),
    /// `target one NOUN FILTERS`
    TargetOne(Box<WrittenQuery>),
    /// `target point [within EXPR]`
    TargetPoint {
        within: Option<Expr>,
    },
    /// `requires COND [else TAG]`
    Requires {
        condition: Expr,
        reason: Option<Path>,
    },
    /// `number NAME = EXPR`
    Number {
        name: Name,
        value: Expr,
    },
    Meta(Meta),
    /// `cost EXPR POOL [from PATH] [each beat]`
    Cost {
        amount: Expr,
        pool: Name,
        from: Option<Path>,
        each_beat: Option<Span>,
    },
    /// `cooldown TIME|COUNT FILTER [charges COUNT] [shared NAME] [from Activate] [kept by item]`
    Cooldown {
        length: Length,
        charges: Option<Expr>,
        shared: Option<Name>,
        from_activate: Option<Span>,
        kept_by_item: Option<Span>,
    },
    Windup(Expr),
    /// `channel [TIME] every TIME`
    Channel {
        length: Option<Expr>,
        every: Expr,
    },
    Flies(Box<Flies>),
    /// `every TIME`, for each flight
    Every {
        period: Expr,
        body: Vec<Step>,
    },
    Start(Vec<Step>),
    End(Vec<Step>),
    /// One of the ability's own steps. Other lines may stand between them.
    Step(Step),
}

/// `flies [speed … [returning]] [pierce COUNT|all] [meets NOUN [having TAG…] [unless TAG…]]`
#[derive(Clone, Debug)]
pub struct Flies {
    pub motion: Option<Motion>,
    pub pierce: Option<Pierce>,
    pub meets: Option<Noun>,
    pub tags: TagTest,
}

/// `speed EXPR range EXPR [width EXPR] [homing] [fan COUNT over DEGREES] [returning]`
#[derive(Clone, Debug)]
pub struct Motion {
    pub speed: Expr,
    pub range: Expr,
    pub width: Option<Expr>,
    pub homing: Option<Span>,
    pub fan: Option<Fan>,
    pub returning: Option<Span>,
}

#[derive(Clone, Debug)]
pub struct Fan {
    pub count: Expr,
    pub over: Expr,
}

#[derive(Clone, Debug)]
pub enum Pierce {
    All,
    Count(Expr),
}

/// `WEIGHT NAME|nothing`
#[derive(Clone, Debug)]
pub struct TableLine {
    pub weight: Expr,
    /// `None` for `nothing`.
    pub drawn: Option<Path>,
}
