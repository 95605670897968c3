//! Which of its three forms a call of the macro has.

use proc_macro::{Span, TokenStream};

use crate::words::{self, Word};

/// What the macro was given.
pub enum Input {
    /// The catalog's lines, as Rust tokens.
    Lines(Vec<Word>),
    /// The catalog's text, in a string.
    Text(Literal),
    /// At least one file or folder.
    Paths(Vec<Literal>),
}

/// A string, and where it is written.
pub struct Literal {
    pub value: String,
    pub span: Span,
}

impl Input {
    pub fn read(tokens: TokenStream) -> syn::Result<Self> {
        let words = words::flatten(tokens);
        if words.first().and_then(Literal::of).is_none() {
            return Ok(Self::Lines(words));
        }
        let mut literals = Vec::new();
        for pair in words.chunks(2) {
            let unexpected = |word: &Word, expected: &str| {
                let message = format!("expected {expected}, as in ledger!(\"content\", \"extra.ledger\")");
                syn::Error::new(word.span.into(), message)
            };
            literals.push(Literal::of(&pair[0]).ok_or_else(|| unexpected(&pair[0], "a path in quotes"))?);
            if let Some(separator) = pair.get(1).filter(|separator| separator.text != ",") {
                return Err(unexpected(separator, "a comma between paths"));
            }
        }
        let is_raw = words[0].text.starts_with('r');
        if literals.len() == 1 && literals[0].is_text(is_raw) {
            return Ok(Self::Text(literals.remove(0)));
        }
        Ok(Self::Paths(literals))
    }
}

impl Literal {
    fn of(word: &Word) -> Option<Self> {
        // Only a string ends so, and syn need not see anything else.
        let string: syn::LitStr = syn::parse_str(Some(&word.text).filter(|text| text.ends_with(['"', '#']))?).ok()?;
        Some(Self { value: string.value(), span: word.span })
    }

    /// A raw string of one line is a path if it is one word, as `r"content\raid"` is, or if it names anything.
    fn is_text(&self, is_raw: bool) -> bool {
        let path = std::path::PathBuf::from(self.value.replace('\\', "/"));
        let is_path = || !self.value.contains(' ') || crate::root_of(&path).join(&path).exists();
        self.value.is_empty() || self.value.contains('\n') || (is_raw && !is_path())
    }
}
