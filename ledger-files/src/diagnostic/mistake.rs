//! Kinds of mistake: the stable ids that `ledger explain` explains.

use std::borrow::Cow;

use super::{Diagnostic, Severity};
use crate::source::Span;

/// Every pass's list. A pass declares each of its mistakes beside the code that finds it, and is named here once.
const LISTS: &[&[&Mistake]] = &[
    crate::syntax::MISTAKES,
    crate::resolve::MISTAKES,
    crate::expand::MISTAKES,
    crate::check::MISTAKES,
    // Plays and warnings.
];

/// One kind of mistake, declared as a `const` beside the code that finds it.
///
/// An example is a whole catalog. If it has a line that starts `play "`, the text from there on is a play, and the
/// text before it is that play's catalog: see [`Mistake::split`]. A comment may start another file: see
/// [`Mistake::files`].
#[derive(Debug)]
pub struct Mistake {
    /// Like `L0106`. Those that start `L09` are warnings.
    pub id: &'static str,
    /// A few words in kebab case, which also name its compile test.
    pub name: &'static str,
    /// Its cause and cure, for a designer.
    pub explanation: &'static str,
    /// An example that gives this id.
    pub wrong: &'static str,
    /// The same example, mended.
    pub right: &'static str,
}

impl Mistake {
    /// Every kind, in order of id.
    pub fn all() -> Vec<&'static Mistake> {
        let mut all: Vec<_> = LISTS.iter().flat_map(|list| list.iter().copied()).collect();
        all.sort_by_key(|mistake| mistake.id);
        all
    }

    /// The kind with this id or name, in either case.
    pub fn find(id: &str) -> Option<&'static Mistake> {
        let mut all = LISTS.iter().flat_map(|list| list.iter().copied());
        all.find(|mistake| mistake.id.eq_ignore_ascii_case(id) || mistake.name.eq_ignore_ascii_case(id))
    }

    /// An example's catalog, and its play if it has one.
    pub fn split(example: &str) -> (&str, Option<&str>) {
        match example.find("\nplay \"") {
            Some(at) => (&example[..=at], Some(&example[at + 1..])),
            None if example.starts_with("play \"") => ("", Some(example)),
            None => (example, None),
        }
    }

    /// The names and texts of the files of an example's catalog. A line like `# In beasts.csv:` starts another.
    pub fn files(catalog: &str) -> Vec<(&str, &str)> {
        let mut parts = catalog.split("# In ");
        let first = ("rules.ledger", parts.next().unwrap_or_default());
        std::iter::once(first).chain(parts.filter_map(|part| part.split_once(":\n"))).collect()
    }

    /// Text of the wrong example as a file holds it: in UTF-8, unless its encoding is the mistake.
    pub fn saved(&self, text: &'static str) -> Cow<'static, [u8]> {
        match self.id == crate::syntax::GUESSED_NAME.id {
            true => encoding_rs::WINDOWS_1252.encode(text).0,
            false => text.as_bytes().into(),
        }
    }

    /// Whether it refuses the catalog or only warns.
    pub fn severity(&self) -> Severity {
        if self.id.starts_with("L09") { Severity::Warning } else { Severity::Error }
    }

    /// One such mistake, at its main place.
    pub fn at(&'static self, span: Span, message: impl Into<String>) -> Diagnostic {
        Diagnostic::new(self, Some(span), message.into())
    }

    /// One such mistake that no line is to blame for.
    pub fn nowhere(&'static self, message: impl Into<String>) -> Diagnostic {
        Diagnostic::new(self, None, message.into())
    }
}
