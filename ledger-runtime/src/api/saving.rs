//! Saving, loading and reloading a world.

use serde::{Deserializer, Serialize, Serializer};

use super::{
    access::{Acts, Reading, Reads},
    catalog::Catalog,
    world::World,
};
use crate::save::{
    self, Saved,
    error::{Dropped, LoadError},
};

/// A world, ready for any serde format. See [`World::save`].
#[derive(Clone, Copy)]
pub struct Save<'w>(Reading<'w>);

impl Serialize for Save<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        Saved(&self.0.kernel()).serialize(serializer)
    }
}

impl core::fmt::Debug for Save<'_> {
    fn fmt(&self, formatter: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
        formatter.debug_struct("Save").finish_non_exhaustive()
    }
}

/// # Saves
impl<C: Catalog, A: Reads<C>> World<C, A> {
    /// The world as something to serialize, in any serde format.
    ///
    /// A save names content by name, so it opens after a patch. It leaves out the journal, and the requests and faults
    /// that wait to be drained.
    #[doc = example!(
        "let bytes = postcard::to_allocvec(&world.save())?;"
        "let mut resumed = World::new(0);"
        "resumed.load(&mut postcard::Deserializer::from_bytes(&bytes), |lost| println!(\"{lost}\"))?;"
        "assert!(resumed.alive(anna));"
    )]
    pub fn save(&self) -> Save<'_> {
        Save(self.reading())
    }

    /// Checks the world against itself: its pools' bounds, and its stats and indices against ones worked out afresh.
    #[doc(hidden)]
    pub fn audit(&self) -> Result<(), &'static str> {
        self.reading().kernel().audit()
    }

    /// The same, for a world that was played in a space that is no longer at hand.
    #[doc(hidden)]
    pub fn audit_in_any_space(&self) -> Result<(), &'static str> {
        self.reading().kernel().audit_in_any_space()
    }

    /// A digest of the world's state, cheap enough for every frame. Within one version of Ledger, it is the same on every
    /// machine.
    pub fn checksum(&self) -> u64 {
        let world = self.reading();
        if self.access.is_reloaded() {
            save::checksum(&world.kernel())
        } else {
            save::checksum(&world.fitted::<C::Fit>())
        }
    }
}

impl<C: Catalog, A: Acts<C>> World<C, A> {
    /// Replaces the world with a save, without allocating. The handles of the world that was saved are good in this one.
    ///
    /// `dropped` is told of each thing in the save that the rules no longer have. If they have changed, the world settles
    /// as it opens, so a game with a [`Space`](crate::Space) of its own should [`lend`](World::lend) it.
    ///
    /// A deserializer can be read only once, so if this fails **the world is left empty**, and what `dropped` was told
    /// means nothing. With an allocator, `load_or_keep` loses nothing.
    pub fn load<'de, D: Deserializer<'de>>(
        &mut self,
        save: D,
        mut dropped: impl FnMut(Dropped<'_>),
    ) -> Result<(), LoadError<D::Error>> {
        self.access.acting().owned.restarts += 1;
        save::load(&mut self.kernel(), save, &mut dropped)
    }
}

#[cfg(feature = "alloc")]
mod with_spare {
    use alloc::sync::Arc;
    use core::mem::replace;

    use super::*;
    use crate::{
        api::{
            access::{Block, Reloaded},
            orders::as_orders,
            world::{room_of, zeroed},
        },
        catalog::{
            names::{Row, defined},
            tables::{ArchetypeId, Tables},
        },
        kernel::Kernel,
        save::{SavedWorld, error::Drops},
        state::{layout::Layout, room::Room},
    };

    const NO_MEMORY: &str = "a second copy in memory";

    /// A catalog with one archetype may well rename it, and is told that its actors are dropped.
    fn shares_an_archetype(old: &Tables, new: &Tables) -> bool {
        let mut names = defined::<ArchetypeId>(old).filter_map(|archetype| archetype.name(old));
        names.clone().count() == 1 && defined::<ArchetypeId>(new).next().is_some()
            || names.any(|name| save::find_renamed::<ArchetypeId>(new, name).is_some())
    }

    impl From<Save<'_>> for SavedWorld {
        fn from(save: Save<'_>) -> Self {
            Self::of(&save.0.kernel())
        }
    }

    impl<C: Catalog, A: Acts<C>> World<C, A> {
        /// As [`load`](Self::load), but into a spare: if it fails, the world is as it was and `dropped` is told nothing.
        pub fn load_or_keep<'de, D: Deserializer<'de>>(
            &mut self,
            save: D,
            mut dropped: impl FnMut(Dropped<'_>),
        ) -> Result<(), LoadError<D::Error>> {
            let drops =
                self.in_spare(self.room(), |kernel, drops| save::load(kernel, save, &mut |thing| drops.note(thing)))?;
            self.access.acting().owned.restarts += 1;
            drops.tell(&mut dropped);
            Ok(())
        }

        /// Replaces the world with a save that was held in the game's own file. If it fails, the world is as it was and
        /// `dropped` is told nothing.
        ///
        /// `dropped` is told of each thing in the save that the rules no longer have. A world on the heap that has its
        /// catalog's room grows to hold the save.
        #[doc = example!(
            "let saved: SavedWorld = world.save().into();"
            "let bytes = postcard::to_allocvec(&(\"Level 3\", saved))?;"
            ""
            "let (level, saved): (String, SavedWorld) = postcard::from_bytes(&bytes)?;"
            "let mut resumed = World::new(0);"
            "resumed.open(&saved, |lost| println!(\"{lost}\"))?;"
            "assert!(resumed.alive(anna));"
        )]
        pub fn open(&mut self, saved: &SavedWorld, mut dropped: impl FnMut(Dropped<'_>)) -> Result<(), LoadError> {
            let grows = self.may_grow() && matches!(self.access.acting().owned.block, Block::Heap(_));
            self.open_in(self.room(), grows, saved)?.tell(&mut dropped);
            self.access.acting().owned.restarts += 1;
            Ok(())
        }

        /// Swaps the rules of a running world for others with the same generated names, such as a
        /// `ledger_files::Loaded`. The world keeps its type, its handles and its typed calls.
        ///
        /// It is a save and a load, so `dropped` is told what the new rules have no place for, and the journal and any
        /// undrained requests and faults are left behind. A world that has its catalog's room grows with it, and to hold
        /// what it must. Rules that have none of its archetypes are refused [`Unrelated`](LoadError::Unrelated). If this fails, the world is as it was, under the old rules.
        pub fn reload(
            &mut self,
            catalog: impl Catalog<Names = C::Names>,
            mut dropped: impl FnMut(Dropped<'_>),
        ) -> Result<(), LoadError> {
            if self.actors().next().is_some() && !shares_an_archetype(self.reading().tables(), catalog.tables()) {
                return Err(LoadError::Unrelated);
            }
            let (saved, grows) = (SavedWorld::from(self.save()), self.may_grow());
            let room = if grows { save::room_after(self.room(), catalog.tables()) } else { self.room() };
            let new = Reloaded { rules: Arc::new(catalog), orders: as_orders };
            let old = self.access.acting().owned.reloaded.replace(new);
            let drops = self.open_in(room, grows, &saved).inspect_err(|_| self.access.acting().owned.reloaded = old)?;
            drops.tell(&mut dropped);
            Ok(())
        }

        /// Whether it has its catalog's room, or had before it grew.
        fn may_grow(&mut self) -> bool {
            self.room().without_extras() == room_of(self.reading().tables()).without_extras()
                || self.access.acting().owned.grows
        }

        fn open_in(&mut self, mut room: Room, grows: bool, saved: &SavedWorld) -> Result<Drops, LoadError> {
            loop {
                match self.in_spare(room, |kernel, drops| saved.load(kernel, &mut |thing| drops.note(thing))) {
                    Ok(drops) => {
                        self.access.acting().owned.grows |= grows;
                        return Ok(drops);
                    }
                    Err(error) => room = save::grown(room, &error).filter(|_| grows).ok_or(error)?,
                }
            }
        }

        /// Loads into a new block, which the world keeps only if that succeeds.
        fn in_spare<E>(
            &mut self,
            room: Room,
            load: impl FnOnce(&mut Kernel<'_>, &mut Drops) -> Result<(), LoadError<E>>,
        ) -> Result<Drops, LoadError<E>> {
            let layout = Layout::new(&self.reading().tables().shape, room).ok_or(LoadError::NoRoom(NO_MEMORY))?;
            let (spare, mut drops) = (zeroed(&layout).map_err(|_| LoadError::NoRoom(NO_MEMORY))?, Drops::default());
            let owned = self.access.acting().owned;
            let old = (replace(&mut owned.block, spare), replace(&mut owned.layout, layout));
            let loaded = load(&mut self.kernel(), &mut drops);
            if loaded.is_err() {
                let owned = self.access.acting().owned;
                (owned.block, owned.layout) = old;
            }
            loaded.map(|()| drops)
        }
    }
}
