//! `use … for each row of`: finding a spreadsheet's header, and making each row under it one use of the template.

use unicode_normalization::UnicodeNormalization;

use super::templates::Writer;
use crate::diagnostic::{Diagnostic, Mistake};
use crate::source::sheet::{self, Row};
use crate::source::{FileId, Sources, Span, Use};
use crate::syntax::tree::{Expr, ExprKind, Name, SheetUse, Template, TemplateUse, Unread};
use crate::syntax::{GUESSED_NAME, file_too_big};

pub(super) const BAD_SHEET: Mistake = Mistake {
    id: "L0409",
    name: "bad-sheet",
    explanation: "`use … for each row of` reads a CSV or TSV file, whose path starts beside the catalog's own file. One \
        row must be its header: the first that names every parameter of the template that has no default, once each, \
        in any order, letter case or spacing. Cells are parted by commas, semicolons or tabs. A workbook (.xlsx, .ods, \
        .numbers) can't be read: export the sheet as CSV, in UTF-8.",
    wrong: "stat Might\ntemplate Beast(name, might)\n  archetype {name}\n    base Might might\n\
        use Beast for each row of \"beasts.csv\"\n# In beasts.csv:\nName,Mihgt\nOgre,9\n",
    right: "stat Might\ntemplate Beast(name, might)\n  archetype {name}\n    base Might might\n\
        use Beast for each row of \"beasts.csv\"\n# In beasts.csv:\nName,Might\nOgre,9\n",
};

pub(super) const BAD_CELL: Mistake = Mistake {
    id: "L0410",
    name: "bad-cell",
    explanation: "A cell is a template's argument: a number, a time, an expression or a name. Only where `{PARAM}` stands \
        inside quotes may it be any text. It may be empty only if its parameter has a default, as in \
        `template Beast(name, might = 1)`. Write numbers with no thousands separator. The decimal mark is a point, or \
        a comma in a file whose cells are parted by semicolons.",
    wrong: "stat Might\ntemplate Beast(name, might)\n  archetype {name}\n    base Might might\n\
        use Beast for each row of \"beasts.csv\"\n# In beasts.csv:\nName,Might\nOgre,9\nMite,\n",
    right: "stat Might\ntemplate Beast(name, might = 1)\n  archetype {name}\n    base Might might\n\
        use Beast for each row of \"beasts.csv\"\n# In beasts.csv:\nName,Might\nOgre,9\nMite,\n",
};

const SEPARATORS: [u8; 3] = [b',', b';', b'\t'];

/// A row, read as the header.
struct Header {
    separator: u8,
    row: Row,
    /// For each parameter, the columns that name it.
    columns: Vec<Vec<usize>>,
}

impl Header {
    fn named(&self) -> usize {
        self.columns.iter().filter(|columns| !columns.is_empty()).count()
    }

    fn lacking<'t>(&self, template: &'t Template) -> impl Iterator<Item = &'t Name> {
        template.required().iter().zip(&self.columns).filter(|(_, columns)| columns.is_empty()).map(|(param, _)| param)
    }
}

/// One use of the template for each row. `None` if the file or its header is refused; a row that is refused is left out.
pub(super) fn uses(at: &SheetUse, template: &Template, writer: &mut Writer) -> Option<Vec<TemplateUse>> {
    let (file, header) = open(at, template, writer.sources).map_err(|error| writer.report(error)).ok()?;
    let (source, via) = (writer.sources.file(file).clone(), Some(writer.sources.record(Use::Template(at.span))));
    let (mut uses, mut guessed) = (Vec::new(), None);
    let rows = sheet::rows(file, source.text(), header.separator).filter(|row| row.span.start > header.row.span.start);
    for row in rows.filter(|row| row.bad_quote.is_some() || row.cells.iter().any(|cell| !cell.span.range().is_empty()))
    {
        if writer.diagnostics.is_full() || !writer.spend(0, row.cells.len().min(template.params.len()), at.span) {
            return None;
        }
        match arguments(&row, &header, template) {
            Ok(args) => {
                guessed =
                    guessed.or(args.iter().map(|arg| arg.span).find(|cell| source.is_guessed(cell.start..cell.end)));
                uses.push(TemplateUse { span: Span { via, ..row.span }, name: at.name.clone(), args });
            }
            Err(error) => {
                writer.report(error.also(at.span, "the sheet is used here"));
                writer.lost_definitions = true;
            }
        }
    }
    if let Some(cell) = guessed {
        let message = "this file is not UTF-8, so this cell is only a guess: its encoding was taken to be Windows-1252";
        let warning = GUESSED_NAME.at(cell, message).also(at.span, "the sheet is used here");
        writer.report(warning.with_help("save the sheet as 'CSV UTF-8'"));
    }
    Some(uses)
}

fn open(at: &SheetUse, template: &Template, sources: &Sources) -> Result<(FileId, Header), Diagnostic> {
    let refuse = |message: String| BAD_SHEET.at(at.file.span, message);
    let file = sources
        .sheet(at.file.span)
        .map_err(|why| refuse(why).with_help("a sheet's path starts in the folder of the file that names it"))?;
    let source = sources.file(file);
    if source.is_too_big() {
        return Err(file_too_big(file));
    }
    if source.text().starts_with("PK\u{3}\u{4}") || source.text().contains('\0') {
        let error = refuse(format!("{} is a workbook, or something else that isn't text", source.name()));
        return Err(error.with_help("export the sheet as CSV, in UTF-8"));
    }
    let header = find_header(file, source.text(), template);
    let Some(header) = header.filter(|header| header.named() > 0) else {
        let params: Vec<_> = template.params.iter().map(Name::as_str).collect();
        let error = refuse(format!(
            "no row of {} names the parameters of {}: {}",
            source.name(),
            template.name,
            params.join(", ")
        ));
        return Err(error.with_help("put a row of their names above the others"));
    };
    let lacking: Vec<_> = header.lacking(template).map(Name::as_str).collect();
    if !lacking.is_empty() {
        let message = format!(
            "no row names every parameter of {}: this one comes nearest, and lacks {}",
            template.name,
            lacking.join(", ")
        );
        let error = BAD_SHEET.at(header.row.span, message).also(at.span, "the sheet is used here");
        return Err(
            error.with_help(format!("name a column {0}, or give the template a default, as in '{0} = 0'", lacking[0]))
        );
    }
    if let Some((param, [first, second, ..])) =
        template.params.iter().zip(header.columns.iter().map(Vec::as_slice)).find(|(_, columns)| columns.len() > 1)
    {
        let error = BAD_SHEET.at(header.row.cells[*second].span, format!("two columns are named {param}"));
        return Err(error
            .also(header.row.cells[*first].span, "this is the first")
            .with_help("rename the one that isn't meant"));
    }
    Ok((file, header))
}

/// The first row that names every required parameter, with any separator; or else the one that names most.
fn find_header(file: FileId, text: &str, template: &Template) -> Option<Header> {
    let params: Vec<_> = template.params.iter().map(|param| folded(param.as_str())).collect();
    let is_whole = |header: &Header| header.named() > 0 && header.lacking(template).next().is_none();
    // Lower is better. Of two readings of one row, the one that names more parameters, or else has more cells.
    let rank = |header: &Header| {
        let place = if is_whole(header) { header.row.span.start } else { u32::MAX };
        (place, usize::MAX - header.named(), header.row.span.start, usize::MAX - header.row.cells.len())
    };
    let mut best: Option<Header> = None;
    for separator in SEPARATORS {
        for row in sheet::rows(file, text, separator) {
            if best.as_ref().is_some_and(|best| is_whole(best) && best.row.span.start < row.span.start) {
                break;
            }
            let names: Vec<_> = row.cells.iter().map(|cell| folded(&text[cell.span.range()])).collect();
            let columns_of = |param: &String| (0..names.len()).filter(|&column| names[column] == *param).collect();
            let header = Header { separator, columns: params.iter().map(columns_of).collect(), row };
            if best.as_ref().is_none_or(|best| rank(&header) < rank(best)) {
                best = Some(header);
            }
        }
    }
    best
}

/// A column's or a parameter's name, without its letter case and spacing.
fn folded(name: &str) -> String {
    name.nfc().filter(|&c| !c.is_whitespace() && c != '_').flat_map(char::to_lowercase).collect()
}

fn arguments(row: &Row, header: &Header, template: &Template) -> Result<Vec<Expr>, Diagnostic> {
    if let Some(quote) = row.bad_quote {
        let error =
            BAD_CELL.at(quote, format!("in row {}, this quote is not closed at the end of its cell", row.number));
        return Err(error.with_help("close the cell with a quote, and double each quote inside it"));
    }
    let argument = |(index, columns): (usize, &Vec<usize>)| {
        let cell = columns.first().and_then(|&column| row.cells.get(column));
        let span = cell.map_or(Span { start: row.span.end, ..row.span }, |cell| cell.span);
        if span.range().is_empty() && index < template.required().len() {
            let (param, letters) = (&template.params[index], column_letters(columns[0]));
            let error =
                BAD_CELL.at(span, format!("row {} has nothing in the column {param} (cell {letters}{0})", row.number));
            return Err(error.with_help(format!("fill it in, or give the template a default, as in '{param} = 0'")));
        }
        let in_quotes = cell.is_some_and(|cell| cell.in_quotes);
        Ok(Expr { span, kind: ExprKind::Unread(Unread::Cell { in_quotes, decimal_comma: header.separator == b';' }) })
    };
    header.columns.iter().enumerate().map(argument).collect()
}

/// A for the first column, and AA after Z.
fn column_letters(column: usize) -> String {
    let letter = char::from(b'A' + (column % 26) as u8);
    if column < 26 { letter.into() } else { format!("{}{letter}", column_letters(column / 26 - 1)) }
}
