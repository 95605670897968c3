//! The front end: what it takes, what it refuses, and in what words.

mod formatting;
mod limits;
mod mistakes;
mod saved_files;
mod templates;
mod wording;

use ledger_files::internal::{Compilation, Diagnostics, Mistake, Options, Sources, compile, compile_play_text};

/// Compiles a catalog of several files, given by name and text in load order.
fn compile_files(files: &[(&str, &str)]) -> Compilation {
    let mut sources = Sources::new();
    let files: Vec<_> = files.iter().map(|(name, text)| sources.add(*name, *text)).collect();
    compile(sources, &files, Diagnostics::new(), &Options::default())
}

/// Compiles a catalog, and the play after it if there is one, with `prelude` loaded first.
fn compile_example(prelude: &str, example: &str) -> Compilation {
    let (catalog, play) = Mistake::split(example);
    let catalog = compile_files(&[("prelude.ledger", prelude), ("rules.ledger", catalog)]);
    match play {
        Some(play) => compile_play_text(catalog, "rules.play", play).catalog,
        None => catalog,
    }
}

fn ids(compilation: &Compilation) -> Vec<&str> {
    compilation.diagnostics.iter().map(|diagnostic| diagnostic.id()).collect()
}
