//! The world: making one, emptying it, copying it and lending it a space.

use core::{fmt, marker::PhantomData};

use super::{
    access::{Acts, Block, Lending, Owned, Reads, Showing},
    catalog::{Catalog, Compiled},
};
use crate::{
    Space,
    catalog::tables::Tables,
    state::{layout::Layout, room::Room},
};

/// All the state of one game, and the rules that it runs.
///
/// A game names it as `rules::World`, beside its generated names. It gives *orders* through `&mut self`: each is one
/// moment, and the world has settled when it returns. A refused order changes nothing. It *reads* through `&self`, which
/// never allocates or changes anything. The same seed and the same orders give the same world on every machine.
///
/// The second parameter lets [`Lent`] and [`Shown`] share these methods. A function that takes any of them bounds it by
/// [`Reads`] or [`Acts`].
pub struct World<C: Catalog, A = Owned<C>> {
    pub(super) access: A,
    catalog: PhantomData<fn() -> C>,
}

/// A world that has been lent the game's [`Space`]. It takes every order and every read. See [`World::lend`].
pub type Lent<'a, C> = World<C, Lending<'a, C>>;

/// A world that has been shown the game's [`Space`]. It takes every read. See [`World::show`].
pub type Shown<'a, C> = World<C, Showing<'a, C>>;

impl<C: Catalog, A> World<C, A> {
    #[inline]
    pub(super) fn through(access: A) -> Self {
        Self { access, catalog: PhantomData }
    }
}

impl<C: Compiled> World<C> {
    /// The room that the catalog asks for. It has no journal.
    pub const ROOM: Room = room_of(C::TABLES);

    /// How many words [`in_block`](Self::in_block) needs for this room. It is 0 for a room too large to lay out.
    pub const fn words(room: Room) -> usize {
        match Layout::new(&C::TABLES.shape, room) {
            Some(layout) => layout.words(),
            None => 0,
        }
    }

    /// An empty world in memory of the game's own, with no allocator.
    ///
    /// A static that is all zero takes no space in the program's file. The `static_cell` crate lends one safely:
    ///
    /// ```ignore
    /// const WORDS: usize = rules::World::words(rules::World::ROOM);
    /// static BLOCK: ConstStaticCell<[u64; WORDS]> = ConstStaticCell::new([0; WORDS]);
    ///
    /// let mut world = rules::World::in_block(BLOCK.take(), seed, rules::World::ROOM)?;
    /// ```
    pub fn in_block(block: &'static mut [u64], seed: u64, room: Room) -> Result<Self, RoomError> {
        let layout = Layout::new(&C::TABLES.shape, room).ok_or(RoomError::TooLarge)?;
        let block = block.get_mut(..layout.words()).ok_or(RoomError::ShortBlock { needed: layout.words() })?;
        block.fill(0);
        Ok(Self::begin(Block::Static(block), layout, C::default(), seed))
    }
}

#[cfg(feature = "alloc")]
impl<C: Catalog> World<C> {
    /// An empty world, with the room that its catalog asks for. This is its only allocation.
    ///
    /// # Panics
    ///
    /// If there isn't the memory. [`with_room`](Self::with_room) gives an error instead.
    pub fn new(seed: u64) -> Self
    where
        C: Default,
    {
        let catalog = C::default();
        let room = room_of(catalog.tables());
        Self::with_catalog(catalog, seed, room).expect("the catalog's room should fit in memory")
    }

    /// An empty world with a room of the game's own, such as `World::ROOM.with_journal(256)`.
    pub fn with_room(seed: u64, room: Room) -> Result<Self, RoomError>
    where
        C: Default,
    {
        Self::with_catalog(C::default(), seed, room)
    }

    /// An empty world that runs a catalog which is a value, as a loaded one is. With `None` it has the catalog's room.
    pub fn with_catalog(catalog: C, seed: u64, room: impl Into<Option<Room>>) -> Result<Self, RoomError> {
        let room = room.into().unwrap_or_else(|| room_of(catalog.tables()));
        let layout = Layout::new(&catalog.tables().shape, room).ok_or(RoomError::TooLarge)?;
        Ok(Self::begin(zeroed(&layout)?, layout, catalog, seed))
    }
}

impl<C: Catalog> World<C> {
    fn begin(block: Block, layout: Layout, catalog: C, seed: u64) -> Self {
        let mut world = Self::through(Owned::new(block, layout, catalog));
        world.kernel().begin(seed);
        world
    }

    /// Makes it a new, empty world with the same rules and room. Handles start again, so forget the old ones.
    pub fn reset(&mut self, seed: u64) {
        self.access.restarts += 1;
        self.kernel().state.reset(seed);
    }

    /// How many times it has been reset, or replaced with a save. When this changes, an old handle may stand for another
    /// actor, so whatever keeps handles beside the world, as an engine's plugin does, must forget them.
    pub fn restarts(&self) -> u64 {
        self.access.restarts
    }

    /// Becomes an exact copy of another world, without allocating. It touches only what the two have used.
    ///
    /// The two must have the same room, and run the very same rules.
    #[doc = example!(
        "let mut snapshot = World::with_room(0, world.room())?;"
        "snapshot.copy_from(&world)?;"
        "world.destroy(boris)?;"
        "world.copy_from(&snapshot)?;"
        "assert!(world.alive(boris));"
    )]
    pub fn copy_from(&mut self, other: &Self) -> Result<(), Mismatch> {
        let theirs = other.reading();
        // A compiled catalog's tables are a constant, with no one address, but their text is a static.
        if self.reading().tables().text.as_ptr() != theirs.tables().text.as_ptr() {
            return Err(Mismatch::Rules);
        }
        if self.access.layout.room() != other.access.layout.room() {
            return Err(Mismatch::Room);
        }
        self.kernel().state.copy_from(&theirs.state());
        Ok(())
    }

    /// Lends the game's own geometry, sight and facts for some orders or reads: `world.lend(&mut level).tick()`.
    #[inline]
    pub fn lend<'a>(&'a mut self, space: &'a mut dyn Space) -> Lent<'a, C> {
        World::through(Lending { owned: &mut self.access, space })
    }

    /// As [`lend`](Self::lend), but only for reads: `world.show(&level).can(anna, Ability::Shoot, foe)`.
    #[inline]
    pub fn show<'a>(&'a self, space: &'a dyn Space) -> Shown<'a, C> {
        World::through(Showing { owned: &self.access, space })
    }
}

impl<C: Catalog, A: Reads<C>> World<C, A> {
    #[inline]
    pub(super) fn reading(&self) -> super::access::Reading<'_> {
        self.access.reading()
    }
}

impl<C: Catalog, A: Acts<C>> World<C, A> {
    /// For what runs no body. An order goes through `give!`.
    #[inline]
    pub(super) fn kernel(&mut self) -> crate::kernel::Kernel<'_> {
        self.access.acting().kernel()
    }
}

/// A clone is on the heap. `clone_from` is [`World::copy_from`] where that applies, and so doesn't allocate.
#[cfg(feature = "alloc")]
impl<C: Catalog + Clone> Clone for World<C> {
    fn clone(&self) -> Self {
        let Owned { layout, catalog, reloaded, .. } = &self.access;
        let block = Block::Heap(alloc::vec![0; layout.words()].into());
        let mut clone = Self::through(Owned {
            block,
            layout: layout.clone(),
            catalog: catalog.clone(),
            restarts: self.access.restarts,
            grows: self.access.grows,
            reloaded: reloaded.clone(),
        });
        clone.kernel().state.copy_from(&self.reading().state());
        clone
    }

    fn clone_from(&mut self, other: &Self) {
        if self.copy_from(other).is_err() {
            *self = other.clone();
        }
    }
}

impl<C: Catalog, A: Reads<C>> fmt::Debug for World<C, A> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let actors = fmt::from_fn(|formatter| formatter.debug_list().entries(self.reading().views()).finish());
        formatter
            .debug_struct("World")
            .field("clock", &self.clock().get())
            .field("actors", &actors)
            .finish_non_exhaustive()
    }
}

pub(super) const fn room_of(tables: &Tables) -> Room {
    tables.room()
}

#[cfg(feature = "alloc")]
pub(super) fn zeroed(layout: &Layout) -> Result<Block, RoomError> {
    bytemuck::allocation::try_zeroed_slice_box(layout.words()).map(Block::Heap).map_err(|()| RoomError::TooLarge)
}

/// Why a world couldn't be made.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum RoomError {
    /// The room needs more memory than there is, or than a world can address.
    TooLarge,
    /// The block is too short for the room.
    #[non_exhaustive]
    ShortBlock {
        /// How many words it must have.
        needed: usize,
    },
}

impl fmt::Display for RoomError {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::TooLarge => formatter.write_str("the room is too large to hold"),
            Self::ShortBlock { needed } => write!(formatter, "the block is too short: this room needs {needed} words"),
        }
    }
}

impl core::error::Error for RoomError {}

/// Why one world can't be copied into another. A save can cross either difference.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Mismatch {
    /// They don't run the same rules: one has been reloaded, or each was loaded by itself.
    Rules,
    /// Their rooms differ.
    Room,
}

impl fmt::Display for Mismatch {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(match self {
            Self::Rules => "the two worlds don't run the same rules",
            Self::Room => "the two worlds have different rooms",
        })
    }
}

impl core::error::Error for Mismatch {}
