//! Effects and their lines.

use super::*;
use crate::source::Span;

/// Something an actor holds. Each list is in line order.
#[derive(Clone, Debug)]
pub struct Effect {
    /// Its name and place.
    pub head: Head,
    /// The tag of its name.
    pub tag: TagId,
    /// Its name, then what its `tags` lines say.
    pub tags: Vec<TagId>,
    /// What its `tags` line took from its template.
    pub dropped_tags: Option<DroppedTags>,
    /// Indexed by [`VarId`](super::VarId).
    pub vars: Vec<Var>,
    /// `None` is for ever.
    pub lasts: Option<Duration>,
    /// Without it there is always one stack.
    pub stacks: Option<Stacks>,
    /// What applying it again does.
    pub again: Again,
    /// One instance for each source.
    pub per_source: bool,
    /// `while`. Its terms, rules, blocks and auras already ask these first; its `every` bodies must too.
    pub whiles: Vec<Formula>,
    /// What it does to stats.
    pub terms: Vec<Term>,
    /// What it does to its holder's abilities.
    pub tunings: Vec<Tuning>,
    /// Its `meta` lines.
    pub metas: Vec<Meta>,
    /// Every ability it grants, its autos included, each once.
    pub grants: Vec<AbilityId>,
    /// The abilities its holder uses by itself.
    pub autos: Vec<AbilityId>,
    /// `blocks`. Each filter is [`Whom::Holder`](super::Whom::Holder)'s as subject, by anyone.
    pub blocks: Vec<Filter>,
    /// `each FILTER removes COUNT`.
    pub spends: Vec<Spend>,
    /// `ends on FILTER`.
    pub ends_on: Vec<Filter>,
    /// `ends on fall`.
    pub ends_on_fall: bool,
    /// `aura`.
    pub auras: Vec<Aura>,
    /// `falls` and `dies`, at most one for each pool.
    pub falls: Vec<Fall>,
    /// `prevents death`.
    pub prevents_death: bool,
    /// `start`.
    pub starts: Vec<Body>,
    /// `every TIME`.
    pub beats: Vec<Beat>,
    /// `expire`.
    pub expires: Vec<Body>,
    /// `end`.
    pub ends: Vec<End>,
    /// `before` and `after`.
    pub rules: Vec<Rule>,
    /// `when COND`.
    pub whens: Vec<When>,
}

/// A value that each instance holds.
#[derive(Clone, Debug)]
pub struct Var {
    /// Its name.
    pub name: String,
    /// Its name, where it is declared.
    pub span: Span,
    /// A number, a point, an actor or a name.
    pub kind: Kind,
    /// What a number starts at. Any other kind starts as none.
    pub initial: f64,
}

/// How long a lifetime or a cooldown is.
#[derive(Clone, Debug)]
pub enum Duration {
    /// A time.
    Time(Formula),
    /// `COUNT FILTER`.
    Events {
        /// How many.
        count: Formula,
        /// Which.
        filter: Box<Filter>,
    },
}

/// `stacks [up to COUNT] [signed]`.
#[derive(Clone, Debug)]
pub struct Stacks {
    /// The line.
    pub span: Span,
    /// The most it holds.
    pub limit: Option<Formula>,
    /// They may be negative.
    pub signed: bool,
}

/// What applying an effect again does.
#[derive(Clone, Debug, Default)]
pub enum Again {
    /// Restarts its time.
    #[default]
    Refreshes,
    /// Adds to its time.
    Extends,
    /// Changes nothing but the stacks.
    Keeps,
    /// Refreshes, but never shortens.
    Longest,
    /// Refreshes, and starts the beat again.
    Restarts,
    /// Makes a new instance.
    Separate {
        /// The most instances.
        limit: Option<Formula>,
    },
}

/// One line's part in a stat.
#[derive(Clone, Debug)]
pub struct Term {
    /// The line.
    pub span: Span,
    /// The stat.
    pub stat: StatId,
    /// How it counts.
    pub kind: TermKind,
    /// With a `-` folded in. `+ 30%` is 0.3.
    pub value: Formula,
    /// It holds only while this is true.
    pub when: Option<Formula>,
    /// `strongest` or `largest`.
    pub contest: Option<Contest>,
    /// A `%` inside an add that is not a percent, on a stat that is not a `fraction`.
    pub inner_percent: Option<Span>,
}

/// A term on abilities: `NAME of TAG + EXPR`.
#[derive(Clone, Debug)]
pub struct Tuning {
    /// The line.
    pub span: Span,
    /// The number that it alters.
    pub key: NumberKey,
    /// The tag of the abilities that it reaches.
    pub tag: TagId,
    /// How it counts.
    pub kind: TermKind,
    /// As a [`Term`]'s, but that an add or an override on a time is a time.
    pub value: Formula,
    /// It holds only while this is true.
    pub when: Option<Formula>,
    /// `strongest` or `largest`.
    pub contest: Option<Contest>,
}

/// Value = (base + adds) × (1 + percents) × factors, or the override.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum TermKind {
    /// `+ 5`.
    Add,
    /// `+ 5%`.
    Percent,
    /// `x 2`.
    Factor,
    /// `= 5`.
    Override,
}

/// Of one category's terms on a stat, only one holds.
#[derive(Clone, Copy, Debug)]
pub struct Contest {
    /// The category.
    pub category: CategoryId,
    /// `largest`, not `strongest`.
    pub largest: bool,
}

/// `each FILTER removes COUNT`.
#[derive(Clone, Debug)]
pub struct Spend {
    /// The line.
    pub span: Span,
    /// What it hears.
    pub filter: Filter,
    /// How many stacks go. It may read the event.
    pub count: Formula,
}

/// `aura EFFECT on QUERY [every TIME]`.
#[derive(Clone, Debug)]
pub struct Aura {
    /// The line.
    pub span: Span,
    /// What it keeps on those it reaches.
    pub effect: EffectId,
    /// Whom it reaches.
    pub query: ResolvedQuery,
    /// The `it`s of the query.
    pub locals: Vec<Local>,
    /// With one, it is sampled.
    pub every: Option<Formula>,
}

/// `falls|dies at no POOL raising EVENT`.
#[derive(Clone, Copy, Debug)]
pub struct Fall {
    /// The line.
    pub span: Span,
    /// The pool that runs out.
    pub pool: PoolId,
    /// The event raised.
    pub event: EventId,
    /// The actor goes after the event.
    pub dies: bool,
}

/// `every TIME`.
#[derive(Clone, Debug)]
pub struct Beat {
    /// Read again after each beat.
    pub period: Formula,
    /// What it runs.
    pub body: Body,
}

/// `end [having End.X]`.
#[derive(Clone, Debug)]
pub struct End {
    /// One of the four `End.` tags; `None` is any reason.
    pub reason: Option<TagId>,
    /// What it runs.
    pub body: Body,
}

/// `before|after FILTER`.
#[derive(Clone, Debug)]
pub struct Rule {
    /// The line.
    pub span: Span,
    /// Whether it runs before the event or after it.
    pub timing: Timing,
    /// What it hears.
    pub filter: Filter,
    /// `None` runs after every stage.
    pub stage: Option<StageId>,
    /// In millionths. Lowest first; `None` last.
    pub order: Option<f64>,
    /// `order oldest`, which has no `order` and runs before the others that have none.
    pub oldest: bool,
    /// It hears what it causes itself.
    pub repeating: bool,
    /// The type that a `before` rule's `having` names, if it hears `Damage` or `Change` and every tag is asked for: it
    /// works on that portion alone.
    pub portion: Option<TagId>,
    /// What it runs.
    pub body: Body,
}

impl Rule {
    /// Which of two rules runs first, as far as their stages and keys say.
    pub fn cmp_turn(&self, other: &Rule, model: &super::Model) -> std::cmp::Ordering {
        let stage = |rule: &Rule| rule.stage.map_or(u32::MAX, |stage| model.head(stage).rank);
        // Adding 0 makes -0 the same key as 0.
        let key = |rule: &Rule| rule.order.map_or(if rule.oldest { f64::MAX } else { f64::INFINITY }, |key| key + 0.0);
        stage(self).cmp(&stage(other)).then(key(self).total_cmp(&key(other)))
    }
}

/// When a rule runs.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Timing {
    /// Before a change lands, an effect is applied, an activation commits or a declared event happens.
    Before,
    /// After the event.
    After,
}

/// `when COND [every TIME]`.
#[derive(Clone, Debug)]
pub struct When {
    /// The line.
    pub span: Span,
    /// The body runs as this becomes true.
    pub condition: Formula,
    /// With one, it is asked only at beats.
    pub every: Option<Formula>,
    /// What it runs.
    pub body: Body,
}
