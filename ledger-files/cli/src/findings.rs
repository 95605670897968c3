//! The diagnostics of several compilations, each once.

use std::collections::BTreeSet;
use std::path::PathBuf;

use ledger_files::Diagnostic;
use ledger_files::internal::{Position, SourceFile};

use crate::output::{Output, counted};

/// Plays often share a catalog, and its mistakes are told once however many of them name it.
#[derive(Default)]
pub struct Findings {
    found: Vec<Diagnostic>,
    seen: BTreeSet<(String, Vec<(PathBuf, Position)>)>,
}

impl Findings {
    /// Takes those it hasn't met, and gives them back.
    pub fn add(&mut self, diagnostics: &[Diagnostic]) -> &[Diagnostic] {
        let known = self.found.len();
        let is_new = |found: &&Diagnostic| {
            let places = found.places().iter().map(|place| (identity(&place.file), place.position));
            self.seen.insert((found.message().to_owned(), places.collect()))
        };
        self.found.extend(diagnostics.iter().filter(is_new).cloned());
        &self.found[known..]
    }

    pub fn all(&self) -> &[Diagnostic] {
        &self.found
    }

    pub fn errors(&self) -> usize {
        self.found.iter().filter(|found| found.is_error()).count()
    }

    pub fn warnings(&self) -> usize {
        self.found.iter().filter(|found| !found.is_error()).map(Diagnostic::count).sum()
    }

    /// Like `1 error, 2 warnings`.
    pub fn tally(&self) -> String {
        match (self.errors(), self.warnings()) {
            (0, 0) => "no errors or warnings".to_owned(),
            (0, warnings) => counted(warnings, "warning"),
            (errors, 0) => counted(errors, "error"),
            (errors, warnings) => format!("{}, {}", counted(errors, "error"), counted(warnings, "warning")),
        }
    }
}

/// One path for all the ways in which a file can be named.
pub fn identity(file: &SourceFile) -> PathBuf {
    file.path().and_then(|path| path.canonicalize().ok()).unwrap_or_else(|| file.name().into())
}

/// Prints each with its source lines, and a blank line after it.
pub fn show(diagnostics: &[Diagnostic], out: &mut Output) {
    for diagnostic in diagnostics {
        out.line(format_args!("{}\n", diagnostic.render(out.is_coloured())));
    }
}
