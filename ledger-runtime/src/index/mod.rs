//! What makes work follow what happens. All of it can be worked out from the state, and none of it is saved.

pub(crate) mod grid;
pub(crate) mod held;
pub(crate) mod listeners;
pub(crate) mod nearby;
mod referrers;
mod termed;
mod wheel;
