//! What can be found only by looking at a whole catalog: refusals, and warnings about what can't mean what it says.

pub(crate) mod followed;
mod graph;

pub use followed::Followed;
