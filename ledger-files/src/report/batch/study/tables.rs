//! The tables and charts that set a study's variants side by side.

use super::{Summary, Sweep};
use crate::report::batch::Unit;
use crate::report::batch::chart::{Mark, curve, ranking};
use crate::report::batch::summary::{Difference, MeasureSummary};
use crate::report::batch::table::{Row, Table};

const INTERVAL: &str = "95% interval";

/// A table, and its chart for a page.
pub(super) type Exhibit = (Table, String);

fn mark(measure: &MeasureSummary<'_>) -> Option<Mark> {
    measure.figures.as_ref().map(|it| Mark { mean: it.mean, band: it.interval.unwrap_or([it.mean; 2]) })
}

fn difference_mark(measure: &MeasureSummary<'_>) -> Option<Mark> {
    measure.difference.as_ref().map(|it| Mark { mean: it.mean, band: it.interval.unwrap_or([it.mean; 2]) })
}

fn mean(measure: &MeasureSummary<'_>) -> String {
    measure.unit.show_optional(mark(measure).map(|mark| mark.mean))
}

fn interval(ends: Option<[f64; 2]>, show: impl Fn(f64) -> String) -> String {
    ends.map_or("-".to_owned(), |[low, high]| format!("{} to {}", show(low), show(high)))
}

fn signed(unit: Unit, difference: f64) -> String {
    let shown = unit.show_mean(difference);
    if difference > 0.0 { format!("+{shown}") } else { shown }
}

/// The difference, its interval, and a word on it.
fn difference(measure: &MeasureSummary<'_>) -> [String; 3] {
    let Some(Difference { mean, interval: ends, real, .. }) = measure.difference else { return Default::default() };
    let word = match ends {
        _ if real => "real",
        Some([0.0, 0.0]) => "no difference",
        Some(_) => "could be chance",
        None => "too few runs",
    };
    [signed(measure.unit, mean), interval(ends, |end| signed(measure.unit, end)), word.to_owned()]
}

/// Where a value is between the least and the most of them, from 0 to 1.
fn share_among(values: impl Iterator<Item = f64> + Clone) -> impl Fn(f64) -> f64 {
    let (low, high) = (values.clone().fold(f64::MAX, f64::min), values.fold(f64::MIN, f64::max));
    move |value| if low < high { (value - low) / (high - low) } else { 0.0 }
}

impl Summary<'_> {
    /// For each of a play's measures. There are none if nothing is varied.
    pub(super) fn exhibits(&self, play: usize) -> Vec<Exhibit> {
        let (design, mut exhibits) = (self.design(), Vec::new());
        for measure in 0..self.variants[0].plays[play].measures.len() {
            let of = |variant: usize| self.measure(variant, play, measure);
            match &design.sweeps[..] {
                [sweep] => {
                    let in_order = (0..sweep.values.len()).collect();
                    let cells = if design.is_ranked() { self.ranked(play, measure) } else { in_order };
                    exhibits.push(self.sweep(sweep, &cells, &of));
                }
                [down, across] => {
                    exhibits.push(heat_map([down, across], &of, false));
                    exhibits.extend(design.against.then(|| heat_map([down, across], &of, true)));
                }
                _ if design.against => exhibits.push(comparison(of(0), of(1))),
                _ if !design.weights.is_empty() => exhibits.push(self.weights(&of)),
                _ => {}
            }
        }
        exhibits
    }

    fn sweep<'m>(&self, sweep: &Sweep, cells: &[usize], of: &dyn Fn(usize) -> &'m MeasureSummary<'m>) -> Exhibit {
        let (unit, heading) = (of(0).unit, format!("{} by {}", of(0).name, sweep.name));
        let baseline = if self.design().compares_with_best() { cells[0] } else { 0 };
        let from = if self.design().against { "the other catalog" } else { &sweep.values[baseline] };
        let mut table = Table::new(&heading, ["mean", INTERVAL, &format!("less {from}"), INTERVAL, ""]);
        let share = share_among(cells.iter().filter_map(|&cell| Some(mark(of(cell))?.mean)).chain([0.0]));
        for &cell in cells {
            let ends = interval(of(cell).figures.as_ref().and_then(|it| it.interval), |end| unit.show_mean(end));
            let row = Row::new(&sweep.values[cell], [&[mean(of(cell)), ends][..], &difference(of(cell))].concat());
            table.rows.push(row.with_bar(mark(of(cell)).map_or(0.0, |mark| share(mark.mean))));
        }
        let marks = cells.iter().filter_map(|&cell| Some((cell, mark(of(cell))?)));
        let chart = match sweep.quantities().filter(|values| values.len() > 1) {
            Some(values) => {
                let mut marks: Vec<_> = marks.map(|(cell, mark)| (values[cell].written(), mark)).collect();
                marks.sort_by(|one, other| one.0.total_cmp(&other.0));
                curve(&heading, &marks, &|x| Unit::Number.show(x) + values[0].suffix, &|y| unit.show_mean(y))
            }
            None => {
                let marks: Vec<_> = marks.map(|(cell, mark)| (sweep.values[cell].clone(), mark)).collect();
                ranking(&heading, &marks, &|x| unit.show_mean(x))
            }
        };
        (table, chart)
    }

    fn weights<'m>(&self, of: &dyn Fn(usize) -> &'m MeasureSummary<'m>) -> Exhibit {
        let heading = format!("{}, from {}, with one more", of(0).name, mean(of(0)));
        let mut table = Table::new(&heading, ["making it", "is worth", INTERVAL, ""]);
        let worth = |variant: usize| difference_mark(of(variant)).map_or(0.0, |mark| mark.mean.abs());
        let mut weights: Vec<_> = (1..).zip(&self.design().weights).collect();
        weights.sort_by(|one, other| worth(other.0).total_cmp(&worth(one.0)));
        let share = share_among(weights.iter().map(|&(variant, _)| worth(variant)).chain([0.0]));
        table.rows.extend(weights.iter().map(|&(variant, weight)| {
            let cells = [std::slice::from_ref(&weight.value), &difference(of(variant))].concat();
            Row::new(&weight.name, cells).with_bar(share(worth(variant)))
        }));
        let marks = weights.iter().filter_map(|&(variant, it)| Some((it.name.clone(), difference_mark(of(variant))?)));
        (table, ranking(&heading, &marks.collect::<Vec<_>>(), &|x| signed(of(0).unit, x)))
    }
}

fn comparison(ours: &MeasureSummary<'_>, theirs: &MeasureSummary<'_>) -> Exhibit {
    let mut table = Table::new(ours.name, ["mean", INTERVAL, ""]);
    let sides = [("this catalog", ours), ("the other", theirs)];
    for (name, measure) in sides {
        let ends = interval(measure.figures.as_ref().and_then(|it| it.interval), |end| ours.unit.show_mean(end));
        table.rows.push(Row::new(name, vec![mean(measure), ends]));
    }
    table.rows.push(Row::new("difference", difference(ours).into()));
    let marks: Vec<_> = sides.iter().filter_map(|(name, it)| Some((name.to_string(), mark(it)?))).collect();
    (table, ranking(ours.name, &marks, &|x| ours.unit.show_mean(x)))
}

fn heat_map<'m>(
    [down, across]: [&Sweep; 2],
    of: &dyn Fn(usize) -> &'m MeasureSummary<'m>,
    is_difference: bool,
) -> Exhibit {
    let (what, unit) = (if is_difference { " less the other catalog's" } else { "" }, of(0).unit);
    let heading = format!("{}{what}: {} down, {} across", of(0).name, down.name, across.name);
    let (mut table, width) = (Table::new(heading, &across.values), across.values.len());
    let value = |cell: usize| if is_difference { difference_mark(of(cell)) } else { mark(of(cell)) }.map(|it| it.mean);
    let heat = share_among((0..down.values.len() * width).filter_map(value));
    let shown = |cell: usize| match &of(cell).difference {
        Some(it) if is_difference => signed(unit, it.mean) + if it.real { "*" } else { " " },
        _ => unit.show_optional(value(cell)),
    };
    for (row, label) in down.values.iter().enumerate() {
        let cells = row * width..(row + 1) * width;
        let heats = cells.clone().map(|cell| value(cell).map(&heat)).collect();
        table.rows.push(Row::new(label, cells.map(shown).collect()).with_heat(heats));
    }
    table.note = if is_difference { "A difference with a * is real. Any other could be chance." } else { "" };
    (table, String::new())
}
