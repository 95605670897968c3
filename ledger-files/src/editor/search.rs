//! Finding the catalogs' and plays' files under a folder.

use std::collections::{BTreeSet, VecDeque};
use std::fs;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use crate::internal::Dialect;

use super::log::log_once;
use super::place::real;

/// How many entries a search of one folder reads, so that a file opened in a home folder doesn't stall the editor.
const MOST_ENTRIES: usize = 50_000;

#[derive(Default)]
pub struct Search {
    /// Where each really is, and the path by which it was reached.
    pub files: Vec<(PathBuf, PathBuf)>,
    pub gave_up: bool,
}

/// Takes the nearest first and linked folders last, and leaves out what is hidden or was built.
pub fn search(root: &Path) -> Search {
    let (mut found, mut entries, mut entered, real_root) = (Search::default(), 0, BTreeSet::new(), real(root));
    let (mut folders, mut links) = (VecDeque::from([(real_root.clone(), root.to_owned())]), VecDeque::new());
    while let Some((real_folder, folder)) = folders.pop_front().or_else(|| links.pop_front()) {
        if !entered.insert(real_folder.clone()) {
            continue;
        }
        for entry in entries_of(&folder) {
            entries += 1;
            if entries > MOST_ENTRIES {
                log_once(format_args!("{} has too many files, so some were not looked at", root.display()));
                return Search { gave_up: true, ..found };
            }
            let (path, name, Ok(kind)) = (entry.path(), entry.file_name(), entry.file_type()) else { continue };
            if name.to_string_lossy().starts_with(['.', '#', '~']) || name == "node_modules" {
                continue;
            }
            let real = if kind.is_symlink() { real(&path) } else { real_folder.join(name) };
            if kind.is_dir() || (kind.is_symlink() && path.is_dir()) {
                if !path.join("CACHEDIR.TAG").exists() && !real_root.starts_with(&real) {
                    if kind.is_dir() { &mut folders } else { &mut links }.push_back((real, path));
                }
            } else if Dialect::of(&path).is_some() {
                match kind.is_file() || path.is_file() {
                    true => found.files.push((real, path)),
                    false => log_once(format_args!("can't read {}: it leads to no file", path.display())),
                }
            }
        }
    }
    found
}

#[expect(clippy::disallowed_methods, reason = "an editor must find the files that no catalog names")]
fn entries_of(folder: &Path) -> impl Iterator<Item = fs::DirEntry> {
    let tell = move |cause: &std::io::Error| {
        // A path that is still being typed names nothing, and a play may name a file.
        if !matches!(cause.kind(), ErrorKind::NotFound | ErrorKind::NotADirectory) {
            log_once(format_args!("can't read {}: {cause}", folder.display()));
        }
    };
    fs::read_dir(folder).inspect_err(tell).into_iter().flatten().filter_map(move |entry| entry.inspect_err(tell).ok())
}
