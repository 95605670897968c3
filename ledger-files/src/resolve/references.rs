//! Where each name is defined and used, for the language server.

use super::Resolver;
use crate::model::{EffectId, Id, Space, VarId};
use crate::source::Span;

/// One place where a name is written.
///
/// The name of an effect, ability or archetype is also a tag, so its definition is listed under both symbols, and so is
/// a `gives` that names an effect and an ability. A template's text is listed once for each use.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Reference {
    /// The name alone: one segment of a path.
    pub span: Span,
    /// What it names.
    pub symbol: Symbol,
    /// This is where it is defined. A stream, category or shared cooldown is defined by its first use.
    pub defines: bool,
}

/// Something that has a name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Symbol {
    /// An entry of the model, whose head [`Model::head_at`](crate::model::Model::head_at) gives. The `More` of
    /// `More.Fire` is the first stat of its family, and the `Fire` is the tag.
    Definition(Space, u32),
    /// An effect's var.
    Var(EffectId, VarId),
    /// A name given by `let`, `as`, `make` or `find`, known by the place that gives it.
    Local(Span),
}

impl Symbol {
    /// The symbol of an entry of the model.
    pub fn of<I: Id>(id: I) -> Self {
        Self::Definition(I::SPACE, id.index() as u32)
    }
}

impl Resolver<'_> {
    pub(super) fn note_use(&mut self, span: Span, symbol: Symbol) {
        if let Some(references) = &mut self.references {
            references.push(Reference { span, symbol, defines: false });
        }
    }

    pub(super) fn note_definition(&mut self, span: Span, symbol: Symbol) {
        if let Some(references) = &mut self.references {
            references.push(Reference { span, symbol, defines: true });
        }
    }
}
