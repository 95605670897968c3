//! Running the page's plays: all of them, one by hand, or a batch.

use std::path::Path;

use ledger_files::internal::play::{Playable, counted};
use ledger_files::internal::report::{Design, Inspection, Keeping, Study};
use ledger_files::internal::{Catalogs, Constants, Reader, Setting, Variation};
use serde::Serialize;

use crate::File;

const BY_HAND: &str = "played by hand";

#[derive(Serialize)]
pub struct Ran {
    summary: String,
    passed: bool,
    inspection: Inspection,
}

#[derive(Serialize)]
pub struct Hand {
    titles: Vec<String>,
    /// What would be added to the file, to keep it.
    play: String,
    /// Each actor's name, and the steps of each of its legal orders.
    orders: Vec<(String, Vec<Vec<String>>)>,
    inspection: Inspection,
}

fn load(files: &[File], settings: &[Setting]) -> Result<Playable, String> {
    let mut reader = files.iter().fold(Reader::new(), |reader, file| reader.with_overlay(&file.name, &file.text));
    let play = Path::new(&files.last().ok_or("there is no play")?.name);
    let compiled = Catalogs::default().varied_play(&mut reader, play, Variation { settings, catalog: &[] });
    let names: Vec<_> = files.iter().map(|file| &*file.name).collect();
    let compiled = compiled.map_err(|why| format!("{why}\nThe only files here are {}.", names.join(", ")))?;
    let errors: Vec<_> =
        compiled.catalog.diagnostics.iter().filter(|it| it.is_error()).map(ToString::to_string).collect();
    if !errors.is_empty() {
        return Err(errors.join("\n\n"));
    }
    let mut constants = Constants::default();
    constants.add(&compiled);
    constants.check(settings.iter().map(|setting| &setting.name))?;
    let playable = Playable::load(compiled);
    if playable.script.plays() == 0 {
        Err("There is no play. Add a line like `play \"a test\"`.".into())
    } else {
        Ok(playable)
    }
}

pub fn run(files: &[File]) -> Result<Ran, String> {
    let (playable, mut inspection, mut failing) = (load(files, &[])?, Inspection::default(), 0);
    let plays = playable.script.plays();
    for play in 0..plays {
        failing += usize::from(inspection.add(&playable, play, None, |_| ()).map_err(|why| why.to_string())?.is_err());
    }
    let outcome = if failing == 0 { "all passing".to_owned() } else { format!("{failing} failing") };
    Ok(Ran { summary: format!("{}, {outcome}", counted(plays as u64, "play")), passed: failing == 0, inspection })
}

/// Goes on from the end of a play, with these steps.
pub fn by_hand(mut files: Vec<File>, play: usize, steps: &[String]) -> Result<Hand, String> {
    let script = load(&files, &[])?.script;
    let titles = (0..script.plays()).map(|play| script.title(play).to_owned()).collect();
    let play = script.continuation(play.min(script.plays() - 1), BY_HAND, steps);
    files.iter_mut().rev().take(1).for_each(|file| file.text = script.shared_text() + &play);
    let mut inspection = Inspection::default();
    let ended = inspection.add(&load(&files, &[])?, 0, None, |run| run.legal_steps()).map_err(|why| why.to_string())?;
    Ok(Hand { titles, play, orders: ended.unwrap_or_default(), inspection })
}

/// The report's page. `sweep` is empty, or is what `--sweep` takes.
pub fn batch(files: &[File], runs: u64, sweep: &str) -> Result<String, String> {
    let sweeps = Some(sweep.trim()).filter(|sweep| !sweep.is_empty()).map(str::parse).transpose()?;
    let design = Design { sweeps: sweeps.into_iter().collect(), ..Design::default() };
    let playables = design.variants().iter().map(|variant| load(files, &variant.set)).collect::<Result<Vec<_>, _>>()?;
    let mut study = Study::new(design, &playables, Keeping { why: playables.len() == 1, each_run: false });
    (1..=runs.max(1)).for_each(|seed| study.run(&playables, seed, || {}));
    Ok(study.summary().html())
}
