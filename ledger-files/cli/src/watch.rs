//! Doing something again whenever a file that it read is saved.

use std::collections::BTreeSet;
use std::io::IsTerminal;
use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, Receiver};
use std::time::{Duration, SystemTime};

use ledger_files::internal::{Dialect, Reader};
use notify::{Event, RecursiveMode, Watcher};

use crate::outcome::{Outcome, Trouble};
use crate::output::{ERROR, Output};

/// An editor saves in several steps. A round waits until they have stopped for this long.
const LULL: Duration = Duration::from_millis(80);
const CLEAR_SCREEN: &str = "\x1b[2J\x1b[H";

/// Runs `round` until the command is interrupted, or no one reads its output.
pub fn watch(
    out: &mut Output,
    round: impl Fn(&mut Reader, &mut Output) -> Result<Outcome, Trouble>,
) -> Result<Outcome, Trouble> {
    let cant_watch = |cause| Trouble::new(format!("can't watch for changes: {cause}"));
    let (sender, events) = mpsc::channel();
    let mut watcher = notify::recommended_watcher(sender).map_err(cant_watch)?;
    let mut last: Option<Interest> = None;
    loop {
        if last.is_some() && out.is_coloured() && std::io::stdout().is_terminal() {
            out.text(CLEAR_SCREEN);
        }
        let (began, mut reader) = (SystemTime::now(), Reader::new());
        let outcome = match round(&mut reader, out) {
            Ok(outcome) => outcome,
            // A path that was never there is a typo. Later, it is a file in the middle of being moved.
            Err(trouble) if last.is_none() => return Err(trouble),
            Err(trouble) => {
                out.line(format_args!("{ERROR}error{ERROR:#}: {trouble}"));
                Outcome::Refused
            }
        };
        let interest = Interest::new(&reader);
        for folder in &interest.folders {
            match watcher.watch(folder, RecursiveMode::NonRecursive) {
                Err(cause) if folder.exists() => return Err(cant_watch(cause)),
                _ => {}
            }
        }
        out.line("watching for changes; press Ctrl-C to stop\n");
        if out.is_closed() {
            return Ok(outcome);
        }
        let was_unwatched = last.is_none_or(|last| !interest.folders.is_subset(&last.folders));
        if !(was_unwatched && interest.changed_since(began)) {
            interest.wait(&events)?;
        }
        last = Some(interest);
    }
}

/// What a round read or looked for, and the folders in which a change to any of it shows.
///
/// Folders are watched rather than files, since editors save by putting a new file in the old one's place.
struct Interest {
    paths: BTreeSet<PathBuf>,
    folders: BTreeSet<PathBuf>,
}

impl Interest {
    fn new(reader: &Reader) -> Self {
        // A link may be changed, and so may what it leads to.
        let both = |path: &Path| [in_real_folder(path), path.canonicalize().ok()];
        let paths: BTreeSet<_> = reader.watched().flat_map(both).flatten().collect();
        let nearest_folder = |path: &PathBuf| path.ancestors().find(|folder| folder.is_dir()).map(Path::to_owned);
        Self { folders: paths.iter().filter_map(nearest_folder).collect(), paths }
    }

    fn changed_since(&self, time: SystemTime) -> bool {
        let lately = time..=SystemTime::now();
        self.paths
            .iter()
            .any(|path| path.metadata().and_then(|found| found.modified()).is_ok_and(|at| lately.contains(&at)))
    }

    fn wait(&self, events: &Receiver<notify::Result<Event>>) -> Result<(), Trouble> {
        // After an error, changes may have been missed.
        let matters = |event: notify::Result<Event>| event.map_or(true, |event| self.is_touched_by(&event));
        while !matters(events.recv()?) {}
        loop {
            std::thread::sleep(LULL);
            if events.try_iter().map(matters).filter(|&matters| matters).count() == 0 {
                return Ok(());
            }
        }
    }

    fn is_touched_by(&self, event: &Event) -> bool {
        let leads_to_one = |path: &PathBuf| self.paths.iter().any(|known| known.starts_with(path));
        let joins_a_folder = |path: &PathBuf| {
            let is_hidden = path.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b"."));
            let is_content = Dialect::of(path).is_some() || path.is_dir();
            is_content && !is_hidden && path.parent().is_some_and(|folder| self.paths.contains(folder))
        };
        event.need_rescan()
            || (!event.kind.is_access() && event.paths.iter().any(|path| leads_to_one(path) || joins_a_folder(path)))
    }
}

/// A path as the watcher will name it, whether or not anything is there.
fn in_real_folder(path: &Path) -> Option<PathBuf> {
    let path = std::path::absolute(path).ok()?;
    path.ancestors().skip(1).find_map(|folder| Some(folder.canonicalize().ok()?.join(path.strip_prefix(folder).ok()?)))
}
