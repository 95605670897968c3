//! Text to a syntax tree: `lex`, then `layout`, then `parse`. It always gives a tree, and reports what it left out.

mod encoding;
mod forms;
pub(crate) mod layout;
pub(crate) mod lex;
pub(crate) mod limits;
mod lost;
mod parse;
pub(crate) mod symbols;
mod tokens;
pub mod tree;
pub(crate) mod walk;

use std::path::Path;

pub(crate) use encoding::GUESSED_NAME;
pub(crate) use forms::ENDS_TAGS;
pub use forms::{Context, Form, RESERVED};
pub(crate) use limits::TOO_BIG;
pub use lost::Lost;
pub(crate) use parse::{CLAUSE_ORDER, Parser, read_as_text, read_as_value, refuse_capitals};
pub use tokens::{TokenKind, tokens};

use crate::diagnostic::{Diagnostic, Diagnostics, Mistake};
use crate::source::{FileId, Sources, Span};

pub(crate) const MISTAKES: &[&Mistake] = &[
    &lex::STRAY_CHARACTER,
    &symbols::FOREIGN_SYMBOL,
    &lex::BAD_NUMBER,
    &layout::BAD_INDENTATION,
    &parse::UNKNOWN_STATEMENT,
    &parse::CLAUSE_ORDER,
    &parse::UNEXPECTED,
    &parse::RESERVED_NAME,
    &parse::CAPITALS,
    &TOO_BIG,
    &lex::MERGE_CONFLICT,
    &parse::CHAINED_COMPARISON,
    &parse::BAD_ROW,
    &layout::BAD_ALLOW,
    &GUESSED_NAME,
];

/// Which of the two kinds of file some text is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Dialect {
    /// A `.ledger` file.
    Catalog,
    /// A `.play` file.
    Play,
}

impl Dialect {
    /// The kind that a path's extension says, in either case.
    pub fn of(path: &Path) -> Option<Dialect> {
        let extension = path.extension()?;
        [("ledger", Dialect::Catalog), ("play", Dialect::Play)]
            .into_iter()
            .find_map(|(spelling, dialect)| extension.eq_ignore_ascii_case(spelling).then_some(dialect))
    }
}

/// Parses a `.ledger` file. Its `allow` lines are handed to `diagnostics`, which applies them.
pub fn parse_catalog(sources: &Sources, file: FileId, diagnostics: &mut Diagnostics) -> tree::CatalogFile {
    Parser::new(sources, file, Dialect::Catalog, diagnostics).catalog()
}

/// Parses a catalog's files, or none of them if together they pass a limit.
pub(crate) fn parse_catalogs(
    sources: &Sources,
    files: &[FileId],
    diagnostics: &mut Diagnostics,
    mut parse: impl FnMut(&Sources, FileId, &mut Diagnostics) -> tree::CatalogFile,
) -> Vec<tree::CatalogFile> {
    if let Some(refusal) = limits::refuse_total(sources, files) {
        diagnostics.push(refusal);
        return Vec::new();
    }
    files.iter().map(|&file| parse(sources, file, diagnostics)).collect()
}

/// Parses a `.play` file.
pub fn parse_play(sources: &Sources, file: FileId, diagnostics: &mut Diagnostics) -> tree::PlayFile {
    Parser::new(sources, file, Dialect::Play, diagnostics).play_file()
}

/// Each use of a form in a file, with the word at which it starts, in order of place.
pub fn forms_used(sources: &Sources, file: FileId, dialect: Dialect) -> Vec<(Span, &'static Form)> {
    let mut diagnostics = Diagnostics::new();
    let mut parser = Parser::new(sources, file, dialect, &mut diagnostics);
    parser.read(dialect);
    parser.forms_used()
}

pub(crate) fn file_too_big(file: FileId) -> Diagnostic {
    TOO_BIG.at(Span::new(file, 0..0), "this file is larger than 16 MiB").with_help("split it into several files")
}
