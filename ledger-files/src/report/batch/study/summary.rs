//! A study's figures, which the terminal, the JSON, the spreadsheet and the page all show.

use std::collections::BTreeMap;

use serde::ser::SerializeMap;
use serde::{Serialize, Serializer};

use super::{Design, Solution, Study, Variant};
use crate::report::batch::summary::{Difference, MeasureSummary, PlaySummary};

/// The report of a study. `Display` gives it for a terminal, and serde as `ledger batch --json` prints it.
pub struct Summary<'a> {
    pub(super) study: &'a Study,
    pub(in crate::report::batch) variants: Vec<VariantSummary<'a>>,
    pub(super) solution: Option<&'a Solution>,
}

pub(in crate::report::batch) struct VariantSummary<'a> {
    pub variant: Variant,
    pub plays: Vec<PlaySummary<'a>>,
}

impl Study {
    /// Works out its figures.
    pub fn summary(&self) -> Summary<'_> {
        let variants = self.design.variants().into_iter().zip(&self.batches);
        let variants = variants.map(|(variant, batch)| VariantSummary { variant, plays: batch.summaries() }).collect();
        let mut summary = Summary { study: self, variants, solution: None };
        let pairs = self.design.pairs();
        for (play, runs) in self.batches[0].plays.iter().enumerate() {
            for measure in 0..runs.measures.len() {
                let best = summary.ranked(play, measure).first().copied().filter(|_| self.design.compares_with_best());
                for (&(one, other), differences) in pairs.iter().zip(&self.differences) {
                    let moments = differences[play][measure];
                    let (one, other, moments) = match best {
                        Some(best) if best == one => (other, one, moments.negated()),
                        Some(best) if best != other => continue,
                        _ => (one, other, moments),
                    };
                    let difference = Difference::new(&summary.variants[other].variant.label, moments);
                    summary.variants[one].plays[play].measures[measure].difference = difference;
                }
            }
        }
        summary
    }
}

impl<'a> Summary<'a> {
    /// The same, as the runs at a solution's value.
    pub fn solving(self, solution: &'a Solution) -> Self {
        Self { solution: Some(solution), ..self }
    }

    /// Half the width of its widest interval: of the differences if they are what was asked for, or else of the means.
    /// It is endless while a measure has too few values for one.
    pub fn error(&self) -> f64 {
        let compares = self.design().against || !self.design().weights.is_empty();
        let measures = self.variants.iter().flat_map(|variant| &variant.plays).flat_map(|play| &play.measures);
        let intervals = measures.filter_map(|measure| match compares {
            true => measure.difference.as_ref().map(|difference| difference.interval),
            false => measure.figures.as_ref().map(|figures| figures.interval),
        });
        intervals.map(|interval| interval.map_or(f64::INFINITY, |[low, high]| (high - low) / 2.0)).fold(0.0, f64::max)
    }

    pub(super) fn design(&self) -> &'a Design {
        &self.study.design
    }

    /// The constants that differ between its variants, or the one that was solved for.
    pub(in crate::report::batch) fn varied(&self) -> Vec<&str> {
        let swept = self.design().sweeps.iter().map(|sweep| &*sweep.name);
        swept.chain(self.solution.map(|solution| &*solution.constant)).collect()
    }

    pub(super) fn measure(&self, variant: usize, play: usize, measure: usize) -> &MeasureSummary<'a> {
        &self.variants[variant].plays[play].measures[measure]
    }

    /// The cells of its sweeps, from the highest mean down.
    pub(super) fn ranked(&self, play: usize, measure: usize) -> Vec<usize> {
        let mean = |cell: usize| self.measure(cell, play, measure).figures.as_ref().map_or(f64::MIN, |it| it.mean);
        let mut cells: Vec<_> = (0..self.design().cells()).collect();
        cells.sort_by(|&one, &other| mean(other).total_cmp(&mean(one)));
        cells
    }
}

impl Serialize for Summary<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let (mut map, first) = (serializer.serialize_map(None)?, &self.study.batches[0]);
        map.serialize_entry("file", &first.file)?;
        map.serialize_entry("runs", &first.runs())?;
        map.serialize_entry("seeds", &first.seeds)?;
        map.serialize_entry("plays", &self.variants[0].plays)?;
        if self.variants.len() > 1 || !self.design().sweeps.is_empty() {
            map.serialize_entry("variants", &self.variants)?;
        }
        match self.solution {
            Some(solution) => map.serialize_entry("solution", solution)?,
            None => map.serialize_entry("shard", self.study)?,
        }
        map.end()
    }
}

impl Serialize for VariantSummary<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut map = serializer.serialize_map(None)?;
        map.serialize_entry("label", &self.variant.label)?;
        let set: BTreeMap<_, _> = self.variant.set.iter().map(|setting| (&setting.name, &setting.value)).collect();
        map.serialize_entry("set", &set)?;
        map.serialize_entry("against", &self.variant.is_other)?;
        map.serialize_entry("plays", &self.plays)?;
        map.end()
    }
}
