//! `ledger expand`.

use std::path::PathBuf;

use ledger_files::internal::{Options, Reader, compile_paths, generate};

use crate::findings::show;
use crate::inputs::Destinations;
use crate::outcome::{Outcome, Trouble};
use crate::output::Output;

pub fn run(paths: &[PathBuf], out: &mut Output) -> Result<Outcome, Trouble> {
    let catalog = compile_paths(&mut Reader::new(), paths, &Options::default())?;
    Destinations::new().spare_sources(&catalog.sources)?;
    // Standard output is often a `.rs` file.
    show(&catalog.diagnostics, &mut Output::stderr());
    if !catalog.is_refused() {
        out.text(generate::pretty(generate::rust(&catalog)));
    }
    Ok(Outcome::refused_if(catalog.is_refused()))
}
