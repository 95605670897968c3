//! A CSV or TSV file's rows, with the place of each cell.

use csv::{ReaderBuilder, StringRecord};

use super::{FileId, Span};

/// One row that isn't blank.
pub(crate) struct Row {
    /// As a spreadsheet numbers it, from 1.
    pub number: u32,
    pub span: Span,
    pub cells: Vec<Cell>,
    /// The quote that opens a cell which is not quoted as RFC 4180 says. The cells from there on are missing.
    pub bad_quote: Option<Span>,
}

#[derive(Clone, Copy)]
pub(crate) struct Cell {
    /// Without any quotes and spaces round it.
    pub span: Span,
    pub in_quotes: bool,
}

/// The rows of a file's text, if this is what parts its cells.
pub(crate) fn rows(file: FileId, text: &str, separator: u8) -> impl Iterator<Item = Row> {
    let reader =
        ReaderBuilder::new().has_headers(false).flexible(true).delimiter(separator).from_reader(text.as_bytes());
    let (mut number, mut last_end) = (0, 0);
    // Nothing can fail: the text is in memory, is UTF-8, and may have rows of any length.
    reader.into_records().map_while(Result::ok).map(move |record| {
        let at = record.position().map_or(0, |position| position.byte() as usize);
        let start = text.len() - text[at..].trim_start_matches(['\r', '\n']).len();
        let mut row = place(file, text, start, &record);
        // The reader passes over blank lines, which a spreadsheet counts.
        let gap = &text[last_end.min(start)..start];
        number += (gap.matches('\n').count().max(gap.matches('\r').count()) as u32) + u32::from(number == 0);
        (row.number, last_end) = (number, row.span.end as usize);
        row
    })
}

/// The reader gives only each cell's text, so its place is found by quoting that again.
fn place(file: FileId, text: &str, start: usize, record: &StringRecord) -> Row {
    let mut row = Row {
        number: 0,
        span: Span::new(file, start..start),
        cells: Vec::with_capacity(record.len()),
        bad_quote: None,
    };
    let mut at = start;
    for content in record {
        let rest = text.get(at..).unwrap_or_default();
        let in_quotes = rest.starts_with('"');
        let (inner, length) = match in_quotes {
            true => (at + 1, content.len() + content.matches('"').count()),
            false => (at, content.len()),
        };
        let written = text.get(inner..inner + length);
        let is_closed = || text.as_bytes().get(inner + length) == Some(&b'"');
        let Some(written) =
            written.filter(|written| !in_quotes || (is_closed() && written.replace("\"\"", "\"") == content))
        else {
            row.bad_quote = Some(Span::new(file, at..at + usize::from(in_quotes)));
            break;
        };
        let first = inner + length - written.trim_start().len();
        row.cells.push(Cell { span: Span::new(file, first..first + written.trim().len()), in_quotes });
        at = inner + length + usize::from(in_quotes);
        row.span.end = at as u32;
        at += 1;
    }
    row
}
