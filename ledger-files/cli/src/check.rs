//! `ledger check`.

use std::collections::BTreeSet;
use std::path::PathBuf;

use ledger_files::internal::{self, Compilation, Dialect, Reader, compile_paths, compile_play};

use crate::findings::{Findings, identity, show};
use crate::outcome::{Outcome, Trouble};
use crate::output::{ERROR, GOOD, Output, counted};

#[derive(clap::Args)]
pub struct Options {
    /// Files and folders that make one catalog; each .play file named is checked with its own
    #[arg(required = true, value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// Print the diagnostics as JSON
    #[arg(long)]
    json: bool,
    /// Exit with 1 if there is a warning
    #[arg(long)]
    deny_warnings: bool,
}

#[derive(serde::Serialize)]
struct Json<'a> {
    diagnostics: &'a [ledger_files::Diagnostic],
}

pub fn run(options: &Options, out: &mut Output) -> Result<Outcome, Trouble> {
    let is_play = |path: &&PathBuf| Dialect::of(path) == Some(Dialect::Play) && !path.is_dir();
    let (plays, catalog): (Vec<_>, Vec<_>) = options.paths.iter().partition(is_play);
    let (mut reader, mut findings, mut files) = (Reader::new(), Findings::default(), BTreeSet::new());
    let mut take = |compiled: Compilation| {
        findings.add(&compiled.diagnostics);
        files.extend(compiled.sources.ids().map(|file| identity(compiled.sources.file(file))));
    };
    if !catalog.is_empty() {
        take(compile_paths(&mut reader, &catalog, &internal::Options::default())?);
    }
    for play in plays {
        take(compile_play(&mut reader, play, &internal::Options::default())?.catalog);
    }

    let refused = findings.errors() > 0 || (options.deny_warnings && findings.warnings() > 0);
    if options.json {
        out.line(serde_json::to_string_pretty(&Json { diagnostics: findings.all() })?);
    } else {
        show(findings.all(), out);
        let style = if refused { ERROR } else { GOOD };
        out.line(format_args!("{} checked, {style}{}{style:#}", counted(files.len(), "file"), findings.tally()));
    }
    Ok(Outcome::refused_if(refused))
}
