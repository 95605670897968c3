//! What to write instead, for the slips that people make most.

use super::{Offer, Parser, UNEXPECTED};
use crate::diagnostic::Diagnostic;
use crate::source::Span;
use crate::syntax::Dialect;
use crate::syntax::forms::Context;
use crate::syntax::lex::Kind;
use crate::syntax::tree::NounKind;

/// `'a', 'b' or 'c'`
pub(super) fn choices(words: &[&str]) -> String {
    match words {
        [others @ .., last] if !others.is_empty() => format!("'{}' or '{last}'", others.join("', '")),
        _ => format!("'{}'", words.concat()),
    }
}

fn refuse_remainder(sign: Span) -> Diagnostic {
    let error = UNEXPECTED.at(sign, "'%' makes a percent of what is before it, and gives no remainder");
    error.with_help("for the remainder of A by B, write mod(A, B); for a share of A, write A * 20%")
}

impl Parser<'_> {
    pub(super) fn at_once_per(&self) -> bool {
        self.peek() == "once" && self.ahead(1) == "per"
    }

    /// For `once per` on a line whose form has none.
    pub(super) fn stray_once_per(&self) -> Option<Diagnostic> {
        let is_offered = self.cursor.offers.iter().any(|offer| offer.word == "once");
        if !self.at_once_per() || self.is_keyword("once") || is_offered {
            return None;
        }
        let lead = self.lexed.word(self.lines[self.cursor.line].tokens.start);
        let span = self.here().to(self.lexed.span(self.cursor.at + 1));
        let message = format!("this '{lead}' takes no 'once per': only the steps 'deal', 'heal' and 'apply' do");
        Some(UNEXPECTED.at(span, message).with_help(match self.dialect {
            Dialect::Catalog => "write 'once per TIME' on a line of its own, and indent the step under it",
            Dialect::Play => "remove it: a play's order happens each time it is given",
        }))
    }

    /// For `top of` where a form takes one actor by its path.
    pub(super) fn top_for_a_path(&self) -> Option<Diagnostic> {
        let (first, at) = (self.lines[self.cursor.line].tokens.start, self.cursor.at);
        let is_top = |at: &usize| self.lexed.word(*at) == "top" && self.lexed.word(at + 1) == "of";
        let takes_path = |at: &usize| matches!(self.lexed.word(at - 1), "before" | "after" | "of" | "through");
        let top =
            (at.saturating_sub(1).max(first + 1)..(at + 2).min(self.cursor.end - 1)).filter(is_top).find(takes_path)?;
        let span = self.lexed.span(top).to(self.lexed.span(top + 1));
        let error = UNEXPECTED.at(span, "'top of' is a query, and only a path or a name can stand here");
        Some(error.with_help("name it on a line above, as in 'let card = top of holder.Hand'"))
    }

    /// For `A % B`, where the `%` has been read as a percent and `B` is next.
    pub(super) fn remainder(&self) -> Option<Diagnostic> {
        let at = self.cursor.at;
        if self.at_end() || at < self.lines[self.cursor.line].tokens.start + 2 || self.lexed.word(at - 1) != "%" {
            return None;
        }
        let [left, sign, right] = [at - 2, at - 1, at].map(|at| self.lexed.span(at));
        // In `heal 50% holder` the sign leans on its number, and it is a keyword that is missing.
        let stands_between = (left.end == sign.start) == (sign.end == right.start);
        let is_value = match self.kind_ahead(0)? {
            Kind::Number | Kind::Time(_) => true,
            Kind::Word => stands_between && !self.is_keyword(self.peek()),
            _ => stands_between && self.peek() == "(",
        };
        is_value.then(|| refuse_remainder(sign))
    }

    /// For a word that doesn't fit the line that it is in.
    pub(super) fn advice_for_word(&self, wanted: Option<&str>) -> Option<String> {
        let first = self.lines[self.cursor.line].tokens.start;
        let (lead, word) = (self.lexed.word(first), self.peek());
        let before = self.lexed.word(self.cursor.at.max(first + 1) - 1);
        let is_name = word.starts_with(char::is_uppercase);
        let after_new_name = self.cursor.declared.last().is_some_and(|name| name.as_str() == before);
        let hyphenated = word == "-" && self.lexed.span(self.cursor.at - 1).end == self.here().start;
        Some(match (lead, word) {
            (_, "then" | "do") if self.ahead(1).is_empty() => {
                "remove it: indented steps need no word before them".into()
            }
            _ if hyphenated && self.kind_ahead(1) == Some(Kind::Word) => {
                format!("a name has no '-' in it: write {before}_{}", self.ahead(1))
            }
            (_, "is") if lead == "expect" => {
                "write 'expect NAME alive', 'expect NAME has TAG', or compare with '='".into()
            }
            (_, "is") => "compare with '=', or ask for a tag with has(WHO, TAG)".into(),
            (_, "has" | "lacks") => "ask for a tag with has(WHO, TAG), or with not has(WHO, TAG)".into(),
            (_, ".") if before == ")" => "only a name has dots after it: give this one with 'let' first".into(),
            (_, "x") => "multiply with '*': only a term's factor is written 'x'".into(),
            (_, "if") => "a condition at the end of a line follows 'when'; a step goes under an 'if' line".into(),
            ("target", _) if wanted == Some("'one'") => {
                "write 'target one enemy' or 'target point'; a step can then reach 'all enemies within 3 of target'"
                    .into()
            }
            ("var", "link") if after_new_name => format!("write 'var {before} actor'"),
            ("var", "number") if after_new_name => "remove it: a var holds a number unless it says another kind".into(),
            ("property", "actor") => format!("an actor is kept in a link: write 'link {before}'"),
            ("wait", _) if before == "until" && self.dialect == Dialect::Catalog => {
                "only a play waits until; in an effect, put the steps under 'when COND'".into()
            }
            ("turn", "to") => "write 'into'".into(),
            ("create", _) if before == "copy" && self.at_word() => format!("write 'create copy of {word}'"),
            (_, ".") if self.at_member() => "'.(TAG)' picks a family's member only in a value, or after 'set'".into(),
            ("expect", "by") => "ask whom an event is credited to with 'credited to NAME'".into(),
            ("create" | "make", "in") | ("create", "before" | "after" | "anywhere") => {
                "an actor in a pile has no place: say only one of the two".into()
            }
            ("cost" | "gain" | "lose", _) if wanted == Some("a pool") => {
                format!("write an amount and then a pool, as in '{lead} 5 Mana'")
            }
            ("act" | "activate", _)
                if wanted.is_none() && self.at_word() && self.ahead(1).is_empty() && before != "at" =>
            {
                format!("to aim it, write 'at {word}'")
            }
            ("before" | "after" | "blocks" | "ends" | "each", _) if is_name && wanted.is_none() => {
                format!("ask for a tag with 'having {word}'; a pool goes straight after the event")
            }
            _ if is_name && after_new_name && lead != "tally" => {
                format!("a name is one word, as in {before}{word}; a second name needs a line of its own")
            }
            _ if self.cursor.forms.first().is_some_and(|form| form.context == Context::Table) => {
                "the weight goes first, as in '3 Sword'".into()
            }
            _ if self.kind_ahead(0) == Some(Kind::Number) && before.bytes().all(|byte| byte.is_ascii_digit()) => {
                format!("a number has no spaces in it: write {before}{word}")
            }
            _ => return None,
        })
    }

    /// For a line whose first word starts nothing in `context`, or anywhere else.
    pub(super) fn advice_for_line(&self, context: Context) -> String {
        let (word, after_path) = (self.peek(), self.ahead(self.path_length(0)));
        let among_steps = matches!(context, Context::Step | Context::Ability);
        match (word, after_path) {
            ("then", _) if context == Context::Effect => "apply the next effect under this one's 'expire'".into(),
            ("elif" | "elseif" | "elsif", _) => "write 'else if'".into(),
            ("while", _) if among_steps => "write 'repeat until COND at most COUNT'".into(),
            ("/", "*") | ("-", "-") | ("*", _) => "a comment starts with '#' or '//', and ends with its line".into(),
            (_, "=" | "+=" | "-=") if among_steps => {
                "start the line with 'set' to change a value, or with 'let' to name one".into()
            }
            (_, "(") if among_steps => format!("write 'do {word}(…)' to use a template of steps"),
            (_, "(") if context == Context::Catalog => {
                format!("write 'use {word}(…)' to use a template of definitions")
            }
            (_, "+" | "-" | "x") if self.at_word() => "a term, which alters a stat, is indented under an effect".into(),
            _ if context == Context::Archetype && self.looks_like_data() => {
                format!("write 'base {word} N' for a stat, or 'start {word} N' for a pool")
            }
            _ => format!("`ledger forms` lists what may be said {}", context.place()),
        }
    }

    /// Whether the line starts with a name and then an operator or a number, so that it is no misspelt keyword.
    pub(super) fn looks_like_data(&self) -> bool {
        let is_name = self.peek().starts_with(char::is_uppercase);
        matches!(self.ahead(1), "." | "=" | "+=" | "-=" | "+" | "*" | "/")
            || (is_name && (matches!(self.ahead(1), "-" | "x" | "(") || self.kind_ahead(1) == Some(Kind::Number)))
    }

    /// For a query that doesn't start as one must.
    pub(super) fn advice_for_query(&self) -> Option<String> {
        let (word, next) = (self.peek(), self.ahead(1));
        if let Some(noun) = NounKind::of(word)
            && (matches!(next, "having" | "unless" | "within" | "where" | "except")
                || (next == "of" && matches!(noun, NounKind::Names(_)) && self.lexed.word(self.cursor.at - 1) != "to"))
        {
            return Some(noun.advice());
        }
        let noun = NounKind::of(next)?;
        let [one, many] = noun.words();
        Some(match word.to_ascii_lowercase().as_str() {
            "one" | "all" | "top" | "(" => return None,
            "random" => format!("write '1 random {one}'"),
            "nearest" => format!("write 'one {one} nearest'"),
            _ if self.kind_ahead(0) == Some(Kind::Number) => {
                format!("write 'up to {word} {many}' or '{word} random {many}'")
            }
            _ => noun.advice(),
        })
    }
}

impl NounKind {
    /// For a noun that doesn't say how many are meant.
    pub(crate) fn advice(self) -> String {
        let [one, many] = self.words();
        format!("write 'all {many}', 'one {one}' or 'up to COUNT {many}'")
    }
}

impl Offer {
    /// Its word, and the keywords that follow straight after it in its form: `up to`, `once per`.
    pub(super) fn phrase(&self) -> &'static str {
        let spelling = self.form.spelling;
        let Some(start) = spelling.find(&format!("[{} ", self.word)) else { return self.word };
        let keywords = spelling[start + 1..].split(|c: char| c != ' ' && !c.is_ascii_lowercase()).next();
        // A clause may open with a symbol, as `= N` does.
        keywords.map(str::trim_end).filter(|keywords| !keywords.is_empty()).unwrap_or(self.word)
    }
}
