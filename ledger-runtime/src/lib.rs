//! The kernel of Ledger.
#![no_std]
#![allow(dead_code)]

#[cfg(feature = "alloc")]
extern crate alloc;

mod api;
mod catalog;
mod index;
mod kernel;
mod state;
mod value;

pub use api::{
    catalog::{Catalog, Is, Maker},
    handle::Handle,
    making::Make,
    names::Id,
    value::Value,
    view::ActorView,
    world::World,
};
pub use kernel::{FaultKind, Located, Refused, Request, Space};
pub use state::room::Room;
pub use value::{
    handle::{Actor, Flight},
    id::*,
    number::Number,
    point::Point,
    time::Ticks,
};

/// What generated code and the compiler reach. None of it is promised.
#[doc(hidden)]
pub mod internal {
    pub use crate::api::{
        catalog::{Compiled, Makeable, Makes, Supplies, Viewable, Wraps},
        making::Given,
        names::{Named, Row},
    };
    pub use crate::catalog::{
        rules::{AnyRules, Rules},
        tables,
    };
    pub use crate::kernel::*;
    pub use crate::state::layout::Layout;
    pub use crate::value::{millionths, random::stream_key, spot::Spot};
}
