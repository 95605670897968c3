//! The orders that a game can give, by topic, each beside its builder.
//!
//! A method only converts its arguments. The function under it, which is not generic, checks ids and calls the kernel.
//! Those that a game calls most often are also compiled for its own catalog.

pub(crate) mod ability;
mod actor;
pub(crate) mod change;
pub(crate) mod effect;
pub(crate) mod event;
mod setting;

use super::{access::Acts, catalog::Catalog, world::World};
use crate::{
    Refused,
    catalog::{names::Row, tables::Tables},
    kernel::{Frame, Kernel},
    value::handle::Actor,
};

/// What an order gives back.
type Done<T = ()> = Result<T, Refused>;

/// The id, if the catalog defines it. The kernel trusts the ids it is given.
#[inline]
pub(super) fn checked<I: Row>(tables: &Tables, id: I) -> Done<I> {
    if id.is_defined(tables) { Ok(id) } else { Err(Refused::Undefined) }
}

/// The frame of an order that is credited to no one.
#[inline]
fn game() -> Frame<'static> {
    Frame::game(Actor::NONE)
}

/// # Time
impl<C: Catalog, A: Acts<C>> World<C, A> {
    /// Moves the clock on by one tick, and does all that is then due.
    #[inline]
    pub fn tick(&mut self) {
        if self.access.is_reloaded() {
            return self.under_reloaded(tick_any);
        }
        self.access.under_own(|kernel, catalog| kernel.tick(catalog));
    }

    /// Changes the seed. Each stream goes on from as many draws as it has given.
    pub fn reseed(&mut self, seed: u64) {
        self.kernel().reseed(seed);
    }
}

#[inline(never)]
fn tick_any(kernel: &mut Kernel<'_>) {
    kernel.tick(&kernel.rules());
}
