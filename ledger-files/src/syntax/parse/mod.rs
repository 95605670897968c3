//! Lines to the tree.
//!
//! No function here fails. At a line's first error the parser reports it and jumps to the line's end, where names
//! read as empty and expressions as `Error`; [`Parser::statement`] then tells its caller that the line is broken.

mod ability;
mod advice;
mod archetype;
mod body;
mod cursor;
mod declaration;
mod definition;
mod effect;
mod expect;
mod expr;
mod pile;
mod play;
mod query;
mod refuse;
mod step;
mod text;

use std::collections::BTreeSet;
use std::sync::Arc;

pub(super) use cursor::RESERVED_NAME;
pub(super) use expr::CHAINED_COMPARISON;
pub(super) use play::BAD_ROW;
pub(super) use refuse::{CAPITALS, UNEXPECTED, UNKNOWN_STATEMENT};
pub(crate) use refuse::{CLAUSE_ORDER, refuse_capitals};
pub(crate) use text::{read_as_text, read_as_value};

use super::forms::{self, Context, Form};
use super::layout::{self, BAD_INDENTATION, Line};
use super::lex::{self, Lexed};
use super::tree::{Name, Node};
use super::{Dialect, Lost};
use crate::diagnostic::Diagnostics;
use crate::source::{FileId, Sources, Span};

/// One row of the table of forms, and how to read what follows its first keywords.
struct Statement<K> {
    form: Form,
    /// Whether the line at hand is this form, and not a later row that starts with the same words.
    fits: fn(&Parser) -> bool,
    read: fn(&mut Parser) -> K,
}

impl<K> Statement<K> {
    const fn new(context: Context, spelling: &'static str, meaning: &'static str, read: fn(&mut Parser) -> K) -> Self {
        Self { form: Form::new(context, spelling, meaning), fits: |_| true, read }
    }

    const fn only_if(mut self, fits: fn(&Parser) -> bool) -> Self {
        self.fits = fits;
        self
    }

    const fn hideable(mut self, words: &'static [&'static str]) -> Self {
        self.form = self.form.hideable(words);
        self
    }

    fn starts_with(&self, word: &str) -> bool {
        self.form.spelling.strip_prefix(word).is_some_and(|rest| rest.is_empty() || rest.starts_with(' '))
    }
}

fn forms_of<K>(table: &'static [Statement<K>]) -> impl Iterator<Item = &'static Form> {
    table.iter().map(|statement| &statement.form)
}

pub(super) fn statements() -> impl Iterator<Item = &'static Form> {
    (forms_of(declaration::DECLARATIONS).chain(forms_of(definition::DEFINITIONS)))
        .chain(forms_of(archetype::LINES).chain([&definition::TABLE_LINE.form]))
        .chain(forms_of(effect::LINES).chain([&effect::TERM.form, &effect::ABILITY_TERM.form]))
        .chain(forms_of(ability::LINES).chain(forms_of(step::STEPS)))
        .chain(forms_of(play::HEADINGS).chain(forms_of(play::STEPS)).chain(forms_of(expect::EXPECTATIONS)))
}

/// A line as it was read.
struct Read<K> {
    node: Node<K>,
    broken: bool,
    /// The names that it declares or binds.
    declared: Vec<Name>,
}

/// A place where an optional clause could have been.
#[derive(Clone, Copy)]
struct Offer {
    word: &'static str,
    at: usize,
    taken: bool,
    form: &'static Form,
}

/// What the parser knows of the line that it is on.
struct Cursor {
    line: usize,
    /// The next token.
    at: usize,
    end: usize,
    /// The statement's form, and then those of the queries and filters in it that are being read.
    forms: Vec<&'static Form>,
    offers: Vec<Offer>,
    declared: Vec<Name>,
    /// A word that was read as a tag, but may be a keyword in capitals.
    suspect: Option<usize>,
    /// The token after the `[TAG…]` of a `deal` or the like, to say where a tag written later belongs.
    tags_end: Option<usize>,
    /// A hideable keyword that has been found to be one here, so that a list of tags ends at it.
    list_end: Option<usize>,
    nesting: usize,
    /// The height of the tallest expression finished since this was last cleared.
    height: usize,
    reported: bool,
    /// Whether the lines under it have been read.
    has_block: bool,
}

pub(crate) struct Parser<'a> {
    pub lexed: Lexed<'a>,
    pub lines: Vec<Line>,
    /// The `-` tokens that negate, in order. The formatter puts no space after them.
    pub negations: Vec<usize>,
    /// The `(` tokens that open arguments or parameters, in order. The formatter puts no space before them.
    pub calls: Vec<usize>,
    sources: &'a Sources,
    dialect: Dialect,
    diagnostics: &'a mut Diagnostics,
    cursor: Cursor,
    /// The parameters of the templates that the cursor is in.
    params: BTreeSet<Arc<str>>,
    used: Vec<(usize, &'static Form)>,
    lost: Lost,
}

impl<'a> Parser<'a> {
    pub fn new(sources: &'a Sources, file: FileId, dialect: Dialect, diagnostics: &'a mut Diagnostics) -> Self {
        let lexed = lex::lex(file, sources.file(file), dialect, diagnostics);
        super::encoding::check(sources.file(file), &lexed, diagnostics);
        let lines = layout::lay_out(&lexed, dialect, diagnostics);
        Self::of_lines(sources, lexed, lines, dialect, diagnostics)
    }

    fn of_lines(
        sources: &'a Sources,
        lexed: Lexed<'a>,
        lines: Vec<Line>,
        dialect: Dialect,
        diagnostics: &'a mut Diagnostics,
    ) -> Self {
        let mut lost = Lost::default();
        if lexed.incomplete {
            lost.add_anything();
        }
        let (cursor, params) = (Cursor::on(0, 0..0, false), BTreeSet::new());
        Self {
            lexed,
            lines,
            negations: Vec::new(),
            calls: Vec::new(),
            sources,
            dialect,
            diagnostics,
            cursor,
            params,
            used: Vec::new(),
            lost,
        }
    }

    /// Parses the file and drops the tree, for a caller that wants only the errors, the forms used or the spacing.
    pub fn read(&mut self, dialect: Dialect) {
        match dialect {
            Dialect::Catalog => drop(self.catalog()),
            Dialect::Play => drop(self.play_file()),
        }
    }

    pub fn forms_used(mut self) -> Vec<(Span, &'static Form)> {
        for line in &self.lines {
            let above = self.lexed.rows[line.lead_row..line.rows.start].iter().filter(|row| !row.tokens.is_empty());
            self.used.extend(above.map(|row| (row.tokens.start as usize, &forms::ALLOW)));
        }
        self.used.sort_by_key(|(token, _)| *token);
        self.used.iter().map(|&(token, form)| (self.lexed.span(token), form)).collect()
    }

    /// Calls `each` with the cursor at the start of every line of `lines` that is under no other of them.
    fn each_line(&mut self, lines: std::ops::Range<usize>, each: &mut dyn FnMut(&mut Self)) {
        let mut next = lines.start;
        while next < lines.end {
            let line = &self.lines[next];
            let cursor = Cursor::on(next, line.tokens.clone(), line.reported);
            next = line.end;
            let outer = std::mem::replace(&mut self.cursor, cursor);
            each(self);
            self.cursor = outer;
        }
    }

    /// Ends this line, and reads each one under it.
    fn block(&mut self, each: &mut dyn FnMut(&mut Self)) {
        self.end_line();
        self.cursor.has_block = true;
        self.each_line(self.cursor.line + 1..self.lines[self.cursor.line].end, each);
    }

    /// An empty list with room for the lines right under this one, since a tree's lists are many and mostly short.
    fn room_for_block<T>(&self) -> Vec<T> {
        let (line, end) = (self.cursor.line, self.lines[self.cursor.line].end);
        let within = |line: usize| (line < end).then_some(line);
        Vec::with_capacity(std::iter::successors(within(line + 1), |&line| within(self.lines[line].end)).count())
    }

    /// The row of `table` for this line. If only its first word fits, that row is taken, to be refused as it is read.
    fn choose<K>(&self, table: &'static [Statement<K>]) -> Option<&'static Statement<K>> {
        let word = self.peek();
        let candidates = || table.iter().filter(|statement| statement.starts_with(word));
        let leads = |statement: &Statement<K>| statement.form.lead().enumerate().all(|(n, word)| self.ahead(n) == word);
        candidates().find(|statement| leads(statement) && (statement.fits)(self)).or_else(|| candidates().next_back())
    }

    /// Reads this line as `statement`, whose first word it is taken to start with.
    fn statement<K>(&mut self, statement: &'static Statement<K>) -> Read<K> {
        self.enter(&statement.form);
        for (index, word) in statement.form.lead().enumerate() {
            if index == 0 { self.cursor.at += 1 } else { self.expect(word) }
        }
        let kind = (statement.read)(self);
        self.end_line();
        if !self.cursor.has_block {
            self.refuse_block();
        }
        let declared = std::mem::take(&mut self.cursor.declared);
        Read { node: Node { span: self.line_span(), kind }, broken: self.cursor.reported, declared }
    }

    fn refuse_block(&mut self) {
        let under = self.cursor.line + 1;
        if under < self.lines[self.cursor.line].end {
            self.lose_line();
            if self.cursor.reported || self.lines[under].reported {
                return;
            }
            let span = self.lexed.span(self.lines[under].tokens.start);
            let error = BAD_INDENTATION.at(span, "this line is indented under one that takes no lines under it");
            let error = error.also(self.line_span(), "nothing goes under this");
            self.diagnostics.push(error.with_help("line the two up; to go on with a long line, break it inside ( )"));
        }
    }

    /// Notes that this line and those under it may have defined names that the tree lacks.
    fn lose_line(&mut self) {
        let line = &self.lines[self.cursor.line];
        // The names that a `use` would have pasted together are on no line.
        if line.tokens.clone().take(3).any(|at| self.lexed.word(at) == "use") {
            self.lost.add_anything();
        }
        for at in line.tokens.start..self.lines[line.end - 1].tokens.end {
            self.lost.add(self.lexed.word(at));
        }
    }

    fn enter(&mut self, form: &'static Form) {
        self.cursor.forms.push(form);
        self.used.push((self.cursor.at.min(self.cursor.end - 1), form));
    }

    /// Reads a part that has a spelling of its own.
    fn part<T>(&mut self, form: &'static Form, read: impl FnOnce(&mut Self) -> T) -> T {
        self.enter(form);
        let part = read(self);
        self.cursor.forms.pop();
        part
    }

    fn line_span(&self) -> Span {
        let tokens = &self.lines[self.cursor.line].tokens;
        self.lexed.span(tokens.start).to(self.lexed.span(tokens.end - 1))
    }

    /// The comment right above this line.
    fn doc(&self) -> Option<Arc<str>> {
        let line = &self.lines[self.cursor.line];
        let rows = &self.lexed.rows;
        let mut first = line.rows.start;
        while first > 0 && !rows[first].after_blank && (first > line.lead_row || rows[first - 1].tokens.is_empty()) {
            first -= 1;
        }
        let comments = rows[first..line.rows.start].iter().filter(|row| row.tokens.is_empty());
        let texts: Vec<_> = comments.map(|row| without_mark(self.lexed.slice(&row.comment))).collect();
        (!texts.is_empty()).then(|| texts.join("\n").into())
    }
}

fn without_mark(comment: &str) -> &str {
    let text = comment.trim_start_matches(if comment.starts_with('#') { '#' } else { '/' });
    text.strip_prefix(lex::is_space).unwrap_or(text)
}

impl Cursor {
    fn on(line: usize, tokens: std::ops::Range<usize>, reported: bool) -> Self {
        Self {
            line,
            at: tokens.start,
            end: tokens.end,
            forms: Vec::new(),
            offers: Vec::new(),
            declared: Vec::new(),
            suspect: None,
            tags_end: None,
            list_end: None,
            nesting: 0,
            height: 0,
            reported,
            has_block: false,
        }
    }
}
