//! Text to a syntax tree. Parsing always gives a tree, and reports what it had to leave out.

pub mod tree;

use crate::diagnostic::{Diagnostics, Mistake};
use crate::source::{FileId, Sources};

pub(crate) const MISTAKES: &[&Mistake] = &[&TOO_BIG];

pub(crate) const TOO_BIG: Mistake = Mistake { id: "L0110", name: "too-big", explanation: "", wrong: "", right: "" };

/// Parses a `.ledger` file. Its `allow` lines are handed to `diagnostics`, which applies them.
pub fn parse_catalog(_sources: &Sources, file: FileId, _diagnostics: &mut Diagnostics) -> tree::CatalogFile {
    tree::CatalogFile { file, package: None, items: Vec::new() }
}

/// Parses a `.play` file.
pub fn parse_play(_sources: &Sources, file: FileId, _diagnostics: &mut Diagnostics) -> tree::PlayFile {
    tree::PlayFile { file, catalog: Vec::new(), setup: Vec::new(), plays: Vec::new() }
}
