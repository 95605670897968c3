//! The catalog that a game gets from a `Loader`.

use std::fmt;
use std::marker::PhantomData;
use std::sync::Arc;

use ledger_runtime::Catalog;
use ledger_runtime::internal::tables::{Code, Tables};
use ledger_runtime::internal::{Any, Criteria, Event, Frame, Kernel, Rules, Supplies};

use super::Interpreter;
use crate::diagnostic::Diagnostic;

/// A catalog that a [`Loader`](crate::Loader) has compiled, in which the generated names of `C` are good.
///
/// Give it to `World::reload`, or make a world with it. It behaves exactly as it would if it were compiled, only more
/// slowly. A clone shares it.
///
/// Each name of `C` keeps its id. An order that names something the content no longer defines is refused `Undefined`.
/// New names are found with `World::id`; their ids hold only for this catalog, so look them up again after a reload.
pub struct Loaded<C> {
    shared: Arc<Shared>,
    names: PhantomData<fn() -> C>,
}

struct Shared {
    rules: Interpreter,
    warnings: Vec<Diagnostic>,
}

impl<C> Loaded<C> {
    pub(crate) fn new(rules: Interpreter, warnings: Vec<Diagnostic>) -> Self {
        Self { shared: Arc::new(Shared { rules, warnings }), names: PhantomData }
    }

    /// What `ledger check` would warn of.
    pub fn warnings(&self) -> &[Diagnostic] {
        &self.shared.warnings
    }
}

impl<C> Clone for Loaded<C> {
    fn clone(&self) -> Self {
        Self { shared: Arc::clone(&self.shared), names: PhantomData }
    }
}

impl<C> fmt::Debug for Loaded<C> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_struct("Loaded").finish_non_exhaustive()
    }
}

impl<C: Catalog> Supplies for Loaded<C> {
    type Names = C::Names;
    type Fit = Any;
}

impl<C> Rules for Loaded<C> {
    #[inline]
    fn tables(&self) -> &Tables {
        self.shared.rules.tables()
    }

    #[inline]
    fn hear(&self, kernel: &mut Kernel<'_>, code: Code, frame: &Frame<'_>, event: &mut Event<'_>) -> bool {
        self.shared.rules.hear(kernel, code, frame, event)
    }

    #[inline]
    fn run(&self, kernel: &mut Kernel<'_>, code: Code, frame: &Frame<'_>) {
        self.shared.rules.run(kernel, code, frame);
    }

    #[inline]
    fn value(&self, kernel: &mut Kernel<'_>, code: Code, frame: &Frame<'_>) -> u64 {
        self.shared.rules.value(kernel, code, frame)
    }

    #[inline]
    fn query(&self, kernel: &mut Kernel<'_>, code: Code, frame: &Frame<'_>) -> Criteria {
        self.shared.rules.query(kernel, code, frame)
    }
}
