//! A play file at many seeds.
//!
//! A [`Batch`] holds only whole numbers: counts, and sums of millionths. Adding those gives the same result in any
//! order, so it doesn't matter how runs are shared between threads or machines. Fractions first appear in its
//! [`Summary`].

mod activity;
mod activity_summary;
mod bots;
mod chart;
mod csv;
mod distribution;
mod histogram;
mod html;
mod moments;
mod study;
mod summary;
mod table;
mod text;
mod why;

use std::collections::BTreeMap;
use std::fmt;

use ledger_runtime::internal::stream_key;
use serde::{Deserialize, Serialize};

pub use study::{Design, Goal, Quantity, Range, Solution, Study, Summary, Sweep, Variant, solve};

pub(super) use self::html::Text;

use self::bots::Bots;
use self::distribution::Distribution;
use self::why::{Tracer, Why};
use crate::model::Kind;
use crate::play::runner::{Failure, Playable, Script};

/// What is kept of each run, beside the distribution of its measures.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Keeping {
    /// Where damage and healing came from, and what actors held and did.
    pub why: bool,
    /// Every value, with its seed.
    pub each_run: bool,
}

/// For each measure of a play, the mean of the values that one run took, in millionths.
type Means = Vec<Option<i64>>;

/// All that is kept of some runs of one file's plays, under one catalog.
#[derive(Clone, Debug, Serialize, Deserialize)]
struct Batch {
    /// The version of Ledger that ran them.
    version: String,
    /// A digest of the text of the play and its catalog.
    content: String,
    file: String,
    /// First and last of each unbroken range, in order.
    seeds: Vec<[u64; 2]>,
    plays: Vec<PlayRuns>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
struct PlayRuns {
    title: String,
    /// By the line that failed.
    failures: BTreeMap<u32, FailedRuns>,
    /// Of the runs that passed, as is `why`.
    measures: Vec<Measured>,
    why: Option<Why>,
    bots: Bots,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
struct FailedRuns {
    runs: u64,
    /// The lowest that failed here.
    seed: u64,
    #[serde(flatten)]
    failure: Failure,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
struct Measured {
    name: String,
    unit: Unit,
    /// How many runs took it at least once.
    runs: u64,
    millionths: Distribution,
    /// The values of each run, by its seed.
    each: Option<BTreeMap<u64, Vec<i64>>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Unit {
    Number,
    Seconds,
    Condition,
}

/// Why two batches can't be joined.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Mismatch {
    /// Both ran the seeds from the first to the second.
    Overlap(u64, u64),
    /// Their plays or catalogs differ.
    Content,
    /// These versions of Ledger ran them.
    Version(String, String),
    /// Only one kept the why.
    Why,
    /// Only one kept each run.
    EachRun,
    /// They vary different things.
    Design,
}

impl fmt::Display for Mismatch {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Overlap(first, last) => write!(f, "they overlap: both ran {}", text::seeds(&[[*first, *last]])),
            Self::Content => f.write_str("they are of different content: the play or its catalog differs"),
            Self::Version(one, other) => write!(f, "they were run by different versions, {one:?} and {other:?}"),
            Self::Why => f.write_str("only one was run with --why"),
            Self::EachRun => f.write_str("only one was run with --each-run"),
            Self::Design => f.write_str("they were run with different --set, --sweep, --weights or --against"),
        }
    }
}

impl Batch {
    /// No runs yet.
    fn new(script: &Script, keeping: Keeping) -> Self {
        let measured = |(name, kind): &(String, Kind)| {
            let unit = match kind {
                Kind::Time => Unit::Seconds,
                Kind::Condition => Unit::Condition,
                _ => Unit::Number,
            };
            let each = keeping.each_run.then(BTreeMap::new);
            Measured { name: name.clone(), unit, runs: 0, millionths: Distribution::default(), each }
        };
        let play = |play| PlayRuns {
            title: script.title(play).to_owned(),
            failures: BTreeMap::new(),
            measures: script.measures(play).iter().map(measured).collect(),
            why: keeping.why.then(Why::default),
            bots: Bots::default(),
        };
        Self {
            version: env!("CARGO_PKG_VERSION").to_owned(),
            content: digest(script),
            file: script.file().to_owned(),
            seeds: Vec::new(),
            plays: (0..script.plays()).map(play).collect(),
        }
    }

    /// Runs every play at a seed that is higher than any it has. A play that fails has no means.
    fn run(&mut self, playable: &Playable, seed: u64) -> Vec<Means> {
        self.add_seeds([seed, seed]);
        let run = |(play, runs): (usize, &mut PlayRuns)| {
            runs.run(playable, play, seed).unwrap_or_else(|failure| {
                runs.add_failed(FailedRuns { runs: 1, seed, failure });
                Means::new()
            })
        };
        self.plays.iter_mut().enumerate().map(run).collect()
    }

    /// Whether `other` could be merged in.
    fn fits(&self, other: &Batch) -> Result<(), Mismatch> {
        let alike = |(one, other): (&PlayRuns, &PlayRuns)| one.measures.len() == other.measures.len();
        if self.version != other.version {
            return Err(Mismatch::Version(self.version.clone(), other.version.clone()));
        }
        if self.content != other.content
            || self.plays.len() != other.plays.len()
            || !self.plays.iter().zip(&other.plays).all(alike)
        {
            return Err(Mismatch::Content);
        }
        if self.keeping() != other.keeping() {
            return Err(if self.keeping().why == other.keeping().why { Mismatch::EachRun } else { Mismatch::Why });
        }
        let pairs = self.seeds.iter().flat_map(|ours| other.seeds.iter().map(move |theirs| (ours, theirs)));
        let mut shared = pairs.map(|(ours, theirs)| (ours[0].max(theirs[0]), ours[1].min(theirs[1])));
        shared.find(|(first, last)| first <= last).map_or(Ok(()), |(first, last)| Err(Mismatch::Overlap(first, last)))
    }

    /// Adds the runs of a batch that [`fits`](Self::fits). Where paths differ, those of the lowest seed are kept.
    fn merge(mut self, mut other: Batch) -> Batch {
        if other.seeds.first() < self.seeds.first() {
            std::mem::swap(&mut self, &mut other);
        }
        let mut seeds = [std::mem::take(&mut self.seeds), other.seeds].concat();
        seeds.sort_unstable();
        seeds.into_iter().for_each(|range| self.add_seeds(range));
        self.plays.iter_mut().zip(other.plays).for_each(|(ours, theirs)| ours.merge(theirs));
        self
    }

    fn keeping(&self) -> Keeping {
        let each_run = self.plays.iter().flat_map(|play| &play.measures).any(|measure| measure.each.is_some());
        Keeping { why: self.plays.iter().any(|play| play.why.is_some()), each_run }
    }

    /// Whether any run failed.
    fn has_failures(&self) -> bool {
        self.plays.iter().any(|play| !play.failures.is_empty())
    }

    /// Whether its counts add up, which those of a batch read from a file might not.
    fn is_sound(&self) -> bool {
        let in_order = self.seeds.as_flattened().is_sorted() && self.seeds.windows(2).all(|two| two[0][1] < two[1][0]);
        let play_is_sound = |play: &PlayRuns| {
            let is_sound = |measured: &Measured| {
                measured.millionths.is_sound()
                    && measured.runs <= measured.millionths.count().min(self.runs() - play.failed())
            };
            play.failed() <= self.runs() && play.measures.iter().all(is_sound)
        };
        in_order && !self.seeds.is_empty() && self.plays.iter().all(play_is_sound)
    }

    fn runs(&self) -> u64 {
        self.seeds.iter().fold(0, |runs: u64, [first, last]| runs.saturating_add(last - first).saturating_add(1))
    }

    fn add_seeds(&mut self, range: [u64; 2]) {
        match self.seeds.last_mut() {
            Some([_, last]) if last.checked_add(1) == Some(range[0]) => *last = range[1],
            _ => self.seeds.push(range),
        }
    }
}

impl PlayRuns {
    fn run(&mut self, playable: &Playable, play: usize, seed: u64) -> Result<Means, Failure> {
        let mut tracer = self.why.as_ref().map(|_| Tracer::default());
        let mut run = playable.run(play, Some(seed))?;
        if let Some(tracer) = &mut tracer {
            run.watch(tracer);
        }
        run.finish()?;
        let mut sums = vec![(0, 0); self.measures.len()];
        for &(measure, value) in run.measured() {
            let (measured, (sum, count)) = (&mut self.measures[measure], &mut sums[measure]);
            measured.runs += u64::from(*count == 0);
            measured.millionths.add(value.millionths(), 1);
            measured.each.iter_mut().for_each(|each| each.entry(seed).or_default().push(value.millionths()));
            (*sum, *count) = (*sum + i128::from(value.millionths()), *count + 1);
        }
        let means: Means = sums.into_iter().map(|(sum, count)| Some(sum.checked_div(count)? as i64)).collect();
        self.bots.add(run.choices(), &means);
        run.recycle();
        if let Some((why, tracer)) = self.why.as_mut().zip(tracer) {
            why.merge(tracer.finish(playable.tables()));
        }
        Ok(means)
    }

    fn failed(&self) -> u64 {
        self.failures.values().fold(0, |sum, failed| sum.saturating_add(failed.runs))
    }

    fn add_failed(&mut self, mut failed: FailedRuns) {
        if let Some(known) = self.failures.remove(&failed.failure.line) {
            let runs = known.runs.saturating_add(failed.runs);
            failed = FailedRuns { runs, ..std::cmp::min_by_key(known, failed, |failed| failed.seed) };
        }
        self.failures.insert(failed.failure.line, failed);
    }

    fn merge(&mut self, other: PlayRuns) {
        other.failures.into_values().for_each(|failed| self.add_failed(failed));
        for (ours, theirs) in self.measures.iter_mut().zip(other.measures) {
            ours.runs = ours.runs.saturating_add(theirs.runs);
            ours.millionths.merge(theirs.millionths);
            ours.each.as_mut().zip(theirs.each).into_iter().for_each(|(ours, theirs)| ours.extend(theirs));
        }
        self.bots.merge(other.bots);
        if let Some((ours, theirs)) = self.why.as_mut().zip(other.why) {
            ours.merge(theirs);
        }
    }
}

/// Of the text alone, so that shards agree wherever the files are kept, and whichever line ends they were given.
fn digest(script: &Script) -> String {
    let (sources, play) = (&script.compiled().catalog.sources, script.compiled().file);
    let files = std::iter::once(play).chain(sources.ids().filter(|&file| file != play));
    let keys = files.map(|file| format!("{:016x}", stream_key(&sources.file(file).text().replace("\r\n", "\n"))));
    format!("{:016x}", stream_key(&keys.collect::<String>()))
}
