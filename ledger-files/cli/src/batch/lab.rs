//! Loading each variant of a play, and running them all on every core.

use std::ops::RangeInclusive;
use std::path::Path;

use indicatif::{ProgressBar, ProgressStyle};
use ledger_files::internal::play::Playable;
use ledger_files::internal::report::{Design, Keeping, Solution, Study, Variant, solve};
use ledger_files::internal::{Constants, Reader, Variation, closest};
use rayon::prelude::*;

use super::Options;
use crate::inputs::Destinations;
use crate::outcome::Trouble;
use crate::output::{Output, counted};
use crate::play::{PlayLoader, tell_settings};

/// More threads than any machine has cores would only use up its memory.
const MOST_THREADS: u64 = 1024;

/// With `--until-error`, how many runs come before the first look, and how many there may be unless `--runs` says.
const FIRST_ROUND: u64 = 100;
const MOST_RUNS: u64 = 1_000_000;

/// Why there is no report.
pub enum Stop {
    /// The content is refused, and has been told why.
    Refused,
    Trouble(Trouble),
}

impl From<Trouble> for Stop {
    fn from(trouble: Trouble) -> Self {
        Self::Trouble(trouble)
    }
}

impl From<String> for Stop {
    fn from(message: String) -> Self {
        Trouble::new(message).into()
    }
}

pub struct Lab<'a> {
    play: &'a Path,
    options: &'a Options,
    loader: PlayLoader,
    reader: Reader,
    pool: rayon::ThreadPool,
    most_runs: u64,
}

impl<'a> Lab<'a> {
    pub fn new(play: &'a Path, options: &'a Options, destinations: Destinations) -> Result<Self, Stop> {
        let (first, runs) = (options.from_seed, options.runs.map_or(MOST_RUNS, u64::from));
        if first.checked_add(runs - 1).is_none() {
            return Err(format!("{runs} runs from seed {first} would pass the last seed, {}", u64::MAX).into());
        }
        if play.is_dir() {
            return Err(format!("{} is a folder; a batch runs one .play file", play.display()).into());
        }
        // To rayon, 0 is one for each core.
        let threads = options.threads.map_or(0, |threads| u64::from(threads.get()).min(runs).min(MOST_THREADS));
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads as usize).build().map_err(Trouble::from)?;
        Ok(Self { play, options, loader: PlayLoader::new(destinations), reader: Reader::new(), pool, most_runs: runs })
    }

    pub fn study(&mut self) -> Result<(Study, Option<Solution>), Stop> {
        let options = self.options;
        let (set, sweeps) = (options.set.clone(), options.sweep.clone());
        let mut design = Design { set, sweeps, weights: Vec::new(), against: !options.against.is_empty() };
        design.check()?;
        if let Some((goal, range)) = options.solve.as_ref().zip(options.by.as_ref()) {
            let mut run = |setting| {
                let design = Design { set: [&design.set[..], &[setting]].concat(), ..Design::default() };
                design.check()?;
                let playable = self.load_first(&design)?;
                check_measure(&playable, &goal.measure)?;
                self.run(design, playable)
            };
            let (solution, study) = solve(goal, range, &mut run, Stop::from)?;
            return Ok((study, Some(solution)));
        }
        let first = self.load_first(&design)?;
        options.weights.iter().try_for_each(|name| design.weigh(name, &first))?;
        design.check()?;
        Ok((self.run(design, first)?, None))
    }

    /// Loads the first variant, and refuses names that are no constants of it.
    fn load_first(&mut self, design: &Design) -> Result<Playable, Stop> {
        let variant = &design.variants()[0];
        let (first, mut constants) = (self.load(variant)?, Constants::default());
        constants.add(first.script.compiled());
        constants.check(variant.set.iter().map(|setting| &setting.name).chain(&self.options.weights))?;
        if first.script.plays() == 0 {
            return Err(format!("there is no play in {}", self.play.display()).into());
        }
        Ok(first)
    }

    fn load(&mut self, variant: &Variant) -> Result<Playable, Stop> {
        let catalog = if variant.is_other { &self.options.against[..] } else { &[] };
        let (variation, mut err) = (Variation { settings: &variant.set, catalog }, Output::stderr());
        if let Some(playable) = self.loader.load(&mut self.reader, self.play, variation, &mut err)? {
            return Ok(playable);
        }
        if variant.is_other {
            err.line("that is under the catalog after --against");
        } else if let Some(range) = &self.options.by {
            let tried = variant.set.last().map(ToString::to_string).unwrap_or_default();
            err.line(format_args!("that is with {tried}; if {} must be whole, end its range with :1", range.name));
        } else if self.options.sweep.is_empty() {
            tell_settings(&variant.set, &mut err);
        } else {
            err.line(format_args!("that is with {}", variant.label));
        }
        Err(Stop::Refused)
    }

    fn run(&mut self, design: Design, first: Playable) -> Result<Study, Stop> {
        let mut playables = vec![first];
        for variant in &design.variants()[1..] {
            let playable = self.load(variant)?;
            let (ours, theirs) = (&playables[0].script, &playable.script);
            if (0..ours.plays()).any(|play| ours.measures(play) != theirs.measures(play)) {
                return Err(
                    format!("with {}, a measure is of another kind, so they can't be compared", variant.label).into()
                );
            }
            playables.push(playable);
        }
        let empty = Study::new(design, &playables, Keeping { why: self.options.why, each_run: self.options.each_run });
        let first = self.options.from_seed;
        let Some(wanted) = self.options.until_error else {
            return Ok(self.run_seeds(&empty, &playables, first..=first + (self.most_runs - 1))?);
        };
        // Each round's size follows from the figures so far, so threads change nothing.
        let (mut study, mut runs) = (empty.clone(), FIRST_ROUND.min(self.most_runs));
        loop {
            let seeds = first + study.runs()..=first + (runs - 1);
            study = study.merge(self.run_seeds(&empty, &playables, seeds)?);
            let error = study.summary().error();
            if error <= wanted {
                return Ok(study);
            }
            if runs == self.most_runs {
                let runs = counted(runs as usize, "run");
                Output::stderr()
                    .line(format_args!("note: after {runs} the error is still {error:.6}; --runs allows more"));
                return Ok(study);
            }
            let growth = ((error / wanted) * (error / wanted)).clamp(1.1, 4.0);
            runs = ((runs as f64 * growth).ceil() as u64).min(self.most_runs);
        }
    }

    fn run_seeds(&self, empty: &Study, playables: &[Playable], seeds: RangeInclusive<u64>) -> Result<Study, Trouble> {
        // It draws on standard error, and only if that is a terminal.
        let style = ProgressStyle::with_template("{wide_bar} {pos} of {len} runs, {eta} left")?;
        let progress = ProgressBar::new((seeds.end() - seeds.start() + 1).saturating_mul(playables.len() as u64))
            .with_style(style);
        let add_run = |mut study: Study, seed: u64| {
            study.run(playables, seed, || progress.inc(1));
            study
        };
        let study =
            self.pool.install(|| seeds.into_par_iter().fold(|| empty.clone(), add_run).reduce_with(Study::merge));
        progress.finish_and_clear();
        Ok(study.unwrap_or_else(|| empty.clone()))
    }
}

fn check_measure(playable: &Playable, wanted: &str) -> Result<(), String> {
    let script = &playable.script;
    let names = || (0..script.plays()).flat_map(|play| script.measures(play)).map(|(name, _)| name.as_str());
    if names().any(|name| name == wanted) {
        return Ok(());
    }
    let cure = closest(wanted, names())
        .map_or(format!("add `measure {wanted} = …`"), |name| format!("did you mean {name}?"));
    Err(format!("no play in {} measures {wanted}; {cure}", script.file()))
}
