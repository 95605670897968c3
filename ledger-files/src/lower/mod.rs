//! Lowering: from a checked model to the kernel's tables and the code of its bodies.
//!
//! Every decision is made here, so that generating only prints the result and loading only flattens it.

pub mod code;
pub mod op;

use ledger_runtime::internal::tables::Tables;

use crate::model::{Model, Owner};
use crate::source::{Sources, Span};

/// A catalog, ready to be generated or loaded. Its ids are the model's, but that declared events follow the built-in
/// ones.
#[derive(Clone, Debug, Default)]
pub struct Lowered {
    /// All that the kernel reads.
    pub tables: Tables,
    /// All that the kernel calls.
    pub program: code::Program,
    /// What each row of `tables.sites` stands for.
    pub lines: Vec<Line>,
}

/// A line that has a site. Each use of a template has its own.
#[derive(Clone, Copy, Debug)]
pub struct Line {
    /// The line as written.
    pub span: Span,
    /// The definition it is in.
    pub owner: Owner,
    /// What it is.
    pub kind: LineKind,
}

/// What a line with a site is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LineKind {
    /// A step. An observer's `step` is told when it runs.
    Step,
    /// A `before` or `after` rule. An observer's `rule_begins` is told when it runs.
    Rule,
    /// Anything else: a term, a block, a cost.
    Other,
}

/// Choices that affect only speed.
#[derive(Clone, Copy, Debug, Default)]
pub struct LowerOptions {
    /// Give no tag a bit, so that the kernel's other path is tested.
    pub no_tag_bits: bool,
}

/// Lowers a model that was not refused.
pub fn lower(model: &Model, sources: &Sources, options: LowerOptions) -> Lowered {
    let _ = (model, sources, options);
    Lowered::default()
}
