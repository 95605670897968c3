//! Texts, with the expressions in their braces; and arguments that are read only once their use is known.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::{Cursor, Parser, UNEXPECTED};
use crate::diagnostic::Diagnostics;
use crate::source::{Sources, Span};
use crate::syntax::Dialect;
use crate::syntax::layout::Line;
use crate::syntax::lex::{Kind, lex_part};
use crate::syntax::tree::{Expr, ExprKind, Meta, MetaValue, Piece, Text, Unread};

/// Part of a file that is read apart from the lines round it.
struct Part<'a> {
    sources: &'a Sources,
    /// The parameters of the templates that it is in.
    params: &'a BTreeSet<Arc<str>>,
    decimal_comma: bool,
    /// How a quote is written in it.
    quote: &'static str,
}

impl<'a> Part<'a> {
    fn new(sources: &'a Sources, params: &'a BTreeSet<Arc<str>>, how: Unread) -> Self {
        let (decimal_comma, quote) = match how {
            Unread::Quoted => (false, "\\\""),
            Unread::Cell { in_quotes, decimal_comma } => (decimal_comma, if in_quotes { "\"\"" } else { "\"" }),
        };
        Self { sources, params, decimal_comma, quote }
    }

    /// An `Error` if anything is reported.
    fn expr(&self, span: Span, diagnostics: &mut Diagnostics) -> Expr {
        let lexed = lex_part(span, self.sources.file(span.file), self.decimal_comma, diagnostics);
        let (end, reported) = (lexed.tokens.len(), lexed.rows[0].reported);
        let line = Line { rows: 0..1, tokens: 0..end, lead_row: 0, depth: 0, end: 1, reported };
        let mut parser = Parser::of_lines(self.sources, lexed, vec![line], Dialect::Catalog, diagnostics);
        (parser.cursor, parser.params) = (Cursor::on(0, 1..end, reported), self.params.clone());
        let expr = parser.expr();
        parser.end_line();
        if parser.cursor.reported { Expr { span, kind: ExprKind::Error } } else { expr }
    }

    /// `span` is inside any quotes.
    fn pieces(&self, span: Span, diagnostics: &mut Diagnostics) -> Vec<Piece> {
        let (mut rest, mut words, mut pieces) = (self.sources.text(span), String::new(), Vec::new());
        let escapes = [(self.quote, '"'), ("{{", '{'), ("}}", '}'), ("\r\n", '\n')];
        while let Some(next) = rest.chars().next() {
            let start = span.end - rest.len() as u32;
            if let Some((written, meant)) = escapes.iter().find(|(written, _)| rest.starts_with(written)) {
                words.push(*meant);
                rest = &rest[written.len()..];
            } else if !matches!(next, '{' | '}') {
                words.push(next);
                rest = &rest[next.len_utf8()..];
            } else if let Some(length) = braced(rest).filter(|&length| !rest[1..length - 1].trim().is_empty()) {
                pieces.extend((!words.is_empty()).then(|| Piece::Words(std::mem::take(&mut words))));
                let inside = Span { start: start + 1, end: start + length as u32 - 1, ..span };
                pieces.push(Piece::Value(self.expr(inside, diagnostics)));
                rest = &rest[length..];
            } else {
                let brace = Span { start, end: start + 1, ..span };
                let error = UNEXPECTED.at(brace, format!("this '{next}' is not round a value, as in {{holder.Might}}"));
                let doubled = format!("{next}{next}");
                diagnostics.push(
                    error.with_help(format!("for a brace in the text, write '{doubled}'")).with_fix(brace, doubled),
                );
                return vec![Piece::Value(Expr { span, kind: ExprKind::Error })];
            }
        }
        pieces.extend((!words.is_empty()).then_some(Piece::Words(words)));
        pieces
    }
}

/// How many bytes the `{…}` at the start of `text` takes. A pasted `{PARAM}` may be inside it.
fn braced(text: &str) -> Option<usize> {
    let mut depth = 0;
    let closes = |byte: u8| {
        depth += i32::from(byte == b'{') - i32::from(byte == b'}');
        depth == 0
    };
    text.starts_with('{').then(|| text.bytes().position(closes))?.map(|at| at + 1)
}

fn inside_quotes(span: Span) -> Span {
    Span { start: span.start + 1, end: (span.end - 1).max(span.start + 1), ..span }
}

/// An argument, where `{PARAM}` stands in a text.
pub(crate) fn read_as_text(sources: &Sources, span: Span, how: Unread, diagnostics: &mut Diagnostics) -> Vec<Piece> {
    let span = if how == Unread::Quoted { inside_quotes(span) } else { span };
    Part::new(sources, &BTreeSet::new(), how).pieces(span, diagnostics)
}

/// A cell, where a value or a name is due.
pub(crate) fn read_as_value(sources: &Sources, span: Span, how: Unread, diagnostics: &mut Diagnostics) -> Expr {
    Part::new(sources, &BTreeSet::new(), how).expr(span, diagnostics)
}

impl<'a> Parser<'a> {
    pub(super) fn at_text(&self) -> bool {
        self.kind_ahead(0) == Some(Kind::Text)
    }

    /// `KEY = "TEXT"|N`
    pub(super) fn meta(&mut self) -> Meta {
        let key = self.name();
        self.expect("=");
        if !self.at_text() {
            return Meta { key, value: MetaValue::Number(self.expr()) };
        }
        let span = self.bump();
        let part = Part::new(self.sources, &self.params, Unread::Quoted);
        let pieces = if self.cursor.reported { Vec::new() } else { part.pieces(inside_quotes(span), self.diagnostics) };
        Meta { key, value: MetaValue::Text(Text { span, pieces }) }
    }

    /// A text in which braces mean nothing, without its quotes.
    pub(super) fn quoted(&mut self, wanted: &str) -> (Span, &'a str) {
        if !self.at_text() {
            self.unexpected(Some(wanted));
            return (self.here(), "");
        }
        let span = self.bump();
        (span, self.sources.text(inside_quotes(span)))
    }

    /// A template's argument, or a parameter's default.
    pub(super) fn argument(&mut self) -> Expr {
        if self.at_text() { Expr { span: self.bump(), kind: ExprKind::Unread(Unread::Quoted) } } else { self.expr() }
    }
}
