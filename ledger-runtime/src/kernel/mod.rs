//! All the semantics of the language.
//!
//! A catalog's code calls the public methods of [`Kernel`], and the kernel calls back through `Rules`. The few paths
//! that are hot in every game are generic over the catalog, so its tables fold into them; the rest is compiled once.
//! Any `Actor` that a method is given may be none, or may have gone.

mod activation;
mod actor;
mod adjust;
mod admit;
mod apply;
mod arithmetic;
mod audit;
mod aura;
mod auto;
mod body;
mod change;
mod cooldown;
mod cover;
mod crossing;
mod draw;
mod drift;
mod ending;
mod event;
mod fall;
mod fault;
mod flight;
mod flying;
mod frame;
mod hear;
mod instance;
mod journal;
mod observer;
mod once;
mod pile;
mod place;
mod plain;
mod pool;
mod query;
mod read;
mod rebuild;
mod refusal;
mod request;
mod scratch;
mod search;
mod set;
mod settle;
mod sieve;
mod space;
mod standing;
mod stat;
mod straight;
mod tick;
mod watch;
mod when;

pub use activation::Activating;
pub use actor::Birthplace;
pub use apply::Applying;
pub use draw::Draws;
pub use ending::Removing;
pub use event::{Cause, Event, Portion};
pub use fault::FaultKind;
pub use frame::Frame;
pub use observer::Observer;
pub use place::End;
pub use query::Query;
pub use refusal::{Refusal, Refused};
pub use request::Request;
pub use search::{Ask, Asked, Found};
pub use set::{Setting, With};
pub use space::{Located, Space};
pub use straight::{Dealt, Hearer, Hit, Straight};
pub(crate) use {cooldown::Readiness, stat::TermStanding};

use crate::{
    catalog::{
        rules::AnyRules,
        tables::{Site, Tables},
    },
    state::{
        State,
        layout::{Layout, SCRATCH_KEPT},
    },
    value::handle::Actor,
};

/// What every file of the kernel names.
mod prelude {
    pub(in crate::kernel) use super::{Event, FaultKind, Frame, Kernel, Refused, frame::Cast};
    pub(in crate::kernel) use crate::{
        catalog::{rules::Rules, tables::*},
        state::{State, layout::Table, rows::*},
        value::{handle::Actor, millionths, spot::Spot},
    };
}

/// A world, for the length of one order or one read.
#[repr(C)] // Keeps the fields that start at zero together, so that few stores fill them.
pub struct Kernel<'a> {
    pub(crate) state: State<'a>,
    rules: AnyRules<'a>,
    /// The running step.
    site: Site,
    /// The first free word of the scratch table.
    top: u32,
    budget: body::Budget,
    space: space::Lent<'a>,
    observer: Option<&'a mut dyn Observer>,
    carried: body::Carried,
    /// `it`, for the code of a `Search`.
    candidate: Actor,
    /// One more than the number of the journal's entry for the running event, or 0.
    entry: u64,
    depth: u32,
    /// How many of the running bodies are rules. They are listed at the start of the scratch table.
    running: u32,
    /// How deep the endings that no body caused are nested.
    endings: u32,
    /// Where in the scratch table the newest activation that has no row yet is noted, or 0.
    starting: u32,
    /// The flights that activations have been admitted with, and have not yet loosed.
    flights_promised: u32,
    /// Whether the world is only being asked something, so that nothing draws, counts as a step or raises a fault.
    muted: bool,
    /// Whether the last change or `apply` landed.
    landed: bool,
    /// Whether `cooldown(…)` is being worked out.
    reading_cooldown: bool,
    /// Whether an observer or the journal must be told of each event.
    watched: bool,
    /// What the game's order has been refused with.
    refused: Option<Refused>,
}

impl<'a> Kernel<'a> {
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn new(state: State<'a>, rules: AnyRules<'a>, watched: bool, muted: bool) -> Self {
        Self {
            state,
            rules,
            space: space::Lent::Plane,
            observer: None,
            watched,
            muted,
            landed: false,
            reading_cooldown: false,
            refused: None,
            budget: body::Budget::FULL,
            depth: 0,
            running: 0,
            endings: 0,
            site: Site::NONE,
            carried: body::Carried::NONE,
            top: SCRATCH_KEPT,
            starting: 0,
            flights_promised: 0,
            candidate: Actor::NONE,
            entry: 0,
        }
    }

    /// For one order. It ends with [`finish`](Self::finish).
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn acting(block: &'a mut [u64], layout: &'a Layout, rules: AnyRules<'a>) -> Self {
        Self::new(State::acting(block, layout), rules, layout.room().journal() != 0, false)
    }

    /// For `can`, and for any expression that doesn't draw.
    #[inline]
    pub fn reading(block: &'a [u64], layout: &'a Layout, rules: AnyRules<'a>) -> Self {
        Self::new(State::reading(block, layout), rules, false, true)
    }

    /// Tells the observer of all that happens from now on.
    pub fn observe(&mut self, observer: &'a mut dyn Observer) {
        (self.observer, self.watched) = (Some(observer), true);
        self.begin_moment();
    }

    /// The catalog's tables.
    #[inline]
    pub fn tables(&self) -> &'a Tables {
        self.rules.tables
    }

    /// The catalog.
    #[inline]
    pub fn rules(&self) -> AnyRules<'a> {
        self.rules
    }

    /// Readies a block that is all zero.
    pub fn begin(&mut self, seed: u64) {
        self.state.begin(seed);
    }

    /// How many ticks have run.
    #[inline]
    pub fn clock(&self) -> u64 {
        self.state.header().clock
    }

    /// Whether expressions are only being asked: they then raise no fault, and must not draw.
    pub fn set_muted(&mut self, muted: bool) {
        self.muted = muted || self.state.is_reading();
    }

    /// Ends the game's order: lets the world settle, and gives what a step run for the game was refused with.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn finish(&mut self) -> Result<(), Refused> {
        self.settle();
        self.refused.take().map_or(Ok(()), Err)
    }
}
