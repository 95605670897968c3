//! One play on several catalogs at once, which must agree after every step.

use ledger_files::internal::play::{Failure, Run, Script, Spectator};
use ledger_files::internal::{CompiledPlay, Interpreter, LowerOptions, lower};
use ledger_runtime::internal::{Observer, Rules};

/// What a failing step does to its play.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum AfterFailure {
    /// It ends, as in `ledger play`.
    Stop,
    /// It goes on, as random orders must: many are refused.
    GoOn,
}

/// Runs each play of a file that was not refused, and gives how many steps that took.
///
/// It runs on the loaded catalog; on that again, saved and reloaded after every step; on one loaded with no tag bits;
/// on the first while observed, when it builds even the events that nothing hears; and on `compiled`, if there is one. A step may fail, provided that it fails alike on all.
///
/// # Errors
///
/// At the first step after which two differ, or the kernel's audit of one fails.
pub fn compare(plays: &CompiledPlay, compiled: Option<&dyn Rules>, after: AfterFailure) -> Result<usize, String> {
    let load = |no_tag_bits| {
        Interpreter::new(&lower(&plays.catalog.model, &plays.catalog.sources, LowerOptions { no_tag_bits }))
    };
    let (loaded, bitless) = (load(false), load(true));
    let mut twins = vec![
        Twin::new("loaded", plays, &loaded),
        Twin { is_saved: true, ..Twin::new("saved and reloaded", plays, &loaded) },
        Twin { is_observed: true, ..Twin::new("observed", plays, &loaded) },
        Twin::new("without tag bits", plays, &bitless),
    ];
    twins.extend(compiled.map(|rules| Twin::new("compiled", plays, rules)));
    (0..twins[0].script.plays()).map(|play| compare_play(&twins, play, after)).sum()
}

struct Twin<'a> {
    name: &'static str,
    script: Script,
    rules: &'a dyn Rules,
    is_saved: bool,
    is_observed: bool,
}

struct Onlooker;

impl Observer for Onlooker {}
impl Spectator for Onlooker {}

/// All that can be seen of a twin after a step.
#[derive(Debug, PartialEq)]
struct Seen {
    failure: Option<String>,
    checksum: u64,
}

impl<'a> Twin<'a> {
    fn new(name: &'static str, plays: &CompiledPlay, rules: &'a dyn Rules) -> Self {
        Self { name, script: Script::new(plays.clone(), rules.tables()), rules, is_saved: false, is_observed: false }
    }

    fn step(&self, run: &mut Run<'_>) -> Result<Seen, String> {
        let failure = run.step_anyway().and_then(Result::err).as_ref().map(Failure::to_string);
        if self.is_saved {
            run.reload().map_err(|failure| format!("the world can't be saved and reloaded:\n{failure}"))?;
        }
        run.audit().map_err(|broken| format!("the audit of the {} twin fails: {broken}", self.name))?;
        Ok(Seen { failure, checksum: run.checksum() })
    }
}

fn compare_play(twins: &[Twin<'_>], play: usize, after: AfterFailure) -> Result<usize, String> {
    let script = &twins[0].script;
    let mut onlooker = Onlooker;
    let runs = twins.iter().map(|twin| Run::new(&twin.script, play, twin.rules, None));
    let mut runs = runs.collect::<Result<Vec<_>, _>>().map_err(|failure| failure.to_string())?;
    if let Some(observed) = twins.iter().position(|twin| twin.is_observed) {
        runs[observed].watch(&mut onlooker);
    }
    for (step, written) in script.compiled().plays.plays[play].steps.iter().enumerate() {
        let line = script.compiled().catalog.sources.line(written.span);
        let placed = |trouble: String| format!("{}:{line}: {trouble}", script.file());
        let first = twins[0].step(&mut runs[0]).map_err(placed)?;
        for (twin, run) in twins.iter().zip(&mut runs).skip(1) {
            let seen = twin.step(run).map_err(placed)?;
            // A world keeps only its latest faults, so of very many an observer names another as the first.
            let outline = |seen: &Seen| (seen.failure.is_some(), seen.checksum);
            let agrees = if twin.is_observed { outline(&seen) == outline(&first) } else { seen == first };
            if !agrees {
                return Err(placed(format!("the {} twin differs from the loaded one\n{seen:?}\n{first:?}", twin.name)));
            }
        }
        if first.failure.is_some() && after == AfterFailure::Stop {
            return Ok(step + 1);
        }
    }
    Ok(script.steps(play))
}
