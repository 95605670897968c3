//! Saving, loading and reloading a world.

use serde::{Deserializer, Serialize, Serializer};

use super::{
    access::{Reading, Reads},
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

    /// A digest of all that a save holds. Within one version of Ledger, it is the same on every machine.
    pub fn checksum(&self) -> u64 {
        save::checksum(&self.reading().kernel())
    }
}

impl<C: Catalog> World<C> {
    /// Replaces the world with a save, without allocating. The handles of the world that was saved are good in this one.
    ///
    /// `dropped` is told of each thing in the save that the rules no longer have.
    ///
    /// A deserializer can be read only once, so if this fails **the world is left empty**, and what `dropped` was told
    /// means nothing. With an allocator, `load_or_keep` loses nothing.
    pub fn load<'de, D: Deserializer<'de>>(
        &mut self,
        save: D,
        mut dropped: impl FnMut(Dropped<'_>),
    ) -> Result<(), LoadError<D::Error>> {
        save::load(&mut self.kernel(), save, &mut dropped)
    }
}

#[cfg(feature = "alloc")]
mod with_spare {
    use alloc::{string::String, sync::Arc, vec::Vec};

    use super::*;
    use crate::{
        api::{
            access::{Block, Reloaded},
            orders::as_orders,
            world::{room_of, zeroed},
        },
        kernel::{AnyRules, Kernel, Rules},
        save::error::DroppedKind,
        state::{layout::Layout, room::Room},
        value::handle::Actor,
    };

    const NO_MEMORY: &str = "a second copy in memory";

    /// What has been dropped so far. It is told only once the load has succeeded.
    #[derive(Default)]
    struct Drops(Vec<(DroppedKind, String, Option<Actor>)>);

    impl Drops {
        fn note(&mut self, dropped: Dropped<'_>) {
            self.0.push((dropped.kind, dropped.name.into(), dropped.actor));
        }

        fn tell(self, dropped: &mut dyn FnMut(Dropped<'_>)) {
            self.0.iter().for_each(|(kind, name, actor)| dropped(Dropped { kind: *kind, name, actor: *actor }));
        }
    }

    impl<C: Catalog> World<C> {
        /// As [`load`](Self::load), but into a spare: if it fails, the world is as it was and `dropped` is told nothing.
        pub fn load_or_keep<'de, D: Deserializer<'de>>(
            &mut self,
            save: D,
            mut dropped: impl FnMut(Dropped<'_>),
        ) -> Result<(), LoadError<D::Error>> {
            let (layout, mut drops) = (&self.access.layout, Drops::default());
            let mut spare = zeroed(layout).map_err(|_| LoadError::NoRoom(NO_MEMORY))?;
            let mut kernel = Kernel::acting(&mut spare, layout, self.reading().kernel().rules());
            save::load(&mut kernel, save, &mut |thing| drops.note(thing))?;
            self.access.block = spare;
            drops.tell(&mut dropped);
            Ok(())
        }

        /// Swaps the rules of a running world for others with the same generated names, such as a
        /// `ledger_files::Loaded`. The world keeps its type, its handles and its typed calls.
        ///
        /// It is a save and a load, so `dropped` is told what the new rules have no place for, and the journal and any
        /// undrained requests and faults are left behind. A world that has its catalog's room grows with it. If this
        /// fails, the world is as it was, under the old rules.
        pub fn reload(
            &mut self,
            catalog: impl Catalog<Names = C::Names>,
            mut dropped: impl FnMut(Dropped<'_>),
        ) -> Result<(), LoadError> {
            let (block, layout) = under(&catalog, self.reading(), &mut dropped)?;
            (self.access.block, self.access.layout) = (block, layout);
            self.access.reloaded = Some(Reloaded { rules: Arc::new(catalog), orders: as_orders });
            Ok(())
        }
    }

    /// A copy of a world, made for other rules.
    fn under(
        rules: &dyn Rules,
        world: Reading<'_>,
        dropped: &mut dyn FnMut(Dropped<'_>),
    ) -> Result<(Block, Layout), LoadError> {
        let (old, new) = (world.tables(), rules.tables());
        let mut room = world.state().layout.room();
        if room.with_journal(0) == room_of(old) {
            let counts = core::array::from_fn(|count| old.settings.room[count].max(new.settings.room[count]));
            room = Room::from_counts(counts).with_journal(room.journal());
        }
        let layout = Layout::new(&new.shape, room).ok_or(LoadError::NoRoom(NO_MEMORY))?;
        let (mut block, mut drops) = (zeroed(&layout).map_err(|_| LoadError::NoRoom(NO_MEMORY))?, Drops::default());
        let mut kernel = Kernel::acting(&mut block, &layout, AnyRules::from_dyn(rules));
        save::transfer(&world.kernel(), &mut kernel, &mut |thing| drops.note(thing))?;
        drops.tell(dropped);
        Ok((block, layout))
    }
}
