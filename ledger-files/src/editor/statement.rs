//! The statement around a place in a text that may be half typed.

use std::ops::Range;

use crate::internal::{Dialect, SourceFile, TokenKind, tokens};

/// The words, numbers and symbols of one statement, which may run over several lines.
pub struct Statement<'t> {
    /// Where its first line starts.
    pub start: usize,
    pub indent: usize,
    pub words: Vec<&'t str>,
}

/// The statements that start before `offset`, cut off there. The last is the one that `offset` is in, and is empty if
/// nothing of it is written yet.
pub fn statements_before(file: &SourceFile, dialect: Dialect, offset: usize) -> Vec<Statement<'_>> {
    let text = &file.text()[..offset];
    let code = tokens(text, dialect).into_iter().filter(|(_, kind)| *kind != TokenKind::Comment);
    let (mut statements, mut open, mut last_line): (Vec<Statement>, i32, _) = (Vec::new(), 0, 0);
    for Range { start: at, end } in code.map(|(bytes, _)| bytes).chain(std::iter::once(offset..offset)) {
        let (line, word) = (file.line_of(at as u32), &text[at..end]);
        let (start, is_new_line) = (file.line_start(line) as usize, std::mem::replace(&mut last_line, line) != line);
        // A `(` that is never closed must not swallow the rest of the file.
        let goes_on = |last: &Statement| {
            last.words.last() == Some(&",") || (open > 0 && (at - start > last.indent || word == ")"))
        };
        if is_new_line && !statements.last().is_some_and(goes_on) {
            statements.push(Statement { start, indent: at - start, words: Vec::new() });
            open = 0;
        }
        open += i32::from(word == "(") - i32::from(word == ")");
        if let Some(statement) = statements.last_mut().filter(|_| !word.is_empty()) {
            statement.words.push(word);
        }
    }
    statements
}

/// Where the first line of the statement that holds `offset` starts.
pub fn statement_start(file: &SourceFile, dialect: Dialect, offset: usize) -> usize {
    statements_before(file, dialect, offset).last().map_or(0, |statement| statement.start)
}
