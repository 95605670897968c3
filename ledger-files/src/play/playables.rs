//! Loading a catalog once for all the plays that were compiled with it.

use std::sync::{Arc, Weak};

use ledger_runtime::internal::Rules;

use super::script::{Playable, Script};
use crate::compile::CompiledPlay;
use crate::load::Interpreter;
use crate::lower::{Line, LowerOptions, lower};
use crate::model::Model;

/// Keeps each catalog that it has loaded for as long as something else keeps its model.
#[derive(Default)]
pub struct Playables(Vec<LoadedCatalog>);

struct LoadedCatalog {
    model: Weak<Model>,
    rules: Arc<Interpreter>,
    lines: Arc<[Line]>,
}

impl Playables {
    /// Readies plays that were not refused, with their catalog.
    pub fn load(&mut self, compiled: CompiledPlay) -> Playable {
        self.0.retain(|loaded| loaded.model.strong_count() > 0);
        let model = Arc::downgrade(&compiled.catalog.model);
        let index = self.0.iter().position(|loaded| loaded.model.ptr_eq(&model)).unwrap_or_else(|| {
            let lowered = lower(&compiled.catalog.model, &compiled.catalog.sources, LowerOptions::default());
            self.0.push(LoadedCatalog { model, rules: Interpreter::new(&lowered).into(), lines: lowered.lines.into() });
            self.0.len() - 1
        });
        let LoadedCatalog { rules, lines, .. } = &self.0[index];
        Playable { script: Script::new(compiled, rules.tables()), rules: rules.clone(), lines: lines.clone() }
    }
}
