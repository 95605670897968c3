//! The trait that compiled and loaded catalogs implement.

use super::tables::{Code, Hook, Tables, TagList};
use crate::{
    kernel::{Dealt, Event, Frame, Hearer, Hit, Kernel, Portion, Query, Straight},
    state::layout::Layout,
    value::handle::Actor,
};

/// A catalog's tables and code. Each method numbers its code from 0, apart from the others.
pub trait Rules: Send + Sync {
    /// All that the catalog defines.
    fn tables(&self) -> &Tables;

    /// Offers an event to a rule, a block or a filter, and says whether the filter passed.
    ///
    /// The code of row `n` of `Tables::hearings` is `n`. The filters of counted cooldowns follow.
    fn hear(&self, kernel: &mut Kernel<'_>, code: Code, frame: &Frame<'_>, event: &mut Event<'_>) -> bool;

    /// Runs the `before` or the `after` rules of a straight hit, lane by lane.
    fn hear_straight(&self, straight: &mut Straight<'_>, hook: Hook, hit: &mut Hit);

    /// Runs the steps of a beat that has a `straight_period`.
    fn beat_straight(&self, straight: &mut Straight<'_>, code: Code, hearer: &Hearer);

    /// `Kernel::deal`, for code that doesn't know the catalog. An interpreter has a copy made for itself.
    fn deal(&self, kernel: &mut Kernel<'_>, frame: &Frame<'_>, to: Actor, portion: Portion, tags: &TagList) {
        kernel.deal_any(frame, to, portion, tags);
    }

    /// Calls `Kernel::deal_straight` with itself, for a world that has been reloaded with it. It may decline.
    fn deal_straight(&self, _block: &mut [u64], _: &Layout, _: &Dealt<'_>) -> bool {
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
    #[inline]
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
    fn hear_straight(&self, straight: &mut Straight<'_>, hook: Hook, hit: &mut Hit) {
        self.code.hear_straight(straight, hook, hit);
    }

    #[inline]
    fn beat_straight(&self, straight: &mut Straight<'_>, code: Code, hearer: &Hearer) {
        self.code.beat_straight(straight, code, hearer);
    }

    #[inline]
    fn deal(&self, kernel: &mut Kernel<'_>, frame: &Frame<'_>, to: Actor, portion: Portion, tags: &TagList) {
        self.code.deal(kernel, frame, to, portion, tags);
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
