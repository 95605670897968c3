//! What must hold for any input. `ui-tests/fuzz` runs these under libFuzzer, and the `fuzz` test on seeded inputs.

mod text;

pub use text::{catalog, formatter, play};
