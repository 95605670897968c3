//! Writing a recording as a play.
//!
//! A play can't say all that a game can, so the text is run, and compared with the recording after every order. The orders
//! up to the last that it can't say, or says wrongly, are left to a `replay … through` step.

use std::collections::BTreeSet;
use std::sync::Arc;

use ledger_runtime::internal::Untyped;
use ledger_runtime::{LoadError, Order, PoolId, Recording, Replay, TagId, World};

use super::playables::Playables;
use super::say::Speaker;
use crate::compile::{Compilation, CompiledPlay, compile_play_text};
use crate::model::{PlayStepKind, REFUSALS};

/// How often a later start is tried, before the whole recording is left to `replay`.
const ATTEMPTS: usize = 8;

/// A recording, and what a play will call it and its catalog.
pub struct Transcription<'a> {
    /// The recording.
    pub recording: &'a Recording,
    /// The bytes that it was read from.
    pub bytes: Arc<[u8]>,
    /// Its path, from the play's folder.
    pub path: &'a str,
    /// The rules.
    pub catalog: &'a Compilation,
    /// The same, loaded.
    pub rules: &'a Untyped,
    /// Their paths, from the play's folder.
    pub catalog_paths: &'a [String],
}

/// One line of the play.
struct Step {
    text: String,
    /// How many of the recording's orders have been given once it has run, and the checksum then, if it gives any.
    reaches: Option<(usize, u64)>,
}

/// The text of a play that gives the recording's orders, and expects the world that the rules make of them.
pub fn transcribe(it: &Transcription<'_>) -> Result<String, LoadError> {
    let mut from = 0;
    for attempt in 0.. {
        let (steps, unsaid) = write_steps(it, it.recording.replay(it.rules.clone(), |_| {})?, from);
        let paths: Vec<_> = it.catalog_paths.iter().map(|path| quoted(path)).collect();
        let title = it.path.rsplit(['/', '\\']).next().unwrap_or_default().replace(['"', '\n', '\r'], " ");
        let lines: String = steps.iter().map(|step| format!("  {}\n", step.text)).collect();
        let text = format!("catalog {}\n\nplay \"the game in {title}\"\n{lines}", paths.join(" "));
        match unsaid.or_else(|| last_wrong(it, &text, &steps)).filter(|_| from < it.recording.len()) {
            None => return Ok(text),
            Some(wrong) => from = if attempt < ATTEMPTS { wrong.max(from + 1) } else { it.recording.len() },
        }
    }
    unreachable!("with the whole recording left to `replay`, no order is wrong")
}

fn quoted(path: &str) -> String {
    if path.contains(char::is_whitespace) { format!("\"{path}\"") } else { path.to_owned() }
}

/// The steps from an order on, and how many orders there are up to the last that can't be said.
fn write_steps(it: &Transcription<'_>, mut replay: Replay<'_, Untyped>, from: usize) -> (Vec<Step>, Option<usize>) {
    while replay.played() < from && replay.step_anyway().is_some() {}
    let (mut before, mut speaker, mut unsaid) = (replay.world().clone(), Speaker::default(), None);
    let seed = before.reading_kernel().seed_if_untouched().filter(|_| from == 0 && !it.recording.needs_its_space());
    let through = if from == 0 { String::new() } else { format!(" through {from}") };
    let start = seed.map_or_else(|| format!("replay {}{through}", quoted(it.path)), |seed| format!("seed {seed}"));
    let (mut steps, mut ticks) = (vec![Step { text: start, reaches: Some((from, before.checksum())) }], 0);
    let aside = |text| Step { text, reaches: None };
    replay.world_mut().drain_faults().for_each(drop);
    while let Some((order, outcome)) = replay.step_anyway() {
        let refusal = outcome.err().map(|refused| REFUSALS.iter().find(|(_, known)| *known == refused));
        let said = speaker.say(&before, &order, outcome.ok().flatten()).filter(|_| refusal != Some(None));
        let mut said = said.unwrap_or_else(|| {
            unsaid = Some(replay.played());
            Vec::new()
        });
        let mut text = said.pop().unwrap_or_default();
        let follows_tick = ticks != 0 && steps.last().is_some_and(|step| step.reaches.is_some());
        ticks = if order == Order::tick() { 1 + if follows_tick { ticks } else { 0 } } else { 0 };
        if ticks > 1 {
            steps.pop();
            text = format!("tick {ticks}");
        }
        steps.extend(said.into_iter().map(aside));
        steps.push(Step { text, reaches: Some((replay.played(), replay.world().checksum())) });
        steps.extend(refusal.flatten().map(|(name, _)| aside(format!("expect refused {name}"))));
        let faults: BTreeSet<_> =
            replay.world_mut().drain_faults().map(|fault| format!("{:?}", fault.kind())).collect();
        steps.extend(faults.iter().map(|fault| aside(format!("expect fault {fault}"))));
        before.clone_from(replay.world());
    }
    steps.extend(expectations(&before, &mut speaker).into_iter().map(aside));
    (steps, unsaid)
}

/// The pools of each actor that is in no pile, and whether it has fallen.
fn expectations(world: &World<Untyped>, speaker: &mut Speaker) -> Vec<String> {
    let mut steps = Vec::new();
    for actor in world.actors().filter_map(|actor| world.view(actor)).filter(|actor| actor.keeper().is_none()) {
        let pools: Vec<_> =
            world.ids::<PoolId>().filter_map(|pool| Some((world.name(pool), actor.pool(pool)?))).collect();
        if !pools.is_empty() {
            let (name, finding) = speaker.name(world, actor.actor());
            steps.extend(finding);
            steps.extend(
                pools.iter().map(|(pool, amount)| format!("expect {name}.{pool} = {amount} from replay: as played")),
            );
            steps.extend(actor.has(TagId::FALLEN).then(|| format!("expect {name} has Fallen")));
        }
    }
    steps
}

/// Runs the play, and gives how many orders there are up to the last that is refused, or the first that goes otherwise.
fn last_wrong(it: &Transcription<'_>, text: &str, steps: &[Step]) -> Option<usize> {
    const HEADING: usize = 3;
    let reached =
        |step: usize| steps.iter().skip(step).find_map(|step| step.reaches).map_or(it.recording.len(), |it| it.0);
    let mut compiled =
        CompiledPlay { recordings: vec![it.bytes.clone()], ..compile_play_text(it.catalog.clone(), "", text) };
    let errors = compiled.catalog.diagnostics.iter().filter(|found| found.is_error());
    if let Some(line) = errors.map(|error| error.line().unwrap_or(u32::MAX)).max() {
        return Some(reached((line as usize).saturating_sub(HEADING + 1)));
    }
    if let PlayStepKind::Replay { recording, .. } = &mut compiled.plays.plays[0].steps[0].kind {
        *recording = Some(0);
    }
    let playable = Playables::default().load(compiled);
    let Ok(mut run) = playable.run(0, None) else { return Some(it.recording.len()) };
    let is_wrong = |step: &Step| {
        run.step().is_none_or(|ran| ran.is_err())
            || step.reaches.is_some_and(|(_, checksum)| checksum != run.checksum())
    };
    steps.iter().position(is_wrong).map(reached)
}
