//! A play's expressions and orders, which run on a compiled catalog as well as a loaded one.

use ledger_runtime::internal::tables::{Code, Tables};
use ledger_runtime::internal::{Frame, Kernel};

use super::assemble::assemble;
use super::machine::{Call, Routine};
use crate::lower::play;
use crate::model::{ArchetypeId, Expr, Initial, Model, PileOf, ResolvedQuery, Spot, Step};

/// A catalog, as a play's code is made for it. The model must have the ids of the tables.
#[derive(Clone, Copy)]
pub(crate) struct Scope<'a> {
    pub model: &'a Model,
    pub tables: &'a Tables,
}

/// One expression or order.
pub(crate) struct Script(Routine);

impl Scope<'_> {
    pub fn value(&self, expr: &Expr) -> Script {
        Script(assemble(&play::value(self.model, self.tables, expr)).into())
    }

    pub fn first(&self, query: &ResolvedQuery) -> Script {
        Script(assemble(&play::first(self.model, self.tables, query)).into())
    }

    pub fn order(&self, step: &Step) -> Script {
        Script(assemble(&play::order(self.model, self.tables, step)).into())
    }

    pub fn make(&self, archetype: ArchetypeId, at: Option<Spot>, pile: Option<&PileOf>, with: &[Initial]) -> Script {
        Script(assemble(&play::make(self.model, self.tables, archetype, at, pile, with)).into())
    }
}

impl Script {
    /// Gives the bits of its value, or 0 for an order. `names` are the handles that the play's names hold.
    pub fn run(&self, kernel: &mut Kernel<'_>, frame: &Frame<'_>, names: &[u64]) -> u64 {
        let call = Call { names, ..Call::new(frame, Code(0)) };
        self.0.run(kernel, call, |_, _, result| if self.0.result.is_empty() { 0 } else { result.word() })
    }
}
