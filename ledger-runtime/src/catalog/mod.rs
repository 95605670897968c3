//! What a catalog supplies: its tables. The kernel holds all the meaning, and the trait through which bodies run.

pub(crate) mod list;
pub(crate) mod names;
pub mod tables;
