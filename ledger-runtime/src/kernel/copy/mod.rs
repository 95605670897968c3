//! An actor's logical state as a whole: walking it, and copying it.

pub(crate) mod walk;
