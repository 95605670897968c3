//! What a world owns, and the three ways to reach it: as its owner, with a space lent for acting, or with one shown.

#[cfg(feature = "alloc")]
use alloc::{boxed::Box, sync::Arc};
use core::ops::{Deref, DerefMut};

use crate::{
    Space,
    catalog::{
        names::Row,
        rules::{AnyRules, Rules},
        tables::{StatId, Tables, TagId, TagList},
    },
    kernel::Kernel,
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

/// The rules that a reload has put in the place of a world's own. Without an allocator there are none.
#[derive(Clone, Default)]
pub(super) struct Reloaded(#[cfg(feature = "alloc")] pub Option<Arc<dyn Rules>>);

impl Reloaded {
    #[inline]
    pub fn code(&self) -> Option<&dyn Rules> {
        #[cfg(feature = "alloc")]
        return self.0.as_deref();
        #[cfg(not(feature = "alloc"))]
        None
    }

    #[inline]
    fn rules(&self) -> Option<AnyRules<'_>> {
        self.code().map(AnyRules::from_dyn)
    }
}

/// All that a world owns.
pub struct Owned<C> {
    pub(super) block: Block,
    pub(super) layout: Layout,
    pub(super) catalog: C,
    pub(super) reloaded: Reloaded,
}

impl<C: Rules> Owned<C> {
    #[inline]
    fn reading<'w>(&'w self, space: Option<&'w dyn Space>) -> Reading<'w> {
        let rules = self.reloaded.rules().unwrap_or_else(|| AnyRules::new(&self.catalog));
        Reading { block: &self.block, layout: &self.layout, rules, space }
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

/// A way to read a world.
pub trait Reads<C> {
    /// What a read needs.
    fn reading(&self) -> Reading<'_>;
}

/// A way to give a world orders.
pub trait Acts<C>: Reads<C> {
    /// A kernel for one order.
    fn acting(&mut self) -> Kernel<'_>;

    /// Whether a reload has replaced the world's own catalog.
    fn is_reloaded(&self) -> bool;

    /// The world itself, with no space.
    fn owned(&mut self) -> &mut Owned<C>;

    /// Gives an order under the world's own catalog. The kernel is lent where it is built, as moving it is slow.
    fn under_own<T>(&mut self, order: impl FnOnce(&mut Kernel<'_>, &C) -> T) -> T;
}

impl<C: Rules> Reads<C> for Owned<C> {
    #[inline]
    fn reading(&self) -> Reading<'_> {
        self.reading(None)
    }
}

impl<C: Rules> Acts<C> for Owned<C> {
    #[inline]
    fn acting(&mut self) -> Kernel<'_> {
        let rules = self.reloaded.rules().unwrap_or_else(|| AnyRules::new(&self.catalog));
        Kernel::acting(&mut self.block, &self.layout, rules)
    }

    #[inline]
    fn is_reloaded(&self) -> bool {
        self.reloaded.code().is_some()
    }

    #[inline]
    fn owned(&mut self) -> &mut Owned<C> {
        self
    }

    #[inline(always)]
    fn under_own<T>(&mut self, order: impl FnOnce(&mut Kernel<'_>, &C) -> T) -> T {
        order(&mut Kernel::acting(&mut self.block, &self.layout, AnyRules::new(&self.catalog)), &self.catalog)
    }
}

impl<C: Rules> Reads<C> for Lending<'_, C> {
    #[inline]
    fn reading(&self) -> Reading<'_> {
        Owned::reading(self.owned, Some(self.space))
    }
}

impl<C: Rules> Acts<C> for Lending<'_, C> {
    #[inline]
    fn acting(&mut self) -> Kernel<'_> {
        let mut kernel = self.owned.acting();
        kernel.lend(self.space);
        kernel
    }

    #[inline]
    fn is_reloaded(&self) -> bool {
        self.owned.is_reloaded()
    }

    #[inline]
    fn owned(&mut self) -> &mut Owned<C> {
        self.owned
    }

    #[inline(always)]
    fn under_own<T>(&mut self, order: impl FnOnce(&mut Kernel<'_>, &C) -> T) -> T {
        let Owned { block, layout, catalog, .. } = &mut *self.owned;
        let mut kernel = Kernel::acting(block, layout, AnyRules::new(catalog));
        kernel.lend(self.space);
        order(&mut kernel, catalog)
    }
}

impl<C: Rules> Reads<C> for Showing<'_, C> {
    #[inline]
    fn reading(&self) -> Reading<'_> {
        Owned::reading(self.owned, Some(self.space))
    }
}

/// A world of any catalog, borrowed for reading. Reads are written against this, so each is compiled once.
#[derive(Clone, Copy)]
pub struct Reading<'w> {
    block: &'w [u64],
    layout: &'w Layout,
    rules: AnyRules<'w>,
    space: Option<&'w dyn Space>,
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
        let mut kernel = Kernel::reading(self.block, self.layout, self.rules);
        if let Some(space) = self.space {
            kernel.show(space);
        }
        kernel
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
