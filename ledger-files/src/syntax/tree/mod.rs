//! The syntax tree of catalogs and plays.
//!
//! It records what was written and decides no meaning: every name is just text. An optional word is an
//! `Option<Span>`, and an optional clause is an `Option` of its value. An `Expr` stands wherever a form says `N`,
//! `COUNT`, `TIME`, `COND`, `VALUE` or `WHO`. Nesting is bounded, so a pass may recurse over it freely.
#![allow(missing_docs, reason = "a field is named for its clause, in the form that its type's comment spells")]
#![allow(clippy::large_enum_variant, reason = "the big variants are the common ones")]

mod catalog;
mod expr;
mod lines;
mod play;
mod step;
mod text;

use std::fmt;
use std::sync::Arc;

pub use catalog::*;
pub use expr::*;
pub use lines::*;
pub use play::*;
pub use step::*;
pub use text::*;

use crate::source::Span;

/// Something with a place. A line's span covers that line alone, not the lines under it.
#[derive(Clone, Debug)]
pub struct Node<K> {
    pub span: Span,
    pub kind: K,
}

/// One identifier, in Unicode's composed form (NFC).
#[derive(Clone, Debug)]
pub struct Name {
    pub text: Arc<str>,
    pub span: Span,
    pub hygiene: Hygiene,
}

/// Where a name came from, which keeps a template's locals apart from its arguments' names of the same spelling. Each
/// number is that of a `do`, counted from 1 in the order they are written out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Hygiene {
    /// It is in no template's argument.
    Unmarked,
    /// It is in an argument of a `from` or a `use`, where there are no locals.
    TopLevel,
    /// It is in an argument of this `do`, the first to have passed it on.
    Passed(u32),
    /// It is a local that belongs to this `do` alone.
    Private(u32),
    /// It was `TopLevel` and is a constant's name, so no local of the template's hides it.
    Constant,
}

impl Name {
    pub fn new(text: impl Into<Arc<str>>, span: Span) -> Self {
        Self { text: text.into(), span, hygiene: Hygiene::Unmarked }
    }

    pub fn as_str(&self) -> &str {
        &self.text
    }

    /// The key under which a scope binds it, or looks for it, as a local. A key with a space in it can't be written, so
    /// it matches no other name's.
    pub fn local_key(&self) -> Arc<str> {
        match self.hygiene {
            Hygiene::Private(owner) => format!("{} {owner}", self.text).into(),
            Hygiene::Constant => format!("{} constant", self.text).into(),
            Hygiene::Unmarked | Hygiene::TopLevel | Hygiene::Passed(_) => self.text.clone(),
        }
    }
}

impl fmt::Display for Name {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.text)
    }
}

/// One or more names joined by dots: a path (`holder.gem.Power`), a stat (`More.Fire`) or a tag (`End.Spent`).
/// `none`, `holder` and the other reserved words are ordinary first segments.
#[derive(Clone, Debug)]
pub struct Path {
    /// Never empty.
    pub segments: Vec<Name>,
    pub span: Span,
}

impl Path {
    /// Its one name, if it has no dot.
    pub fn single(&self) -> Option<&Name> {
        match &self.segments[..] {
            [name] => Some(name),
            _ => None,
        }
    }

    /// Whether it is just this word.
    pub fn is(&self, word: &str) -> bool {
        self.single().is_some_and(|name| name.as_str() == word)
    }
}

impl From<Name> for Path {
    fn from(name: Name) -> Self {
        Self { span: name.span, segments: vec![name] }
    }
}

impl fmt::Display for Path {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (index, segment) in self.segments.iter().enumerate() {
            write!(f, "{}{segment}", if index == 0 { "" } else { "." })?;
        }
        Ok(())
    }
}
