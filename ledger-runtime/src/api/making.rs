//! What an actor is made from.

use super::{
    catalog::{Blueprint, Makeable, Makes},
    few::Few,
    handle::Handle,
    value::Value,
};
use crate::value::{handle::Actor, id::*, number::Number};

/// One `with` value.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, serde::Serialize, serde::Deserialize)]
#[allow(missing_docs, reason = "each is named for what it sets")]
pub enum Field {
    Base(StatId, Number),
    Link(LinkId, Actor),
    Property(PropertyId, Value),
    /// Stands for those that didn't fit.
    TooMany,
}

/// Takes a maker's fields. One that is `None` is left as the archetype has it.
pub struct Given<'a>(pub(super) &'a mut dyn FnMut(Field));

impl Given<'_> {
    /// A stat's base.
    pub fn base(&mut self, stat: StatId, value: Option<Number>) {
        if let Some(value) = value {
            self.0(Field::Base(stat, value));
        }
    }

    /// A link.
    pub fn link(&mut self, link: LinkId, to: Option<Actor>) {
        if let Some(to) = to {
            self.0(Field::Link(link, to));
        }
    }

    /// A property.
    pub fn property(&mut self, property: PropertyId, value: Option<impl Into<Value>>) {
        if let Some(value) = value {
            self.0(Field::Property(property, value.into()));
        }
    }
}

/// A maker or an archetype, with more values to set as the actor is made.
///
/// Use it for a stat that the maker has no field for, or an archetype chosen at run time:
/// `Make::new(Archetype::Wolf).link(Link::Team, red).base(Stat::Power, 7)`. It holds 16 values; with more, the order is
/// refused `NoRoom`.
#[derive(Clone, Debug)]
#[must_use = "give it to `World::make`"]
pub struct Make<M> {
    maker: M,
    fields: Few<Field, 16>,
}

impl<M> Make<M> {
    /// Starts from a maker or an archetype.
    pub fn new(maker: M) -> Self {
        Self { maker, fields: Few::new() }
    }

    /// Sets a stat's base.
    pub fn base(mut self, stat: impl Into<StatId>, value: impl Into<Number>) -> Self {
        self.fields.push(Field::Base(stat.into(), value.into()));
        self
    }

    /// Sets a link.
    pub fn link(mut self, link: impl Into<LinkId>, to: impl Into<Actor>) -> Self {
        self.fields.push(Field::Link(link.into(), to.into()));
        self
    }

    /// Sets a property.
    pub fn property(mut self, property: impl Into<PropertyId>, value: impl Into<Value>) -> Self {
        self.fields.push(Field::Property(property.into(), value.into()));
        self
    }
}

impl<M: Blueprint> Blueprint for Make<M> {
    fn archetype(&self) -> ArchetypeId {
        self.maker.archetype()
    }

    fn values(&self, given: &mut Given<'_>) {
        self.maker.values(given);
        self.fields.all().unwrap_or(&[Field::TooMany]).iter().for_each(|&field| given.0(field));
    }
}

impl<N, M: Makeable<N>> Makeable<N> for Make<M> {
    type Made = M::Made;

    fn made(actor: Actor) -> M::Made {
        M::made(actor)
    }
}

impl<A: Makes> Blueprint for A {
    fn archetype(&self) -> ArchetypeId {
        A::ID
    }

    fn values(&self, given: &mut Given<'_>) {
        self.write(given);
    }
}

impl<A: Makes> Makeable<A::Names> for A {
    type Made = Handle<A>;

    fn made(actor: Actor) -> Handle<A> {
        Handle::new(actor)
    }
}

impl Blueprint for ArchetypeId {
    fn archetype(&self) -> ArchetypeId {
        *self
    }
}

impl<N> Makeable<N> for ArchetypeId {
    type Made = Actor;

    fn made(actor: Actor) -> Actor {
        actor
    }
}
