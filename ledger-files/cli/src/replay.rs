//! `ledger replay`.

use std::path::{Path, PathBuf};

use ledger_files::internal::play::{Playable, Speaker, Transcription, harmless, read_recording, transcribe};
use ledger_files::internal::report::Inspection;
use ledger_files::internal::{Compilation, Dialect, Reader, compile_paths, compile_play_text};
use ledger_runtime::internal::Untyped;
use ledger_runtime::{Divergence, LoadError, Recording};

use crate::findings::show;
use crate::inputs::Destinations;
use crate::outcome::{Outcome, Trouble};
use crate::output::{ERROR, GOOD, Output, counted};
use crate::replace::replace;

#[derive(clap::Args)]
pub struct Options {
    /// A Recording, as the game wrote it in JSON or postcard
    file: PathBuf,
    /// Files and folders that make one catalog
    #[arg(required = true, value_name = "CATALOG")]
    paths: Vec<PathBuf>,
    /// Write it as a play, to this .play file or else to standard output
    #[arg(long, value_name = "PLAY")]
    to_play: Option<Option<PathBuf>>,
    /// Also write one web page that steps through it, as far as any order that differs
    #[arg(long, value_name = "FILE")]
    html: Option<PathBuf>,
}

pub fn run(options: &Options, out: &mut Output) -> Result<Outcome, Trouble> {
    let play = options.to_play.as_ref().and_then(Option::as_ref);
    if let Some(play) = play.filter(|play| Dialect::of(play) != Some(Dialect::Play)) {
        return Err(Trouble::new(format!("--to-play would write {}; name a .play file", play.display())));
    }
    let (mut reader, destinations) =
        (Reader::new(), Destinations::page(options.html.as_ref())?.with("--to-play", play));
    destinations.spare([&options.file])?;
    let bytes = reader.recording(&options.file)?;
    let unusable = |why: &str| Trouble::new(format!("can't replay {}: {}", options.file.display(), harmless(why)));
    let recording = read_recording(&bytes).map_err(|why| unusable(&why))?;
    let catalog = compile_paths(&mut reader, &options.paths, &Default::default())?;
    destinations.spare_sources(&catalog.sources)?;
    show(&catalog.diagnostics, &mut Output::stderr());
    if catalog.is_refused() {
        return Ok(Outcome::Refused);
    }
    let (rules, mut stderr) = (catalog.load_untyped(), Output::stderr());
    let divergence = compare(&recording, &rules, if options.to_play.is_none() { out } else { &mut stderr })
        .map_err(|error| unusable(&error.to_string()))?;
    if let Some(page) = &options.html {
        let name = options.file.display().to_string();
        let inspection = inspect(&recording, &bytes, &name, &catalog, divergence.as_ref())
            .map_err(|trouble| unusable(&trouble.to_string()))?;
        replace(page, inspection.html(&name)?.as_bytes())?;
    }
    if options.to_play.is_none() {
        return Ok(Outcome::refused_if(divergence.is_some()));
    }

    let folder = play.and_then(|play| play.parent()).unwrap_or(Path::new(""));
    let catalog_paths: Vec<_> = options.paths.iter().map(|path| seen_from(folder, path)).collect();
    let (path, bytes) = (&seen_from(folder, &options.file), bytes.into());
    let text = transcribe(&Transcription {
        recording: &recording,
        bytes,
        path,
        catalog: &catalog,
        rules: &rules,
        catalog_paths: &catalog_paths,
    })?;
    match play {
        Some(play) => replace(play, text.as_bytes())?,
        None => out.text(text),
    }
    Ok(Outcome::Well)
}

/// The recording is shown as a play of one `replay` step.
fn inspect(
    recording: &Recording,
    bytes: &[u8],
    name: &str,
    catalog: &Compilation,
    divergence: Option<&Divergence>,
) -> Result<Inspection, Trouble> {
    let through = divergence.map_or(recording.len(), |it| it.order().map_or(0, |place| place + 1));
    let text = format!("play \"{}\"\n  replay recording through {through}\n", harmless(name).replace('"', "'"));
    let mut compiled = compile_play_text(catalog.clone(), "the replay", &text);
    compiled.give_recording(bytes.into());
    let mut inspection = Inspection::default();
    inspection.add(&Playable::load(compiled), 0, None, |_| ())??;
    divergence.into_iter().for_each(|divergence| inspection.fail(divergence.to_string()));
    Ok(inspection)
}

/// Says how the replay went, and gives where it first differed.
fn compare(recording: &Recording, rules: &Untyped, out: &mut Output) -> Result<Option<Divergence>, LoadError> {
    let mut replay = recording.replay(rules.clone(), |lost| out.line(harmless(&format!("dropped {lost}"))))?;
    if replay.world().rules_hash() != recording.rules_hash() {
        out.line("these are not the rules that it was recorded under");
    }
    if !replay.compares_checksums() {
        out.line("another version of Ledger recorded it, so only refusals are compared");
    }
    let Err(divergence) = replay.finish() else {
        out.line(format_args!("{}, {GOOD}all as recorded{GOOD:#}", counted(recording.len(), "order")));
        return Ok(None);
    };
    out.line(format_args!("{ERROR}{divergence}{ERROR:#}"));
    if let Some(place) = divergence.order() {
        // The order's actors are named as they were before it.
        let mut replay = recording.replay(rules.clone(), |_| {})?;
        (0..place).for_each(|_| _ = replay.step_anyway());
        let before = replay.world().clone();
        if let Some((order, outcome)) = replay.step_anyway() {
            let said =
                Speaker::default().say(&before, &order, outcome.ok().flatten()).and_then(|mut steps| steps.pop());
            out.line(format_args!(
                "  at tick {}: {}",
                before.clock().get(),
                said.unwrap_or_else(|| format!("{order:?}"))
            ));
        }
    }
    Ok(Some(divergence))
}

/// A path as a play in this folder must write it.
pub fn seen_from(folder: &Path, path: &Path) -> String {
    let real = |path: &Path| Path::new(".").join(path).canonicalize().ok();
    let relative = real(path).zip(real(folder)).and_then(|(path, folder)| pathdiff::diff_paths(path, folder));
    match relative.as_deref().unwrap_or(path).to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/") {
        same if same.is_empty() => ".".to_owned(),
        relative => relative,
    }
}
