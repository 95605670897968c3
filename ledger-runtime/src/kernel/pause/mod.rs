//! Bodies that pause: `wait`, `settle` and `choose`.
//!
//! A body that pauses hands over its live names and its loops, and returns. All that it needs to go on is then in a row
//! of the block, so no Rust stack is kept, and a paused body is saved and copied like anything else. It goes on only
//! when no other body is running: at its holder's turn in a tick, after the world has settled, or at the game's answer.

pub(super) mod choice;
mod dropping;
mod going_on;
pub(super) mod stopping;
