//! Finding the value of a constant that gives a measure a wanted mean.
//!
//! Every value is tried on the same seeds, so the mean is a fixed function of it, and halving finds where it crosses the
//! target. The interval is every value whose own interval holds the target, so it is right as often as those are.

use std::collections::BTreeMap;
use std::fmt;
use std::str::FromStr;

use serde::Serialize;

use super::{Quantity, Range, Study};
use crate::compile::Setting;
use crate::report::batch::Unit;
use crate::report::batch::chart::{Mark, curve};
use crate::report::batch::summary::{MeasureSummary, six_places};

/// The range is first tried in this many parts, in case the mean turns round within it.
const PARTS: i64 = 8;

/// With no step given, the range is cut into at least this many.
const FINENESS: i64 = 1000;

/// `MEASURE=VALUE`.
#[derive(Clone, Debug)]
pub struct Goal {
    /// The measure's name.
    pub measure: String,
    target: Quantity,
}

impl FromStr for Goal {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let Setting { name, value } = text.parse()?;
        Ok(Self { measure: name, target: value.parse()? })
    }
}

/// What was found. Its numbers are plain: a percentage is a share, and a time is in seconds.
#[derive(Clone, Debug, Serialize)]
pub struct Solution {
    play: String,
    measure: String,
    target: f64,
    pub(super) constant: String,
    range: [f64; 2],
    /// None if no value in the range gives the target.
    value: Option<f64>,
    interval: Option<[f64; 2]>,
    /// Each value that was tried, in order.
    tried: Vec<Tried>,
    #[serde(skip)]
    unit: Unit,
    #[serde(skip)]
    suffix: &'static str,
    notes: Vec<String>,
}

#[derive(Clone, Copy, Debug, Serialize)]
struct Tried {
    value: f64,
    mean: f64,
    interval: [f64; 2],
}

struct Solver<'a, E> {
    goal: &'a Goal,
    range: &'a Range,
    step: i64,
    run: &'a mut dyn FnMut(Setting) -> Result<Study, E>,
    refuse: fn(String) -> E,
    /// By how many steps up the range each is.
    tried: BTreeMap<i64, Tried>,
    /// The runs that came nearest the target, and by how much they missed.
    nearest: Option<(f64, Study)>,
    play: (String, Unit),
}

/// Gives the solution, and the runs at its value, or else those that came nearest. The measure is that of the first play to have one so named.
pub fn solve<E>(
    goal: &Goal,
    range: &Range,
    run: &mut dyn FnMut(Setting) -> Result<Study, E>,
    refuse: fn(String) -> E,
) -> Result<(Solution, Study), E> {
    let width = range.high.millionths - range.low.millionths;
    let step = range.step.unwrap_or_else(|| 10_i64.pow((width / FINENESS).max(1).ilog10()));
    let (tried, play) = (BTreeMap::new(), (String::new(), Unit::Number));
    let mut solver = Solver { goal, range, step, run, refuse, tried, nearest: None, play };
    let (last, target, mut notes) = ((width + step - 1) / step, goal.target.value(), Vec::new());
    let mut parts = Vec::new();
    for place in (0..=PARTS).map(|part| (i128::from(last) * i128::from(part) / i128::from(PARTS)) as i64) {
        parts.push((place, (solver.at(place)?.mean - target)));
    }
    let crossing = parts.windows(2).position(|two| two[0].1 * two[1].1 <= 0.0);
    let mut found = None;
    if let Some(part) = crossing {
        // From here on the mean is taken to rise, and is turned over if it falls.
        let (before, after) = (parts[part].1, parts[part..].iter().map(|it| it.1).find(|&off| off != parts[part].1));
        let sign = if after.is_some_and(|after| after < before) { -1.0 } else { 1.0 };
        let ends = move |it: &Tried| it.interval.map(|end| (end - target) * sign);
        let is_short = move |it: &Tried| ends(it).iter().all(|&off| off < 0.0);
        let is_past = move |it: &Tried| ends(it).iter().all(|&off| off > 0.0);
        let [below, above] =
            solver.halve([parts[part].0, parts[part + 1].0], &|it| (it.mean - target) * sign >= 0.0)?;
        let short = solver.tried.range(..=below).rfind(|(_, it)| is_short(it)).map(|(&place, _)| place);
        let past = solver.tried.range(above..).find(|(_, it)| is_past(it)).map(|(&place, _)| place);
        let low = short.map_or(Ok(0), |short| Ok(solver.halve([short, above], &|it| !is_short(it))?[0]))?;
        let high = past.map_or(Ok(last), |past| Ok(solver.halve([below, past], &is_past)?[1]))?;
        let [below, above, low, high] = [below, above, low, high].map(|place| solver.tried[&place]);
        let nearer = if (below.mean - target).abs() <= (above.mean - target).abs() { below } else { above };
        let is_jump = is_short(&below) && is_past(&above);
        let between = below.value + (above.value - below.value) * (target - below.mean) / (above.mean - below.mean);
        let value = if range.step.is_none() && is_jump { six_places(between) } else { nearer.value };
        let (unit, plain) = (solver.play.1, |value: f64| written(value, range.low.suffix));
        if is_jump {
            let [from, to] = [below, above].map(|it| format!("{} at {}", unit.show_mean(it.mean), plain(it.value)));
            notes.push(format!("It goes from {from} to {to}."));
        }
        if short.is_none() || past.is_none() {
            notes.push("The interval reaches an end of the range, and may go further.".to_owned());
        }
        let returns = |it: &Tried| (it.value < low.value && !is_short(it)) || (it.value > high.value && is_short(it));
        if solver.tried.values().any(returns) {
            notes.push("The mean turns round in this range, so another value may give it too.".to_owned());
        }
        found = Some((value, [low.value, high.value]));
    }
    if let Some((value, _)) = found {
        let setting = Setting { name: range.name.clone(), value: written(value, range.low.suffix) };
        solver.nearest = Some((0.0, (solver.run)(setting)?));
    }
    let Solver { tried, nearest, play: (play, unit), .. } = solver;
    let solution = Solution {
        play,
        measure: goal.measure.clone(),
        target,
        constant: range.name.clone(),
        range: [range.low.value(), range.high.value()],
        value: found.map(|(value, _)| value),
        interval: found.map(|(_, interval)| interval),
        tried: tried.into_values().collect(),
        unit,
        suffix: range.low.suffix,
        notes,
    };
    nearest.map(|(_, study)| (solution, study)).ok_or_else(|| refuse("no value was tried".to_owned()))
}

impl<E> Solver<'_, E> {
    fn at(&mut self, place: i64) -> Result<Tried, E> {
        if let Some(&tried) = self.tried.get(&place) {
            return Ok(tried);
        }
        let Range { name, low, high, .. } = self.range;
        let (value, wanted) = (low.with((low.millionths + place * self.step).min(high.millionths)), &self.goal.measure);
        let study = (self.run)(Setting { name: name.clone(), value: value.to_string() })?;
        let mut plays = study.batches[0].plays.iter();
        let found = plays.find_map(|play| Some((play, play.measures.iter().find(|it| it.name == *wanted)?)));
        let (play, measured) = found.ok_or_else(|| (self.refuse)(format!("no play measures {wanted}")))?;
        let figures = MeasureSummary::new(measured).figures.ok_or_else(|| {
            let cause =
                play.failures.values().next().map(|failed| format!(":\n{}", failed.failure)).unwrap_or_default();
            (self.refuse)(format!("with {name}={value}, no run that passed measured {wanted}{cause}"))
        })?;
        let interval = figures.interval.unwrap_or([figures.mean; 2]);
        let tried = Tried { value: value.value(), mean: figures.mean, interval };
        self.play = (play.title.clone(), measured.unit);
        self.tried.insert(place, tried);
        let miss = (tried.mean - self.goal.target.value()).abs();
        if self.nearest.as_ref().is_none_or(|(least, _)| miss < *least) {
            self.nearest = Some((miss, study));
        }
        Ok(tried)
    }

    /// Two places side by side, of which `is_far` is true of only the second, given two that are so but far apart.
    fn halve(&mut self, [mut near, mut far]: [i64; 2], is_far: &dyn Fn(&Tried) -> bool) -> Result<[i64; 2], E> {
        while far - near > 1 {
            let known = self.tried.range(near + 1..far).next().map(|(&place, _)| place);
            let middle = known.unwrap_or(near + (far - near) / 2);
            *(if is_far(&self.at(middle)?) { &mut far } else { &mut near }) = middle;
        }
        Ok([near, far])
    }
}

/// A plain value, as its constant is written.
fn written(value: f64, suffix: &'static str) -> String {
    Quantity::standing_for(value, suffix).to_string()
}

impl Solution {
    pub(super) fn chart(&self) -> String {
        let marks: Vec<_> = self.tried.iter().map(|it| (it.value, Mark { mean: it.mean, band: it.interval })).collect();
        let label = format!("{} by {}", self.measure, self.constant);
        curve(&label, &marks, &|x| written(x, self.suffix), &|y| self.unit.show_mean(y))
    }
}

impl fmt::Display for Solution {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (Self { measure, constant, unit, .. }, plain) = (self, |value: f64| written(value, self.suffix));
        let target = unit.show_mean(self.target);
        let Some((value, [low, high])) = self.value.zip(self.interval) else {
            let means = || self.tried.iter().map(|tried| tried.mean);
            let [least, most] =
                [means().fold(f64::MAX, f64::min), means().fold(f64::MIN, f64::max)].map(|it| unit.show_mean(it));
            let [from, to] = self.range.map(plain);
            return write!(
                f,
                "{measure} = {target} is not in this range: with {constant} from {from} to {to}, it is between {least} and {most}"
            );
        };
        let (value, low, high) = (plain(value), plain(low), plain(high));
        write!(
            f,
            "{constant} = {value} (95% interval {low} to {high}) gives {measure} = {target} in \"{}\"",
            self.play
        )?;
        self.notes.iter().try_for_each(|note| write!(f, "\n{note}"))
    }
}
