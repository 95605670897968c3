//! Swaps the rules of the running world as their files are saved.

use std::marker::PhantomData;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::{Duration, Instant};

use bevy::prelude::*;
use ledger_files::Loader;
use ledger_runtime::Catalog;
use notify::{RecommendedWatcher, RecursiveMode, Watcher};

use crate::{Ledger, LedgerTick};

/// An editor may empty a file before it writes it, and rules read just then would drop all that the file defines.
const QUIET: Duration = Duration::from_millis(200);

/// Watches a folder of `.ledger` files, and reloads the world of [`LedgerPlugin`](crate::LedgerPlugin) from it.
///
/// If the folder can't be watched, as on a player's machine, it logs that and the compiled rules stay.
pub struct HotReloadPlugin<C> {
    folder: PathBuf,
    catalog: PhantomData<fn() -> C>,
}

impl<C> HotReloadPlugin<C> {
    /// The folder is the one that the build script compiled.
    pub fn new(folder: impl Into<PathBuf>) -> Self {
        Self { folder: folder.into(), catalog: PhantomData }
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
    folder: PathBuf,
    last_change: Arc<Mutex<Option<Instant>>>,
    _watcher: RecommendedWatcher,
}

impl Watch {
    fn new(folder: &Path) -> notify::Result<Self> {
        let last_change = Arc::new(Mutex::new(None));
        let shared = Arc::clone(&last_change);
        let mut watcher = notify::recommended_watcher(move |event: notify::Result<notify::Event>| {
            // Reloading reads the files, which must not count as a change.
            if !event.is_ok_and(|event| event.kind.is_access()) {
                *shared.lock().unwrap_or_else(PoisonError::into_inner) = Some(Instant::now());
            }
        })?;
        watcher.watch(folder, RecursiveMode::Recursive)?;
        Ok(Self { folder: folder.to_owned(), last_change, _watcher: watcher })
    }

    fn take_change(&self) -> bool {
        let mut last_change = self.last_change.lock().unwrap_or_else(PoisonError::into_inner);
        last_change.take_if(|at| at.elapsed() >= QUIET).is_some()
    }
}

impl<C: Catalog> Plugin for HotReloadPlugin<C> {
    fn build(&self, app: &mut App) {
        app.add_message::<Reloaded>();
        match Watch::new(&self.folder) {
            // A reload leaves the journal behind, so it waits until that has been written out.
            Ok(watch) => _ = app.insert_resource(watch).add_systems(FixedUpdate, reload::<C>.after(LedgerTick)),
            Err(error) => warn!("no hot reload: can't watch {}: {error}", self.folder.display()),
        }
    }
}

fn reload<C: Catalog>(
    watch: Res<Watch>,
    mut ledger: ResMut<Ledger<C>>,
    mut time: ResMut<Time<Fixed>>,
    mut reloaded: MessageWriter<Reloaded>,
) {
    if !watch.take_change() {
        return;
    }
    let mut dropped = Vec::new();
    let outcome =
        Loader::new().add(&watch.folder).load::<C>().map_err(|refusal| refusal.to_string()).and_then(|rules| {
            ledger.reload(rules, |thing| dropped.push(thing.to_string())).map_err(|error| error.to_string())
        });
    reloaded.write(match outcome {
        Ok(()) => {
            info!("reloaded {}", watch.folder.display());
            dropped.iter().for_each(|thing| warn!("dropped {thing}"));
            time.set_timestep_hz(ledger.rate().into());
            Reloaded::Done { dropped }
        }
        Err(why) => {
            error!("the old rules stay:\n{why}");
            Reloaded::Refused(why)
        }
    });
}
