//! What a catalog says, in the terms by which a save is matched with it after a patch.

use std::sync::Arc;

use ledger_runtime::internal::tables::Stateful;

use crate::source::Span;
use crate::syntax::tree::RenamedKind;

/// The wording of a catalog, once its templates are written out. Layout and comments have no part in it.
#[derive(Clone, Debug, Default)]
pub struct Wording {
    /// A digest of all of it.
    pub digest: u64,
    /// The lines that keep state. A definition's are together, and in order.
    pub lines: Vec<WordedLine>,
    /// Each `renamed`, as written: the kind, the old name and the new.
    pub renamings: Vec<(RenamedKind, String, String)>,
}

/// A line that keeps state.
#[derive(Clone, Debug)]
pub struct WordedLine {
    /// Whether it is an ability's, not an effect's.
    pub in_ability: bool,
    /// The name of its definition.
    pub owner: Arc<str>,
    /// What it is.
    pub kind: Stateful,
    /// The line.
    pub span: Span,
    /// What the line itself says.
    pub line: Phrase,
    /// What the steps under it say.
    pub steps: Phrase,
}

/// Some text, as its form and the names that fill it. The default is no text.
#[derive(Clone, Debug, Default)]
pub struct Phrase {
    /// A digest of all but which names it uses.
    pub exact: u64,
    /// The same, with all numbers and times alike.
    pub blurred: u64,
    /// The names, in order.
    pub names: Vec<Arc<str>>,
}
