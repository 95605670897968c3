//! Archetypes, flattened.

use super::{AbilityId, ArchetypeId, DroppedTags, EffectId, Head, PoolId, PropertyId, StatId, TagId};
use crate::source::Span;

/// A kind of actor. It holds its ancestors' lines, theirs first, and no list names anything twice.
#[derive(Clone, Debug)]
pub struct Archetype {
    /// Its name and place.
    pub head: Head,
    /// The tag of its name.
    pub tag: TagId,
    /// Its parent, then that one's, and so on.
    pub ancestors: Vec<ArchetypeId>,
    /// All that its actors have from birth: its name, its ancestors' names and every `tags` line.
    pub tags: Vec<TagId>,
    /// What its `tags` line took from its template.
    pub dropped_tags: Option<DroppedTags>,
    /// Its own `meta` lines. It also has those of its ancestors' that have other keys.
    pub metas: Vec<super::Meta>,
    /// `base STAT N`.
    pub bases: Vec<Base>,
    /// The pools it has.
    pub pools: Vec<Fill>,
    /// `set PROPERTY = VALUE`.
    pub properties: Vec<Preset>,
    /// Applied as it is made, in order.
    pub has: Vec<EffectId>,
    /// Every ability it is granted, its autos included, in the order written.
    pub grants: Vec<AbilityId>,
    /// The abilities it uses by itself, in the order it tries them.
    pub autos: Vec<AbilityId>,
    /// What it gives its keeper, in the order written. A name that is both gives the effect, then the ability.
    pub gives: Vec<Gift>,
}

/// A stat's starting base.
#[derive(Clone, Copy, Debug)]
pub struct Base {
    /// The line.
    pub span: Span,
    /// The stat.
    pub stat: StatId,
    /// Its base.
    pub value: f64,
}

/// A pool that an archetype has.
#[derive(Clone, Copy, Debug)]
pub struct Fill {
    /// The line.
    pub span: Span,
    /// The pool.
    pub pool: PoolId,
    /// What it starts at; `None` is `full`.
    pub start: Option<f64>,
}

/// A property's starting value.
#[derive(Clone, Copy, Debug)]
pub struct Preset {
    /// The line.
    pub span: Span,
    /// The property.
    pub property: PropertyId,
    /// Of the property's kind.
    pub value: Constant,
}

/// A value known before any world is made.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Constant {
    /// In millionths.
    Number(f64),
    /// The id of a name.
    Name(u32),
}

/// What an item gives.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Gift {
    /// An instance of its own.
    Effect(EffectId),
    /// A grant.
    Ability(AbilityId),
}
