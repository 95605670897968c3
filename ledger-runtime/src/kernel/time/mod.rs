//! The clock, and what is due as it moves.

mod delay;
pub(super) mod drift;
pub(super) mod tick;
