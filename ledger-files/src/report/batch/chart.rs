//! Charts of means and their spread, as SVG.

use super::html::Text;

const WIDTH: f64 = 480.0;
const LEFT: f64 = 52.0;
const RIGHT: f64 = WIDTH - 24.0;
const TOP: f64 = 10.0;
const FLOOR: f64 = 170.0;
/// The height of one row of a ranking.
const ROW: f64 = 18.0;

/// A mean, in a band.
#[derive(Clone, Copy)]
pub(super) struct Mark {
    pub mean: f64,
    pub band: [f64; 2],
}

/// Turns values into places along one side of a chart.
struct Scale {
    values: [f64; 2],
    places: [f64; 2],
}

impl Scale {
    fn new(values: impl Iterator<Item = f64> + Clone, places: [f64; 2]) -> Self {
        let (low, high) = (values.clone().fold(f64::MAX, f64::min), values.fold(f64::MIN, f64::max));
        Self { values: if low < high { [low, high] } else { [low - 0.5, low + 0.5] }, places }
    }

    fn place(&self, value: f64) -> f64 {
        let ([low, high], [from, to]) = (self.values, self.places);
        from + (value - low) / (high - low) * (to - from)
    }

    /// Round values within it, at most seven.
    fn ticks(&self) -> impl Iterator<Item = f64> {
        let [low, high] = self.values;
        let mut steps = (-6..12).flat_map(|power| [1.0, 2.0, 5.0].map(|digit| digit * 10_f64.powi(power)));
        let step = steps.find(|step| (high - low) / step <= 6.0).unwrap_or(high - low);
        ((low / step).ceil() as i64..=(high / step).floor() as i64).map(move |tick| tick as f64 * step)
    }
}

fn svg(label: &str, height: f64, parts: &str) -> String {
    format!("<svg viewBox=\"0 0 {WIDTH} {height}\" role=\"img\" aria-label=\"{}\">\n{parts}</svg>\n", Text(label))
}

fn line(class: &str, [x1, y1]: [f64; 2], [x2, y2]: [f64; 2]) -> String {
    format!("<line class=\"{class}\" x1=\"{x1:.1}\" y1=\"{y1:.1}\" x2=\"{x2:.1}\" y2=\"{y2:.1}\"/>\n")
}

fn text(class: &str, [x, y]: [f64; 2], words: &str) -> String {
    format!("<text class=\"{class}\" x=\"{x:.1}\" y=\"{y:.1}\">{}</text>\n", Text(words))
}

/// A line through marks in order of `x`, with their band. The functions write values for its two axes.
pub(super) fn curve(
    label: &str,
    marks: &[(f64, Mark)],
    along: &dyn Fn(f64) -> String,
    up: &dyn Fn(f64) -> String,
) -> String {
    if marks.is_empty() {
        return String::new();
    }
    let across = Scale::new(marks.iter().map(|(x, _)| *x), [LEFT, RIGHT]);
    let upward = Scale::new(marks.iter().flat_map(|(_, mark)| mark.band), [FLOOR, TOP]);
    let mut parts = String::new();
    for (value, y) in upward.ticks().map(|value| (value, upward.place(value))) {
        parts += &(line("axis", [LEFT, y], [RIGHT, y]) + &text("end", [LEFT - 6.0, y + 4.0], &up(value)));
    }
    parts.extend(across.ticks().map(|value| text("middle", [across.place(value), FLOOR + 16.0], &along(value))));
    let point = |x: f64, y: f64| format!("{:.1},{:.1} ", across.place(x), upward.place(y));
    let (lows, highs) =
        (marks.iter().map(|(x, it)| point(*x, it.band[0])), marks.iter().rev().map(|(x, it)| point(*x, it.band[1])));
    parts += &format!("<polygon class=\"band\" points=\"{}\"/>\n", lows.chain(highs).collect::<String>());
    let means: String = marks.iter().map(|(x, mark)| point(*x, mark.mean)).collect();
    svg(label, FLOOR + 22.0, &format!("{parts}<polyline class=\"curve\" points=\"{means}\"/>\n"))
}

/// A row for each mark: a dot at its mean, on a line across its band.
pub(super) fn ranking(label: &str, marks: &[(String, Mark)], along: &dyn Fn(f64) -> String) -> String {
    if marks.is_empty() {
        return String::new();
    }
    let longest = marks.iter().map(|(name, _)| name.chars().count()).max().unwrap_or(0);
    let (left, floor) = ((longest as f64 * 6.5 + 16.0).min(WIDTH / 2.0), TOP + ROW * marks.len() as f64);
    let across = Scale::new(marks.iter().flat_map(|(_, mark)| mark.band), [left, RIGHT]);
    let mut parts = String::new();
    for (value, x) in across.ticks().map(|value| (value, across.place(value))) {
        parts += &(line("axis", [x, TOP], [x, floor]) + &text("middle", [x, floor + 14.0], &along(value)));
    }
    for (row, (name, mark)) in marks.iter().enumerate() {
        let (y, [low, high]) = (TOP + ROW * (row as f64 + 0.5), mark.band.map(|end| across.place(end)));
        parts += &(text("end", [left - 8.0, y + 4.0], name) + &line("curve", [low, y], [high, y]));
        parts += &format!("<circle class=\"bar\" cx=\"{:.1}\" cy=\"{y:.1}\" r=\"4\"/>\n", across.place(mark.mean));
    }
    svg(label, floor + 20.0, &parts)
}
