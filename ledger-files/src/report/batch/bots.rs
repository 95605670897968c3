//! Which abilities a play's bots used, and how the runs went in which they did.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::Unit;
use super::moments::Moments;
use super::summary::{MeasureSummary, six_places};
use super::table::{Row, Table};
use super::text::percent;
use crate::play::runner::Choices;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(super) struct Bots {
    /// Each measure, over every run.
    all: Vec<Moments>,
    /// By bot, and then by ability.
    uses: BTreeMap<String, BTreeMap<String, Used>>,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
struct Used {
    offered: u64,
    taken: u64,
    /// In how many runs it was taken.
    runs: u64,
    /// Each measure, over those runs.
    with: Vec<Moments>,
}

#[derive(Serialize)]
pub(super) struct Use<'a> {
    bot: &'a str,
    ability: &'a str,
    uses_per_run: f64,
    /// Of the times that it was legal.
    taken: f64,
    /// The share of runs in which it was used.
    runs: f64,
    measures: Vec<Split<'a>>,
}

/// A measure's mean in the runs that used an ability, and in the others.
#[derive(Serialize)]
struct Split<'a> {
    name: &'a str,
    with: Option<f64>,
    without: Option<f64>,
}

fn merge_each(ours: &mut Vec<Moments>, theirs: &[Moments]) {
    ours.resize(ours.len().max(theirs.len()), Moments::default());
    ours.iter_mut().zip(theirs).for_each(|(ours, theirs)| ours.merge(*theirs));
}

impl Bots {
    /// `means` has what the run gave for each measure.
    pub fn add(&mut self, choices: &Choices<'_>, means: &[Option<i64>]) {
        let mut run = vec![Moments::default(); means.len()];
        run.iter_mut().zip(means).for_each(|(moments, mean)| mean.iter().for_each(|&mean| moments.add(mean)));
        merge_each(&mut self.all, &run);
        for (&(bot, ability), offers) in choices {
            let with = if offers.taken > 0 { run.clone() } else { Vec::new() };
            let used = Used { offered: offers.offered, taken: offers.taken, runs: offers.taken.min(1), with };
            self.merge_use(bot.to_owned(), ability.to_owned(), &used);
        }
    }

    pub fn merge(&mut self, other: Bots) {
        merge_each(&mut self.all, &other.all);
        for (bot, uses) in other.uses {
            uses.into_iter().for_each(|(ability, used)| self.merge_use(bot.clone(), ability, &used));
        }
    }

    fn merge_use(&mut self, bot: String, ability: String, used: &Used) {
        let ours = self.uses.entry(bot).or_default().entry(ability).or_default();
        ours.offered = ours.offered.saturating_add(used.offered);
        ours.taken = ours.taken.saturating_add(used.taken);
        ours.runs = ours.runs.saturating_add(used.runs);
        merge_each(&mut ours.with, &used.with);
    }

    /// The most used of each bot's first.
    pub fn summary<'a>(&'a self, measures: &[MeasureSummary<'a>], runs: u64) -> Vec<Use<'a>> {
        let ratio = |part: u64, whole: u64| six_places(part as f64 / whole.max(1) as f64);
        let mut rows = Vec::new();
        for (bot, uses) in &self.uses {
            rows.extend(uses.iter().map(|(ability, used)| {
                let split = |(at, (measure, all)): (usize, (&MeasureSummary<'a>, &Moments))| {
                    let with = used.with.get(at).copied().unwrap_or_default();
                    let [with, without] = [with, all.without(with)].map(|part| part.mean().map(six_places));
                    Split { name: measure.name, with, without }
                };
                let measures = measures.iter().zip(&self.all).enumerate().map(split).collect();
                let (uses_per_run, taken) = (ratio(used.taken, runs), ratio(used.taken, used.offered));
                Use { bot, ability, uses_per_run, taken, runs: ratio(used.runs, runs), measures }
            }));
        }
        rows.sort_by(|one, other| one.bot.cmp(other.bot).then(other.uses_per_run.total_cmp(&one.uses_per_run)));
        rows
    }
}

/// A table for each bot. A win is the first measure that is a condition; with none, the first measure stands in.
pub(super) fn tables(uses: &[Use<'_>], measures: &[MeasureSummary<'_>]) -> Vec<Table> {
    let at = measures.iter().position(|measure| measure.unit == Unit::Condition).unwrap_or(0);
    let table = |uses: &[Use<'_>]| {
        let mut table = Table::new(format!("what {} used", uses[0].bot), ["per run", "when legal", "in runs"]);
        let measure = measures.get(at);
        if let Some(measure) = measure {
            table.columns.extend(["with", "without"].map(|word| format!("{} {word}", measure.name)));
            table.note = "With and without is correlation, not cause: a run that lasts longer uses more of everything.";
        }
        for used in uses {
            let mut cells = vec![format!("{:.2}", used.uses_per_run), percent(used.taken), percent(used.runs)];
            if let Some((measure, split)) = measure.zip(used.measures.get(at)) {
                cells.extend([split.with, split.without].map(|mean| measure.unit.show_optional(mean)));
            }
            table.rows.push(Row::new(used.ability, cells).with_bar(used.taken));
        }
        table
    };
    uses.chunk_by(|one, other| one.bot == other.bot).map(table).collect()
}
