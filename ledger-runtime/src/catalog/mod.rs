//! What a catalog supplies: tables, and the code of its bodies. The kernel holds all the meaning.

pub(crate) mod list;
pub(crate) mod names;
pub(crate) mod rules;
pub mod tables;
