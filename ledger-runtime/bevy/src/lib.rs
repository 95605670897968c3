//! Runs a Ledger world in a Bevy app.
//!
//! [`LedgerPlugin`] keeps the world in the [`Ledger`] resource, ticks it on the fixed timestep, gives each actor and
//! flight an entity, and writes the journal as messages. `HotReloadPlugin`, of the default feature `hot-reload`, swaps the
//! rules as their files are saved.

mod messages;
mod mirror;
#[cfg(feature = "hot-reload")]
mod reload;
mod space;

use std::marker::PhantomData;

use bevy::ecs::component::Mutable;
use bevy::prelude::*;
use ledger_runtime::{Catalog, Room, Space, World};

pub use messages::{Happened, Requested, Restarted};
pub use mirror::{LedgerActor, LedgerFlight, Mirror};
#[cfg(feature = "hot-reload")]
pub use reload::{HotReloadPlugin, Reloaded};
use space::Lender;

/// The world. Read it through `Res`, and give it orders through `ResMut`.
#[derive(Resource, Deref, DerefMut)]
pub struct Ledger<C: Catalog>(pub World<C>);

/// The tick and all that follows from it, in `FixedUpdate`. A system that gives orders every tick goes before it.
///
/// For a world that is [ticked by hand](LedgerPlugin::ticked_by_hand) it has no tick, and is in `PostUpdate`.
#[derive(SystemSet, Clone, Debug, PartialEq, Eq, Hash)]
pub struct LedgerTick;

/// Adds one world with the rules `C`, and sets the fixed timestep to their `rate`.
pub struct LedgerPlugin<C> {
    seed: u64,
    room: Room,
    scale: f32,
    axes: Mat3,
    pace: Pace,
    lender: Lender,
    catalog: PhantomData<fn() -> C>,
}

#[derive(Resource, Clone, Copy, PartialEq, Eq)]
enum Pace {
    Fixed,
    ByHand,
}

impl<C> LedgerPlugin<C> {
    /// The room's journal must hold a tick's events: `rules::World::ROOM.with_journal(1024)`.
    pub fn new(seed: u64, room: Room) -> Self {
        Self {
            seed,
            room,
            scale: 1.0,
            axes: Mat3::IDENTITY,
            pace: Pace::Fixed,
            lender: Lender::PLANE,
            catalog: PhantomData,
        }
    }

    /// How many of Bevy's units make one of the world's. It is 1 if unsaid.
    pub fn with_scale(self, scale: f32) -> Self {
        Self { scale, ..self }
    }

    /// Which of Bevy's directions the world's `x`, `y` and height run along. They are Bevy's own if unsaid, as suits 2D.
    ///
    /// A 3D game, whose ground is level, says `with_axes(Vec3::X, Vec3::NEG_Z, Vec3::Y)`.
    pub fn with_axes(self, x: Vec3, y: Vec3, height: Vec3) -> Self {
        Self { axes: Mat3::from_cols(x, y, height), ..self }
    }

    /// Lends this resource as the world's [`Space`], for each tick and each reload. While it is missing, neither happens.
    ///
    /// The game's own systems lend it too: `ledger.lend(&mut *level).act(…)`.
    pub fn with_space<S: Resource<Mutability = Mutable> + Space>(self) -> Self {
        Self { lender: Lender::of::<S>(), ..self }
    }

    /// Leaves ticking to the game, as a turn-based one wants, and the fixed timestep alone.
    ///
    /// Messages and entities then follow in each frame's `PostUpdate`, and an entity moves only when its place has.
    pub fn ticked_by_hand(self) -> Self {
        Self { pace: Pace::ByHand, ..self }
    }
}

impl<C: Catalog + Default> Plugin for LedgerPlugin<C> {
    fn build(&self, app: &mut App) {
        let world = World::<C>::with_room(self.seed, self.room).expect("the room should fit in memory");
        let follow = (mirror::forget_if_restarted::<C>, messages::write::<C>, mirror::follow::<C>).chain();
        match self.pace {
            Pace::Fixed => app
                .insert_resource(Time::<Fixed>::from_hz(world.rate().into()))
                .add_systems(FixedUpdate, (tick::<C>, follow).chain().in_set(LedgerTick))
                .add_systems(RunFixedMainLoop, mirror::glide.in_set(RunFixedMainLoopSystems::AfterFixedMainLoop)),
            Pace::ByHand => app.add_systems(
                PostUpdate,
                (follow, mirror::jump).chain().in_set(LedgerTick).before(TransformSystems::Propagate),
            ),
        };
        app.insert_resource(Ledger(world))
            .insert_resource(Mirror::new(self.axes * self.scale))
            .insert_resource(self.pace)
            .insert_resource(self.lender)
            .add_message::<Happened>()
            .add_message::<Requested>()
            .add_message::<Restarted>();
    }
}

fn tick<C: Catalog>(app: &mut bevy::prelude::World) {
    // A world that is lent any space asks it about every distance.
    match app.resource::<Lender>().is_the_plane() {
        true => app.resource_mut::<Ledger<C>>().tick(),
        false => _ = space::lending::<C, _>(app, |world| world.tick()),
    }
}
