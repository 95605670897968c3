//! `ledger play`.

use std::path::{Path, PathBuf};

use ledger_files::internal::play::{Failure, Journal, Playable, Playables, harmless};
use ledger_files::internal::report::{Coverage, Inspection, SitesRun};
use ledger_files::internal::{Catalogs, Constants, Dialect, Reader, Setting, Variation};

use crate::findings::{Findings, identity, show};
use crate::inputs::Destinations;
use crate::outcome::{Outcome, Trouble};
use crate::output::{ERROR, GOOD, Output, STRONG, counted};
use crate::replace::replace;
use crate::watch::watch;

#[derive(clap::Args)]
pub struct Options {
    /// Files, and folders whose .play files are all run
    #[arg(required = true, value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// Show all that the step on this line caused, as a tree
    #[arg(long, value_name = "LINE", conflicts_with = "coverage")]
    journal: Option<u32>,
    /// Start each play from this seed, in place of its own
    #[arg(long, value_name = "S")]
    seed: Option<u64>,
    /// Give a constant another value
    #[arg(long, value_name = "NAME=VALUE")]
    set: Vec<Setting>,
    /// Also write one web page that steps forwards and back through each play
    #[arg(long, value_name = "FILE")]
    html: Option<PathBuf>,
    /// Run again whenever a play or its catalog is saved
    #[arg(long)]
    watch: bool,
    /// List the rules and steps that no play ran
    #[arg(long)]
    coverage: bool,
}

pub fn run(options: &Options, out: &mut Output) -> Result<Outcome, Trouble> {
    if options.watch {
        return watch(out, |reader, out| run_once(options, reader, out));
    }
    run_once(options, &mut Reader::new(), out)
}

/// Loads play files. A catalog that several name is compiled, loaded and reported on once.
pub struct PlayLoader {
    catalogs: Catalogs,
    playables: Playables,
    findings: Findings,
    destinations: Destinations,
}

impl PlayLoader {
    pub fn new(destinations: Destinations) -> Self {
        let (catalogs, playables, findings) = Default::default();
        Self { catalogs, playables, findings, destinations }
    }

    /// A file's plays, ready to run unless they or their catalog are refused. New diagnostics are shown.
    pub fn load(
        &mut self,
        reader: &mut Reader,
        file: &Path,
        variation: Variation<'_>,
        out: &mut Output,
    ) -> Result<Option<Playable>, Trouble> {
        if Dialect::of(file) == Some(Dialect::Catalog) {
            return Err(Trouble::new(format!("{} is a catalog; give a .play file that names it", file.display())));
        }
        let compiled = self.catalogs.varied_play(reader, file, variation)?;
        self.destinations.spare_sources(&compiled.catalog.sources)?;
        show(self.findings.add(&compiled.catalog.diagnostics), out);
        Ok((!compiled.catalog.is_refused()).then(|| self.playables.load(compiled)))
    }
}

/// Follows a refusal, whose cause may be a value that is in no file.
pub fn tell_settings(settings: &[Setting], out: &mut Output) {
    if !settings.is_empty() {
        let settings: Vec<_> = settings.iter().map(ToString::to_string).collect();
        out.line(format_args!("that is with {}", harmless(&settings.join(", "))));
    }
}

#[derive(Default)]
struct Tally {
    plays: usize,
    steps: usize,
    failing: usize,
    refused_files: usize,
    journals: usize,
}

fn run_once(options: &Options, reader: &mut Reader, out: &mut Output) -> Result<Outcome, Trouble> {
    let (files, destinations) = (reader.find(&options.paths, "play")?, Destinations::page(options.html.as_ref())?);
    destinations.spare(&files)?;
    let (mut tally, mut loader, mut coverage) = (Tally::default(), PlayLoader::new(destinations), Coverage::default());
    let (variation, mut constants) = (Variation { settings: &options.set, catalog: &[] }, Constants::default());
    let mut inspection = options.html.as_ref().map(|page| (page, Inspection::default()));
    for (place, file) in files.iter().enumerate() {
        let Some(playable) = loader.load(reader, file, variation, out)? else {
            tell_settings(&options.set, out);
            tally.refused_files += 1;
            continue;
        };
        // A name need only be in one of the files, so it isn't unknown until the last.
        constants.add(playable.script.compiled());
        if place + 1 == files.len() && tally.refused_files == 0 {
            constants.check(options.set.iter().map(|setting| &setting.name)).map_err(Trouble::new)?;
        }
        let mut sites = SitesRun::new(&playable);
        for play in 0..playable.script.plays() {
            let inspected = match &mut inspection {
                Some((_, inspection)) => Some(inspection.add(&playable, play, options.seed, |_| ())?),
                None => None,
            };
            // A run has one spectator, so a journal or coverage takes a run of its own.
            let played = match (options.journal.filter(|&line| playable.script.has_step_at(play, line)), inspected) {
                (Some(line), _) => {
                    tally.journals += 1;
                    show_journal(&playable, play, options.seed, line, out)
                }
                (None, Some(played)) if !options.coverage => played,
                (None, _) => playable.play(play, options.seed, Some(&mut sites)).map(drop),
            };
            tally.plays += 1;
            tally.steps += playable.script.steps(play);
            if let Err(failure) = played {
                tally.failing += 1;
                show_failure(&failure, out);
            }
        }
        if options.coverage {
            coverage.add(&playable, &sites, identity);
        }
    }

    if tally.refused_files == 0 {
        let paths = options.paths.iter().map(|path| path.display().to_string()).collect::<Vec<_>>().join(", ");
        if tally.plays == 0 {
            return Err(Trouble::new(format!("there is no play in {paths}")));
        }
        if let Some(line) = options.journal.filter(|_| tally.journals == 0) {
            return Err(Trouble::new(format!("no step of a play is on line {line} of {paths}")));
        }
    }
    if options.coverage && tally.plays > 0 {
        out.line(coverage);
    }
    out.line(tally.told());
    if let Some((page, inspection)) = inspection.filter(|_| tally.plays > 0) {
        replace(page, inspection.html(&options.paths[0].display().to_string())?.as_bytes())?;
    }
    Ok(Outcome::refused_if(tally.failing + tally.refused_files > 0))
}

impl Tally {
    fn told(&self) -> String {
        let ran = format!("{}, {}", counted(self.plays, "play"), counted(self.steps, "step"));
        let refused = format!("{ERROR}{} refused{ERROR:#}", counted(self.refused_files, "file"));
        match (self.failing, self.refused_files) {
            (0, 0) => format!("{ran}, {GOOD}all passing{GOOD:#}"),
            (0, _) if self.plays == 0 => format!("{refused}, so no play was run"),
            (0, _) => format!("{ran}, {refused}"),
            (failing, 0) => format!("{ran}, {ERROR}{failing} failing{ERROR:#}"),
            (failing, _) => format!("{ran}, {ERROR}{failing} failing{ERROR:#}, {refused}"),
        }
    }
}

fn show_failure(failure: &Failure, out: &mut Output) {
    let text = failure.to_string();
    let (heading, details) = text.split_once('\n').unwrap_or((&text, ""));
    out.line(format_args!("{ERROR}{heading}{ERROR:#}\n{details}\n"));
}

fn show_journal(
    playable: &Playable,
    play: usize,
    seed: Option<u64>,
    line: u32,
    out: &mut Output,
) -> Result<(), Failure> {
    let (script, mut journal) = (&playable.script, Journal::new(playable.tables(), line));
    let played = playable.play(play, seed, Some(&mut journal));
    let heading = format!("{}:{line}: {}", script.file(), script.line(line));
    out.line(format_args!("{STRONG}{}{STRONG:#}, in \"{}\"", harmless(&heading), harmless(script.title(play))));
    if journal.was_reached() {
        out.line(format_args!("{journal}\n"));
    } else {
        out.line("the play never reaches this step\n");
    }
    played.map(drop)
}
