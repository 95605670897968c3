//! Plays: the tests that designers write.
//!
//! `ledger play` runs them on a catalog that it loads. [`test()`] runs them on the one that is compiled into a game.

mod always;
mod bot;
mod caused;
mod compiled;
mod condition;
mod cue;
mod expect;
mod failure;
mod journal;
#[cfg(feature = "report")]
mod onwards;
mod order;
mod patch;
mod playables;
mod prepare;
#[cfg(feature = "report")]
pub(crate) mod probe;
mod recorded;
mod run;
mod say;
mod scene;
mod script;
mod sequel;
mod space;
mod transcribe;
mod waiting;
mod witness;
mod words;

pub use compiled::test;

/// The runner, which takes any catalog.
pub(crate) mod runner {
    pub use super::bot::{Choices, Offers};
    pub use super::failure::Failure;
    pub use super::journal::{Journal, JournalRow};
    pub use super::patch::Patch;
    pub use super::playables::Playables;
    pub use super::recorded::read_recording;
    pub use super::run::Run;
    pub use super::say::Speaker;
    pub use super::script::{Playable, Script};
    pub use super::transcribe::{Transcription, transcribe};
    pub use super::witness::{Cast, Moment, Spectator};
    pub use super::words::{Names, counted, harmless};
}
