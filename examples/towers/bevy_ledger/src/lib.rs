//! Runs a Ledger world in a Bevy app.
//!
//! [`LedgerPlugin`] keeps the world in the [`Ledger`] resource, ticks it on the fixed timestep, gives each actor and
//! flight an entity, and writes the journal as messages. [`HotReloadPlugin`] swaps the rules as their files are saved.

mod messages;
mod mirror;
mod reload;

use std::marker::PhantomData;

use bevy::prelude::*;
use ledger_runtime::{Catalog, Room, World};

pub use messages::{Happened, Requested};
pub use mirror::{LedgerActor, LedgerFlight, Mirror};
pub use reload::{HotReloadPlugin, Reloaded};

/// The world. Read it through `Res`, and give it orders through `ResMut`.
#[derive(Resource, Deref, DerefMut)]
pub struct Ledger<C: Catalog>(pub World<C>);

/// The tick and all that follows from it, in `FixedUpdate`. A system that gives orders every tick goes before it.
#[derive(SystemSet, Clone, Debug, PartialEq, Eq, Hash)]
pub struct LedgerTick;

/// Adds one world with the rules `C`, and sets the fixed timestep to their `rate`.
pub struct LedgerPlugin<C> {
    seed: u64,
    room: Room,
    scale: f32,
    catalog: PhantomData<fn() -> C>,
}

impl<C> LedgerPlugin<C> {
    /// The room's journal must hold a tick's events: `rules::World::ROOM.with_journal(1024)`.
    pub fn new(seed: u64, room: Room) -> Self {
        Self { seed, room, scale: 1.0, catalog: PhantomData }
    }

    /// How many of Bevy's units make one of the world's. It is 1 if unsaid.
    pub fn with_scale(self, scale: f32) -> Self {
        Self { scale, ..self }
    }
}

impl<C: Catalog + Default> Plugin for LedgerPlugin<C> {
    fn build(&self, app: &mut App) {
        let world = World::<C>::with_room(self.seed, self.room).expect("the room should fit in memory");
        let each_tick = (tick::<C>, messages::write::<C>, mirror::follow::<C>).chain().in_set(LedgerTick);
        app.insert_resource(Time::<Fixed>::from_hz(world.rate().into()))
            .insert_resource(Ledger(world))
            .insert_resource(Mirror::new(self.scale))
            .add_message::<Happened>()
            .add_message::<Requested>()
            .add_systems(FixedUpdate, each_tick)
            .add_systems(RunFixedMainLoop, mirror::glide.in_set(RunFixedMainLoopSystems::AfterFixedMainLoop));
    }
}

fn tick<C: Catalog>(mut ledger: ResMut<Ledger<C>>) {
    ledger.tick();
}
