//! A batch's report, for a terminal.

use std::fmt;

use super::histogram::Bar;
use super::summary::{Figures, MeasureSummary, PlaySummary, Share, Summary};
use super::why::Amounts;
use super::{FailedRuns, Unit};
use crate::play::runner::{counted, harmless};

/// How many characters the tallest bar takes.
const LONGEST_BAR: u128 = 40;

impl fmt::Display for Summary<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}: {}", harmless(self.file), self.extent())?;
        self.plays.iter().try_for_each(|play| write_play(f, play))
    }
}

fn write_play(f: &mut fmt::Formatter<'_>, play: &PlaySummary<'_>) -> fmt::Result {
    write!(f, "\n\n\"{}\": {}", harmless(play.title), play.outcome())?;
    for failed in &play.failures {
        write!(f, "\n\n  {}", harmless(&failed.replay()))?;
        failed.failure.to_string().lines().try_for_each(|line| write!(f, "\n    {line}"))?;
    }
    if play.measures.is_empty() {
        write!(f, "\n\n  it measures nothing; add a step like `measure Left = hero.Health`")?;
    }
    for measure in &play.measures {
        write!(f, "\n\n  {}: {}", harmless(measure.name), measure.headline())?;
        if let Some(figures) = &measure.figures {
            write_figures(f, measure, figures)?;
        }
    }
    let Some(why) = &play.why else { return Ok(()) };
    let mut tables = why.tables().into_iter().filter(|(_, shares)| !shares.is_empty()).peekable();
    if tables.peek().is_none() {
        write!(f, "\n\n  no damage or healing")?;
    }
    tables.try_for_each(|(heading, shares)| write_shares(f, heading, shares))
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

fn write_shares(f: &mut fmt::Formatter<'_>, heading: &str, shares: &[Share<'_>]) -> fmt::Result {
    let mut rows = vec![(format!("{heading} per run"), Amounts::<f64>::HEADINGS.map(str::to_owned))];
    rows.extend(Share::rows(shares).into_iter().map(|(depth, share)| {
        (format!("{}{}", "  ".repeat(depth + 1), harmless(&share.label())), share.amounts.columns().map(cell))
    }));
    let label_width = rows.iter().map(|(label, _)| label.chars().count()).max().unwrap_or(0);
    let width = |column: usize| rows.iter().map(|(_, cells)| cells[column].len()).max().unwrap_or(0);
    let widths: [usize; 8] = std::array::from_fn(width);
    f.write_str("\n")?;
    for (label, cells) in &rows {
        write!(f, "\n  {label}{}", " ".repeat(label_width - label.chars().count()))?;
        cells.iter().zip(widths).try_for_each(|(cell, width)| write!(f, "  {cell:>width$}"))?;
    }
    Ok(())
}

impl Summary<'_> {
    pub(super) fn extent(&self) -> String {
        format!("{}, {}", counted(self.runs, "run"), seeds(self.seeds))
    }
}

impl PlaySummary<'_> {
    pub(super) fn outcome(&self) -> String {
        match self.failed {
            0 => format!("{} passed", counted(self.passed, "run")),
            failed => format!("{} passed, {failed} failed", counted(self.passed, "run")),
        }
    }
}

impl FailedRuns {
    pub(super) fn replay(&self) -> String {
        let file = &self.failure.file;
        let is_one_word = file.chars().all(|c| c.is_alphanumeric() || "._-/\\:".contains(c));
        let file = if is_one_word { file.to_string() } else { format!("'{}'", file.replace('\'', r"'\''")) };
        let (runs, line) = (counted(self.runs, "run"), self.failure.line);
        format!("{runs} failed at line {line}; to replay one: ledger play {file} --seed {}", self.seed)
    }
}

impl MeasureSummary<'_> {
    pub(super) fn headline(&self) -> String {
        let Some(figures) = &self.figures else { return "no run that passed measured it".to_owned() };
        let is_share = self.unit == Unit::Condition;
        let show =
            |value: f64| if is_share { format!("{}%", rounded(value * 100.0, 1)) } else { self.unit.show(value) };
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
