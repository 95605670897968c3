//! All the semantics of the language.
//!
//! A catalog's code calls the public methods of [`Kernel`], and the kernel calls back through [`Fit`]. Any `Actor` that
//! a method is given may be none, or may have gone.

mod ability;
mod actor;
mod aura;
mod copy;
mod effect;
mod event;
mod pause;
mod run;
mod space;
mod time;

pub use ability::{
    activation::Activating,
    refusal::{Refusal, Refused},
    targets::Targets,
};
pub use actor::{
    life::Birthplace,
    pile::Position,
    set::{Setting, With},
};
pub use effect::{apply::Applying, ending::Removing};
pub use event::{Cause, Event, Portion, hear::Offer, raise::Raising};
pub use pause::{choice::OpenChoice, stopping::Until};
pub use run::{
    draw::Draws,
    fault::FaultKind,
    frame::Frame,
    name_query::{AskName, NameQuery},
    observer::Observer,
    rules::{AnyRules, Fit, FitOf, Fitted, ForRow, Generated, Rules},
};
pub use space::{
    lent::{Located, Party, Space},
    place::End,
    query::Criteria,
    request::Request,
    search::{Ask, Asked, Found},
};
pub(crate) use {
    ability::cooldown::Readiness,
    ability::number::Tunings,
    copy::part::Part,
    copy::walk::{Walker, walk_world},
    effect::stat::TermStanding,
    effect::stat::TermWalk,
    run::frame::Cast,
    run::rigged::Trial,
    space::lent::Lent,
};
#[cfg(feature = "alloc")]
pub(crate) use {event::once::shifted_scope, run::rigged::Odds};

use self::run::body::{Budget, Carried};
use crate::{
    catalog::tables::{Site, Tables},
    state::{
        Any, State,
        layout::{Layout, SCRATCH_KEPT},
    },
    value::handle::Actor,
};

/// What every file of the kernel names.
mod prelude {
    pub(in crate::kernel) use super::{Event, FaultKind, Fit, Frame, Kernel, Refused, run::frame::Cast};
    pub(in crate::kernel) use crate::{
        catalog::tables::*,
        state::{Any, State, layout::Table, rows::*},
        value::{handle::Actor, millionths, spot::Spot},
    };
}

/// A world, for the length of one order or one read.
///
/// Its own fields are those that nearly every step touches. The rest are in `rare` and `host`.
pub struct Kernel<'a, R = Any> {
    pub(crate) state: State<'a, R>,
    rules: AnyRules<'a>,
    /// The running step.
    site: Site,
    /// The first free word of the scratch table.
    top: u32,
    budget: Budget,
    carried: Carried,
    /// One more than the number of the journal's entry for the running event, or 0.
    entry: u64,
    depth: u32,
    /// How many of the running bodies are rules. They are listed at the start of the scratch table.
    running: u32,
    /// Whether the world is only being asked something, so that nothing draws, counts as a step or raises a fault.
    muted: bool,
    /// Whether an observer or the journal must be told of each event.
    watched: bool,
    rare: Rare,
    host: Host<'a>,
}

/// What only a few forms keep track of. It all starts at zero.
#[derive(Clone, Copy)]
struct Rare {
    /// `it`, for the code of a `Search`.
    candidate: Actor,
    /// How deep the endings that no body caused are nested.
    endings: u32,
    /// Where in the scratch table the newest activation that has no row yet is noted, or 0.
    starting: u32,
    /// The flights that activations have been admitted with, and have not yet loosed.
    flights_promised: u32,
    /// Goes up as a link, a keeper or an instance's source changes.
    reroutings: u32,
    /// Whether the last change or `apply` landed.
    landed: bool,
    /// Whether `cooldown(…)` is being worked out.
    reading_cooldown: bool,
    /// What the game's order has been refused with.
    refused: Option<Refused>,
}

/// What the game, or a play, has lent.
struct Host<'a> {
    space: Lent<'a>,
    observer: Option<&'a mut dyn Observer>,
}

impl<'a> Kernel<'a> {
    /// For one order. It ends with [`finish`](Self::finish).
    #[inline]
    pub fn acting(block: &'a mut [u64], layout: &'a Layout, rules: AnyRules<'a>) -> Self {
        Self::new(State::acting(block, layout), rules, Lent::Plane)
    }

    /// For `can`, and for any expression that doesn't draw.
    #[inline]
    pub fn reading(block: &'a [u64], layout: &'a Layout, rules: AnyRules<'a>) -> Self {
        Self::new(State::reading(block, layout), rules, Lent::Plane)
    }

    /// All that its block holds, in no more room than that needs.
    #[cfg(feature = "alloc")]
    pub fn pack(&self) -> alloc::vec::Vec<u64> {
        self.state.pack()
    }

    /// Goes back to what `pack` gave under the same layout and rules.
    #[cfg(feature = "alloc")]
    pub fn unpack(&mut self, packed: &[u64]) {
        self.state.unpack(packed);
    }

    /// Empties a block that has held a world, touching only what that has used.
    pub fn begin_again(&mut self, seed: u64) {
        self.state.reset(seed);
    }

    /// Tells the observer of all that happens from now on. A fitted kernel has none, and no code for one.
    pub fn observe(&mut self, observer: &'a mut dyn Observer) {
        (self.host.observer, self.watched) = (Some(observer), true);
        self.begin_moment();
    }

    /// Goes on as a kernel that is compiled for the running catalog.
    fn refitted<R: Fit, T>(&mut self, run: impl FnOnce(&mut Kernel<'_, R>) -> T) -> T {
        let Self { rules, site, top, budget, carried, entry, depth, running, muted, watched, rare, .. } = *self;
        let (state, host) = (self.state.refitted(), Host { space: self.host.space.reborrowed(), observer: None });
        let mut fitted =
            Kernel { state, rules, site, top, budget, carried, entry, depth, running, muted, watched, rare, host };
        let answer = run(&mut fitted);
        let Kernel { site, top, budget, carried, rare, .. } = fitted;
        (self.site, self.top, self.budget, self.carried, self.rare) = (site, top, budget, carried, rare);
        answer
    }
}

impl<'a, R: Fit> Kernel<'a, R> {
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn new(state: State<'a, R>, rules: AnyRules<'a>, space: Lent<'a>) -> Self {
        let muted = state.is_reading();
        Self {
            watched: !muted && state.layout.room().journal() != 0,
            muted,
            state,
            rules,
            site: Site::NONE,
            top: SCRATCH_KEPT,
            budget: Budget::FULL,
            carried: Carried::NONE,
            entry: 0,
            depth: 0,
            running: 0,
            rare: Rare {
                candidate: Actor::NONE,
                endings: 0,
                starting: 0,
                flights_promised: 0,
                reroutings: 0,
                landed: false,
                reading_cooldown: false,
                refused: None,
            },
            host: Host { space, observer: None },
        }
    }

    /// The catalog's tables.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn tables(&self) -> &'a Tables {
        R::tables(self.rules.tables)
    }

    /// The catalog.
    #[inline]
    pub fn rules(&self) -> AnyRules<'a> {
        self.rules
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn observer(&mut self) -> Option<&mut (dyn Observer + 'a)> {
        if R::TABLES.is_some() { None } else { self.host.observer.as_deref_mut() }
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

    /// Ends the game's order: lets the world settle, and gives what a step run for the game was refused with.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn finish(&mut self) -> Result<(), Refused> {
        self.settle();
        self.rare.refused.take().map_or(Ok(()), Err)
    }
}
