//! Taking actors out of one world and putting them in another.

use alloc::collections::BTreeMap;
use core::fmt;

use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::{
    access::{Acting, Acts, Reads},
    catalog::Catalog,
    handle::Handle,
    world::World,
};
use crate::{
    Actor, Dropped, LoadError, Point,
    save::{
        Wrapper,
        bundle::{self, Contents, Placing},
        error::Drops,
    },
};

const WRAPPER: Wrapper = Wrapper { magic: "ledger bundle", version: 1 };

/// Some actors with all that is theirs, apart from any world. It serializes in any serde format. See [`World::export`].
///
/// Like a save it names content by name, so it opens after a patch. Unlike one, it tells nothing of the dice.
#[derive(Clone)]
pub struct Bundle(Contents);

impl Bundle {
    /// Its actors, items too, by the handles that they had, in the order made.
    pub fn actors(&self) -> impl Iterator<Item = Actor> + Clone {
        self.0.actors()
    }
}

/// # Rosters
impl<C: Catalog, A: Reads<C>> World<C, A> {
    /// Copies some actors into a [`Bundle`], with their items, effects, lifetimes, cooldowns, activations, flights and
    /// paused bodies. They stay in this world too. Those that have gone are passed over.
    #[doc = example!(
        "world.apply(anna, Effect::Rage)?;"
        "let party = world.export([anna]);"
        ""
        "let mut downstairs = World::new(8);"
        "let mut lost = Vec::new();"
        "let arrived = downstairs.import(&party, |it| lost.push(it.name().to_owned()))?;"
        "let anna = arrived.handle(anna).ok_or(\"she didn't come\")?;"
        "assert!(downstairs.has(anna, Effect::Rage));"
        "assert_eq!(lost, [\"team\"]); // Her side was left behind."
    )]
    pub fn export(&self, actors: impl IntoIterator<Item = impl Into<Actor>>) -> Bundle {
        Bundle(bundle::export(&self.reading().kernel(), &mut actors.into_iter().map(Into::into)))
    }
}

impl<C: Catalog, A: Acts<C>> World<C, A> {
    /// Adds a bundle's actors as they were, under new handles, and lets the world settle. If it fails, nothing has changed.
    ///
    /// No `start` runs and no `Create` is raised. Each time goes on with as much left as it had. A link to an actor that
    /// was left behind holds none, and `dropped` is told, by the old handle; so it is of all that a patch drops. Actors
    /// keep their places, as far as a lent space stands them there. One of the world's links that held one of them holds
    /// it here too, unless it holds another.
    pub fn import(&mut self, bundle: &Bundle, dropped: impl FnMut(Dropped<'_>)) -> Result<Imported, LoadError> {
        self.import_placing(bundle, None, dropped)
    }

    /// The same, into another level: `place` says where each actor that is in no pile stands, given its old handle and its
    /// old place. Their flights and their orders to walk are dropped.
    pub fn import_at(
        &mut self,
        bundle: &Bundle,
        mut place: impl FnMut(Actor, Option<Point>) -> Option<Point>,
        dropped: impl FnMut(Dropped<'_>),
    ) -> Result<Imported, LoadError> {
        self.import_placing(bundle, Some(&mut place), dropped)
    }

    fn import_placing(
        &mut self,
        bundle: &Bundle,
        placing: Option<Placing<'_>>,
        mut dropped: impl FnMut(Dropped<'_>),
    ) -> Result<Imported, LoadError> {
        let (Acting { owned, space }, mut drops) = (self.access.acting(), Drops::default());
        let handles = bundle::import(&bundle.0, owned.parts(), space, placing, &mut drops)?;
        drops.tell(&mut dropped);
        Ok(Imported(handles))
    }
}

/// The handles that an import has given a bundle's actors.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Imported(BTreeMap<Actor, Actor>);

impl Imported {
    /// The new handle of the actor that had this one, unless it was not in the bundle, or was dropped.
    pub fn actor(&self, old: impl Into<Actor>) -> Option<Actor> {
        self.0.get(&old.into()).copied()
    }

    /// The same, keeping its type.
    pub fn handle<A>(&self, old: Handle<A>) -> Option<Handle<A>> {
        self.actor(old).map(Handle::new)
    }

    /// Each old handle with its new one, in the order made.
    pub fn iter(&self) -> impl Iterator<Item = (Actor, Actor)> + Clone {
        self.0.iter().map(|(&old, &new)| (old, new))
    }
}

impl fmt::Debug for Bundle {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_struct("Bundle").field("actors", &self.actors().count()).finish_non_exhaustive()
    }
}

impl Serialize for Bundle {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        WRAPPER.write(&self.0, serializer)
    }
}

impl<'de> Deserialize<'de> for Bundle {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        WRAPPER.read(deserializer).map(Self)
    }
}
