//! Batches of several variants of one play file, on the same seeds.

mod design;
mod page;
mod solve;
mod summary;
mod tables;
mod values;

use serde::{Deserialize, Serialize};

pub use design::{Design, Variant};
pub use solve::{Goal, Solution, solve};
pub use summary::Summary;
pub use values::{Quantity, Range, Sweep};

use super::moments::Moments;
use super::{Batch, Keeping, Mismatch};
use crate::play::runner::Playable;

/// All that is kept of some runs of each variant.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Study {
    design: Design,
    /// One for each variant.
    batches: Vec<Batch>,
    /// By the design's pair, by play, and by measure.
    differences: Vec<Vec<Vec<Moments>>>,
}

impl Study {
    /// No runs yet. There is a playable for each of the design's variants, and all have the same measures.
    pub fn new(design: Design, playables: &[Playable], keeping: Keeping) -> Self {
        let batches: Vec<_> = playables.iter().map(|playable| Batch::new(&playable.script, keeping)).collect();
        let none = batches[0].plays.iter().map(|play| vec![Moments::default(); play.measures.len()]).collect();
        Self { differences: vec![none; design.pairs().len()], design, batches }
    }

    /// Runs every variant at a seed that is higher than any it has. `ran` is told of each.
    pub fn run(&mut self, playables: &[Playable], seed: u64, ran: impl Fn()) {
        let run = |(batch, playable): (&mut Batch, &Playable)| (batch.run(playable, seed), ran()).0;
        let means: Vec<_> = self.batches.iter_mut().zip(playables).map(run).collect();
        for ((one, other), plays) in self.design.pairs().into_iter().zip(&mut self.differences) {
            for (measures, (ours, theirs)) in plays.iter_mut().zip(means[one].iter().zip(&means[other])) {
                for (difference, (ours, theirs)) in measures.iter_mut().zip(ours.iter().zip(theirs)) {
                    ours.zip(*theirs).into_iter().for_each(|(ours, theirs)| difference.add(ours - theirs));
                }
            }
        }
    }

    /// Whether `other` could be merged in.
    pub fn fits(&self, other: &Study) -> Result<(), Mismatch> {
        if self.design != other.design {
            return Err(Mismatch::Design);
        }
        self.batches.iter().zip(&other.batches).try_for_each(|(ours, theirs)| ours.fits(theirs))
    }

    /// Adds the runs of a study that [`fits`](Self::fits).
    pub fn merge(mut self, other: Study) -> Study {
        self.batches = self.batches.into_iter().zip(other.batches).map(|(ours, theirs)| ours.merge(theirs)).collect();
        let ours = self.differences.iter_mut().flatten().flatten();
        ours.zip(other.differences.into_iter().flatten().flatten()).for_each(|(ours, theirs)| ours.merge(theirs));
        self
    }

    /// What it keeps of each run.
    pub fn keeping(&self) -> Keeping {
        self.batches[0].keeping()
    }

    /// How many seeds it has run.
    pub fn runs(&self) -> u64 {
        self.batches[0].runs()
    }

    /// Whether any run failed.
    pub fn has_failures(&self) -> bool {
        self.batches.iter().any(Batch::has_failures)
    }

    /// Whether its parts fit each other, which those of a study read from a file might not.
    pub fn is_sound(&self) -> bool {
        let Some(first) = self.batches.first().filter(|_| self.design.check().is_ok()) else { return false };
        let shape = |batch: &Batch| batch.plays.iter().map(|play| play.measures.len()).collect::<Vec<_>>();
        self.batches.len() == self.design.variants().len()
            && self.batches.iter().all(|it| it.is_sound() && it.seeds == first.seeds && shape(it) == shape(first))
            && self.differences.len() == self.design.pairs().len()
            && self.differences.iter().all(|plays| plays.iter().map(Vec::len).eq(shape(first)))
    }
}
