//! A world that can be used only with a space.

use super::{
    catalog::Catalog,
    world::{Lent, Mismatch, Shown, World},
};
use crate::Space;

impl<C: Catalog> World<C> {
    /// Makes it a world that takes orders and reads only through `lend` and `show`, so that forgetting the game's
    /// [`Space`] is a compile error, and not a shot through a wall.
    #[doc = example!(
        "# struct Level; impl Space for Level {} let mut level = Level;"
        "let mut world = world.insist_on_space();"
        "world.lend(&mut level).act(anna, Ability::Hit, boris)?;"
        "assert_eq!(world.show(&level).pool(boris, Pool::Health), Some(90.into()));"
    )]
    pub fn insist_on_space(self) -> Insistent<C> {
        Insistent(self)
    }
}

/// A world that insists on the game's [`Space`]. See [`World::insist_on_space`].
///
/// ```compile_fail,E0599
/// # mod rules { ledger_macros::ledger!(r"archetype Hero"); }
/// # fn main() {
/// let mut world = rules::World::new(7).insist_on_space();
/// world.tick(); // It must be `world.lend(&mut level).tick()`.
/// # }
/// ```
pub struct Insistent<C: Catalog>(World<C>);

impl<C: Catalog> Insistent<C> {
    /// As [`World::lend`].
    #[inline]
    pub fn lend<'a>(&'a mut self, space: &'a mut dyn Space) -> Lent<'a, C> {
        self.0.lend(space)
    }

    /// As [`World::show`].
    #[inline]
    pub fn show<'a>(&'a self, space: &'a dyn Space) -> Shown<'a, C> {
        self.0.show(space)
    }

    /// As [`World::copy_from`].
    pub fn copy_from(&mut self, other: &Self) -> Result<(), Mismatch> {
        self.0.copy_from(&other.0)
    }

    /// As [`World::reset`].
    pub fn reset(&mut self, seed: u64) {
        self.0.reset(seed);
    }

    /// The world, no longer insisting.
    pub fn into_inner(self) -> World<C> {
        self.0
    }
}

#[cfg(feature = "alloc")]
impl<C: Catalog + Clone> Clone for Insistent<C> {
    fn clone(&self) -> Self {
        Self(self.0.clone())
    }

    fn clone_from(&mut self, other: &Self) {
        self.0.clone_from(&other.0);
    }
}

impl<C: Catalog> core::fmt::Debug for Insistent<C> {
    fn fmt(&self, formatter: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
        self.0.fmt(formatter)
    }
}
