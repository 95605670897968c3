//! `ledger check`.

use std::collections::BTreeSet;
use std::path::PathBuf;

use ledger_files::internal::{Catalogs, Compilation, Dialect, Reader};

use crate::findings::{Findings, identity, show};
use crate::inputs::Destinations;
use crate::outcome::{Outcome, Trouble};
use crate::output::{ERROR, GOOD, Output, counted};

#[derive(clap::Args)]
pub struct Options {
    /// Files and folders that make one catalog; each .play file named is checked with its own
    #[arg(required = true, value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// Also check the .play files in the folders, each with the catalog that it names
    #[arg(long)]
    plays: bool,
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
    let (mut reader, mut catalogs, destinations) = (Reader::new(), Catalogs::default(), Destinations::new());
    let Chosen { catalog, plays, passed_over } = choose(options, &mut reader)?;
    let (mut findings, mut files) = (Findings::default(), BTreeSet::new());
    let mut take = |compiled: Compilation| {
        findings.add(&compiled.diagnostics);
        files.extend(compiled.sources.ids().map(|file| identity(compiled.sources.file(file))));
    };
    if !catalog.is_empty() {
        take(catalogs.catalog(&mut reader, &catalog)?);
    }
    for play in &plays {
        take(catalogs.play(&mut reader, play)?.catalog);
    }
    destinations.spare(&files)?;

    let note = (passed_over > 0).then(|| {
        let (plays, them) = (counted(passed_over, ".play file"), if passed_over == 1 { "it" } else { "them" });
        format!("passed over {plays}; add --plays to check {them} too")
    });
    let refused = findings.errors() > 0 || (options.deny_warnings && findings.warnings() > 0);
    if options.json {
        note.into_iter().for_each(|note| Output::stderr().line(note));
        out.line(serde_json::to_string_pretty(&Json { diagnostics: findings.all() })?);
    } else {
        show(findings.all(), out);
        note.into_iter().for_each(|note| out.line(note));
        let style = if refused { ERROR } else { GOOD };
        out.line(format_args!("{} checked, {style}{}{style:#}", counted(files.len(), "file"), findings.tally()));
    }
    Ok(Outcome::refused_if(refused))
}

/// What the paths come to.
struct Chosen<'a> {
    catalog: Vec<&'a PathBuf>,
    plays: Vec<PathBuf>,
    /// How many plays are in the folders, and not checked.
    passed_over: usize,
}

fn choose<'a>(options: &'a Options, reader: &mut Reader) -> Result<Chosen<'a>, Trouble> {
    let is_play = |path: &&PathBuf| Dialect::of(path) == Some(Dialect::Play) && !path.is_dir();
    let (named, mut catalog): (Vec<_>, Vec<_>) = options.paths.iter().partition(is_play);
    let named = reader.find(&named, "play")?;
    let with_folders: Vec<_> = named.iter().chain(options.paths.iter().filter(|path| path.is_dir())).collect();
    let all = reader.find(&with_folders, "play");
    if !options.plays {
        // A play that can't be read doesn't matter to a check that won't read it.
        return Ok(Chosen { catalog, passed_over: all.map_or(0, |all| all.len() - named.len()), plays: named });
    }
    let plays = all?;
    // A folder of plays alone is not an empty catalog.
    if !plays.is_empty() && reader.find(&catalog, "ledger")?.is_empty() {
        catalog.clear();
    }
    Ok(Chosen { catalog, plays, passed_over: 0 })
}
