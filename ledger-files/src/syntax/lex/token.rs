//! Reading one token: a name, a number, a text or a symbol.

use unicode_ident::is_xid_continue;

use super::{BAD_NUMBER, Kind, Lexer, Token, is_space, starts_name};
use crate::syntax::symbols::{self, Symbol};
use crate::syntax::tree::TimeUnit;
use crate::syntax::{Dialect, parse};

impl Lexer<'_, '_> {
    pub(super) fn token(&mut self) {
        let rest = self.rest();
        let after_name =
            self.out.tokens.last().is_some_and(|last| last.end as usize == self.at && last.kind == Kind::Word);
        let digit_at = |at: usize| rest.as_bytes().get(at).is_some_and(u8::is_ascii_digit);
        if let length @ 1.. = name_length(rest) {
            match self.dialect == Dialect::Play && &rest[..length] == "from" && starts_origin(&rest[length..]) {
                true => self.take(Kind::Origin, rest.len()),
                false => self.take(Kind::Word, length),
            }
        } else if digit_at(0) || (rest.starts_with('.') && digit_at(1) && !after_name) {
            self.number();
        } else if rest.starts_with('"') && self.takes_text() {
            self.text();
        } else if let Some(foreign) = symbols::foreign(rest) {
            let span = self.span(self.at..self.at + foreign.written.len());
            let after_stat =
                matches!(self.out.tokens[self.first..], [_] | [_, Token { kind: Kind::Symbol(Symbol::Dot), .. }, _]);
            let meant = foreign.meant(after_stat);
            if !self.reported {
                self.report(foreign.refuse(self.out.text, span, meant));
            }
            match meant {
                Some(symbol) => self.take(Kind::Symbol(symbol), foreign.written.len()),
                None => self.at += foreign.written.len(),
            }
        } else if let Some(symbol) = Symbol::starting(rest) {
            self.take(Kind::Symbol(symbol), symbol.as_str().len());
        } else {
            let stray = rest.chars().next().unwrap_or_default();
            if !self.reported {
                self.report(symbols::refuse_stray(self.span(self.at..self.at + stray.len_utf8()), stray));
            }
            self.at += stray.len_utf8();
        }
    }

    /// Whether a text could stand here. Anywhere else a quote is a stray character, with advice of its own.
    fn takes_text(&self) -> bool {
        self.out.tokens.len().checked_sub(1).is_some_and(|last| matches!(self.out.word(last), "=" | "(" | "," | "of"))
    }

    fn text(&mut self) {
        let rest = self.rest();
        let mut quotes = rest.match_indices('"').skip(1).map(|(at, _)| at);
        let length = quotes.find(|&at| !rest[..at].ends_with('\\')).map(|at| at + 1);
        if length.is_none() {
            let error = parse::UNEXPECTED.at(self.span(self.at..self.end), "this text is never closed");
            self.report(
                error.with_help("end it on this line, with a straight double quote (\"); inside it, \\\" is a quote"),
            );
        }
        self.take(Kind::Text, length.unwrap_or(rest.len()));
    }

    fn number(&mut self) {
        let start = self.at;
        self.skip(|c| c.is_ascii_digit());
        if let [point @ (b'.' | b','), b'0'..=b'9', ..] = self.rest().as_bytes()
            && (*point == b'.' || self.decimal_comma)
        {
            self.at += 1;
            self.skip(|c| c.is_ascii_digit());
        }
        let digits_end = self.at;
        self.skip(|c| c == '.' || is_xid_continue(c));
        let (digits, suffix) = (&self.out.text[start..digits_end], &self.out.text[digits_end..self.at]);
        let span = self.span(start..self.at);
        let kind = match suffix {
            "t" => Kind::Time(TimeUnit::Ticks),
            "s" => Kind::Time(TimeUnit::Seconds),
            "ms" => Kind::Time(TimeUnit::Milliseconds),
            _ => Kind::Number,
        };
        if kind == Kind::Number && !suffix.is_empty() {
            let error = BAD_NUMBER.at(span, format!("'{digits}{suffix}' is neither a number nor a time"));
            let unit = match suffix.to_lowercase().as_str() {
                "s" | "sec" | "secs" | "second" | "seconds" => Some("s"),
                "t" | "tick" | "ticks" => Some("t"),
                "ms" | "msec" => Some("ms"),
                "f" | "." => Some(""),
                _ => None,
            };
            self.report(match unit {
                Some(unit) => error.suggest(span, Some(&format!("{digits}{unit}"))),
                None => match suffix.strip_prefix('d').filter(|sides| sides.parse::<u32>().is_ok()) {
                    Some(sides) => error.suggest(span, Some(&format!("roll({digits}, {sides})"))),
                    None if suffix.starts_with(char::is_uppercase) => {
                        error.with_help("a name can't start with a digit; put a space after a number")
                    }
                    None => error.with_help("write a number like 1500 or 0.25, or a time like 3t, 2s or 250ms"),
                },
            });
        } else if digits.len() > 300 {
            self.report(BAD_NUMBER.at(span, "this number has more than 300 digits"));
        }
        self.out.tokens.push(Token { kind, start: span.start, end: span.end });
    }
}

/// Whether the text after a `from` goes on ` WORD:`.
fn starts_origin(text: &str) -> bool {
    let word = text.trim_start_matches(is_space);
    let after = word.trim_start_matches(|c| c == '-' || is_xid_continue(c));
    word.len() < text.len() && after.len() < word.len() && after.starts_with(':')
}

/// How many bytes at the start of `text` are one name, with any `{PARAM}` in it.
fn name_length(text: &str) -> usize {
    if !text.starts_with(|c| c == '{' || starts_name(c)) {
        return 0;
    }
    let mut rest = text;
    loop {
        rest = rest.trim_start_matches(is_xid_continue);
        let param = rest.strip_prefix('{').filter(|param| param.starts_with(starts_name));
        match param.and_then(|param| param.trim_start_matches(is_xid_continue).strip_prefix('}')) {
            Some(after) => rest = after,
            None => return text.len() - rest.len(),
        }
    }
}
