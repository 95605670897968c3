//! What a world owns, and the three ways to reach it: as its owner, with a space lent for acting, or with one shown.

#[cfg(feature = "alloc")]
use alloc::{boxed::Box, sync::Arc};
use core::ops::{Deref, DerefMut};

use super::{
    catalog::Catalog,
    orders::{AsOrders, Orders},
};
use crate::{
    Space,
    catalog::{
        names::Row,
        tables::{StatId, Tables, TagId, TagList},
    },
    kernel::{AnyRules, Fit, Kernel, Lent, Rules},
    state::{
        State,
        chain::{Chain, Cursor},
        layout::Layout,
    },
    value::{handle::Actor, number::Number, time::Ticks},
};

pub(super) enum Block {
    Static(&'static mut [u64]),
    #[cfg(feature = "alloc")]
    Heap(Box<[u64]>),
}

impl Deref for Block {
    type Target = [u64];

    #[inline]
    fn deref(&self) -> &[u64] {
        match self {
            Self::Static(words) => words,
            #[cfg(feature = "alloc")]
            Self::Heap(words) => words,
        }
    }
}

impl DerefMut for Block {
    #[inline]
    fn deref_mut(&mut self) -> &mut [u64] {
        match self {
            Self::Static(words) => words,
            #[cfg(feature = "alloc")]
            Self::Heap(words) => words,
        }
    }
}

/// The rules that a reload has put in the place of a world's own.
#[cfg(feature = "alloc")]
#[derive(Clone)]
pub(super) struct Reloaded {
    pub rules: Arc<dyn Rules>,
    /// Only through this does an order reach the kernel for any catalog, so a game that never reloads doesn't link it.
    pub orders: AsOrders,
}

/// All that a world owns.
pub struct Owned<C> {
    pub(super) block: Block,
    pub(super) layout: Layout,
    pub(super) catalog: C,
    pub(super) restarts: u64,
    /// Whether its room is its catalog's own, and so follows a reload.
    #[cfg(feature = "alloc")]
    pub(super) grows: bool,
    #[cfg(feature = "alloc")]
    pub(super) reloaded: Option<Reloaded>,
}

impl<C: Catalog> Owned<C> {
    pub(super) fn new(block: Block, layout: Layout, catalog: C) -> Self {
        Self {
            block,
            layout,
            catalog,
            restarts: 0,
            #[cfg(feature = "alloc")]
            grows: false,
            #[cfg(feature = "alloc")]
            reloaded: None,
        }
    }

    /// The rules that have taken the place of its own, and the way to give orders under them.
    #[inline]
    fn reloaded(&self) -> Option<(&dyn Rules, AsOrders)> {
        #[cfg(feature = "alloc")]
        return self.reloaded.as_ref().map(|reloaded| (&*reloaded.rules, reloaded.orders));
        #[cfg(not(feature = "alloc"))]
        None
    }

    /// Its block, and what a kernel needs beside that.
    #[cfg(feature = "alloc")]
    pub(super) fn parts(&mut self) -> (&mut [u64], &Layout, AnyRules<'_>) {
        let reloaded = self.reloaded.as_ref().map(|reloaded| AnyRules::from_dyn(&*reloaded.rules));
        (&mut self.block, &self.layout, reloaded.unwrap_or_else(|| own_rules(&self.catalog)))
    }

    #[inline]
    fn reading<'w>(&'w self, space: Option<&'w dyn Space>) -> Reading<'w> {
        let rules = self.reloaded().map_or_else(|| own_rules(&self.catalog), |(rules, _)| AnyRules::from_dyn(rules));
        Reading { block: &self.block, layout: &self.layout, rules, space }
    }
}

#[inline]
fn own_rules<C: Catalog>(catalog: &C) -> AnyRules<'_> {
    AnyRules { code: C::Fit::rules(catalog), tables: catalog.tables() }
}

/// A world and its space, borrowed for one order.
pub struct Acting<'w, C> {
    pub(super) owned: &'w mut Owned<C>,
    pub(super) space: Lent<'w>,
}

impl<'w, C: Catalog> Acting<'w, C> {
    /// The kernel for the world's own rules. They must not have been reloaded.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn fitted(self) -> Kernel<'w, C::Fit> {
        let Owned { block, layout, catalog, .. } = self.owned;
        Kernel::new(State::acting(block, layout), own_rules(catalog), self.space)
    }

    /// A kernel for whichever rules the world runs.
    #[inline]
    pub(super) fn kernel(self) -> Kernel<'w> {
        let Owned { block, layout, catalog, .. } = self.owned;
        #[allow(unused_mut, reason = "without an allocator nothing is reloaded")]
        let mut rules = own_rules(catalog);
        #[cfg(feature = "alloc")]
        if let Some(reloaded) = &self.owned.reloaded {
            rules = AnyRules::from_dyn(&*reloaded.rules);
        }
        Kernel::new(State::acting(block, layout), rules, self.space)
    }

    /// Gives an order under reloaded rules, out of the way of the code for the world's own.
    #[cold]
    #[inline(never)]
    pub(super) fn under_reloaded<T>(self, order: impl FnOnce(&mut dyn Orders) -> T) -> T {
        let (_, as_orders) = self.owned.reloaded().expect("the world has been reloaded");
        order(as_orders(&mut self.kernel()))
    }
}

/// A world and a space, both lent for acting.
pub struct Lending<'a, C> {
    pub(super) owned: &'a mut Owned<C>,
    pub(super) space: &'a mut dyn Space,
}

/// A world and a space, both lent for reading.
pub struct Showing<'a, C> {
    pub(super) owned: &'a Owned<C>,
    pub(super) space: &'a dyn Space,
}

/// What a [`World`](crate::World), a [`Lent`](crate::Lent) and a [`Shown`](crate::Shown) have in common: every read.
///
/// Name it in a bound, so that one function takes all three. It can't be implemented by hand.
#[doc = example!(
    "fn can_hit(world: &ledger_runtime::World<rules::Catalog, impl Reads<rules::Catalog>>, who: Actor) -> bool {"
    "    world.targets(who, Ability::Hit).next().is_some()"
    "}"
    "# struct Level; impl Space for Level {} let mut level = Level;"
    "assert!(can_hit(&world, anna.into()));"
    "assert!(can_hit(&world.show(&level), anna.into()));"
    "assert!(can_hit(&world.lend(&mut level), anna.into()));"
)]
pub trait Reads<C> {
    /// What a read needs.
    #[doc(hidden)]
    fn reading(&self) -> Reading<'_>;

    /// The way to give orders, if a reload has replaced the world's own catalog.
    #[doc(hidden)]
    fn reloaded_orders(&self) -> Option<AsOrders>;

    /// Whether a reload has done so.
    #[doc(hidden)]
    #[inline]
    fn is_reloaded(&self) -> bool {
        self.reloaded_orders().is_some()
    }
}

/// What a [`World`](crate::World) and a [`Lent`](crate::Lent) have in common: every order. See [`Reads`].
pub trait Acts<C>: Reads<C> {
    /// What an order needs.
    #[doc(hidden)]
    fn acting(&mut self) -> Acting<'_, C>;
}

impl<C: Catalog> Reads<C> for Owned<C> {
    #[inline]
    fn reading(&self) -> Reading<'_> {
        self.reading(None)
    }

    #[inline]
    fn reloaded_orders(&self) -> Option<AsOrders> {
        self.reloaded().map(|(_, orders)| orders)
    }
}

impl<C: Catalog> Acts<C> for Owned<C> {
    #[inline]
    fn acting(&mut self) -> Acting<'_, C> {
        Acting { owned: self, space: Lent::Plane }
    }
}

impl<C: Catalog> Reads<C> for Lending<'_, C> {
    #[inline]
    fn reading(&self) -> Reading<'_> {
        Owned::reading(self.owned, Some(self.space))
    }

    #[inline]
    fn reloaded_orders(&self) -> Option<AsOrders> {
        self.owned.reloaded_orders()
    }
}

impl<C: Catalog> Acts<C> for Lending<'_, C> {
    #[inline]
    fn acting(&mut self) -> Acting<'_, C> {
        Acting { owned: self.owned, space: Lent::Given(self.space) }
    }
}

impl<C: Catalog> Reads<C> for Showing<'_, C> {
    #[inline]
    fn reading(&self) -> Reading<'_> {
        Owned::reading(self.owned, Some(self.space))
    }

    #[inline]
    fn reloaded_orders(&self) -> Option<AsOrders> {
        self.owned.reloaded_orders()
    }
}

/// A world of any catalog, borrowed for reading. Reads are written against this, so each is compiled once.
#[derive(Clone, Copy)]
pub struct Reading<'w> {
    pub(super) block: &'w [u64],
    pub(super) layout: &'w Layout,
    pub(super) rules: AnyRules<'w>,
    pub(super) space: Option<&'w dyn Space>,
}

impl<'w> Reading<'w> {
    #[inline]
    pub(super) fn tables(&self) -> &'w Tables {
        self.rules.tables
    }

    #[inline]
    pub(super) fn state(&self) -> State<'w> {
        State::reading(self.block, self.layout)
    }

    #[inline]
    pub(super) fn kernel(&self) -> Kernel<'w> {
        self.fitted()
    }

    /// The fit must be that of the running rules.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn fitted<R: Fit>(&self) -> Kernel<'w, R> {
        Kernel::new(State::reading(self.block, self.layout), self.rules, self.space.map_or(Lent::Plane, Lent::Shown))
    }

    /// A stat that is worked out as it is read.
    #[inline]
    pub(super) fn live_stat(&self, actor: Actor, stat: StatId) -> Number {
        // The parts go one by one, or every read of any stat would first put the whole in memory.
        #[cold]
        fn work_out(
            block: &[u64],
            layout: &Layout,
            code: &dyn Rules,
            space: Option<&dyn Space>,
            (actor, stat): (Actor, StatId),
        ) -> f64 {
            Reading { block, layout, rules: AnyRules::from_dyn(code), space }.kernel().stat(actor, stat)
        }
        Number::from_stored(work_out(self.block, self.layout, self.rules.code, self.space, (actor, stat)))
    }

    #[inline]
    pub(super) fn clock(&self) -> u64 {
        self.state().header().clock
    }

    /// The time until the clock reads this.
    pub(super) fn until(&self, tick: u64) -> Ticks {
        Ticks::new(tick.saturating_sub(self.clock()))
    }

    /// The id, if the rules define it.
    #[inline]
    pub(super) fn defined<I: Row>(&self, id: I) -> Option<I> {
        id.is_defined(self.tables()).then_some(id)
    }

    pub(super) fn name(&self, id: impl Row) -> &'w str {
        id.name(self.tables()).unwrap_or_default()
    }

    #[inline]
    pub(super) fn has(&self, actor: Actor, tag: TagId) -> bool {
        self.defined(tag).is_some_and(|tag| self.kernel().has(actor, self.tables().tag(tag)))
    }

    pub(super) fn lists(&self, tags: &TagList, tag: TagId) -> bool {
        self.tables().lists(tags, self.tables().tag(tag))
    }

    /// The actor, unless it has gone.
    #[inline]
    pub(super) fn live(&self, actor: Actor) -> Option<Actor> {
        self.state().find(actor).map(|_| actor)
    }

    /// The rows of a list, or none if the catalog leaves its table out.
    pub(super) fn rows(self, exists: bool, chain: impl FnOnce(&State<'w>) -> Chain) -> Rows<'w> {
        let state = self.state();
        Rows { world: self, cursor: exists.then(|| state.cursor(chain(&state))) }
    }
}

#[derive(Clone)]
pub(super) struct Rows<'w> {
    pub world: Reading<'w>,
    cursor: Option<Cursor>,
}

impl Iterator for Rows<'_> {
    type Item = u32;

    #[inline]
    fn next(&mut self) -> Option<u32> {
        self.cursor.as_mut()?.next(&self.world.state())
    }
}
