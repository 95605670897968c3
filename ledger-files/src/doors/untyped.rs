//! Loading a catalog for the tools, which know no generated names.

use std::sync::Arc;

use ledger_runtime::internal::Untyped;

use crate::compile::Compilation;
use crate::load::Interpreter;
use crate::lower::{LowerOptions, lower};

impl Compilation {
    /// A catalog that was not refused, loaded for a world that knows no generated names.
    pub fn load_untyped(&self) -> Untyped {
        Untyped(Arc::new(Interpreter::new(&lower(&self.model, &self.sources, LowerOptions::default()))))
    }
}
