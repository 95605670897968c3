//! Events, and the filters that hear them.

use super::{EventId, Formula, PileId, PoolId, TagId};
use crate::source::Span;

/// Something that happens, and that rules can hear.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Event {
    /// Any of the next five; but `before Change` doesn't hear a `Cost`.
    Change,
    /// `deal`.
    Damage,
    /// `heal`.
    Heal,
    /// `gain`.
    Gain,
    /// `lose`.
    Loss,
    /// An ability is paid for.
    Cost,
    /// An effect is applied.
    Apply,
    /// An effect has ended.
    Remove,
    /// An activation begins.
    Activate,
    /// It has been paid for.
    Commit,
    /// A channel has beaten.
    Pulse,
    /// A flight has met an actor.
    Contact,
    /// Its steps have run, or a flight has ended.
    Resolved,
    /// The activation is over.
    Finished,
    /// A windup or channel is over, however it ended.
    Stopped,
    /// An actor is made.
    Create,
    /// An actor is going.
    Destroy,
    /// A fallen actor is revived.
    Revive,
    /// An actor is moved to a pile.
    Move,
    /// One declared by `event`.
    Declared(EventId),
    /// `Transform` or `Place`, in a play whose catalog doesn't use it. It never happens.
    Unused(&'static str),
}

impl Event {
    /// Every built-in event with its name.
    pub const BUILT_IN: [(&'static str, Event); 19] = [
        ("Change", Self::Change),
        ("Damage", Self::Damage),
        ("Heal", Self::Heal),
        ("Gain", Self::Gain),
        ("Loss", Self::Loss),
        ("Cost", Self::Cost),
        ("Apply", Self::Apply),
        ("Remove", Self::Remove),
        ("Activate", Self::Activate),
        ("Commit", Self::Commit),
        ("Pulse", Self::Pulse),
        ("Contact", Self::Contact),
        ("Resolved", Self::Resolved),
        ("Finished", Self::Finished),
        ("Stopped", Self::Stopped),
        ("Create", Self::Create),
        ("Destroy", Self::Destroy),
        ("Revive", Self::Revive),
        ("Move", Self::Move),
    ];

    /// Whether it is `Change` or one of its kinds.
    pub fn is_change(self) -> bool {
        (Self::Change..=Self::Cost).contains(&self)
    }

    /// Whether it is one of an ability's own, which have the ability's tags.
    pub fn is_activation(self) -> bool {
        (Self::Activate..=Self::Stopped).contains(&self)
    }
}

/// Which events a line hears.
#[derive(Clone, Debug)]
pub struct Filter {
    /// From the event's name to the end of the filter.
    pub span: Span,
    /// The event.
    pub event: Event,
    /// Only for a change; `None` is any pool.
    pub pool: Option<PoolId>,
    /// Only for `Move`: the pile it left.
    pub from_pile: Option<PileId>,
    /// Only for `Move`: the pile it went to.
    pub to_pile: Option<PileId>,
    /// Its subject.
    pub of: Whom,
    /// Who it is credited to.
    pub by: Whom,
    /// Asked of the event's tags.
    pub tags: TagTest,
    /// A condition, which may read the event.
    pub when: Option<Formula>,
}

/// Whom a filter's `of` or `by` asks for.
#[derive(Clone, Debug)]
pub enum Whom {
    /// Anyone, or no one.
    Anyone,
    /// Exactly `holder`, so the rule can listen on the actor.
    Holder,
    /// One of the holder's allies.
    Ally,
    /// One of the holder's enemies.
    Enemy,
    /// Any other path. It never matches when it is none.
    Actor(Formula),
}

/// `[having [any] TAG…] [unless TAG…]`. Neither list names a tag twice.
#[derive(Clone, Debug, Default)]
pub struct TagTest {
    /// Asked for.
    pub having: Vec<TagId>,
    /// One of `having` is enough. It is false when `having` has fewer than two tags.
    pub any: bool,
    /// Refused.
    pub unless: Vec<TagId>,
    /// The tags after `having`.
    pub having_span: Option<Span>,
}

impl TagTest {
    /// Whether it passes everything.
    pub fn is_empty(&self) -> bool {
        self.having.is_empty() && self.unless.is_empty()
    }
}
