//! The trait that compiled and loaded catalogs implement.

use super::tables::{Code, Tables};
use crate::kernel::{Event, Frame, Hit, Kernel, Query, Straight};

/// A catalog's tables and code. Each method numbers its code from 0, apart from the others.
pub trait Rules: Send + Sync {
    /// All that the catalog defines.
    fn tables(&self) -> &Tables;

    /// Offers an event to a rule, a block or a filter, and says whether the filter passed.
    ///
    /// The code of row `n` of `Tables::hearings` is `n`. The filters of counted cooldowns follow.
    fn hear(&self, kernel: &mut Kernel<'_>, code: Code, frame: &Frame<'_>, event: &mut Event<'_>) -> bool;

    /// Whether its tables are constants, without which trying a hit straight gains nothing.
    fn is_compiled(&self) -> bool {
        false
    }

    /// Runs a `Damage` rule within a straight hit, or says that it has no code for that.
    #[inline]
    fn hear_straight(&self, _: &mut Straight<'_>, _: Code, _: &Frame<'_>, _: &mut Hit) -> bool {
        false
    }

    /// Runs steps that hear no event.
    fn run(&self, kernel: &mut Kernel<'_>, code: Code, frame: &Frame<'_>);

    /// Works out an expression: the bits of a number or a time, 0 or 1 for a condition, or an actor's handle.
    fn value(&self, kernel: &mut Kernel<'_>, code: Code, frame: &Frame<'_>) -> u64;

    /// Works out the clauses of an ability's `target` or an aura's query.
    fn query(&self, kernel: &mut Kernel<'_>, code: Code, frame: &Frame<'_>) -> Query;
}

/// Any catalog, with its tables to hand.
///
/// Only the hottest paths are compiled for each catalog. The rest of the kernel is compiled once, for this.
#[derive(Clone, Copy)]
pub struct AnyRules<'a> {
    pub(crate) code: &'a dyn Rules,
    pub(crate) tables: &'a Tables,
}

impl<'a> AnyRules<'a> {
    /// Forgets which catalog it is.
    #[inline]
    pub fn new<R: Rules>(rules: &'a R) -> Self {
        Self { code: rules, tables: rules.tables() }
    }

    /// The same, from a trait object.
    pub fn from_dyn(rules: &'a dyn Rules) -> Self {
        Self { code: rules, tables: rules.tables() }
    }
}

impl Rules for AnyRules<'_> {
    #[inline]
    fn tables(&self) -> &Tables {
        self.tables
    }

    #[inline]
    fn hear(&self, kernel: &mut Kernel<'_>, code: Code, frame: &Frame<'_>, event: &mut Event<'_>) -> bool {
        self.code.hear(kernel, code, frame, event)
    }

    #[inline]
    fn run(&self, kernel: &mut Kernel<'_>, code: Code, frame: &Frame<'_>) {
        self.code.run(kernel, code, frame);
    }

    #[inline]
    fn value(&self, kernel: &mut Kernel<'_>, code: Code, frame: &Frame<'_>) -> u64 {
        self.code.value(kernel, code, frame)
    }

    #[inline]
    fn query(&self, kernel: &mut Kernel<'_>, code: Code, frame: &Frame<'_>) -> Query {
        self.code.query(kernel, code, frame)
    }
}
