//! What follows from a model, for the checks and the lowering alike. Nothing here refuses or warns.

mod followed;
mod graph;
mod pauses;
mod summary;

pub(crate) use followed::{Cause, Followed, Unfollowed};
pub(crate) use graph::Graph;
pub(crate) use pauses::after_pauses;
pub(crate) use summary::{Input, Moving, Read, Summary};
