//! Typed handles.

use core::{cmp::Ordering, fmt, hash, marker::PhantomData};

use super::catalog::{Is, Makes, Viewable};
use crate::value::handle::Actor;

/// An actor of the archetype `A`, or of one that is `from` it. The actor may have gone.
///
/// It is eight bytes, converts into an [`Actor`], and compares with one. It stays good across a save, a copy and a
/// reload, and never reaches an actor made later.
#[derive(serde::Serialize, serde::Deserialize)]
#[serde(transparent, bound = "")]
pub struct Handle<A> {
    actor: Actor,
    #[serde(skip)]
    archetype: PhantomData<fn() -> A>,
}

impl<A> Handle<A> {
    #[inline]
    pub(super) const fn new(actor: Actor) -> Self {
        Self { actor, archetype: PhantomData }
    }

    /// The same actor, without its archetype.
    #[inline]
    pub const fn actor(self) -> Actor {
        self.actor
    }

    /// The same actor, as an archetype that its own is `from`. `World::downcast` goes the other way.
    #[inline]
    pub const fn upcast<B>(self) -> Handle<B>
    where
        A: Is<B>,
    {
        Handle::new(self.actor)
    }
}

impl<A: Makes> Viewable<A::Names> for Handle<A> {
    type View<'w> = A::View<'w>;
}

impl<A> From<Handle<A>> for Actor {
    #[inline]
    fn from(handle: Handle<A>) -> Self {
        handle.actor
    }
}

// Deriving these would ask the same of `A`.
impl<A> Clone for Handle<A> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<A> Copy for Handle<A> {}

impl<A, B> PartialEq<Handle<B>> for Handle<A> {
    fn eq(&self, other: &Handle<B>) -> bool {
        self.actor == other.actor
    }
}

impl<A> PartialEq<Actor> for Handle<A> {
    fn eq(&self, other: &Actor) -> bool {
        self.actor == *other
    }
}

impl<A> PartialEq<Handle<A>> for Actor {
    fn eq(&self, other: &Handle<A>) -> bool {
        *self == other.actor
    }
}

impl<A> Eq for Handle<A> {}

impl<A> PartialOrd for Handle<A> {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl<A> Ord for Handle<A> {
    fn cmp(&self, other: &Self) -> Ordering {
        self.actor.cmp(&other.actor)
    }
}

impl<A> hash::Hash for Handle<A> {
    fn hash<H: hash::Hasher>(&self, state: &mut H) {
        self.actor.hash(state);
    }
}

impl<A> fmt::Debug for Handle<A> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.actor.fmt(formatter)
    }
}
