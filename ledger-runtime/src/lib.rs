//! The kernel of Ledger.
#![no_std]
#![allow(dead_code)]

#[cfg(feature = "alloc")]
extern crate alloc;

mod catalog;
mod kernel;
mod state;
mod value;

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
    pub use crate::catalog::{
        rules::{AnyRules, Rules},
        tables,
    };
    pub use crate::kernel::*;
    pub use crate::value::{millionths, random::stream_key, spot::Spot};
}
