//! The tower defence in a window. Save a file in `content/` while it runs, and the rules change under it.

mod window;

use bevy::prelude::*;
use bevy_ledger::HotReloadPlugin;
use towers::rules;

fn main() -> AppExit {
    let window = Window { title: "Towers".into(), resolution: window::SIZE.as_uvec2().into(), ..default() };
    App::new()
        .add_plugins(DefaultPlugins.set(WindowPlugin { primary_window: Some(window), ..default() }))
        // ANCHOR: reload
        .add_plugins(HotReloadPlugin::<rules::Catalog>::new(concat!(env!("CARGO_MANIFEST_DIR"), "/content")))
        // ANCHOR_END: reload
        .add_plugins((towers::plugin, window::plugin))
        .run()
}
