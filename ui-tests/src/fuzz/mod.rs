//! What must hold for any input. `ui-tests/fuzz` runs these under libFuzzer, and the `fuzz` test on seeded inputs.

mod carried;
mod mutate;
mod save;
mod text;

pub use carried::{bundle, golden_game, recording};
pub use mutate::{Dice, mutate};
pub use save::{GOLDEN_SAVE, save};
pub use text::{catalog, formatter, play, sheet};
