//! What a game can read, by topic. A read takes `&self`, allocates nothing, and accepts any handle and any id.

pub(crate) mod ability;
pub(crate) mod activity;
pub(crate) mod actor;
pub(crate) mod choice;
pub(crate) mod denial;
pub(crate) mod effect;
pub(crate) mod explain;
pub(crate) mod flight;
mod legal;
pub(crate) mod line;
pub(crate) mod query;

use actor::ActorView;

use super::{
    access::Reads,
    catalog::{Catalog, Maker, Viewable, Wraps},
    handle::Handle,
    world::World,
};
use crate::{
    catalog::names::{Id, Named, defined},
    state::room::Room,
    value::{handle::Actor, id::*, number::Number, time::Ticks},
};

/// # Reading actors
impl<C: Catalog, A: Reads<C>> World<C, A> {
    /// The view of an actor, or `None` once it has gone: `world.get(anna).map(|hero| hero.health())`.
    ///
    /// A [`Handle`] gives its archetype's view, and an [`Actor`] the catalog's `View`. Both deref to an [`ActorView`].
    #[inline]
    pub fn get<H: Viewable<C::Names>>(&self, actor: H) -> Option<H::View<'_>> {
        self.view(actor).map(Wraps::wrap)
    }

    /// As [`get`](Self::get), without the generated names: for code that works with any catalog, such as a plugin.
    #[inline]
    pub fn view(&self, actor: impl Into<Actor>) -> Option<ActorView<'_>> {
        ActorView::of(self.reading(), actor.into())
    }

    /// Whether an actor is still in the world. One that has fallen is.
    #[inline]
    pub fn alive(&self, actor: impl Into<Actor>) -> bool {
        self.view(actor).is_some()
    }

    /// Whether an actor has a tag, which may be the name of an effect or an archetype. One that has gone has none.
    #[inline]
    pub fn has(&self, actor: impl Into<Actor>, tag: impl Into<TagId>) -> bool {
        self.reading().has(actor.into(), tag.into())
    }

    /// An actor's stat, or `None` once it has gone.
    #[inline]
    pub fn stat(&self, actor: impl Into<Actor>, stat: impl Into<StatId>) -> Option<Number> {
        Some(self.view(actor)?.stat(stat))
    }

    /// What is in an actor's pool, or `None` if it lacks the pool or has gone.
    #[inline]
    pub fn pool(&self, actor: impl Into<Actor>, pool: impl Into<PoolId>) -> Option<Number> {
        self.view(actor)?.pool(pool)
    }

    /// The actor that one of the world's links holds.
    pub fn global(&self, link: impl Into<GlobalId>) -> Option<Actor> {
        let world = self.reading();
        let (state, GlobalId(link)) = (world.state(), world.defined(link.into())?);
        world.live(Actor(state.word(state.global_at(link))))
    }

    /// The typed handle of a live actor that is an `M`, or `from` it: `world.downcast::<Hero>(actor)`.
    pub fn downcast<M: Maker<Names = C::Names>>(&self, actor: impl Into<Actor>) -> Option<Handle<M>> {
        let actor = actor.into();
        self.view(actor)?.is(M::ID).then(|| Handle::new(actor))
    }

    /// Every actor, in the order made, with the fallen and those in piles. [`query`](Self::query) picks some.
    pub fn actors(&self) -> impl Iterator<Item = Actor> + Clone {
        self.reading().views().map(|view| view.actor())
    }

    /// Every actor that is an `M`, or `from` it, in the order made: `world.all::<Archer>()`.
    pub fn all<M: Maker<Names = C::Names>>(&self) -> impl Iterator<Item = Handle<M>> + Clone {
        self.reading().views().filter(|view| view.is(M::ID)).map(|view| Handle::new(view.actor()))
    }
}

/// # The clock, the room and names
impl<C: Catalog, A: Reads<C>> World<C, A> {
    /// How many ticks there have been.
    #[inline]
    pub fn clock(&self) -> Ticks {
        Ticks::new(self.reading().clock())
    }

    /// How many ticks make a second.
    pub fn rate(&self) -> u32 {
        self.reading().tables().settings.rate
    }

    /// A time in seconds, to show.
    pub fn seconds(&self, time: Ticks) -> f64 {
        time.get() as f64 / f64::from(self.rate())
    }

    /// A digest of the rules that it runs, the same on every machine within one version of Ledger.
    ///
    /// Peers compare it as they connect, and a bug report should state it. Comments, layout and file names don't change
    /// it, and nor does whether the rules were compiled or loaded.
    #[doc = example!("assert_eq!(world.rules_hash(), World::new(1).rules_hash());")]
    pub fn rules_hash(&self) -> u64 {
        self.reading().tables().settings.digest
    }

    /// How much the world can hold.
    pub fn room(&self) -> Room {
        self.reading().state().layout.room()
    }

    /// The name of an id, as the catalog spells it. It is empty for an id that these rules have never had.
    pub fn name(&self, id: impl Named) -> &str {
        id.name_in(self.reading().tables()).unwrap_or_default()
    }

    /// The id with a name: `world.id::<AbilityId>("Fireball")`. It finds what only a mod defines, too.
    ///
    /// It searches the catalog's names one by one, so keep what it gives.
    pub fn id<I: Id>(&self, name: &str) -> Option<I> {
        let tables = self.reading().tables();
        defined::<I>(tables).find(|id| id.name(tables) == Some(name))
    }

    /// Every id of one kind that the rules now define.
    pub fn ids<I: Id>(&self) -> impl Iterator<Item = I> + Clone {
        defined(self.reading().tables())
    }
}
