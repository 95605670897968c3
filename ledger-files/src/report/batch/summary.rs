//! A batch's figures, which the terminal, the JSON and the page all show.

use serde::Serialize;

use super::histogram::{Bar, histogram};
use super::why::{Amounts, Flow, Flows, Sums};
use super::{Batch, FailedRuns, Measured, PlayRuns, Unit};
use crate::model::ONE;

/// The report of a batch. `Display` gives it for a terminal, and serde as `ledger batch --json` prints it.
#[derive(Serialize)]
pub struct Summary<'a> {
    pub(super) file: &'a str,
    pub(super) runs: u64,
    pub(super) seeds: &'a [[u64; 2]],
    pub(super) plays: Vec<PlaySummary<'a>>,
    /// What `--merge` reads.
    shard: &'a Batch,
}

#[derive(Serialize)]
pub(super) struct PlaySummary<'a> {
    pub title: &'a str,
    pub passed: u64,
    pub failed: u64,
    pub failures: Vec<&'a FailedRuns>,
    pub measures: Vec<MeasureSummary<'a>>,
    pub why: Option<WhySummary<'a>>,
}

#[derive(Serialize)]
pub(super) struct MeasureSummary<'a> {
    pub name: &'a str,
    pub unit: Unit,
    pub count: u64,
    /// There are none if no run that passed took the measure.
    #[serde(flatten)]
    pub figures: Option<Figures>,
}

#[derive(Serialize)]
pub(super) struct Figures {
    pub mean: f64,
    pub interval: Option<[f64; 2]>,
    pub deviation: Option<f64>,
    pub min: f64,
    pub p5: f64,
    pub p25: f64,
    pub median: f64,
    pub p75: f64,
    pub p95: f64,
    pub p99: f64,
    pub max: f64,
    pub histogram: Vec<Bar>,
}

#[derive(Serialize)]
pub(super) struct WhySummary<'a> {
    pub damage: FlowsSummary<'a>,
    pub healing: FlowsSummary<'a>,
}

#[derive(Serialize)]
pub(super) struct FlowsSummary<'a> {
    pub given: Vec<Share<'a>>,
    pub taken: Vec<Share<'a>>,
}

/// An archetype's, a cause's or a rule's part in the damage or healing of an average run.
#[derive(Serialize)]
pub(super) struct Share<'a> {
    pub name: &'a str,
    /// A rule's `file:line`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub at: Option<String>,
    #[serde(flatten)]
    pub amounts: Amounts<f64>,
    /// An archetype's causes, or a cause's rules.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub parts: Vec<Share<'a>>,
}

impl Batch {
    /// Works out its figures.
    pub fn summary(&self) -> Summary<'_> {
        let plays = self.plays.iter().map(|play| PlaySummary::new(play, self.runs())).collect();
        Summary { file: &self.file, runs: self.runs(), seeds: &self.seeds, plays, shard: self }
    }
}

impl<'a> PlaySummary<'a> {
    fn new(play: &'a PlayRuns, runs: u64) -> Self {
        let passed = runs.saturating_sub(play.failed());
        let why = play.why.as_ref().map(|why| WhySummary {
            damage: FlowsSummary::new(&why.damage, passed),
            healing: FlowsSummary::new(&why.healing, passed),
        });
        let measures = play.measures.iter().map(MeasureSummary::new).collect();
        Self {
            title: &play.title,
            passed,
            failed: play.failed(),
            failures: play.failures.values().collect(),
            measures,
            why,
        }
    }
}

impl<'a> MeasureSummary<'a> {
    fn new(Measured { name, unit, runs, millionths: values }: &'a Measured) -> Self {
        let figures = (values.count() > 0).then(|| {
            let interval = if values.is_share() { values.share_interval(*runs) } else { values.interval(*runs) };
            let [min, p5, p25, p75, p95, p99, max] =
                [0, 5, 25, 75, 95, 99, 100].map(|percent| values.percentile(percent));
            Figures {
                mean: six_places(values.mean()),
                interval: interval.map(|ends| ends.map(six_places)),
                deviation: values.deviation().map(six_places),
                min,
                p5,
                p25,
                median: six_places(values.median()),
                p75,
                p95,
                p99,
                max,
                histogram: histogram(values),
            }
        });
        Self { name, unit: *unit, count: values.count(), figures }
    }
}

impl<'a> FlowsSummary<'a> {
    fn new(flows: &'a Flows, runs: u64) -> Self {
        let share = |name: &'a str, sums: &Sums, parts| {
            let average = |sum: i128| six_places(sum as f64 / runs.max(1) as f64 / ONE);
            Share { name, at: None, amounts: Amounts::from_columns(sums.columns().map(average)), parts }
        };
        let cause = |(name, flow): (&'a String, &'a Flow)| {
            let rules = flow.rules.values().map(|rule| Share {
                at: Some(format!("{}:{}", rule.file, rule.line)),
                ..share(&rule.effect, &rule.sums, Vec::new())
            });
            share(name, &flow.sums, rules.collect())
        };
        let given = flows.given.iter().map(|(archetype, causes)| {
            let mut total = Sums::default();
            causes.values().for_each(|flow| total.add(&flow.sums));
            share(archetype, &total, most_landed_first(causes.iter().map(cause)))
        });
        let taken = flows.taken.iter().map(|(archetype, sums)| share(archetype, sums, Vec::new()));
        Self { given: most_landed_first(given), taken: most_landed_first(taken) }
    }
}

impl<'a> WhySummary<'a> {
    /// Each table's heading and outermost rows.
    pub fn tables(&self) -> [(&'static str, &[Share<'a>]); 4] {
        [
            ("damage dealt", &self.damage.given),
            ("damage taken", &self.damage.taken),
            ("healing given", &self.healing.given),
            ("healing taken", &self.healing.taken),
        ]
    }
}

impl Share<'_> {
    pub fn label(&self) -> String {
        self.at.as_ref().map_or_else(|| self.name.to_owned(), |at| format!("{} ({at})", self.name))
    }

    /// These shares and all their parts, parents first, each with its depth.
    pub fn rows(shares: &[Self]) -> Vec<(usize, &Self)> {
        let with_parts = |share| {
            let parts = Self::rows(Self::parts(share)).into_iter().map(|(depth, part)| (depth + 1, part));
            std::iter::once((0, share)).chain(parts)
        };
        shares.iter().flat_map(with_parts).collect()
    }

    fn parts(&self) -> &[Self] {
        &self.parts
    }
}

fn most_landed_first<'a>(shares: impl Iterator<Item = Share<'a>>) -> Vec<Share<'a>> {
    let mut shares: Vec<_> = shares.collect();
    shares.sort_by(|one, other| other.amounts.landed.total_cmp(&one.amounts.landed));
    shares
}

fn six_places(value: f64) -> f64 {
    (value * ONE).round() / ONE + 0.0
}
