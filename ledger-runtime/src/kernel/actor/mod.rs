//! Actors: their lives, pools, piles and stored values.

pub(super) mod fall;
mod gift;
pub(super) mod life;
pub(super) mod pile;
pub(super) mod pool;
pub(super) mod read;
pub(super) mod set;
