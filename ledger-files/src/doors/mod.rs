//! The ways into the compiler that a game uses. Each drives the passes, and hands the result to a back end.

#[cfg(feature = "generate")]
mod build;
#[cfg(feature = "load")]
mod loader;
#[cfg(feature = "load")]
mod untyped;

#[cfg(feature = "generate")]
pub use build::{Build, rust};
#[cfg(feature = "load")]
pub use loader::{CatalogError, Loader};
