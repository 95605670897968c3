//! The diagnostics of several compilations, each once.

use std::collections::BTreeSet;

use ledger_files::Diagnostic;

use crate::output::{Output, counted};

/// Plays often share a catalog, and its mistakes are told once however many of them name it.
#[derive(Default)]
pub struct Findings {
    found: Vec<Diagnostic>,
    seen: BTreeSet<String>,
}

impl Findings {
    /// Takes those it hasn't met, and gives them back.
    pub fn add(&mut self, diagnostics: &[Diagnostic]) -> &[Diagnostic] {
        let known = self.found.len();
        self.found.extend(diagnostics.iter().filter(|found| self.seen.insert(found.to_string())).cloned());
        &self.found[known..]
    }

    pub fn all(&self) -> &[Diagnostic] {
        &self.found
    }

    pub fn errors(&self) -> usize {
        self.found.iter().filter(|found| found.is_error()).count()
    }

    pub fn warnings(&self) -> usize {
        self.found.len() - self.errors()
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

/// Prints each with its source lines, and a blank line after it.
pub fn show(diagnostics: &[Diagnostic], out: &mut Output) {
    for diagnostic in diagnostics {
        out.line(format_args!("{}\n", diagnostic.render(out.is_coloured())));
    }
}
