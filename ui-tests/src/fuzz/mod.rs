//! What must hold for any input. `ui-tests/fuzz` runs these under libFuzzer, and the `fuzz` test on seeded inputs.

mod mutate;
mod save;
mod text;

pub use mutate::{Dice, mutate};
pub use save::{GOLDEN_SAVE, save};
pub use text::{catalog, formatter, play};
