//! The runtime of Ledger: a deterministic world that runs a game's compiled rules, with no allocator.
//!
//! Designers write rules in `.ledger` files. `ledger_macros::ledger!`, or `ledger_files::Build` with
//! [`include_catalog!`], compiles them into a module of typed names and a [`World`] that runs them:
//!
//! ```
//! mod rules {
//!     ledger_macros::ledger!(r"
//!         pool Health max 100
//!         damage Health
//!
//!         ability Hit
//!           target one other
//!           deal 30 to target
//!
//!         archetype Hero
//!           full Health
//!           grants Hit
//!     ");
//! }
//! use rules::{Ability, actors::Hero};
//!
//! # fn main() -> Result<(), ledger_runtime::Refused> {
//! let mut world = rules::World::new(7);
//! let (anna, boris) = (world.make(Hero::default())?, world.make(Hero::default())?);
//! world.act(anna, Ability::Hit, boris)?;
//! world.tick();
//! assert_eq!(world.get(boris).map(|hero| hero.health()), Some(70.into()));
//! # Ok(()) }
//! ```
//!
//! | To | See |
//! |---|---|
//! | make a world | `World::new`, [`World::in_block`], [`Room`] |
//! | give orders | [`World::make`], [`World::act`], [`World::deal`], [`World::apply`], [`World::tick`] |
//! | draw an interface | [`World::get`], [`ActorView`], [`World::can`], [`World::explain`], [`World::query`] |
//! | hear what happened | [`World::journal`], [`World::drain_requests`], [`World::drain_faults`] |
//! | queue, send or choose among orders | [`Order`], [`World::give`], [`World::legal_orders`], `World::preview` |
//! | save, load and roll back | [`World::save`], [`World::load`], [`World::copy_from`], [`World::checksum`] |
//! | use the game's own geometry | [`Space`], [`World::lend`] |
//!
//! The feature `alloc` adds worlds on the heap, `SavedWorld`, `World::load_or_keep`, `World::reload` for hot reload and mods,
//! `World::preview`, `Recording` for replays, and `World::export` for carrying actors between worlds.
#![no_std]

#[cfg(feature = "alloc")]
extern crate alloc;

mod api;
mod catalog;
mod index;
mod kernel;
mod save;
mod state;
mod value;

pub use api::{
    access::{Acts, Reads},
    catalog::{Catalog, Is, Maker},
    fault::Fault,
    few::Many,
    handle::Handle,
    insistent::Insistent,
    journal::{Entry, reason::Reason},
    making::Make,
    orders::{
        ability::Aim,
        change::Change,
        data::Order,
        effect::{Apply, Remove},
        event::Raise,
    },
    reads::{
        ability::{AbilityView, Cooldown, Targeting},
        activity::{Activation, StandingOrder},
        actor::{ActorView, Items},
        choice::Choice,
        denial::Denial,
        effect::EffectView,
        explain::{Explanation, Term, TermKind},
        flight::FlightView,
        line::Line,
        query::Query,
    },
    saving::Save,
    text::{
        DefinitionId,
        meta::{Meta, Text},
        number::NumberExplanation,
    },
    value::Value,
    world::{Lent, Mismatch, RoomError, Shown, World},
};
#[cfg(feature = "alloc")]
pub use api::{
    preview::{
        Previewer,
        outcome::{Preview, Spread},
    },
    replay::{
        Recording,
        playback::{Divergence, Replay},
    },
    roster::{Bundle, Imported},
};
pub use catalog::names::Id;
pub use kernel::{Cause, FaultKind, Located, Party, Refused, Request, Space};
#[cfg(feature = "alloc")]
pub use save::SavedWorld;
pub use save::error::{Dropped, DroppedKind, LoadError};
pub use state::room::Room;
pub use value::{
    handle::{Actor, Flight},
    id::{
        AbilityId, ArchetypeId, CommandId, EffectId, EventId, FactId, GlobalId, LinkId, PileId, PoolId, PropertyId,
        StatId, StreamId, TagId, VarId,
    },
    number::Number,
    point::Point,
    quantity::Quantity,
    time::Ticks,
};

/// What generated code and the compiler reach. None of it is promised.
#[doc(hidden)]
pub mod internal {
    pub use crate::api::{
        catalog::{Blueprint, Compiled, Embedded, Makeable, Makes, Naming, Supplies, Viewable, Wraps},
        making::{Field, Given},
        orders::effect::Assignment,
    };
    #[cfg(feature = "alloc")]
    pub use crate::api::{
        replay::playback::Playhead,
        untyped::{Borrowed, Untyped},
    };
    pub use crate::catalog::{
        names::{Named, Row},
        tables,
    };
    pub use crate::kernel::*;
    pub use crate::save::{Hasher, Saved, checksum, find_renamed, grown, load, name_key, room_after, transfer};
    pub use crate::state::{Any, layout::Layout};
    pub use crate::value::{millionths, random::stream_key, spot::Spot};
}
