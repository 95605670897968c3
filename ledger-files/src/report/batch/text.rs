//! A batch's report, for a terminal.

use std::fmt;

use super::histogram::Bar;
use super::summary::{Figures, MeasureSummary, PlaySummary, Share};
use super::table::{Row, Table};
use super::why::Amounts;
use super::{FailedRuns, Unit, Variant, bots};
use crate::play::runner::{counted, harmless};

/// How many characters the tallest bar takes.
const LONGEST_BAR: u128 = 40;

pub(super) fn write_failures(f: &mut fmt::Formatter<'_>, play: &PlaySummary<'_>, variant: &Variant) -> fmt::Result {
    for failed in &play.failures {
        write!(f, "\n\n  {}", harmless(&failed.replay(variant)))?;
        failed.failure.to_string().lines().try_for_each(|line| write!(f, "\n    {line}"))?;
    }
    Ok(())
}

pub(super) fn write_measures(f: &mut fmt::Formatter<'_>, play: &PlaySummary<'_>) -> fmt::Result {
    if play.measures.is_empty() {
        write!(f, "\n\n  it measures nothing; add a step like `measure Left = hero.Health`")?;
    }
    for measure in &play.measures {
        write!(f, "\n\n  {}: {}", harmless(measure.name), measure.headline())?;
        if let Some(figures) = &measure.figures {
            write_figures(f, measure, figures)?;
        }
    }
    Ok(())
}

/// What its bots used, and the why.
pub(super) fn write_causes(f: &mut fmt::Formatter<'_>, play: &PlaySummary<'_>) -> fmt::Result {
    bots::tables(&play.bots, &play.measures).iter().try_for_each(|table| table.write_text(f))?;
    let Some(why) = &play.why else { return Ok(()) };
    let mut tables = why.tables().into_iter().filter(|(_, shares)| !shares.is_empty()).peekable();
    if tables.peek().is_none() {
        write!(f, "\n\n  no damage or healing")?;
    }
    tables.try_for_each(|(heading, shares)| shares_table(heading, shares).write_text(f))?;
    why.activity.tables().chain(why.activity.timeline_table()).try_for_each(|table| table.write_text(f))
}

fn write_figures(f: &mut fmt::Formatter<'_>, measure: &MeasureSummary<'_>, figures: &Figures) -> fmt::Result {
    if measure.unit != Unit::Condition {
        let marks = figures.marks().map(|(name, value)| format!("{name} {}", measure.unit.show(value)));
        write!(f, "\n    {}", marks.join(", "))?;
    }
    let labels: Vec<_> = figures.histogram.iter().map(|bar| bar.label(measure.unit)).collect();
    let tallest = figures.histogram.iter().map(|bar| bar.count).max().unwrap_or(1);
    let (label_width, count_width) = (labels.iter().map(String::len).max().unwrap_or(0), tallest.to_string().len());
    for (bar, label) in figures.histogram.iter().zip(labels) {
        let blocks = "█".repeat((u128::from(bar.count) * LONGEST_BAR).div_ceil(tallest.into()) as usize);
        write!(f, "\n    {}", format!("{label:>label_width$}  {:>count_width$} {blocks}", bar.count).trim_end())?;
    }
    Ok(())
}

fn shares_table(heading: &str, shares: &[Share<'_>]) -> Table {
    let mut table = Table::new(format!("{heading} per run"), Amounts::<f64>::HEADINGS);
    table.rows.extend(
        Share::rows(shares).into_iter().map(|(depth, share)| {
            Row::new("  ".repeat(depth) + &share.label(), share.amounts.columns().map(cell).into())
        }),
    );
    table
}

impl FailedRuns {
    pub(super) fn replay(&self, variant: &Variant) -> String {
        let (runs, line, seed) = (counted(self.runs, "run"), self.failure.line, self.seed);
        if variant.is_other {
            return format!("{runs} failed at line {line} under the other catalog, the first at seed {seed}");
        }
        let set: String = variant.set.iter().map(|it| format!(" --set {}", one_word(&it.to_string()))).collect();
        let file = one_word(&self.failure.file);
        format!("{runs} failed at line {line}; to replay one: ledger play {file} --seed {seed}{set}")
    }
}

/// As a shell needs it.
fn one_word(text: &str) -> String {
    let is_plain = text.chars().all(|c| c.is_alphanumeric() || "._-/\\:=%".contains(c));
    if is_plain { text.to_owned() } else { format!("'{}'", text.replace('\'', r"'\''")) }
}

impl MeasureSummary<'_> {
    pub(super) fn headline(&self) -> String {
        let Some(figures) = &self.figures else { return "no run that passed measured it".to_owned() };
        let is_share = self.unit == Unit::Condition;
        let show = |value: f64| self.unit.show_mean(value);
        let interval = figures.interval.map(|[low, high]| format!(" (95% interval {} to {})", show(low), show(high)));
        let (word, values) = (if is_share { "true" } else { "mean" }, counted(self.count, "value"));
        format!("{word} {}{}, of {values}", show(figures.mean), interval.unwrap_or_default())
    }
}

impl Figures {
    pub(super) fn marks(&self) -> [(&'static str, f64); 8] {
        let Self { min, p5, p25, median, p75, p95, p99, max, .. } = *self;
        [
            ("min", min),
            ("p5", p5),
            ("p25", p25),
            ("median", median),
            ("p75", p75),
            ("p95", p95),
            ("p99", p99),
            ("max", max),
        ]
    }
}

impl Unit {
    /// The mean of a condition is a share.
    pub(super) fn show_mean(self, mean: f64) -> String {
        if self == Unit::Condition { percent(mean) } else { self.show(mean) }
    }

    pub(super) fn show_optional(self, mean: Option<f64>) -> String {
        mean.map_or("-".to_owned(), |mean| self.show_mean(mean))
    }

    pub(super) fn show(self, value: f64) -> String {
        let number = rounded(value, if value.abs() < 0.1 { 6 } else { 3 });
        match self {
            Unit::Number => number,
            Unit::Seconds => number + "s",
            Unit::Condition => (value != 0.0).to_string(),
        }
    }
}

impl Bar {
    pub(super) fn label(&self, unit: Unit) -> String {
        let exact = |value: f64| if unit == Unit::Seconds { format!("{value}s") } else { value.to_string() };
        match unit {
            Unit::Condition => unit.show(self.low),
            _ if self.low == self.high => exact(self.low),
            _ => format!("{} to {}", exact(self.low), exact(self.high)),
        }
    }
}

/// An amount in a table, where nothing at all is a dash.
pub(super) fn cell(amount: f64) -> String {
    if amount == 0.0 { "-".to_owned() } else { format!("{amount:.2}") }
}

pub(super) fn percent(share: f64) -> String {
    format!("{}%", rounded(share * 100.0, 1))
}

fn rounded(value: f64, places: usize) -> String {
    match format!("{value:.places$}").trim_end_matches('0').trim_end_matches('.') {
        "-0" => "0".to_owned(),
        text => text.to_owned(),
    }
}

/// `seeds 1 to 100, 201 to 300`.
pub(super) fn seeds(ranges: &[[u64; 2]]) -> String {
    let range =
        |&[first, last]: &[u64; 2]| if first == last { first.to_string() } else { format!("{first} to {last}") };
    let noun = if matches!(ranges, [[first, last]] if first == last) { "seed" } else { "seeds" };
    format!("{noun} {}", ranges.iter().map(range).collect::<Vec<_>>().join(", "))
}
