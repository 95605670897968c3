//! The clock, and what is due as it moves.

pub(super) mod drift;
pub(super) mod tick;
