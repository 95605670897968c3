//! The front end: what it takes, what it refuses, and in what words.

mod formatting;
mod limits;
mod mistakes;
mod saved_files;
mod sheets;
mod templates;
mod wording;

use ledger_files::internal::{Compilation, Mistake, compile_play_text, compile_texts};

/// Compiles a catalog, and the play after it if there is one, with `prelude` loaded first.
fn compile_example(prelude: &str, example: &str) -> Compilation {
    let (catalog, play) = Mistake::split(example);
    let catalog = compile_texts(&[vec![("prelude.ledger", prelude)], Mistake::files(catalog)].concat());
    match play {
        Some(play) => compile_play_text(catalog, "rules.play", play).catalog,
        None => catalog,
    }
}

fn ids(compilation: &Compilation) -> Vec<&str> {
    compilation.diagnostics.iter().map(|diagnostic| diagnostic.id()).collect()
}
