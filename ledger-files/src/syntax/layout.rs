//! Rows to lines: continued rows joined, indentation turned into depth, and `allow` attached to what it covers.

use std::ops::Range;

use super::Dialect;
use super::lex::{Kind, Lexed, Row, is_invisible};
use super::limits::{DEEPEST, TOO_BIG};
use super::parse::UNEXPECTED;
use super::symbols::Symbol;
use crate::diagnostic::{Allow, Diagnostic, Diagnostics, Mistake, Severity};
use crate::source::Span;

pub(super) const BAD_INDENTATION: Mistake = Mistake {
    id: "L0104",
    name: "bad-indentation",
    explanation: "A line indented deeper than the one above belongs to it, and lines that belong to the same line start \
        with exactly the same spaces or tabs. A tab is never taken for some number of spaces, since editors disagree on \
        how many. Line this one up with its neighbours.",
    wrong: "effect Burn\n    lasts 3s\n  stacks\n",
    right: "effect Burn\n  lasts 3s\n  stacks\n",
};

pub(super) const BAD_ALLOW: Mistake = Mistake {
    id: "L0114",
    name: "bad-allow",
    explanation: "`allow ID` silences one warning for the next line and all under it. It needs a warning's id, which \
        starts with L09, and a line after it. An error can't be allowed.",
    wrong: "allow L0104\nstat Might\n",
    right: "allow L0913\nstat Might\n",
};

/// One statement.
#[derive(Debug)]
pub(crate) struct Line {
    pub rows: Range<usize>,
    pub tokens: Range<usize>,
    /// The row of its first `allow`, or else its own first row. Its documentation is the comment above that row.
    pub lead_row: usize,
    pub depth: usize,
    /// The first line after it that isn't under it.
    pub end: usize,
    /// An error has been reported on it. A line gets only one, since the rest mostly follow from the first.
    pub reported: bool,
}

pub(crate) fn lay_out(lexed: &Lexed, dialect: Dialect, diagnostics: &mut Diagnostics) -> Vec<Line> {
    let parens = Parens::new(lexed);
    let mut lines: Vec<Line> = Vec::new();
    let mut indents = Indents::default();
    // Each `allow`'s row, and the line that it covers.
    let mut allows: Vec<(usize, usize)> = Vec::new();
    let (mut next_row, mut lead_row, mut in_play, mut too_deep) = (0, None, false, false);
    while let Some(row) = lexed.rows.get(next_row) {
        let first_row = next_row;
        next_row += 1;
        if row.tokens.is_empty() {
            continue;
        }
        if is_allow(lexed, row) {
            allows.push((first_row, lines.len()));
            lead_row.get_or_insert(first_row);
            continue;
        }
        let (last_row, unclosed) = parens.last_row(lexed, first_row);
        next_row = last_row + 1;
        let tokens = row.tokens.start as usize..lexed.rows[last_row].tokens.end as usize;
        let (depth, misplaced) = indents.place(lexed, row);
        let mut line = Line {
            reported: lexed.rows[first_row..next_row].iter().any(|row| row.reported),
            rows: first_row..next_row,
            lead_row: lead_row.take().unwrap_or(first_row),
            end: 0,
            depth,
            tokens,
        };
        if let Some(error) = misplaced.or_else(|| unclosed.then(|| refuse_unclosed(lexed, &line.tokens)))
            && !std::mem::replace(&mut line.reported, true)
        {
            diagnostics.push(error);
        }
        if dialect == Dialect::Play {
            // A play's steps are under it whether or not they are indented.
            if depth == 0 {
                let word = lexed.word(line.tokens.start).to_ascii_lowercase();
                let heading = matches!(word.as_str(), "play" | "setup");
                indents.raised = in_play && !heading && !matches!(word.as_str(), "catalog" | "let");
                in_play = heading || indents.raised;
            }
            line.depth += usize::from(indents.raised);
        }
        if line.depth <= DEEPEST {
            lines.push(line);
            too_deep = false;
        } else if !std::mem::replace(&mut too_deep, true) {
            diagnostics.push(TOO_BIG.at(lexed.span(line.tokens.start), "lines are nested more than 64 deep here"));
        }
    }
    close(&mut lines);
    for (row, line) in allows {
        allow(lexed, &lexed.rows[row], (line < lines.len()).then(|| extent(lexed, &lines, line)), diagnostics);
    }
    lines
}

/// The span of a line and of all the lines under it.
pub(crate) fn extent(lexed: &Lexed, lines: &[Line], line: usize) -> Span {
    lexed.span(lines[line].tokens.start).to(lexed.span(lines[lines[line].end - 1].tokens.end - 1))
}

/// Sets each line's `end`.
fn close(lines: &mut [Line]) {
    let mut open: Vec<usize> = Vec::new();
    for index in 0..=lines.len() {
        let depth = lines.get(index).map_or(0, |line| line.depth);
        while let Some(above) = open.pop_if(|above| lines[*above].depth >= depth) {
            lines[above].end = index;
        }
        open.push(index);
    }
}

/// A stat may be named `allow`, so `allow x 2` is a term.
fn is_allow(lexed: &Lexed, row: &Row) -> bool {
    let first = row.tokens.start as usize;
    lexed.word(first) == "allow"
        && (row.tokens.len() == 1 || (lexed.tokens[first + 1].kind == Kind::Word && lexed.word(first + 1) != "x"))
}

fn allow(lexed: &Lexed, row: &Row, region: Option<Span>, diagnostics: &mut Diagnostics) {
    let (first, end) = (row.tokens.start as usize, row.tokens.end as usize);
    let refuse =
        |at: usize, message: String| BAD_ALLOW.at(lexed.span(at), message).with_form(super::forms::ALLOW.spelling);
    let Some(region) = region else {
        return diagnostics.push(refuse(first, "this 'allow' has no line after it".into()));
    };
    if end == first + 1 {
        return diagnostics.push(refuse(first, "'allow' needs a warning's id, like L0913".into()));
    }
    for at in first + 1..end {
        let id = lexed.word(at);
        let known = Mistake::find(id);
        match known.map(|mistake| (mistake.severity(), mistake.id)) {
            Some((Severity::Warning, id)) => diagnostics.allow(Allow { id: id.into(), region }),
            Some(_) => {
                return diagnostics.push(
                    refuse(at, format!("{id} is an error, and only a warning can be allowed"))
                        .with_help("delete this line, and mend the error"),
                );
            }
            None => {
                return diagnostics.push(
                    refuse(at, format!("no warning has the id '{id}'"))
                        .with_help("copy the id from the warning's first line, as in 'allow L0913'"),
                );
            }
        }
    }
}

/// Knows in advance whether a `(` is ever closed, so that one that isn't spoils its own line and not the whole file.
struct Parens {
    /// How many parentheses are open before each row, and after the last.
    open: Vec<i32>,
    /// For each row, the least of `open` from there on. A `(` is closed somewhere if this gets back down to before it.
    fewest: Vec<i32>,
}

impl Parens {
    fn new(lexed: &Lexed) -> Self {
        let mut open = vec![0];
        let mut count = 0;
        for row in &lexed.rows {
            for token in &lexed.tokens[row.tokens.start as usize..row.tokens.end as usize] {
                count += i32::from(token.kind == Kind::Symbol(Symbol::Open));
                count -= i32::from(token.kind == Kind::Symbol(Symbol::Close));
            }
            open.push(count);
        }
        let mut fewest = open.clone();
        for row in (0..lexed.rows.len()).rev() {
            fewest[row] = fewest[row].min(fewest[row + 1]);
        }
        Self { open, fewest }
    }

    /// The last row of the statement that starts on `first`, and whether it leaves a `(` open for ever.
    fn last_row(&self, lexed: &Lexed, first: usize) -> (usize, bool) {
        let mut last = first;
        for (index, row) in lexed.rows.iter().enumerate().skip(first).filter(|(_, row)| !row.tokens.is_empty()) {
            last = index;
            let is_open = self.open[last + 1] > self.open[first];
            let closes = self.fewest[last + 1] <= self.open[first];
            let comma = lexed.tokens[row.tokens.end as usize - 1].kind == Kind::Symbol(Symbol::Comma);
            let goes_on = comma || (is_open && closes);
            if !goes_on {
                break;
            }
        }
        (last, self.open[last + 1] > self.open[first])
    }
}

fn refuse_unclosed(lexed: &Lexed, tokens: &Range<usize>) -> Diagnostic {
    let mut closed = 0;
    let unmatched = tokens.clone().rev().find(|&at| {
        closed += i32::from(lexed.word(at) == ")") - i32::from(lexed.word(at) == "(");
        closed < 0
    });
    UNEXPECTED.at(lexed.span(unmatched.unwrap_or(tokens.start)), "this '(' is never closed").with_help("add its ')'")
}

/// The indentations of the lines that are still open, outermost first. In each, `true` is a tab.
#[derive(Default)]
struct Indents {
    levels: Vec<(Vec<bool>, Span)>,
    /// The lines here are a play's steps that aren't indented under it.
    raised: bool,
}

impl Indents {
    /// A row's depth; a guess, with an error, if it lines up with nothing.
    fn place(&mut self, lexed: &Lexed, row: &Row) -> (usize, Option<Diagnostic>) {
        let indent: Vec<bool> =
            lexed.slice(&row.indent).chars().filter(|&c| !is_invisible(c)).map(|c| c == '\t').collect();
        let span = lexed.span(row.tokens.start as usize);
        // How many open lines it is under.
        let depth = self.levels.partition_point(|(level, _)| level.len() < indent.len() && indent.starts_with(level));
        let Some((level, neighbour)) = self.levels.get(depth).filter(|(level, _)| *level != indent) else {
            self.levels.truncate(depth);
            self.levels.push((indent, span));
            return (depth, None);
        };
        if level.starts_with(&indent) {
            let error = BAD_INDENTATION.at(span, "this line's indentation matches no line above it");
            let error = error.also(*neighbour, "this one is indented more").with_help("line it up with its neighbours");
            self.levels.truncate(depth + 1);
            if depth == 0 {
                self.levels[0] = (indent, span);
            }
            return (depth, Some(error));
        }
        let kind = |indent: &[bool]| match (indent.contains(&true), indent.contains(&false)) {
            (true, true) => "tabs and spaces",
            (true, false) => "tabs",
            (false, _) => "spaces",
        };
        let error = BAD_INDENTATION.at(span, "tabs are mixed with spaces, so it isn't clear what this line belongs to");
        let error = error.with_label(format!("indented with {}", kind(&indent)));
        let error = error.also(*neighbour, format!("indented with {}", kind(level)));
        (self.levels.len() - 1, Some(error.with_help("indent with spaces only, or with tabs only")))
    }
}
