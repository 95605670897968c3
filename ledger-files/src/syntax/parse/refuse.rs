//! Working out what an author meant by a line that doesn't fit its form.

use super::advice::choices;
use super::{Offer, Parser, Statement, statements};
use crate::diagnostic::{Diagnostic, Mistake, closest};
use crate::source::Span;
use crate::syntax::Dialect;
use crate::syntax::forms::{Context, FILTERS, RESERVED};
use crate::syntax::lex::{BAD_NUMBER, Kind};
use crate::syntax::tree::NounKind;

pub const UNKNOWN_STATEMENT: Mistake = Mistake {
    id: "L0105",
    name: "unknown-statement",
    explanation: "The first word of a line says what the line is, and this word starts nothing that may stand here. It \
        may be misspelt, or belong somewhere else: an effect's steps, for one, go under a `start`, `every`, `expire`, \
        `end` or rule. `ledger forms` lists what may be said where.",
    wrong: "effect Thawing\neffect Frozen\n  lasts 1s\n  then Thawing\n",
    right: "effect Thawing\neffect Frozen\n  lasts 1s\n  expire\n    apply Thawing to holder\n",
};

pub const CLAUSE_ORDER: Mistake = Mistake {
    id: "L0106",
    name: "clause-order",
    explanation: "A statement's clauses go in the order in which its form spells them, so that it reads the same way \
        everywhere. Move the clause to where the message says.",
    wrong: "stat Speed max 10 default 5\n",
    right: "stat Speed default 5 max 10\n",
};

pub const UNEXPECTED: Mistake = Mistake {
    id: "L0107",
    name: "unexpected-word",
    explanation: "The line starts as one of Ledger's forms, and then has something missing or something too many. \
        Compare it with the form shown, where CAPITALS are filled in, [ ] is optional, … repeats and | separates choices.",
    wrong: "effect Burn\nability Ignite\n  apply Burn holder\n",
    right: "effect Burn\nability Ignite\n  apply Burn to holder\n",
};

pub const CAPITALS: Mistake = Mistake {
    id: "L0109",
    name: "keyword-in-capitals",
    explanation: "Keywords are all in lower case. A word with a capital in it is read as one of your own names.",
    wrong: "Stat Might\n",
    right: "stat Might\n",
};

/// Refuses a keyword that is written with capitals.
pub fn refuse_capitals(word: &str, span: Span) -> Diagnostic {
    let lower = word.to_ascii_lowercase();
    let error = CAPITALS.at(span, format!("'{word}' has capitals, and keywords are in lower case"));
    error.with_help(format!("write '{lower}'")).with_fix(span, lower)
}

impl Parser<'_> {
    /// Reports an error, unless this line has had one, and reads on.
    pub(super) fn report(&mut self, error: Diagnostic) {
        if !std::mem::replace(&mut self.cursor.reported, true) {
            self.diagnostics.push(match self.cursor.forms.last() {
                Some(form) if error.form().is_none() => error.with_form(form.spelling),
                _ => error,
            });
        }
    }

    /// Reports an error and gives up on the rest of the line.
    pub(super) fn fail(&mut self, error: Diagnostic) {
        self.report(error);
        self.cursor.at = self.cursor.end;
    }

    /// Whether an error has been reported on this line. If so it skips to the end, since another would not be shown.
    fn already_failed(&mut self) -> bool {
        if self.cursor.reported {
            self.cursor.at = self.cursor.end;
        }
        self.cursor.reported
    }

    /// The next token doesn't fit; `wanted` is what would, or `None` for the line's end.
    pub(super) fn unexpected(&mut self, wanted: Option<&str>) {
        if self.already_failed() || self.refuse_decimal_comma(self.cursor.at) {
            return;
        }
        if self.at_text() {
            let quote = Span { end: self.here().start + 1, ..self.here() };
            return self.fail(crate::syntax::symbols::refuse_stray(quote, '"'));
        }
        let error = (self.stray_once_per().or_else(|| self.remainder()))
            .or_else(|| self.top_for_a_path())
            .or_else(|| self.keyword_in_capitals())
            .or_else(|| self.misplaced_clause())
            .unwrap_or_else(|| self.unexpected_word(wanted));
        self.fail(error);
    }

    pub(super) fn missing_word(&mut self, word: &'static str) {
        if self.already_failed() {
            return;
        }
        let first = self.lines[self.cursor.line].tokens.start;
        let is_keyword = word.starts_with(char::is_alphabetic);
        // In `deal to target`, the `to` has been read as the amount.
        if is_keyword && self.cursor.at > first + 1 && self.lexed.word(first + 1) == word {
            return self
                .fail(UNEXPECTED.at(self.lexed.span(first + 1), format!("something is missing before '{word}'")));
        }
        if let Some(form) = self.cursor.forms.last().filter(|_| is_keyword) {
            self.cursor.offers.push(Offer { word, at: self.cursor.at, taken: false, form });
        }
        self.unexpected(Some(&format!("'{word}'")));
    }

    pub(super) fn missing_choice(&mut self, words: &[&'static str]) {
        if let Some(form) = self.cursor.forms.last() {
            let at = self.cursor.at;
            self.cursor.offers.extend(words.iter().map(|word| Offer { word, at, taken: false, form }));
        }
        self.unexpected(Some(&choices(words)));
    }

    /// The error for a word that no likelier slip explains.
    fn unexpected_word(&self, wanted: Option<&str>) -> Diagnostic {
        let (span, word) = (self.here(), self.peek());
        let error = UNEXPECTED.at(
            span,
            match wanted {
                Some(wanted) if self.at_end() => format!("this line ends where it needs {wanted}"),
                Some(wanted) => format!("expected {wanted}, not '{word}'"),
                None => format!("unexpected '{word}'"),
            },
        );
        let before = self.cursor.at.checked_sub(1).map(|before| self.lexed.tokens[before]);
        if let Some(number) = before.filter(|before| before.kind == Kind::Number) {
            let unit = match word {
                "s" | "sec" | "second" | "seconds" => "s",
                "t" | "tick" | "ticks" => "t",
                "ms" => "ms",
                _ => "",
            };
            if !unit.is_empty() {
                let help = format!("write {}{unit}, with no space", self.lexed.word(self.cursor.at - 1));
                return error.with_help(help).with_fix(Span { start: number.end, ..span }, unit);
            }
        }
        if word == "=" && wanted == Some("a value") {
            return error.with_help("remove the '='").with_fix(span, "");
        }
        let offers = self.cursor.offers.iter().filter(|offer| offer.at == self.cursor.at);
        let offered: Vec<_> = offers.map(Offer::phrase).collect();
        let meant = closest(word, offered.iter().copied()).or_else(|| {
            // Only the first of a phrase's words is misspelt.
            closest(word, offered.iter().filter_map(|phrase| phrase.split(' ').next()))
        });
        let goes_on = || {
            (wanted.is_none() && !offered.is_empty())
                .then(|| format!("end the line here, or go on with {}", choices(&offered)))
        };
        match self.advice_for_word(wanted).or_else(goes_on) {
            Some(help) => error.with_help(help).suggest(span, meant),
            None => error.suggest(span, meant),
        }
    }

    /// Refuses the token at `comma` if it is a comma with a digit hard on each side.
    pub(super) fn refuse_decimal_comma(&mut self, comma: usize) -> bool {
        if comma == 0 || comma + 1 >= self.cursor.end || self.lexed.word(comma) != "," {
            return false;
        }
        let (whole, decimals) = (self.lexed.tokens[comma - 1], self.lexed.tokens[comma + 1]);
        let numbers = whole.kind == Kind::Number && matches!(decimals.kind, Kind::Number | Kind::Time(_));
        if !numbers || whole.end + 1 != decimals.start {
            return false;
        }
        let span = self.lexed.span(comma - 1).to(self.lexed.span(comma + 1));
        let (whole, decimals) = (self.lexed.word(comma - 1), self.lexed.word(comma + 1));
        let error = BAD_NUMBER.at(span, format!("'{whole},{decimals}' has a comma in it, and decimals take a point"));
        self.fail(if decimals.bytes().take_while(u8::is_ascii_digit).count() == 3 && whole != "0" {
            error.with_help(format!("write {whole}.{decimals} for a decimal comma, or {whole}{decimals} for thousands"))
        } else {
            let help = format!("write {whole}.{decimals}, with a point for the decimal comma");
            error.with_help(help).with_fix(span, format!("{whole}.{decimals}"))
        });
        true
    }

    fn keyword_in_capitals(&self) -> Option<Diagnostic> {
        let at = self.cursor.at;
        let lowered = |at: usize| {
            let word = (at < self.cursor.end).then(|| self.lexed.word(at))?;
            Some(word.to_ascii_lowercase()).filter(|lower| lower != word)
        };
        let offered = |word: &str| self.cursor.offers.iter().any(|offer| offer.word == word);
        let here = lowered(at).filter(|word| offered(word) || matches!(word.as_str(), "and" | "or"));
        let here = here.or_else(|| lowered(at).filter(|word| NounKind::of(word).is_some()));
        // In `to All enemies` and `by Fire Default 1`, the keyword has been read as a name.
        let declared = self.cursor.declared.first().is_some_and(|name| name.span == self.lexed.span(at - 1));
        let before = lowered(at - 1).filter(|word| !declared && (RESERVED.contains(&word.as_str()) || offered(word)));
        let candidates = [self.cursor.suspect, here.map(|_| at), before.filter(|_| !self.at_end()).map(|_| at - 1)];
        candidates.into_iter().flatten().next().map(|at| self.in_capitals(at))
    }

    fn in_capitals(&self, at: usize) -> Diagnostic {
        refuse_capitals(self.lexed.word(at), self.lexed.span(at))
    }

    /// The next word opens a clause that goes earlier, or is a keyword that comes too soon for a later word's clause.
    fn misplaced_clause(&self) -> Option<Diagnostic> {
        let at = self.cursor.at;
        // A query offers `in` twice: for a pile, which is a path, and in its filters for a shape.
        let names_pile =
            |at: usize| self.lexed.word(at) == "in" && at + 2 < self.cursor.end && self.lexed.word(at + 2) == ".";
        let offer_of = |at: usize| {
            let mut offers = self.cursor.offers.iter().rev();
            offers.find(|offer| offer.word == self.lexed.word(at) && !(names_pile(at) && *offer.form == FILTERS))
        };
        if self.at_end() {
            return None;
        }
        if let Some(offer) = offer_of(at).filter(|offer| offer.at < at) {
            if !offer.taken {
                return Some(self.out_of_order(at, offer));
            }
            let twice =
                UNEXPECTED.at(self.here(), format!("unexpected '{}': this line has said it already", offer.word));
            return Some(twice.also(self.lexed.span(offer.at), "here").with_form(offer.form.spelling));
        }
        let is_name = self.peek().starts_with(char::is_uppercase);
        if let Some(end) =
            self.cursor.tags_end.filter(|&end| is_name && end < at && self.is_keyword(self.lexed.word(end)))
        {
            let form = self.cursor.forms.first()?;
            return Some(self.out_of_order(at, &Offer { word: "", at: end, taken: false, form }));
        }
        // A play's `deal` has its tags after its `to`, where a catalog's has them before.
        let is_early_tag = is_name
            && self.dialect == Dialect::Play
            && self.cursor.offers.last().is_some_and(|offer| offer.word == "to");
        let is_hideable = self.cursor.forms.iter().any(|form| form.is_hideable(self.peek()));
        if !self.is_keyword(self.peek()) && !is_hideable && !is_early_tag {
            return None;
        }
        let skipped_here = |later: usize| offer_of(later).filter(|offer| offer.at == at && !offer.taken);
        let mut later = self.outside_parens(at + 1).take(100);
        later.find_map(|later| skipped_here(later).map(|offer| self.out_of_order(later, offer)))
    }

    /// The tokens from `first` that aren't in parentheses or after a dot, up to the end or a `)` or `,` that was open.
    pub(super) fn outside_parens(&self, first: usize) -> impl Iterator<Item = usize> {
        let depths = (first..self.cursor.end).scan(0, |depth, at| {
            *depth += i32::from(self.lexed.word(at) == "(") - i32::from(self.lexed.word(at) == ")");
            (*depth >= 0).then_some((at, *depth))
        });
        depths.filter(|&(at, depth)| depth == 0 && self.lexed.word(at - 1) != ".").map(|(at, _)| at)
    }

    fn out_of_order(&self, at: usize, offer: &Offer) -> Diagnostic {
        let (word, before) = (self.lexed.word(at), self.lexed.word(offer.at));
        let error = CLAUSE_ORDER.at(self.lexed.span(at), format!("unexpected '{word}': it goes before '{before}'"));
        let own = |next: &str| match word {
            "speed" if matches!(self.lexed.word(offer.at), "pierce" | "meets") => !matches!(next, "pierce" | "meets"),
            "anywhere" => matches!(next, "in" | "using"),
            "meets" => matches!(next, "having" | "unless"),
            "in" => matches!(next, "cone" | "line" | "toward"),
            _ => matches!(
                (word, next),
                ("within", "of")
                    | ("chaining", "from")
                    | ("given" | "kept", "by")
                    | ("kept", "item")
                    | ("each", "beat")
                    | ("up" | "credited", "to")
                    | ("pierce", "all")
                    | ("fan", "over")
            ),
        };
        let opens = |next: &str| {
            self.is_keyword(next) || next == "repeating" || self.cursor.offers.iter().any(|offer| offer.word == next)
        };
        let mut last = at;
        for next in self.outside_parens(at + 1) {
            let text = self.lexed.word(next);
            if (opens(text) && !own(text) && !matches!(text, "per" | "any" | "share" | "missing"))
                || (text == "," && self.cursor.nesting > 0)
            {
                break;
            }
            last = next;
            if word == "up" && next > at + 1 {
                break;
            }
        }
        // A name after a dot was passed over above, since it is never a keyword.
        last += usize::from(last + 1 < self.cursor.end && self.lexed.word(last) == ".");
        while last + 2 < self.cursor.end && self.lexed.word(last + 1) == "." {
            last += 2;
        }
        let text =
            |first: usize, last: usize| self.lexed.slice(&(self.lexed.span(first).start..self.lexed.span(last).end));
        let (moved, passed) = (text(at, last), text(offer.at, at - 1));
        let span = self.lexed.span(offer.at).to(self.lexed.span(last));
        let mended = format!("{moved} {passed}");
        error.with_form(offer.form.spelling).with_help(format!("write '{mended}'")).with_fix(span, mended)
    }

    /// Refuses the line's first word, giving the row of `table` that it is a slip for, if any.
    pub(super) fn guess<K>(&mut self, table: &'static [Statement<K>]) -> Option<&'static Statement<K>> {
        let word = self.peek();
        let lower = word.to_ascii_lowercase();
        let context = table[0].form.context;
        let rivals = statements()
            .filter(|form| form.context == context || (context, form.context) == (Context::Ability, Context::Step));
        let rivals = rivals.filter_map(|form| form.lead().next());
        let is_hopeless = || {
            self.diagnostics.is_full()
                || self.looks_like_data()
                || statements().any(|form| form.lead().next() == Some(word))
        };
        let meant = match table.iter().any(|statement| statement.starts_with(&lower)) {
            true => lower.as_str(),
            // `then` is no slip for `when`: it has advice of its own.
            false if word == "then" || is_hopeless() => return None,
            false => closest(word, rivals)?,
        };
        let statement = table.iter().rfind(|statement| statement.starts_with(meant))?;
        let error = match meant == lower {
            true => self.in_capitals(self.cursor.at),
            false => self.cannot_say(statement.form.context).suggest(self.here(), Some(meant)),
        };
        self.report(error.with_form(statement.form.spelling));
        Some(statement)
    }

    pub(super) fn choose_or_guess<K>(&mut self, table: &'static [Statement<K>]) -> Option<&'static Statement<K>> {
        self.choose(table).or_else(|| self.guess(table))
    }

    /// Refuses a line that starts nothing in `context`.
    pub(super) fn refuse_statement(&mut self, context: Context) {
        let word = self.peek();
        self.lose_line();
        let mut error = self.cannot_say(context);
        if !self.diagnostics.is_full() {
            let homes = || statements().filter(|form| form.lead().next() == Some(word));
            let step = homes().find(|form| form.context == Context::Step && context == Context::Effect);
            let help = match step.or_else(|| homes().next()) {
                _ if word == "while" && matches!(context, Context::Step | Context::Ability) => {
                    self.advice_for_line(context)
                }
                Some(_) if step.is_some() => "a step goes under 'start', 'every', 'expire', 'end' or a rule".into(),
                Some(home) => format!("'{word}' goes {}", home.context.place()),
                None => self.advice_for_line(context),
            };
            error = error.with_help(help);
        }
        self.fail(error);
    }

    fn cannot_say(&self, context: Context) -> Diagnostic {
        let word = self.peek();
        let speaker = match context {
            Context::Archetype => "an archetype",
            Context::Effect => "an effect",
            Context::Ability => "an ability",
            Context::Step => return UNKNOWN_STATEMENT.at(self.here(), format!("no step starts with '{word}'")),
            Context::Play => "a play",
            Context::PlayFile => "outside a play, a .play file",
            _ => "at its top level, a catalog",
        };
        UNKNOWN_STATEMENT.at(self.here(), format!("{speaker} can't say '{word}'"))
    }
}
