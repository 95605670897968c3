//! Loading: lowered code, flattened and run by a small register machine. It calls the kernel as generated code does.

mod assemble;
mod control;
mod interpreter;
mod loaded;
mod machine;
mod operations;
#[cfg(feature = "play")]
mod script;
mod words;

pub use interpreter::Interpreter;
pub use loaded::Loaded;
#[cfg(feature = "play")]
pub(crate) use script::{Scope, Script};
