//! The rows of the block.
//!
//! A field marked *logical* is what a save holds. Every other field is an index, a cache or a link, which the
//! functions that add rows and `Kernel::rebuild` work out.

mod ability;
mod actor;
mod bond;
mod header;
mod instance;
mod pause;
mod record;

use bytemuck::{Pod, Zeroable};

pub(crate) use self::{ability::*, actor::*, bond::*, header::*, instance::*, pause::*, record::*};
use super::{
    chain::{Ends, Links},
    shape::Shape,
};
use crate::value::{
    handle::{Actor, Flight},
    spot::Spot,
};

pub(crate) const fn words_in<Row>() -> usize {
    size_of::<Row>() / size_of::<u64>()
}

/// The word of a field within its row.
macro_rules! word_of {
    ($row:ty, $field:ident) => {
        core::mem::offset_of!($row, $field) / size_of::<u64>()
    };
}
pub(crate) use word_of;
