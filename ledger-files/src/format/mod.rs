//! The formatter. It changes only white space, and keeps every line break that the author made, so it can't change
//! what a file means.

use crate::diagnostic::{Diagnostic, Diagnostics};
use crate::source::{FileId, Sources, Span};
use crate::syntax::lex::{Kind, Row, is_invisible};
use crate::syntax::limits::{MOST_BYTES, TOO_BIG};
use crate::syntax::symbols::Symbol;
use crate::syntax::{Dialect, Parser};

const INDENT: &str = "  ";

/// A file's text laid out in the one style, or its syntax errors. Its lines end in `\r\n` if its first line does.
pub fn format(sources: &Sources, file: FileId, dialect: Dialect) -> Result<String, Vec<Diagnostic>> {
    let mut diagnostics = Diagnostics::new();
    let mut parser = Parser::new(sources, file, dialect, &mut diagnostics);
    parser.read(dialect);
    let text = write(&parser);
    if text.len() > MOST_BYTES && !diagnostics.has_errors() {
        let error = TOO_BIG.at(Span::new(file, 0..0), "formatted, this file would be larger than 16 MiB");
        diagnostics.push(error.with_help("split it into several files"));
    }
    if diagnostics.has_errors() { Err(diagnostics.finish(sources)) } else { Ok(text) }
}

fn write(parser: &Parser) -> String {
    let (text, rows) = (parser.lexed.text, &parser.lexed.rows);
    let newline = if text.find(['\r', '\n']).is_some_and(|at| text[at..].starts_with("\r\n")) { "\r\n" } else { "\n" };
    let mut out = String::with_capacity(text.len());
    for (row, depth) in rows.iter().zip(depths(parser)) {
        if row.after_blank && !out.is_empty() {
            out += newline;
        }
        out += &INDENT.repeat(depth);
        for at in row.tokens.start as usize..row.tokens.end as usize {
            if at > row.tokens.start as usize && is_spaced(parser, at) {
                out.push(' ');
            }
            out += parser.lexed.word(at);
        }
        if !row.tokens.is_empty() && !row.comment.is_empty() {
            out.push(' ');
        }
        out += parser.lexed.slice(&row.comment);
        out += newline;
    }
    out
}

/// How many levels each row is indented.
fn depths(parser: &Parser) -> Vec<usize> {
    let rows = &parser.lexed.rows;
    let width = |row: &Row| parser.lexed.slice(&row.indent).chars().filter(|&c| !is_invisible(c)).count();
    let mut depths = Vec::with_capacity(rows.len());
    // The written width of each line that is still open, by depth.
    let mut open: Vec<usize> = Vec::new();
    for line in parser.lines.iter().map(Some).chain([None]) {
        let (depth, first_row) = line.map_or((0, rows.len()), |line| (line.depth, line.rows.start));
        let next_width = rows.get(first_row).map_or(open.first().copied().unwrap_or(usize::MAX), width);
        // A comment goes with the next line, unless it is indented past it, as the last of the block above.
        let mut deepest = open.len().saturating_sub(1);
        for row in &rows[depths.len()..first_row] {
            let block = open.iter().rposition(|&open| open <= width(row)).unwrap_or(0).min(deepest);
            deepest = if row.tokens.is_empty() && width(row) > next_width { block } else { 0 };
            depths.push(deepest.max(depth));
        }
        let Some(line) = line else { break };
        depths.push(depth);
        depths.resize(line.rows.end, depth + 1);
        open.resize(depth, next_width);
        open.push(next_width);
    }
    depths
}

/// Whether a space goes before the token at `at`, which isn't the first of its row.
fn is_spaced(parser: &Parser, at: usize) -> bool {
    let (before, token) = (parser.lexed.tokens[at - 1], parser.lexed.tokens[at]);
    match (before.kind, token.kind) {
        (_, Kind::Symbol(Symbol::Close | Symbol::Comma | Symbol::Dot | Symbol::Percent)) => false,
        (Kind::Symbol(Symbol::Open | Symbol::Dot), _) => false,
        (Kind::Word, Kind::Symbol(Symbol::Open)) => parser.calls.binary_search(&at).is_err(),
        _ => parser.negations.binary_search(&(at - 1)).is_err(),
    }
}
