//! How big a catalog may be. Within these, every later pass may recurse over the tree and hold all of it.

use super::{Dialect, Parser};
use crate::diagnostic::{Diagnostic, Diagnostics, Mistake};
use crate::source::{FileId, Sources, Span};

/// Bytes in one file.
pub const MOST_BYTES: usize = 16 << 20;
/// Lines in a catalog, after templates.
pub const MOST_LINES: usize = 1_000_000;
/// Words, numbers and symbols in a catalog, after templates.
pub const MOST_WORDS: usize = 6_000_000;
/// Lines under lines, parentheses in parentheses, templates in templates, and names in a path.
pub const DEEPEST: usize = 64;
/// Operations that each take another's result: `1 + 2 + 3` has two.
pub const TALLEST: usize = 200;
/// Numbers, names and operators in one expression.
pub const LARGEST_EXPRESSION: usize = 10_000;
/// Letters in a name.
pub const LONGEST_NAME: usize = 200;
/// Branches of one `if`.
pub const MOST_BRANCHES: usize = 500;

pub(crate) const TOO_BIG: Mistake = Mistake {
    id: "L0110",
    name: "too-big",
    explanation: "Something is past one of Ledger's limits. A file holds at most 16 MiB, and a catalog a million lines \
        and six million words once its templates are written out. Lines, parentheses, templates and paths nest 64 deep. \
        One expression chains at most 200 operations and has at most 10,000 parts, and one `if` has at most 500 \
        branches. A name has at most 200 letters, a catalog 65,535 definitions of each kind, and a world 4 GiB. One \
        run reports at most 100 errors. Split the file, or name parts of the expression with `let`.",
    wrong: concat!(
        "stat Might default ",
        "(((((((((((((((((((((((((((((((((((((((((((((((((((((((((((((((((",
        "1",
        ")))))))))))))))))))))))))))))))))))))))))))))))))))))))))))))))))\n"
    ),
    right: "stat Might default 1\n",
};

/// Counts the lines of several big files before any is parsed, since a tree takes many times the room of its text.
pub(super) fn refuse_total(sources: &Sources, files: &[FileId]) -> Option<Diagnostic> {
    let bytes: usize = files.iter().map(|&file| sources.file(file).text().len()).sum();
    if files.len() < 2 || bytes < 2 * MOST_LINES {
        return None;
    }
    let (mut lines, mut words) = (0, 0);
    files.iter().find_map(|&file| {
        let mut unheard = Diagnostics::new();
        let parser = Parser::new(sources, file, Dialect::Catalog, &mut unheard);
        (lines, words) = (lines + parser.lines.len(), words + parser.lexed.tokens.len());
        let error =
            TOO_BIG.at(Span::new(file, 0..0), format!("with this file, the catalog passes {}", passed(lines, words)?));
        Some(error.with_help("load fewer files at once"))
    })
}

/// The limit that a catalog of this size passes.
pub(crate) fn passed(lines: usize, words: usize) -> Option<&'static str> {
    (lines > MOST_LINES).then_some("a million lines").or((words > MOST_WORDS).then_some("six million words"))
}
