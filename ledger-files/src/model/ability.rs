//! Abilities and their lines.

use super::*;
use crate::source::Span;

/// Something an actor can be ordered to do.
#[derive(Clone, Debug)]
pub struct Ability {
    /// Its name and place.
    pub head: Head,
    /// The tag of its name.
    pub tag: TagId,
    /// Its name, then what its `tags` lines say.
    pub tags: Vec<TagId>,
    /// What its `tags` line took from its template.
    pub dropped_tags: Option<DroppedTags>,
    /// Its `meta` lines.
    pub metas: Vec<Meta>,
    /// Its `number` lines, in order. Then, as far as it has them, its cooldown, its windup and its range.
    pub numbers: Vec<AbilityNumber>,
    /// What it is aimed at.
    pub target: Target,
    /// Conditions that must all be true.
    pub requires: Vec<Requirement>,
    /// At most one of each sort for each pool.
    pub costs: Vec<Cost>,
    /// At most one for each shared name, and one with none.
    pub cooldowns: Vec<Cooldown>,
    /// A time.
    pub windup: Option<Formula>,
    /// Never together with `flight`.
    pub channel: Option<Channel>,
    /// `flies`.
    pub flight: Option<Flight>,
    /// The lets of `start` that `steps` or `end` read, indexed by [`KeptId`](super::KeptId).
    pub kept: Vec<Local>,
    /// Runs after `Commit`. Several `start`s are joined.
    pub start: Option<Body>,
    /// Runs once, at each pulse, or at each actor met.
    pub steps: Body,
    /// Runs just before each `Resolved`. Several `end`s are joined.
    pub end: Option<Body>,
}

/// `number NAME = EXPR`.
#[derive(Clone, Debug)]
pub struct AbilityNumber {
    /// Its name.
    pub span: Span,
    /// Its name.
    pub key: NumberKey,
    /// A number or a time, before any term.
    pub base: Formula,
    /// Whether some effect has a term on it.
    pub tuned: bool,
}

/// `requires COND [else TAG]`.
#[derive(Clone, Debug)]
pub struct Requirement {
    /// A condition.
    pub condition: Formula,
    /// What the game is told when it is false.
    pub reason: Option<TagId>,
}

/// What an ability is aimed at.
#[derive(Clone, Debug, Default)]
pub enum Target {
    /// Nothing.
    #[default]
    None,
    /// `target one NOUN FILTERS`.
    Actor {
        /// What the target must pass. It takes [`Take::One`](super::Take::One).
        query: Box<ResolvedQuery>,
        /// The `it`s of the query.
        locals: Vec<Local>,
    },
    /// `target point [within EXPR]`.
    Point {
        /// How far from the caster it may be.
        within: Option<Formula>,
    },
}

/// `cost EXPR POOL [from PATH]`.
#[derive(Clone, Debug)]
pub struct Cost {
    /// The line.
    pub span: Span,
    /// Before `before Cost` rules.
    pub amount: Formula,
    /// What it is paid in.
    pub pool: PoolId,
    /// An actor; the holder if unsaid.
    pub payer: Formula,
    /// It is paid before each beat of the channel, and not at `Commit`.
    pub each_beat: bool,
}

/// `cooldown TIME|COUNT FILTER [charges COUNT] [shared NAME] [from Activate]`.
#[derive(Clone, Debug)]
pub struct Cooldown {
    /// The line.
    pub span: Span,
    /// How long one charge takes to come back.
    pub length: Duration,
    /// One if unsaid.
    pub charges: Option<Formula>,
    /// It belongs to the holder under this name, not to the grant.
    pub shared: Option<SharedCooldownId>,
    /// It starts at `Activate`, not at `Commit`.
    pub from_activate: bool,
    /// For `kept by item`, the name under which an item keeps it. No content can write that name.
    pub kept_by_item: Option<SharedCooldownId>,
}

/// `channel [TIME] every TIME`.
#[derive(Clone, Debug)]
pub struct Channel {
    /// The line.
    pub span: Span,
    /// How long it runs, if not until it is stopped.
    pub length: Option<Formula>,
    /// The time between pulses.
    pub period: Formula,
}

/// `flies …`.
#[derive(Clone, Debug)]
pub struct Flight {
    /// The line.
    pub span: Span,
    /// Without it the game moves the flight.
    pub motion: Option<Motion>,
    /// How many actors it flies on past.
    pub pierce: Pierce,
    /// Whom it meets; enemies if unsaid.
    pub meets: Side,
    /// The tags they must have and lack.
    pub meets_tags: TagTest,
    /// The ability's `every` lines. Only a flight with a motion has any.
    pub beats: Vec<Beat>,
}

/// How the plane moves a flight.
#[derive(Clone, Debug)]
pub struct Motion {
    /// Distance a second.
    pub speed: Formula,
    /// How far it goes.
    pub range: Formula,
    /// 0.5 if unsaid.
    pub width: Formula,
    /// It follows its target.
    pub homing: bool,
    /// Several flights at once.
    pub fan: Option<Fan>,
    /// It turns at its range and comes back.
    pub returning: bool,
}

/// `fan COUNT over DEGREES`.
#[derive(Clone, Debug)]
pub struct Fan {
    /// How many flights.
    pub count: Formula,
    /// The angle between the outermost two.
    pub degrees: Formula,
}

/// How many actors a flight passes through.
#[derive(Clone, Debug)]
pub enum Pierce {
    /// It ends at the first.
    None,
    /// `pierce COUNT`.
    Count(Formula),
    /// `pierce all`.
    All,
}
