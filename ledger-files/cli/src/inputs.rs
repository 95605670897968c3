//! Keeping a command's output off the files that it reads, however their paths are spelled.

use std::path::{Path, PathBuf};

use ledger_files::internal::{Dialect, Sources};
use same_file::Handle;

use crate::outcome::Trouble;

/// The files that a command will write, as far as they exist already.
pub struct Destinations(Vec<Destination>);

struct Destination {
    file: Handle,
    /// What would write it.
    writer: &'static str,
}

impl Destinations {
    /// Standard output, if the shell has sent it to a file.
    pub fn new() -> Self {
        let file = Handle::stdout().ok().filter(is_file);
        Self(Vec::from_iter(file.map(|file| Destination { file, writer: "the output" })))
    }

    /// Standard output, and the page after `--html` if there is one. That may not be any catalog or play.
    pub fn page(page: Option<&PathBuf>) -> Result<Self, Trouble> {
        let is_content = |path: &Path| Dialect::of(path).is_some();
        let leads_to_content =
            |page: &&PathBuf| is_content(page) || page.canonicalize().is_ok_and(|real| is_content(&real));
        if let Some(page) = page.filter(leads_to_content) {
            return Err(Trouble::new(format!("--html would write over {}; name a .html file", page.display())));
        }
        Ok(Self::new().with("--html", page))
    }

    /// Adds the file that a flag names.
    pub fn with(mut self, flag: &'static str, path: Option<&PathBuf>) -> Self {
        self.0.extend(path.and_then(|path| open(path)).map(|file| Destination { file, writer: flag }));
        self
    }

    /// Refuses if one of `inputs` would be written.
    pub fn spare(&self, inputs: impl IntoIterator<Item = impl AsRef<Path>>) -> Result<(), Trouble> {
        if self.0.is_empty() {
            return Ok(());
        }
        inputs.into_iter().try_for_each(|path| self.spare_one(open(path.as_ref()), path.as_ref().display()))
    }

    /// Refuses if a file that was compiled would be written.
    pub fn spare_sources(&self, sources: &Sources) -> Result<(), Trouble> {
        self.spare(sources.ids().filter_map(|file| sources.file(file).path()))
    }

    pub fn spare_stdin(&self) -> Result<(), Trouble> {
        self.spare_one(Handle::stdin().ok(), "the file on standard input")
    }

    fn spare_one(&self, input: Option<Handle>, name: impl std::fmt::Display) -> Result<(), Trouble> {
        match self.0.iter().find(|destination| input.as_ref() == Some(&destination.file)) {
            Some(Destination { writer, .. }) => {
                Err(Trouble::new(format!("{writer} would write over {name}, which is an input; name another file")))
            }
            None => Ok(()),
        }
    }
}

/// Only a plain file is opened: opening a pipe would wait for its other end.
fn open(path: &Path) -> Option<Handle> {
    path.is_file().then(|| Handle::from_path(path).ok()).flatten()
}

fn is_file(handle: &Handle) -> bool {
    handle.as_file().metadata().is_ok_and(|found| found.is_file())
}
