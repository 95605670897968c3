//! All that is promised to a game. It checks ids and passes calls on; the meaning is the kernel's.

pub(crate) mod access;
pub(crate) mod catalog;
pub(crate) mod fault;
mod few;
pub(crate) mod handle;
pub(crate) mod journal;
mod macros;
pub(crate) mod making;
pub(crate) mod orders;
pub(crate) mod reads;
mod request;
pub(crate) mod saving;
pub(crate) mod value;
pub(crate) mod world;
