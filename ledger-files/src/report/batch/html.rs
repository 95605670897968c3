//! A batch's report, as one page that loads nothing and runs no script.

use std::fmt::{self, Write};

use super::summary::{Figures, MeasureSummary, PlaySummary, Share};
use super::text::cell;
use super::why::Amounts;
use super::{Unit, Variant, bots};
use crate::play::runner::harmless;

const WIDTH: f64 = 480.0;
/// Room at each side for the outermost labels.
const MARGIN: f64 = 16.0;
const TOP: f64 = 30.0;
const FLOOR: f64 = 170.0;
const MOST_LABELS: usize = 12;

/// The class of each column of [`Amounts`] that is a part of the stacked bars.
const STACKED: [Option<&str>; 8] =
    [None, None, None, Some("scaled"), Some("absorbed"), Some("prevented"), Some("excess"), Some("landed")];

/// Text that must stay text.
pub(in crate::report) struct Text<'a>(pub &'a str);

impl fmt::Display for Text<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        harmless(self.0).chars().try_for_each(|c| match c {
            '<' => f.write_str("&lt;"),
            '>' => f.write_str("&gt;"),
            '&' => f.write_str("&amp;"),
            '"' => f.write_str("&quot;"),
            '\'' => f.write_str("&#39;"),
            _ => f.write_char(c),
        })
    }
}

/// Up to the page's heading.
pub(super) fn write_head(f: &mut fmt::Formatter<'_>, file: &str) -> fmt::Result {
    let (file, policy) = (Text(file), "default-src 'none'; style-src 'unsafe-inline'");
    writeln!(f, "<!doctype html>\n<html lang=\"en\">\n<head>\n<meta charset=\"utf-8\">")?;
    writeln!(f, r#"<meta name="viewport" content="width=device-width, initial-scale=1">"#)?;
    writeln!(f, r#"<meta http-equiv="Content-Security-Policy" content="{policy}">"#)?;
    writeln!(
        f,
        "<title>{file}</title>\n<style>\n{}</style>\n</head>\n<body>\n<h1>{file}</h1>",
        include_str!("page.css")
    )
}

pub(super) fn write_failures(f: &mut fmt::Formatter<'_>, play: &PlaySummary<'_>, variant: &Variant) -> fmt::Result {
    for failed in &play.failures {
        write!(f, r#"<article class="failed"><p>{}</p><pre>"#, Text(&failed.replay(variant)))?;
        failed.failure.to_string().lines().try_for_each(|line| writeln!(f, "{}", Text(line)))?;
        writeln!(f, "</pre></article>")?;
    }
    Ok(())
}

pub(super) fn write_measures(f: &mut fmt::Formatter<'_>, play: &PlaySummary<'_>) -> fmt::Result {
    writeln!(f, r#"<div class="measures">"#)?;
    play.measures.iter().try_for_each(|measure| write_measure(f, measure))?;
    writeln!(f, "</div>")
}

/// What its bots used, and the why.
pub(super) fn write_causes(f: &mut fmt::Formatter<'_>, play: &PlaySummary<'_>) -> fmt::Result {
    bots::tables(&play.bots, &play.measures).iter().try_for_each(|table| table.write_html(f, ""))?;
    let Some(why) = &play.why else { return Ok(()) };
    let mut tables = why.tables().into_iter().filter(|(_, shares)| !shares.is_empty());
    tables.try_for_each(|(heading, shares)| write_shares(f, heading, shares))?;
    writeln!(f, r#"<div class="measures">"#)?;
    why.activity.tables().try_for_each(|table| table.write_html(f, ""))?;
    writeln!(f, r#"</div><div class="measures">"#)?;
    for timeline in &why.activity.timelines {
        let about = "The mean and one standard deviation, in the runs that had not ended";
        writeln!(f, "<article><h3>{}</h3><p>{about}</p>{}</article>", Text(&timeline.label()), timeline.chart())?;
    }
    writeln!(f, "</div>")
}

fn write_measure(f: &mut fmt::Formatter<'_>, measure: &MeasureSummary<'_>) -> fmt::Result {
    writeln!(f, "<article><h3>{}</h3><p>{}</p>", Text(measure.name), measure.headline())?;
    if let Some(figures) = &measure.figures {
        write_chart(f, measure, figures)?;
        if measure.unit != Unit::Condition {
            let names = figures.marks().map(|(name, _)| format!("<th>{name}</th>")).concat();
            let values = figures.marks().map(|(_, value)| format!("<td>{}</td>", measure.unit.show(value))).concat();
            writeln!(f, "<table><thead><tr>{names}</tr></thead><tbody><tr>{values}</tr></tbody></table>")?;
        }
    }
    writeln!(f, "</article>")
}

fn write_chart(f: &mut fmt::Formatter<'_>, measure: &MeasureSummary<'_>, figures: &Figures) -> fmt::Result {
    let (bars, unit) = (&figures.histogram, measure.unit);
    let slot = (WIDTH - 2.0 * MARGIN) / bars.len() as f64;
    let tallest = bars.iter().map(|bar| bar.count).max().unwrap_or(1) as f64;
    let longest_label = bars.iter().map(|bar| unit.show(bar.low).len()).max().unwrap_or(1);
    let labelled = bars.len().div_ceil(MOST_LABELS).max(((longest_label + 2) as f64 * 6.5 / slot).ceil() as usize);
    writeln!(f, r#"<svg viewBox="0 0 {WIDTH} 192" role="img" aria-label="Histogram of {}">"#, Text(measure.name))?;
    for (at, bar) in bars.iter().enumerate() {
        let (left, height) = (MARGIN + at as f64 * slot, bar.count as f64 / tallest * (FLOOR - TOP));
        let (width, percent) = ((slot - 2.0).min(120.0), bar.count as f64 * 100.0 / measure.count as f64);
        let (middle, top) = (left + slot / 2.0, FLOOR - height);
        write!(
            f,
            r#"<rect class="bar" x="{:.1}" y="{top:.1}" width="{width:.1}" height="{height:.1}">"#,
            middle - width / 2.0
        )?;
        writeln!(f, "<title>{}: {} ({percent:.1}%)</title></rect>", bar.label(unit), bar.count)?;
        if bar.count > 0 && (slot >= 30.0 || bar.count as f64 == tallest) {
            writeln!(f, r#"<text x="{middle:.1}" y="{:.1}">{percent:.0}%</text>"#, top - 4.0)?;
        }
        if at % labelled == 0 {
            let x = if bar.low == bar.high { middle } else { left };
            writeln!(f, r#"<text x="{x:.1}" y="{}">{}</text>"#, FLOOR + 16.0, unit.show(bar.low))?;
        }
    }
    writeln!(f, r#"<line class="axis" x1="0" x2="{WIDTH}" y1="{FLOOR}" y2="{FLOOR}"/>"#)?;
    if let [first, second, ..] = &bars[..]
        && unit != Unit::Condition
    {
        let centre = (first.low + first.high) / 2.0;
        let x = |value: f64| (MARGIN + ((value - centre) / (second.low - first.low) + 0.5) * slot).clamp(0.0, WIDTH);
        if let Some([low, high]) = figures.interval.map(|ends| ends.map(x)) {
            let (width, height) = (high - low, FLOOR - 14.0);
            writeln!(f, r#"<rect class="interval" x="{low:.1}" y="14" width="{width:.1}" height="{height}"/>"#)?;
        }
        let mean = x(figures.mean);
        writeln!(f, r#"<line class="mean" x1="{mean:.1}" x2="{mean:.1}" y1="14" y2="{FLOOR}"/>"#)?;
        writeln!(f, r#"<text class="mean-label" x="{mean:.1}" y="10">mean</text>"#)?;
    }
    writeln!(f, "</svg>")
}

fn write_shares(f: &mut fmt::Formatter<'_>, heading: &str, shares: &[Share<'_>]) -> fmt::Result {
    let whole = |share: &Share<'_>| share.amounts.sent + share.amounts.added;
    let largest = shares.iter().map(whole).fold(f64::MIN_POSITIVE, f64::max);
    write!(f, "<article><h3>{heading} per run</h3>\n<table><thead><tr><th></th>")?;
    for (heading, class) in Amounts::<f64>::HEADINGS.iter().zip(STACKED) {
        let key = class.map(|class| format!(r#"<span class="key {class}"></span>"#)).unwrap_or_default();
        write!(f, "<th>{key}{heading}</th>")?;
    }
    writeln!(f, "<th></th></tr></thead><tbody>")?;
    for (depth, share) in Share::rows(shares) {
        write!(f, r#"<tr class="depth-{depth}"><th>{}</th>"#, Text(&share.label()))?;
        share.amounts.columns().into_iter().try_for_each(|amount| write!(f, "<td>{}</td>", cell(amount)))?;
        write!(f, r#"<td><div class="stack">"#)?;
        for (amount, class) in share.amounts.columns().into_iter().zip(STACKED).rev() {
            if let Some(class) = class.filter(|_| amount > 0.0) {
                write!(f, r#"<span class="{class}" style="width:{:.2}%"></span>"#, amount / largest * 100.0)?;
            }
        }
        writeln!(f, "</div></td></tr>")?;
    }
    writeln!(f, "</tbody></table></article>")
}
