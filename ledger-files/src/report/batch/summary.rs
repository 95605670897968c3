//! A batch's figures, which the terminal, the JSON and the page all show.

use serde::Serialize;

use super::activity_summary::ActivitySummary;
use super::bots::Use;
use super::histogram::{Bar, histogram};
use super::moments::Moments;
use super::why::{Amounts, Flow, Flows, Sums};
use super::{Batch, FailedRuns, Measured, PlayRuns, Unit};
use crate::model::ONE;

#[derive(Serialize)]
pub(super) struct PlaySummary<'a> {
    pub title: &'a str,
    pub passed: u64,
    pub failed: u64,
    pub failures: Vec<&'a FailedRuns>,
    pub measures: Vec<MeasureSummary<'a>>,
    pub why: Option<WhySummary<'a>>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub bots: Vec<Use<'a>>,
}

#[derive(Serialize)]
pub(super) struct MeasureSummary<'a> {
    pub name: &'a str,
    pub unit: Unit,
    pub count: u64,
    /// There are none if no run that passed took the measure.
    #[serde(flatten)]
    pub figures: Option<Figures>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub difference: Option<Difference>,
    /// Each with its seed.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub values: Option<Vec<(u64, f64)>>,
}

/// One variant's measure less another's, seed by seed.
#[derive(Clone, Serialize)]
pub(super) struct Difference {
    /// The label of that other.
    pub from: String,
    /// At how many seeds both took the measure.
    pub runs: u64,
    pub mean: f64,
    pub interval: Option<[f64; 2]>,
    /// The interval leaves out 0.
    pub real: bool,
}

impl Difference {
    pub fn new(from: &str, moments: Moments) -> Option<Self> {
        let (mean, interval) = (six_places(moments.mean()?), moments.interval().map(|ends| ends.map(six_places)));
        let real = interval.is_some_and(|[low, high]| low > 0.0 || high < 0.0);
        Some(Self { from: from.to_owned(), runs: moments.count, mean, interval, real })
    }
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
    #[serde(flatten)]
    pub activity: ActivitySummary<'a>,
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
    pub(super) fn summaries(&self) -> Vec<PlaySummary<'_>> {
        self.plays.iter().map(|play| PlaySummary::new(play, self.runs())).collect()
    }
}

impl<'a> PlaySummary<'a> {
    fn new(play: &'a PlayRuns, runs: u64) -> Self {
        let passed = runs.saturating_sub(play.failed());
        let why = play.why.as_ref().map(|why| WhySummary {
            damage: FlowsSummary::new(&why.damage, passed),
            healing: FlowsSummary::new(&why.healing, passed),
            activity: ActivitySummary::new(&why.activity, passed),
        });
        let measures: Vec<_> = play.measures.iter().map(MeasureSummary::new).collect();
        Self {
            title: &play.title,
            passed,
            failed: play.failed(),
            failures: play.failures.values().collect(),
            bots: play.bots.summary(&measures, passed),
            measures,
            why,
        }
    }
}

impl<'a> MeasureSummary<'a> {
    pub fn new(Measured { name, unit, runs, millionths: values, each }: &'a Measured) -> Self {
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
        let each = each.as_ref().map(|each| {
            each.iter()
                .flat_map(|(&seed, values)| values.iter().map(move |&value| (seed, value as f64 / ONE)))
                .collect()
        });
        Self { name, unit: *unit, count: values.count(), figures, difference: None, values: each }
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

pub(super) fn six_places(value: f64) -> f64 {
    (value * ONE).round() / ONE + 0.0
}
