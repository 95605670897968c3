//! Text to rows of tokens. A row is one line as an editor shows it; `layout` joins rows into statements.

mod token;

use std::ops::Range;

use unicode_ident::{is_xid_continue, is_xid_start};

use super::Dialect;
use super::limits::{MOST_BYTES, MOST_WORDS, TOO_BIG, passed};
use super::symbols::{self, Symbol};
use super::tree::TimeUnit;
use crate::diagnostic::{Diagnostic, Diagnostics, Mistake};
use crate::source::{FileId, SourceFile, Span};

pub(super) const STRAY_CHARACTER: Mistake = Mistake {
    id: "L0101",
    name: "stray-character",
    explanation: "A character that means nothing in Ledger stands outside a comment, or the file isn't text at all. A \
        name is made of letters, digits and `_`, in any script, and is written without quotes. Save files as \
        UTF-8: bytes that aren't are read as Windows-1252, whatever they were meant as.",
    wrong: "stat Gold$\n",
    right: "stat Gold\n",
};

pub(super) const BAD_NUMBER: Mistake = Mistake {
    id: "L0103",
    name: "bad-number",
    explanation: "A number is digits, with a point before any decimals and nothing between the thousands: `1500`, \
        `0.25`. A time is a number with `t` (ticks), `s` or `ms` straight after it.",
    wrong: "stat Haste default 1,5\n",
    right: "stat Haste default 1.5\n",
};

pub(super) const MERGE_CONFLICT: Mistake = Mistake {
    id: "L0111",
    name: "merge-conflict",
    explanation: "Version control found two changes to the same lines, and left both in the file between markers. Keep \
        the lines that you want, and delete the others and the markers.",
    wrong: "<<<<<<< ours\nstat Might default 1\n=======\nstat Might default 2\n>>>>>>> theirs\n",
    right: "stat Might default 2\n",
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Kind {
    /// A keyword or a name, which may hold `{PARAM}`.
    Word,
    Number,
    Time(TimeUnit),
    Symbol(Symbol),
    /// A play's title, with its quotes.
    Title,
    /// Any other text in double quotes, with them.
    Text,
    /// The rest of a `catalog`, `patch` or `row` line.
    Raw,
    /// `from WORD: TEXT`
    Origin,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Token {
    pub kind: Kind,
    pub start: u32,
    pub end: u32,
}

/// A line that isn't blank.
#[derive(Debug)]
pub(crate) struct Row {
    pub indent: Range<u32>,
    pub tokens: Range<u32>,
    /// Its comment, with the `#` or `//`; empty if there is none.
    pub comment: Range<u32>,
    pub after_blank: bool,
    /// An error has been reported on it, so the parser reports no other.
    pub reported: bool,
}

pub(crate) struct Lexed<'a> {
    pub file: FileId,
    pub text: &'a str,
    pub tokens: Vec<Token>,
    pub rows: Vec<Row>,
    /// Some of the text was not read.
    pub incomplete: bool,
}

impl<'a> Lexed<'a> {
    pub fn slice(&self, range: &Range<u32>) -> &'a str {
        &self.text[range.start as usize..range.end as usize]
    }

    /// A token's text; for a symbol from another language, the one that it stands for.
    pub fn word(&self, index: usize) -> &'a str {
        match self.tokens[index] {
            Token { kind: Kind::Symbol(symbol), .. } => symbol.as_str(),
            Token { start, end, .. } => &self.text[start as usize..end as usize],
        }
    }

    pub fn span(&self, index: usize) -> Span {
        let Token { start, end, .. } = self.tokens[index];
        Span { file: self.file, start, end, via: None }
    }
}

/// Characters that take no room, which editors and web pages leave behind.
pub(crate) fn is_invisible(c: char) -> bool {
    matches!(c, '\u{feff}' | '\u{200b}' | '\u{2060}' | '\u{200e}' | '\u{200f}' | '\u{1a}' | '\u{c}')
}

pub(crate) fn is_space(c: char) -> bool {
    c.is_whitespace() || is_invisible(c)
}

pub(crate) fn is_name(text: &str) -> bool {
    text.starts_with(starts_name) && text.chars().all(is_xid_continue)
}

fn starts_name(c: char) -> bool {
    c == '_' || is_xid_start(c)
}

pub(crate) fn lex<'a>(
    file: FileId,
    source: &'a SourceFile,
    dialect: Dialect,
    diagnostics: &mut Diagnostics,
) -> Lexed<'a> {
    let text = source.text();
    let out = Lexed { file, text, tokens: Vec::new(), rows: Vec::new(), incomplete: false };
    let mut lexer =
        Lexer { out, source, diagnostics, dialect, at: 0, end: 0, first: 0, reported: false, decimal_comma: false };
    if let Err(refusal) = lexer.rows() {
        lexer.diagnostics.push(refusal);
        return Lexed { file, text, tokens: Vec::new(), rows: Vec::new(), incomplete: true };
    }
    lexer.out
}

/// Lexes part of a text or of a spreadsheet as one row, in which nothing starts a comment. Its first token is an empty
/// word, in place of the keyword that a statement would start with.
pub(crate) fn lex_part<'a>(
    span: Span,
    source: &'a SourceFile,
    decimal_comma: bool,
    diagnostics: &mut Diagnostics,
) -> Lexed<'a> {
    let tokens = vec![Token { kind: Kind::Word, start: span.start, end: span.start }];
    let out = Lexed { file: span.file, text: source.text(), tokens, rows: Vec::new(), incomplete: false };
    let Range { start: at, end } = span.range();
    let mut lexer = Lexer {
        out,
        source,
        diagnostics,
        dialect: Dialect::Catalog,
        at,
        end,
        first: 0,
        reported: false,
        decimal_comma,
    };
    lexer.skip(is_space);
    while !lexer.rest().is_empty() && !lexer.reported {
        lexer.token();
        lexer.skip(is_space);
    }
    let (tokens, nothing) = (0..lexer.out.tokens.len() as u32, span.start..span.start);
    lexer.out.rows.push(Row {
        indent: nothing.clone(),
        tokens,
        comment: nothing,
        after_blank: false,
        reported: lexer.reported,
    });
    lexer.out
}

struct Lexer<'a, 'd> {
    out: Lexed<'a>,
    source: &'a SourceFile,
    diagnostics: &'d mut Diagnostics,
    dialect: Dialect,
    at: usize,
    /// Where this row's text ends.
    end: usize,
    /// This row's first token.
    first: usize,
    reported: bool,
    /// A comma between digits is a decimal point.
    decimal_comma: bool,
}

#[derive(Clone, Copy, PartialEq)]
enum Conflict {
    Outside,
    Ours,
    Theirs,
}

impl<'a> Lexer<'a, '_> {
    fn rows(&mut self) -> Result<(), Diagnostic> {
        let text = self.out.text;
        if text.len() > MOST_BYTES {
            return Err(super::file_too_big(self.out.file));
        }
        if let Some(zero) = text.find('\0') {
            let refusal = STRAY_CHARACTER.at(self.span(zero..zero + 1), "this isn't a text file: it holds a zero byte");
            return Err(refusal.with_help("save it as plain text, in UTF-8"));
        }
        let (mut start, mut after_blank, mut conflict, mut lines) = (0, false, Conflict::Outside, 0);
        while start < text.len() {
            let rest = &text.as_bytes()[start..];
            let length = rest.iter().position(|byte| matches!(byte, b'\n' | b'\r')).unwrap_or(rest.len());
            (self.at, self.end) = (start, start + text[start..start + length].trim_end_matches(is_space).len());
            if self.rest().is_empty() {
                after_blank = true;
            } else if !self.conflict_marker(&mut conflict) && conflict != Conflict::Theirs {
                self.row(std::mem::take(&mut after_blank));
                lines += usize::from(self.out.tokens.len() > self.first);
            }
            if let Some(limit) = passed(lines, self.out.tokens.len() + self.out.rows.len() - lines) {
                return Err(TOO_BIG.at(self.span(start..self.end), format!("this file has more than {limit}")));
            }
            start += length + if rest[length..].starts_with(b"\r\n") { 2 } else { 1 };
        }
        Ok(())
    }

    /// Reads only the first side of a conflict, so that what both define isn't also refused as defined twice.
    fn conflict_marker(&mut self, conflict: &mut Conflict) -> bool {
        let was = *conflict;
        *conflict = match self.rest().get(..7) {
            Some("<<<<<<<") => Conflict::Ours,
            Some("=======" | "|||||||") if was != Conflict::Outside => Conflict::Theirs,
            Some(">>>>>>>") => Conflict::Outside,
            Some("=======") if self.rest().len() == 7 => Conflict::Outside,
            _ => return false,
        };
        if was == Conflict::Outside {
            let marker = MERGE_CONFLICT.at(self.span(self.at..self.end), "this is the marker of a merge conflict");
            self.diagnostics.push(marker.with_help("keep the lines that you want; delete the others and the markers"));
            self.out.incomplete = true;
        }
        true
    }

    fn row(&mut self, after_blank: bool) {
        let continues = self.out.tokens.len().checked_sub(1).is_some_and(|last| match self.out.tokens[last].kind {
            Kind::Symbol(symbol) => !matches!(symbol, Symbol::Close | Symbol::Percent),
            _ => matches!(self.out.word(last), "and" | "or" | "not"),
        });
        (self.first, self.reported) = (self.out.tokens.len(), false);
        let start = self.at;
        self.skip(is_space);
        let indent = start as u32..self.at as u32;
        while !self.rest().is_empty() && !starts_comment(self.rest()) && self.out.tokens.len() <= MOST_WORDS {
            self.token();
            let spaced = self.skip(is_space) > 0;
            if self.dialect == Dialect::Play && self.out.tokens.len() == self.first + 1 && !continues {
                self.raw_text(spaced);
            }
        }
        let tokens = self.first as u32..self.out.tokens.len() as u32;
        let comment = self.at as u32..self.end as u32;
        self.out.rows.push(Row { indent, tokens, comment, after_blank, reported: self.reported });
    }

    /// Takes the rest of the row as one token after `catalog`, `patch`, `replay`, `row` or `play`, whose text is not Ledger's.
    fn raw_text(&mut self, spaced: bool) {
        let rest = self.rest();
        match self.out.word(self.first) {
            "catalog" if spaced => self.take(Kind::Raw, rest.len()),
            "patch" | "replay" if spaced && !rest.starts_with(['=', '!', ')', ',']) => self.take(Kind::Raw, rest.len()),
            "row" if spaced && rest.starts_with(char::is_alphanumeric) => {
                let comment = rest.char_indices().find(|&(at, _)| starts_comment(&rest[at..]));
                self.take(Kind::Raw, rest[..comment.map_or(rest.len(), |(at, _)| at)].trim_end_matches(is_space).len());
            }
            "play" if rest.starts_with(symbols::is_quote) => self.title(),
            _ => {}
        }
    }

    fn title(&mut self) {
        let rest = self.rest();
        let ends_line = |after: &str| after.is_empty() || starts_comment(after.trim_start_matches(is_space));
        let mut quotes = rest.match_indices('"').skip(1).map(|(at, _)| at + 1);
        if let Some(length) = quotes.find(|&at| ends_line(&rest[at..])).filter(|_| rest.starts_with('"')) {
            self.take(Kind::Title, length);
            self.skip(is_space);
            return;
        }
        let span = self.span(self.at..self.end);
        let mended = format!("\"{}\"", rest.trim_matches(symbols::is_quote));
        let error = match rest.chars().next_back() {
            Some(quote) if quote != '"' && symbols::is_quote(quote) => {
                symbols::FOREIGN_SYMBOL.at(span, format!("a title goes in straight double quotes (\"), not {quote}"))
            }
            _ => super::parse::UNEXPECTED.at(span, "a title starts and ends with a straight double quote (\")"),
        };
        self.report(error.with_help(format!("write {mended}")).with_fix(span, mended));
        self.take(Kind::Title, rest.len());
    }

    fn rest(&self) -> &'a str {
        &self.out.text[self.at..self.end]
    }

    fn skip(&mut self, wanted: impl Fn(char) -> bool) -> usize {
        let length = self.rest().find(|c| !wanted(c)).unwrap_or(self.end - self.at);
        self.at += length;
        length
    }

    fn take(&mut self, kind: Kind, length: usize) {
        self.out.tokens.push(Token { kind, start: self.at as u32, end: (self.at + length) as u32 });
        self.at += length;
    }

    fn span(&self, range: Range<usize>) -> Span {
        Span::new(self.out.file, range)
    }

    fn report(&mut self, mut error: Diagnostic) {
        if !std::mem::replace(&mut self.reported, true) {
            if error.span().is_some_and(|span| self.source.is_guessed(span.start..span.end)) {
                error = error.with_label("a guess: the file is not UTF-8, so this was read as Windows-1252");
            }
            self.diagnostics.push(error);
        }
    }
}

fn starts_comment(text: &str) -> bool {
    text.starts_with('#') || text.starts_with("//")
}
