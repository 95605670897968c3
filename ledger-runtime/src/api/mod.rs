//! All that is promised to a game. It checks ids and passes calls on; the meaning is the kernel's.

pub(crate) mod catalog;
mod few;
pub(crate) mod handle;
mod macros;
pub(crate) mod making;
pub(crate) mod names;
pub(crate) mod value;
pub(crate) mod view;
pub(crate) mod world;
