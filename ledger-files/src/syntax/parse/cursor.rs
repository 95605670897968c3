//! Reading words, names, paths and lists.

use unicode_normalization::UnicodeNormalization;

use super::{Offer, Parser, UNEXPECTED};
use crate::diagnostic::Mistake;
use crate::source::Span;
use crate::syntax::forms::{ENDS_TAGS, RESERVED};
use crate::syntax::lex::Kind;
use crate::syntax::limits::{DEEPEST, LONGEST_NAME, TOO_BIG};
use crate::syntax::tree::{Name, Path};

pub const RESERVED_NAME: Mistake = Mistake {
    id: "L0108",
    name: "reserved-name",
    explanation: "These words always have their own meaning, so nothing can be named with one: holder, source, credit, \
        target, self, event, world, it, none, one, all, up, top, not, and, or, true, false. Names are case-sensitive, so a \
        capital is enough to tell them apart.",
    wrong: "link target\n",
    right: "link quarry\n",
};

impl<'a> Parser<'a> {
    /// The text of the next token, which is empty at the line's end.
    pub(super) fn peek(&self) -> &'a str {
        self.ahead(0)
    }

    pub(super) fn ahead(&self, count: usize) -> &'a str {
        if self.cursor.at + count < self.cursor.end { self.lexed.word(self.cursor.at + count) } else { "" }
    }

    pub(super) fn kind_ahead(&self, count: usize) -> Option<Kind> {
        (self.cursor.at + count < self.cursor.end).then(|| self.lexed.tokens[self.cursor.at + count].kind)
    }

    pub(super) fn at_word(&self) -> bool {
        self.kind_ahead(0) == Some(Kind::Word)
    }

    pub(super) fn at_end(&self) -> bool {
        self.cursor.at >= self.cursor.end
    }

    /// How many tokens the path that starts `count` tokens ahead has.
    pub(super) fn path_length(&self, count: usize) -> usize {
        let dots = (count + 1..).step_by(2).take_while(|&at| self.ahead(at) == ".").count();
        1 + 2 * dots
    }

    /// The next token, or the empty place after the last.
    pub(super) fn here(&self) -> Span {
        if !self.at_end() {
            return self.lexed.span(self.cursor.at);
        }
        let last = self.lexed.span(self.cursor.end - 1);
        Span { start: last.end, ..last }
    }

    /// From `start` to the last token read.
    pub(super) fn since(&self, start: Span) -> Span {
        start.to(self.lexed.span(self.cursor.at.max(1) - 1))
    }

    pub(super) fn bump(&mut self) -> Span {
        let span = self.here();
        self.cursor.at = (self.cursor.at + 1).min(self.cursor.end);
        span
    }

    /// Takes `word` if it is next.
    pub(super) fn eat(&mut self, word: &str) -> bool {
        let found = self.peek() == word;
        self.cursor.at += usize::from(found);
        found
    }

    pub(super) fn expect(&mut self, word: &'static str) {
        if !self.eat(word) {
            self.missing_word(word);
        }
    }

    /// Takes one of several words, and gives its value. If none is there, it reports that and gives the first's.
    pub(super) fn one_of<T: Copy>(&mut self, choices: &[(&'static str, T)]) -> T {
        if let Some((_, choice)) = choices.iter().find(|(word, _)| self.eat(word)) {
            return *choice;
        }
        self.missing_choice(&choices.iter().map(|(word, _)| *word).collect::<Vec<_>>());
        choices[0].1
    }

    /// Takes the words that open an optional clause, if its first is next. Either way the place is remembered, so that
    /// if the clause turns up later in the line we can say where it goes.
    pub(super) fn flag(&mut self, words: &'static str) -> Option<Span> {
        self.flag_if(words, true)
    }

    /// As [`Self::flag`], but takes the word only if `fits`: the same word may open another clause.
    pub(super) fn flag_if(&mut self, words: &'static str, fits: bool) -> Option<Span> {
        let (word, rest) = words.split_once(' ').unwrap_or((words, ""));
        let taken = fits && self.peek() == word;
        if let Some(form) = self.cursor.forms.last().filter(|_| !self.at_end()) {
            self.cursor.offers.push(Offer { word, at: self.cursor.at, taken, form });
        }
        let start = taken.then(|| self.bump())?;
        rest.split_terminator(' ').for_each(|word| self.expect(word));
        Some(self.since(start))
    }

    pub(super) fn clause<T>(&mut self, words: &'static str, read: fn(&mut Self) -> T) -> Option<T> {
        self.flag(words).map(|_| read(self))
    }

    pub(super) fn after<T>(&mut self, words: &'static str, read: fn(&mut Self) -> T) -> T {
        words.split(' ').for_each(|word| self.expect(word));
        read(self)
    }

    /// Takes a comma between two items.
    pub(super) fn comma(&mut self) -> bool {
        !(self.cursor.nesting == 0 && self.refuse_decimal_comma(self.cursor.at)) && self.eat(",")
    }

    pub(super) fn end_line(&mut self) {
        if !self.at_end() {
            self.unexpected(None);
        }
    }

    pub(super) fn name(&mut self) -> Name {
        if !self.at_word() {
            self.unexpected(Some("a name"));
            return Name::new("", self.here());
        }
        let mut written = self.peek();
        if written.len() > LONGEST_NAME
            && let Some((cut, _)) = written.char_indices().nth(LONGEST_NAME)
        {
            self.report(TOO_BIG.at(self.here(), "this name has more than 200 letters").with_help("shorten it"));
            written = &written[..cut];
        }
        let span = self.bump();
        let name = if written.is_ascii() {
            Name::new(written, span)
        } else {
            Name::new(written.nfc().collect::<String>(), span)
        };
        let mut pasted = name.text.split('{').skip(1).filter_map(|part| part.split('}').next());
        if let Some(stranger) = pasted.find(|param| !self.params.contains(*param)) {
            let message = format!("'{{{stranger}}}' pastes a parameter, but no template here has one named {stranger}");
            self.report(UNEXPECTED.at(name.span, message));
        }
        name
    }

    /// A name that this line declares or binds.
    pub(super) fn new_name(&mut self) -> Name {
        let name = self.name();
        if RESERVED.contains(&name.as_str()) {
            let error = RESERVED_NAME.at(name.span, format!("'{name}' is a reserved word, so it can't be a name"));
            self.report(error.with_help("choose another name"));
        } else if !name.text.is_empty() {
            self.cursor.declared.push(name.clone());
        }
        name
    }

    pub(super) fn path(&mut self) -> Path {
        let mut segments = Vec::with_capacity(if self.ahead(1) == "." { 2 } else { 1 });
        segments.push(self.name());
        let mut path = Path { span: segments[0].span, segments };
        while !self.at_member() && self.eat(".") {
            if path.segments.len() == DEEPEST {
                self.fail(TOO_BIG.at(path.span, "this path has more than 64 names in it"));
                break;
            }
            path.segments.push(self.name());
        }
        path.span = self.since(path.span);
        path
    }

    /// Whether `.(EXPR)` is next.
    pub(super) fn at_member(&self) -> bool {
        self.peek() == "." && self.ahead(1) == "("
    }

    /// Takes the last of these words that is outside parentheses, and has more after it, for the keyword. Any before it
    /// are the catalog's own names.
    pub(super) fn end_lists_at(&mut self, words: &[&str]) {
        let followed = self.outside_parens(self.cursor.at).filter(|&at| at + 1 < self.cursor.end);
        self.cursor.list_end =
            followed.filter(|&at| words.contains(&self.lexed.word(at)) && self.lexed.word(at + 1) != ".").last();
    }

    /// Whether `word` is a keyword of a form being read, other than the one that the line starts with.
    pub(super) fn is_keyword(&self, word: &str) -> bool {
        let in_form = |form: &&super::Form| {
            !form.is_hideable(word) && form.keywords().skip(form.lead().count()).any(|keyword| keyword == word)
        };
        word.starts_with(|c: char| c.is_ascii_lowercase()) && self.cursor.forms.iter().any(in_form)
    }

    /// Whether the next word goes on a list of tags, rather than ending it. A tag may be a property's path.
    pub(super) fn at_tag(&mut self) -> bool {
        let word = self.peek();
        if !self.at_word() || self.ahead(1) == "." {
            return self.at_word();
        }
        if self.cursor.list_end == Some(self.cursor.at) {
            return false;
        }
        if word.len() <= 6 && !self.ahead(1).is_empty() && ENDS_TAGS.iter().any(|end| end.eq_ignore_ascii_case(word)) {
            self.cursor.suspect.get_or_insert(self.cursor.at);
        }
        let ends =
            ENDS_TAGS.contains(&word) || matches!(word, "and" | "or") || self.is_keyword(word) || self.at_once_per();
        self.cursor.suspect.take_if(|suspect| ends && *suspect == self.cursor.at);
        !ends
    }

    pub(super) fn tag(&mut self) -> Path {
        if ENDS_TAGS.contains(&self.peek()) || !self.at_word() || matches!(self.peek(), "up" | "all") {
            self.unexpected(Some("a tag"));
        }
        self.path()
    }

    pub(super) fn pool(&mut self) -> Name {
        if ENDS_TAGS.contains(&self.peek()) || !self.at_word() {
            self.unexpected(Some("a pool"));
        }
        self.name()
    }

    /// `[TAG…]`
    pub(super) fn any_tags(&mut self) -> Vec<Path> {
        let mut tags = Vec::new();
        while self.at_tag() {
            tags.push(self.path());
        }
        self.cursor.tags_end = Some(self.cursor.at);
        tags
    }

    /// `TAG…`
    pub(super) fn tags(&mut self) -> Vec<Path> {
        let mut tags = vec![self.tag()];
        while (self.cursor.nesting == 0 && self.skip_list_comma()) || self.at_tag() {
            tags.push(self.path());
        }
        tags
    }

    /// `NAME…`, each read by `read`.
    pub(super) fn list(&mut self, read: fn(&mut Self) -> Name) -> Vec<Name> {
        let mut names = vec![read(self)];
        while self.skip_list_comma() || (self.at_word() && !self.is_keyword(self.peek())) {
            names.push(read(self));
        }
        names
    }

    pub(super) fn names(&mut self) -> Vec<Name> {
        self.list(Self::name)
    }

    pub(super) fn skip_list_comma(&mut self) -> bool {
        if self.peek() != "," {
            return false;
        }
        let comma = self.bump();
        let error = UNEXPECTED.at(comma, "unexpected ',': the names in a list have only spaces between them");
        let spaced = self.here().start > comma.end || self.at_end();
        self.report(error.with_help("remove the comma").with_fix(comma, if spaced { "" } else { " " }));
        self.at_word()
    }
}
