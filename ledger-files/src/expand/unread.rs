//! Reading a cell or a quoted argument, once it has landed where a value or a text is due.

use super::sheets::BAD_CELL;
use super::substitute::BAD_ARGUMENT;
use super::templates::Writer;
use crate::diagnostic::{Diagnostic, Diagnostics};
use crate::source::Span;
use crate::syntax::tree::{Expr, ExprKind, Piece, Unread};
use crate::syntax::walk::{Visitor, Walk};
use crate::syntax::{read_as_text, read_as_value};

/// How much of a cell a message quotes, in characters.
const MOST_QUOTED: usize = 40;

pub(super) fn value(writer: &mut Writer, span: Span, how: Unread) -> Result<Expr, Diagnostic> {
    let Unread::Cell { decimal_comma, .. } = how else {
        let error = BAD_ARGUMENT.at(span, "this text is given where a value or a name is due");
        return Err(error.with_help("a text can stand only for a {PARAM} inside quotes; remove the quotes here"));
    };
    let cell = writer.sources.text(span);
    let (cause, help) = match misreading(cell, decimal_comma) {
        Some((cause, help)) => (cause.to_owned(), Some(help.to_owned())),
        None => {
            let mut found = Diagnostics::new();
            let mut expr = read_as_value(writer.sources, span.written(), how, &mut found);
            let Some(error) = found.first_error() else {
                expr.walk(&mut Placed(span));
                writer.spend(0, span.range().len() / 2, span);
                return Ok(expr);
            };
            (error.message().to_owned(), error.help().map(str::to_owned))
        }
    };
    let shown: String = cell.lines().next().unwrap_or_default().chars().take(MOST_QUOTED).collect();
    let more = if shown.len() < cell.len() { "…" } else { "" };
    let error = BAD_CELL.at(span, format!("the cell '{shown}{more}' is no value or name: {cause}"));
    Err(error
        .with_help(help.unwrap_or_else(|| "write a number, a time, an expression, or a name of one word".to_owned())))
}

/// What a spreadsheet writes that would be misread, or refused in words that don't name the cause.
fn misreading(cell: &str, decimal_comma: bool) -> Option<(&'static str, &'static str)> {
    const UNFORMAT: &str = "format the column as a bare number, with no thousands separator, and save it again";
    let is_digits = |text: &str| !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit());
    let is_grouped = |number: &str| {
        let whole = number.split(',').next().unwrap_or(number);
        whole.split_once('.').is_some_and(|(first, rest)| {
            (1..=3).contains(&first.len()) && !first.starts_with('0') && rest.split('.').all(|group| group.len() == 3)
        })
    };
    let mut numbers = cell.split(|c: char| !c.is_ascii_digit() && !matches!(c, '.' | ','));
    let exponent = cell.trim_start_matches('-').split_once(['E', 'e']);
    if cell.starts_with('#') || cell.starts_with("Err:") {
        Some(("it is the spreadsheet's own error", "mend the cell's formula, or widen its column, and save it again"))
    } else if cell.contains(['$', '€', '£', '¥']) {
        Some(("it has a currency sign", UNFORMAT))
    } else if decimal_comma && numbers.any(is_grouped) {
        Some(("with semicolons the decimal mark is a comma, so this point may separate thousands", UNFORMAT))
    } else if exponent.is_some_and(|(digits, power)| {
        is_digits(&digits.replace(['.', ','], "")) && is_digits(power.trim_start_matches(['+', '-']))
    }) {
        Some(("it is in scientific notation, which has lost digits", UNFORMAT))
    } else {
        None
    }
}

pub(super) fn text(writer: &mut Writer, span: Span, how: Unread) -> Vec<Piece> {
    let mut pieces = read_as_text(writer.sources, span.written(), how, writer.diagnostics);
    pieces.walk(&mut Placed(span));
    if !writer.spend(0, span.range().len() / 8, span) {
        pieces = vec![Piece::Value(Expr { span, kind: ExprKind::Error })];
    }
    pieces
}

/// Gives what was read from an argument the way that the argument took through templates.
struct Placed(Span);

impl Visitor for Placed {
    fn span(&mut self, span: &mut Span) {
        span.via = self.0.via;
    }
}
