//! Random catalogs that use every form, played with random orders.

mod grammar;
mod orders;
mod probing;
mod write;

pub use grammar::Grammar;
use ledger_files::internal::{CompiledPlay, compile_play_text, compile_text};
use ledger_runtime::internal::Rules;
pub use orders::{Game, Maze};
pub use write::Content;

use crate::twins::{AfterFailure, compare};

/// What must hold of the content that any bytes choose. See [`Content::play_out`].
pub fn played(bytes: &[u8]) {
    Content::from_bytes(bytes).play_out(None);
}

/// What must hold of a probe of that content. See [`Content::probe`].
pub fn probed(bytes: &[u8]) {
    Content::from_bytes(bytes).probe(100);
}

impl Content {
    /// Compiles it.
    ///
    /// # Panics
    ///
    /// If it is refused.
    pub fn compile(&self) -> CompiledPlay {
        let plays = compile_play_text(compile_text("random.ledger", &self.catalog), "random.play", &self.play);
        if let Some(error) = plays.catalog.diagnostics.iter().find(|diagnostic| diagnostic.is_error()) {
            panic!("{error}");
        }
        plays
    }

    /// Gives its orders to each of the twins.
    ///
    /// # Panics
    ///
    /// If it is refused, the twins differ or the kernel's audit fails.
    pub fn play_out(&self, compiled: Option<&dyn Rules>) {
        if let Err(trouble) = compare(&self.compile(), compiled, AfterFailure::GoOn) {
            panic!("{}\n{}\n{trouble}", self.catalog, self.play);
        }
    }
}
