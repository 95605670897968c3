//! Swaps the rules of the running world as their files are saved.

use std::marker::PhantomData;
use std::path::PathBuf;
use std::sync::{Arc, Mutex, PoisonError};
use std::time::{Duration, Instant};

use bevy::prelude::*;
use ledger_files::Loader;
use ledger_runtime::Catalog;
use notify::{RecommendedWatcher, RecursiveMode, Watcher};

use crate::{Ledger, LedgerTick, Pace, space};

/// An editor may empty a file before it writes it, and rules read just then would drop all that the file defines.
const QUIET: Duration = Duration::from_millis(200);

/// Watches folders of `.ledger` files, and reloads the world of [`LedgerPlugin`](crate::LedgerPlugin) from them.
///
/// If a folder can't be watched, as on a player's machine, it logs that and the compiled rules stay.
pub struct HotReloadPlugin<C> {
    folders: Vec<PathBuf>,
    catalog: PhantomData<fn() -> C>,
}

impl<C> HotReloadPlugin<C> {
    /// The folder is the one that the build script compiled.
    pub fn new(folder: impl Into<PathBuf>) -> Self {
        Self { folders: vec![folder.into()], catalog: PhantomData }
    }

    /// Adds a folder to the catalog, after the others in load order.
    pub fn and(mut self, folder: impl Into<PathBuf>) -> Self {
        self.folders.push(folder.into());
        self
    }
}

/// How a reload went. It is logged too.
#[derive(Message, Clone, Debug)]
pub enum Reloaded {
    /// The world runs the new rules.
    Done {
        /// What they had no place for.
        dropped: Vec<String>,
    },
    /// The world goes on under the old rules. The text is the diagnostics, as `ledger check` prints them.
    Refused(String),
}

#[derive(Resource)]
struct Watch {
    loader: Loader,
    last_change: Arc<Mutex<Option<Instant>>>,
    _watcher: RecommendedWatcher,
}

impl Watch {
    fn new(folders: &[PathBuf]) -> notify::Result<Self> {
        let last_change = Arc::new(Mutex::new(None));
        let shared = Arc::clone(&last_change);
        let mut watcher = notify::recommended_watcher(move |event: notify::Result<notify::Event>| {
            // Reloading reads the files, which must not count as a change.
            if !event.is_ok_and(|event| event.kind.is_access()) {
                *shared.lock().unwrap_or_else(PoisonError::into_inner) = Some(Instant::now());
            }
        })?;
        for folder in folders {
            watcher.watch(folder, RecursiveMode::Recursive).map_err(|error| error.set_paths(vec![folder.clone()]))?;
        }
        Ok(Self { loader: folders.iter().fold(Loader::new(), Loader::add), last_change, _watcher: watcher })
    }

    fn take_change(&self) -> bool {
        let mut last_change = self.last_change.lock().unwrap_or_else(PoisonError::into_inner);
        last_change.take_if(|at| at.elapsed() >= QUIET).is_some()
    }
}

impl<C: Catalog> Plugin for HotReloadPlugin<C> {
    fn build(&self, app: &mut App) {
        app.add_message::<Reloaded>();
        match Watch::new(&self.folders) {
            Ok(watch) => {
                // A reload leaves the journal behind, so it waits until that has been written out.
                let at = |pace: Pace| reload::<C>.after(LedgerTick).run_if(resource_exists_and_equals(pace));
                app.insert_resource(watch)
                    .add_systems(FixedUpdate, at(Pace::Fixed))
                    .add_systems(PostUpdate, at(Pace::ByHand));
            }
            Err(error) => warn!("no hot reload: {error}"),
        }
    }
}

fn reload<C: Catalog>(app: &mut World) {
    let watch = app.resource::<Watch>();
    if !watch.take_change() {
        return;
    }
    let mut dropped = Vec::new();
    let outcome = watch.loader.load::<C>().map_err(|refusal| refusal.to_string()).and_then(|rules| {
        let reloaded =
            space::lending::<C, _>(app, |world| world.reload(rules, |thing| dropped.push(thing.to_string())));
        reloaded.ok_or("the world's space is missing")?.map_err(|error| error.to_string())
    });
    let rate = app.resource::<Ledger<C>>().rate();
    if *app.resource::<Pace>() == Pace::Fixed {
        app.resource_mut::<Time<Fixed>>().set_timestep_hz(rate.into());
    }
    app.write_message(match outcome {
        Ok(()) => {
            info!("reloaded the rules");
            dropped.iter().for_each(|thing| warn!("dropped {thing}"));
            Reloaded::Done { dropped }
        }
        Err(why) => {
            error!("the old rules stay:\n{why}");
            Reloaded::Refused(why)
        }
    });
}
