//! The warning for names that were read through a guess at the file's encoding.

use std::collections::BTreeSet;

use super::lex::{Kind, Lexed};
use crate::diagnostic::{Diagnostics, Mistake};
use crate::source::SourceFile;

pub(crate) const GUESSED_NAME: Mistake = Mistake {
    id: "L0917",
    name: "guessed-name",
    explanation: "This file is not UTF-8, and nothing in it says what it is, so it was read as Windows-1252. If it was \
        saved as Shift-JIS, Windows-1251 or anything else, the name is not the one that you typed: other files and the \
        game's code won't find it, and a save will keep the wrong spelling. Save the file as UTF-8. Until then \
        `ledger format` leaves it alone.",
    wrong: "# Saved as Windows-1252.\nstat Größe\n",
    right: "# Saved as UTF-8.\nstat Größe\n",
};

/// Warns once for a file, at its first such name, since one cure mends them all.
pub(super) fn check(file: &SourceFile, lexed: &Lexed, diagnostics: &mut Diagnostics) {
    if file.guess().is_none() {
        return;
    }
    let tokens = lexed.tokens.iter().enumerate();
    let guessed = tokens.filter(|(_, token)| token.kind == Kind::Word && file.is_guessed(token.start..token.end));
    let mut guessed = guessed.map(|(at, _)| at).peekable();
    let Some(&first) = guessed.peek() else { return };
    let others = match guessed.map(|at| lexed.word(at)).collect::<BTreeSet<_>>().len() - 1 {
        0 => String::new(),
        1 => ", like one other name in it,".to_owned(),
        others => format!(", like {others} other names in it,"),
    };
    let name = lexed.word(first);
    let message =
        format!("this file is not UTF-8, so {name}{others} is only a guess: its encoding was taken to be Windows-1252");
    diagnostics.push(GUESSED_NAME.at(lexed.span(first), message).with_help("save the file as UTF-8"));
}
