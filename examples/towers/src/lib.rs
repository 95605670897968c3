//! A tower defence, without its window. All the rules are in `content/`: this only lays out the map.

// ANCHOR: plugin
/// The rules, as the build script compiled them.
pub mod rules {
    ledger_runtime::include_catalog!("towers");
}

use bevy::prelude::*;
use bevy_ledger::LedgerPlugin;
use ledger_runtime::{Actor, Refused};

use rules::actors::{Corner, Gate, Keep, Plot};

/// The resource that holds the world.
pub type Ledger = bevy_ledger::Ledger<rules::Catalog>;

/// Pixels to one of the world's units.
pub const TILE: f32 = 60.0;

/// Adds the world, with the map laid out in it.
pub fn plugin(app: &mut App) {
    let room = rules::World::ROOM.with_journal(1024);
    app.add_plugins(LedgerPlugin::<rules::Catalog>::new(1, room).with_scale(TILE));
    app.add_systems(Startup, |mut ledger: ResMut<Ledger>| -> Result { Ok(lay_out(&mut ledger)?) });
}
// ANCHOR_END: plugin

/// The road's corners, from the gate to the keep.
pub const ROAD: [(f32, f32); 8] = [(0., 9.), (5., 9.), (5., 3.), (10., 3.), (10., 9.), (15., 9.), (15., 5.), (19., 5.)];

/// Where towers can stand.
#[rustfmt::skip]
pub const PLOTS: [(f32, f32); 14] = [
    (2., 7.5), (3.5, 7.5), (3.5, 4.5), (6.5, 7.5), (6.5, 4.5), (8.5, 4.5), (8.5, 7.5),
    (7.5, 1.5), (11.5, 4.5), (11.5, 7.5), (13.5, 7.5), (13.5, 5.), (16.5, 6.5), (17., 3.5),
];

/// Clears the map for a new game.
pub fn start_again(world: &mut rules::World) -> Result<(), Refused> {
    world.reset(1);
    lay_out(world)
}

fn lay_out(world: &mut rules::World) -> Result<(), Refused> {
    let [gate, corners @ .., keep] = ROAD;
    let mut next: Actor = world.make_at(Keep::default(), keep)?.into();
    for corner in corners.into_iter().rev() {
        next = world.make_at(Corner { next: Some(next), ..Corner::default() }, corner)?.into();
    }
    world.make_at(Gate { next: Some(next), ..Gate::default() }, gate)?;
    PLOTS.into_iter().try_for_each(|plot| world.make_at(Plot::default(), plot).map(drop))
}
