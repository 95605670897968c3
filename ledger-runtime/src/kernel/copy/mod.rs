//! An actor's logical state as a whole: walking it, copying it, and carrying it into another archetype.

mod create;
pub(super) mod part;
mod turn;
pub(crate) mod walk;
