//! Ledger's symbols, and those that word processors and other languages put in their place.

use super::lex::STRAY_CHARACTER;
use crate::diagnostic::{Diagnostic, Mistake};
use crate::source::Span;

pub(super) const FOREIGN_SYMBOL: Mistake = Mistake {
    id: "L0102",
    name: "foreign-symbol",
    explanation: "This symbol comes from another language, or a word processor put it in place of the one typed. \
        Ledger compares with `=`, `!=`, `<=` and `>=`; joins conditions with `and`, `or` and `not`; multiplies with `*` \
        (a term's factor is the letter `x`); subtracts with the keyboard's `-`; and needs nothing at the end of a line.",
    wrong: "stat Faith\nability Pray\n  requires holder.Faith == 0\n  set holder.Faith += 1\n",
    right: "stat Faith\nability Pray\n  requires holder.Faith = 0\n  set holder.Faith += 1\n",
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Symbol {
    Open,
    Close,
    Comma,
    Dot,
    Percent,
    /// An index into [`OPERATORS`].
    Operator(u8),
}

/// Longer operators come first, so that `+=` isn't read as `+`. The last four are words, and are lexed as symbols only
/// in place of a foreign one such as `&&`.
const OPERATORS: [&str; 16] =
    ["+=", "-=", "!=", "<=", ">=", "+", "-", "*", "/", "=", "<", ">", "and", "or", "not", "x"];

impl Symbol {
    pub fn starting(text: &str) -> Option<Symbol> {
        match text.as_bytes().first()? {
            b'(' => Some(Symbol::Open),
            b')' => Some(Symbol::Close),
            b',' => Some(Symbol::Comma),
            b'.' => Some(Symbol::Dot),
            b'%' => Some(Symbol::Percent),
            _ => OPERATORS.iter().position(|op| text.starts_with(op)).map(|index| Symbol::Operator(index as u8)),
        }
    }

    pub fn as_str(self) -> &'static str {
        match self {
            Symbol::Open => "(",
            Symbol::Close => ")",
            Symbol::Comma => ",",
            Symbol::Dot => ".",
            Symbol::Percent => "%",
            Symbol::Operator(index) => OPERATORS[index as usize],
        }
    }
}

pub(super) struct Foreign {
    pub written: &'static str,
    /// What Ledger writes for it; empty if it should be deleted.
    ours: &'static str,
    what: &'static str,
}

const fn instead(written: &'static str, ours: &'static str, what: &'static str) -> Foreign {
    Foreign { written, ours, what }
}

const BORROWED: &str = "from another language";

const FOREIGN: &[Foreign] = &[
    instead("===", "=", BORROWED),
    instead("==", "=", BORROWED),
    instead("!==", "!=", BORROWED),
    instead("<>", "!=", BORROWED),
    instead("~=", "!=", BORROWED),
    instead(":=", "=", BORROWED),
    instead("=<", "<=", BORROWED),
    instead("=>", ">=", BORROWED),
    instead("&&", "and", BORROWED),
    instead("&", "and", BORROWED),
    instead("||", "or", BORROWED),
    instead("|", "or", BORROWED),
    instead("!", "not", BORROWED),
    instead(":", "", BORROWED),
    instead(";", "", BORROWED),
    instead("×", "*", "a multiplication sign"),
    instead("·", "*", "a multiplication dot"),
    instead("÷", "/", "a division sign"),
    instead("−", "-", "a typographic minus"),
    instead("–", "-", "a typographic dash, not a minus"),
    instead("—", "-", "a typographic dash, not a minus"),
    instead("‐", "-", "a typographic hyphen, not a minus"),
    instead("‑", "-", "a typographic hyphen, not a minus"),
    instead("≤", "<=", "a typographic sign"),
    instead("≥", ">=", "a typographic sign"),
    instead("≠", "!=", "a typographic sign"),
    instead("（", "(", "a full-width parenthesis"),
    instead("）", ")", "a full-width parenthesis"),
    instead("，", ",", "a full-width comma"),
    instead("％", "%", "a full-width percent sign"),
    instead("＝", "=", "a full-width equals sign"),
    instead("＋", "+", "a full-width plus"),
];

/// The foreign symbol that `text` starts with.
pub(super) fn foreign(text: &str) -> Option<&'static Foreign> {
    let ours = text.starts_with(['(', ')', ',', '.', '+', '-', '*', '/', '%']);
    if ours || (text.starts_with("!=") && !text.starts_with("!==")) {
        return None;
    }
    FOREIGN.iter().find(|foreign| text.starts_with(foreign.written))
}

impl Foreign {
    /// Straight after a line's first name, a multiplication sign is a term's `x`.
    pub fn meant(&self, after_stat: bool) -> Option<Symbol> {
        Symbol::starting(if after_stat && self.ours == "*" { "x" } else { self.ours })
    }

    pub fn refuse(&self, text: &str, span: Span, meant: Option<Symbol>) -> Diagnostic {
        let error = FOREIGN_SYMBOL.at(span, format!("'{}' is {}", self.written, self.what));
        let Some(meant) = meant.map(Symbol::as_str) else {
            let mark = if self.written == ":" { "colon" } else { "semicolon" };
            let help = format!("remove the {mark}: a statement ends with its line, and what belongs to it is indented");
            return error.with_help(help).with_fix(span, "");
        };
        // A word needs the spaces that a symbol can do without.
        let gap = |beside: Option<char>| {
            if meant.starts_with(char::is_alphabetic) && beside.is_some_and(|c| c != ' ' && c != '(') {
                " "
            } else {
                ""
            }
        };
        let (before, after) = (text[..span.range().start].chars().next_back(), text[span.range().end..].chars().next());
        let replacement = format!("{}{meant}{}", gap(before), gap(after));
        error.with_help(format!("write '{meant}'")).with_fix(span, replacement)
    }
}

pub(super) fn is_quote(c: char) -> bool {
    matches!(c, '"' | '\'' | '`' | '“' | '”' | '„' | '‘' | '’' | '«' | '»')
}

pub(super) fn refuse_stray(span: Span, stray: char) -> Diagnostic {
    let shown = match stray {
        _ if is_quote(stray) && !stray.is_ascii() => format!("'{stray}', a typographic quote"),
        '!'..='~' => format!("'{stray}'"),
        _ if stray.is_control() => format!("U+{:04X}", stray as u32),
        _ => format!("'{stray}' (U+{:04X})", stray as u32),
    };
    let help = match stray {
        '{' | '}' => "a block is indented, with no braces; only a template's {PARAM} has them",
        '[' | ']' => "square brackets in a form only mark what may be left out: don't write them",
        '^' => "write pow(A, B)",
        '?' => "write if(CONDITION, A, B)",
        '\\' => "a line goes on to the next while a '(' is open, or when it ends in ','",
        _ if is_quote(stray) => {
            "remove the quotes: a name is written bare, and a title or a text goes in straight double quotes"
        }
        _ => "remove it, or start a comment with '#' before it",
    };
    STRAY_CHARACTER.at(span, format!("unexpected character {shown}")).with_help(help)
}
