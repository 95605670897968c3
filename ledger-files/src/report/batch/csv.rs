//! A report as rows for a spreadsheet.

use super::summary::{MeasureSummary, PlaySummary};
use super::{Quantity, Summary};

const FIGURES: [&str; 13] = [
    "count",
    "mean",
    "low",
    "high",
    "deviation",
    "min",
    "median",
    "max",
    "difference_from",
    "difference",
    "difference_low",
    "difference_high",
    "failed",
];

/// A spreadsheet runs a cell that starts like a formula, unless an apostrophe comes first.
fn text(text: &str) -> String {
    let is_formula = text.trim_start().starts_with(['=', '+', '-', '@']) || text.starts_with(['\t', '\r']);
    if is_formula && text.parse::<Quantity>().is_err() { format!("'{text}") } else { text.to_owned() }
}

fn number(number: Option<f64>) -> String {
    number.map(|number| number.to_string()).unwrap_or_default()
}

fn ends(interval: Option<[f64; 2]>) -> [String; 2] {
    [0, 1].map(|end| number(interval.map(|ends| ends[end])))
}

fn figures(play: &PlaySummary<'_>, measure: &MeasureSummary<'_>) -> Vec<String> {
    let (figures, difference) = (measure.figures.as_ref(), measure.difference.as_ref());
    let mut cells = vec![measure.count.to_string(), number(figures.map(|it| it.mean))];
    cells.extend(ends(figures.and_then(|it| it.interval)));
    cells.push(number(figures.and_then(|it| it.deviation)));
    cells.extend([figures.map(|it| it.min), figures.map(|it| it.median), figures.map(|it| it.max)].map(number));
    cells.extend([text(difference.map_or("", |it| &it.from)), number(difference.map(|it| it.mean))]);
    cells.extend(ends(difference.and_then(|it| it.interval)));
    cells.push(play.failed.to_string());
    cells
}

impl Summary<'_> {
    /// A row for each variant and measure, or with `each_run` for each value, under a header.
    pub fn csv(&self, each_run: bool) -> Result<String, csv::Error> {
        let (mut writer, varied) = (csv::Writer::from_writer(Vec::new()), self.varied());
        let last: &[&str] = if each_run { &["seed", "value"] } else { &FIGURES };
        writer.write_record([&["variant"], &varied[..], &["play", "measure"], last].concat().into_iter().map(text))?;
        for variant in &self.variants {
            let values = varied.iter().map(|name| variant.variant.value_of(name).unwrap_or_default());
            for (play, measure) in variant.plays.iter().flat_map(|play| play.measures.iter().map(move |it| (play, it)))
            {
                let names = [variant.variant.label.as_str()].into_iter().chain(values.clone());
                let names: Vec<_> = names.chain([play.title, measure.name]).map(text).collect();
                if !each_run {
                    writer.write_record(names.iter().chain(&figures(play, measure)))?;
                    continue;
                }
                for (seed, value) in measure.values.iter().flatten() {
                    writer.write_record(names.iter().chain(&[seed.to_string(), value.to_string()]))?;
                }
            }
        }
        writer.flush()?;
        Ok(String::from_utf8_lossy(writer.get_ref()).into_owned())
    }
}
