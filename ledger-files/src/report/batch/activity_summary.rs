//! The figures of an [`Activity`], and its tables and charts.

use serde::Serialize;

use super::Unit;
use super::activity::{Activity, ByName, Level};
use super::chart::{Mark, curve};
use super::summary::six_places;
use super::table::{Row, Table};
use super::text::{cell, percent};
use crate::model::ONE;

/// How many of a timeline's points a table shows.
const COLUMNS: usize = 6;

#[derive(Serialize)]
pub(super) struct ActivitySummary<'a> {
    effects: Vec<Uptime<'a>>,
    abilities: Vec<Uses<'a>>,
    wasted: Vec<Waste<'a>>,
    pub timelines: Vec<Timeline<'a>>,
}

#[derive(Serialize)]
struct Uptime<'a> {
    archetype: &'a str,
    name: &'a str,
    uptime: f64,
    /// While it is held.
    stacks: f64,
}

#[derive(Serialize)]
struct Uses<'a> {
    archetype: &'a str,
    name: &'a str,
    uses: f64,
}

#[derive(Serialize)]
struct Waste<'a> {
    archetype: &'a str,
    name: &'a str,
    gained: f64,
    wasted: f64,
}

#[derive(Serialize)]
pub(super) struct Timeline<'a> {
    archetype: &'a str,
    name: &'a str,
    /// `seconds` or `orders`.
    unit: &'static str,
    points: Vec<Point>,
}

#[derive(Serialize)]
struct Point {
    at: f64,
    count: u64,
    mean: f64,
    deviation: f64,
    min: f64,
    max: f64,
}

fn rows<T>(by_name: &ByName<T>) -> impl Iterator<Item = (&str, &str, &T)> {
    by_name.iter().flat_map(|(archetype, values)| values.iter().map(move |(name, it)| (&**archetype, &**name, it)))
}

impl<'a> ActivitySummary<'a> {
    pub fn new(activity: &'a Activity, runs: u64) -> Self {
        let (samples, unit, pace) = match activity.by_tick.seen.is_empty() {
            true => (&activity.by_order, "orders", 1),
            false => (&activity.by_tick, "seconds", activity.rate.max(1)),
        };
        let ratio = |part: f64, whole: u64| six_places(part / whole.max(1) as f64);
        let effects = rows(&samples.held).map(|(archetype, name, held)| {
            let uptime = ratio(held.seen as f64, samples.seen.get(archetype).copied().unwrap_or(0));
            Uptime { archetype, name, uptime, stacks: ratio(held.stacks as f64, held.seen) }
        });
        let abilities = rows(&activity.uses).map(|(archetype, name, &uses)| Uses {
            archetype,
            name,
            uses: ratio(uses as f64, runs),
        });
        let wasted = rows(&activity.gains).map(|(archetype, name, gains)| {
            let [gained, wasted] = [gains.landed, gains.wasted].map(|sum| ratio(sum as f64 / ONE, runs));
            Waste { archetype, name, gained, wasted }
        });
        let point = |(&when, Level { moments, ends }): (&u64, &Level)| {
            let ([min, max], at) = ((*ends)?.map(|end| end as f64 / ONE), ratio(when as f64, pace.into()));
            let [mean, deviation] = [moments.mean()?, moments.deviation().unwrap_or(0.0)].map(six_places);
            Some(Point { at, count: moments.count, mean, deviation, min, max })
        };
        let timelines = rows(&samples.levels).map(|(archetype, name, levels)| Timeline {
            archetype,
            name,
            unit,
            points: levels.iter().filter_map(point).collect(),
        });
        let moves = |timeline: &Timeline<'_>| {
            timeline.points.iter().any(|it| it.min < it.max || it.min != timeline.points[0].min)
        };
        Self {
            effects: effects.collect(),
            abilities: abilities.collect(),
            wasted: wasted.collect(),
            timelines: timelines.filter(moves).collect(),
        }
    }

    /// Those that have rows.
    pub fn tables(&self) -> impl Iterator<Item = Table> {
        let mut effects = Table::new("effects held", ["uptime", "mean stacks"]);
        effects.rows.extend(self.effects.iter().map(|it| {
            Row::new(format!("{}: {}", it.archetype, it.name), vec![percent(it.uptime), cell(it.stacks)])
                .with_bar(it.uptime)
        }));
        let mut abilities = Table::new("abilities used", ["per run"]);
        let most = self.abilities.iter().map(|it| it.uses).fold(f64::MIN_POSITIVE, f64::max);
        abilities.rows.extend(self.abilities.iter().map(|it| {
            Row::new(format!("{}: {}", it.archetype, it.name), vec![cell(it.uses)]).with_bar(it.uses / most)
        }));
        let mut wasted = Table::new("wasted at the cap, per run", ["gained", "wasted", "share"]);
        wasted.rows.extend(self.wasted.iter().filter(|it| it.wasted > 0.0).map(|it| {
            let share = it.wasted / (it.gained + it.wasted);
            let cells = vec![cell(it.gained), cell(it.wasted), percent(share)];
            Row::new(format!("{}: {}", it.archetype, it.name), cells).with_bar(share)
        }));
        [effects, abilities, wasted].into_iter().filter(|table| !table.rows.is_empty())
    }

    /// Every timeline at a few moments, evenly spaced.
    pub fn timeline_table(&self) -> Option<Table> {
        let longest = self.timelines.iter().max_by(|one, other| one.end().total_cmp(&other.end()))?;
        let nearest = |column: usize| {
            let wanted = longest.end() * column as f64 / COLUMNS as f64;
            longest.points.iter().map(|point| point.at).find(|&at| at >= wanted)
        };
        let mut moments: Vec<_> = (0..COLUMNS).filter_map(nearest).collect();
        moments.dedup();
        let mut table = Table::new("pools", moments.iter().map(|&at| longest.moment(at)));
        table.note = "Each is the mean and standard deviation, in the runs that had not ended.";
        table.rows.extend(self.timelines.iter().map(|timeline| {
            let level = |&at: &f64| timeline.points.iter().find(|point| point.at == at);
            let cell =
                |it: Option<&Point>| it.map_or("-".to_owned(), |it| format!("{:.1} ±{:.1}", it.mean, it.deviation));
            Row::new(timeline.label(), moments.iter().map(level).map(cell).collect())
        }));
        Some(table)
    }
}

impl Timeline<'_> {
    pub fn label(&self) -> String {
        format!("{}: {}", self.archetype, self.name)
    }

    fn end(&self) -> f64 {
        self.points.last().map_or(0.0, |point| point.at)
    }

    fn moment(&self, at: f64) -> String {
        if self.unit == "seconds" { Unit::Seconds.show(at) } else { format!("order {}", Unit::Number.show(at)) }
    }

    pub fn chart(&self) -> String {
        let mark = |it: &Point| {
            let band = [(it.mean - it.deviation).max(it.min), (it.mean + it.deviation).min(it.max)];
            (it.at, Mark { mean: it.mean, band })
        };
        let marks: Vec<_> = self.points.iter().map(mark).collect();
        curve(&format!("{} through a run", self.label()), &marks, &|at| self.moment(at), &|it| Unit::Number.show(it))
    }
}
