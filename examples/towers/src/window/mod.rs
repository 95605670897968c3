//! All that is seen and clicked. It is drawn in plain shapes, and needs no asset files.

mod controls;
mod figures;
mod hud;
mod paint;
mod scenery;
mod sparks;

use bevy::camera::ScalingMode;
use bevy::prelude::*;
use ledger_runtime::Handle;
use towers::rules::actors::Keep;
use towers::{Ledger, TILE};

/// The pixels that are always in view, however the window is shaped.
pub const SIZE: Vec2 = Vec2::new(1280.0, 800.0);
const CENTRE: Vec2 = Vec2::new(9.5 * TILE, 4.9 * TILE);

pub fn plugin(app: &mut App) {
    app.init_resource::<paint::Paints>().add_systems(Startup, add_camera);
    app.add_plugins((scenery::plugin, figures::plugin, sparks::plugin, controls::plugin, hud::plugin));
}

fn add_camera(mut commands: Commands) {
    let scaling_mode = ScalingMode::AutoMin { min_width: SIZE.x, min_height: SIZE.y };
    let projection = Projection::from(OrthographicProjection { scaling_mode, ..OrthographicProjection::default_2d() });
    commands.spawn((Camera2d, projection, Transform::from_translation(CENTRE.extend(0.0))));
}

fn keep(ledger: &Ledger) -> Option<Handle<Keep>> {
    ledger.all().next()
}
