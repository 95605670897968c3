//! Worlds for the tools, whose rules have no generated names.

use alloc::sync::Arc;

use super::{
    access::{Reading, Reads},
    catalog::{Embedded, Naming, Supplies},
    orders::{AsOrders, as_orders},
    world::World,
};
use crate::{
    ActorView, Space,
    catalog::tables::{Code, Tables},
    kernel::{AnyRules, Criteria, Event, Frame, Kernel, Rules},
    state::{Any, layout::Layout},
};

/// Any rules, as a catalog.
#[derive(Clone)]
pub struct Untyped(pub Arc<dyn Rules>);

impl Naming for Untyped {
    const PINNED: Option<&'static Tables> = None;
    const TEXTS: &'static [Embedded] = &[];

    type View<'w> = ActorView<'w>;
}

impl Supplies for Untyped {
    type Names = Self;
    type Fit = Any;
}

impl Rules for Untyped {
    fn tables(&self) -> &Tables {
        self.0.tables()
    }

    fn hear(&self, kernel: &mut Kernel<'_>, code: Code, frame: &Frame<'_>, event: &mut Event<'_>) -> bool {
        self.0.hear(kernel, code, frame, event)
    }

    fn run(&self, kernel: &mut Kernel<'_>, code: Code, frame: &Frame<'_>) {
        self.0.run(kernel, code, frame);
    }

    fn value(&self, kernel: &mut Kernel<'_>, code: Code, frame: &Frame<'_>) -> u64 {
        self.0.value(kernel, code, frame)
    }

    fn query(&self, kernel: &mut Kernel<'_>, code: Code, frame: &Frame<'_>) -> Criteria {
        self.0.query(kernel, code, frame)
    }
}

/// A block that something else owns, with every read that a game has.
pub type Borrowed<'w> = World<Untyped, Reading<'w>>;

impl<'w> Borrowed<'w> {
    /// The block must have been played under these rules, with this layout.
    #[doc(hidden)]
    pub fn borrowing(block: &'w [u64], layout: &'w Layout, rules: &'w dyn Rules, space: Option<&'w dyn Space>) -> Self {
        Self::through(Reading { block, layout, rules: AnyRules::from_dyn(rules), space })
    }
}

impl<A: Reads<Untyped>> World<Untyped, A> {
    /// A kernel that reads it.
    #[doc(hidden)]
    pub fn reading_kernel(&self) -> Kernel<'_> {
        self.reading().kernel()
    }
}

impl Reads<Untyped> for Reading<'_> {
    fn reading(&self) -> Reading<'_> {
        *self
    }

    fn reloaded_orders(&self) -> Option<AsOrders> {
        Some(as_orders)
    }
}
