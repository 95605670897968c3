//! The numbers, ranges and lists that a designer gives a constant.

use std::fmt;
use std::str::FromStr;

use ledger_runtime::Number;
use serde::{Deserialize, Serialize};

use super::design::MOST_VARIANTS;
use crate::compile::Setting;
use crate::model::{ConstantValue, Kind, ONE};

/// A number as the language writes one: `12`, `25%`, `1.5s`, `250ms`, `3t`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Quantity {
    /// Of the number before the suffix.
    pub(super) millionths: i64,
    pub(super) suffix: &'static str,
}

impl Quantity {
    /// A constant's value, in a catalog with this many ticks in a second.
    pub(super) fn of(amount: ConstantValue, rate: f64) -> Self {
        let (millionths, suffix) = match amount.kind {
            Kind::Time => (amount.value / rate, "s"),
            _ if amount.is_percent => (amount.value * 100.0, "%"),
            _ => (amount.value, ""),
        };
        Self { millionths: millionths.round() as i64, suffix }
    }

    /// The number as it is written.
    pub(super) fn written(&self) -> f64 {
        self.millionths as f64 / ONE
    }

    /// What it stands for: a percentage is a share, and a time is in seconds unless it is written in ticks.
    pub fn value(&self) -> f64 {
        self.written() / parts_of_one(self.suffix)
    }

    /// The one with this suffix that stands for a value.
    pub(super) fn standing_for(value: f64, suffix: &'static str) -> Self {
        Self { millionths: (value * parts_of_one(suffix) * ONE).round() as i64, suffix }
    }

    /// Another number with the same suffix.
    pub(super) fn with(&self, millionths: i64) -> Self {
        Self { millionths, suffix: self.suffix }
    }
}

fn parts_of_one(suffix: &str) -> f64 {
    match suffix {
        "%" => 100.0,
        "ms" => 1000.0,
        _ => 1.0,
    }
}

impl FromStr for Quantity {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let text = text.trim();
        let mut endings = ["%", "ms", "s", "t", ""].into_iter();
        let (digits, suffix) =
            endings.find_map(|suffix| Some((text.strip_suffix(suffix)?, suffix))).unwrap_or_default();
        let is_plain = digits.chars().all(|c| c.is_ascii_digit() || "-.".contains(c));
        let number = digits.parse::<f64>().ok().filter(|_| is_plain);
        let number = number.ok_or_else(|| format!("{text:?} is not a number like 12, 25% or 1.5s"))?;
        if number.abs() > Number::MAX.to_f64() {
            return Err(format!("{text} is past the largest number, {}", Number::MAX));
        }
        Ok(Self { millionths: (number * ONE).round() as i64, suffix })
    }
}

impl fmt::Display for Quantity {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", Number::from_millionths(self.millionths), self.suffix)
    }
}

/// `NAME=LO..HI[:STEP]`.
#[derive(Clone, Debug)]
pub struct Range {
    /// The constant.
    pub name: String,
    pub(super) low: Quantity,
    pub(super) high: Quantity,
    /// In millionths.
    pub(super) step: Option<i64>,
}

impl FromStr for Range {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let Setting { name, value } = text.parse()?;
        let (ends, step) = value.split_once(':').map_or((&*value, None), |(ends, step)| (ends, Some(step)));
        let (low, high) = ends.split_once("..").ok_or_else(|| format!("write a range, as in {name}=5..20"))?;
        let (low, high, step): (Quantity, Quantity, _) =
            (low.parse()?, high.parse()?, step.map(Quantity::from_str).transpose()?);
        // A bare 0 is the same in any unit.
        let suffix = if high.millionths == 0 && high.suffix.is_empty() { low.suffix } else { high.suffix };
        let differs = |part: &Quantity| part.suffix != suffix && (part.millionths != 0 || !part.suffix.is_empty());
        if [&low, &high].into_iter().chain(&step).any(differs) {
            return Err("its numbers must be alike: all plain, all percentages or all times in one unit".to_owned());
        }
        if low.millionths > high.millionths {
            return Err(format!("the range runs backwards, from {low} to {high}; put the lower number first"));
        }
        if step.as_ref().is_some_and(|step| step.millionths <= 0) {
            return Err("the step must be above 0".to_owned());
        }
        let (low, high) = (Quantity { suffix, ..low }, Quantity { suffix, ..high });
        Ok(Self { name, low, high, step: step.map(|step| step.millionths) })
    }
}

/// `NAME=LO..HI[:STEP]` or `NAME=A,B,C`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Sweep {
    /// The constant.
    pub name: String,
    /// Each as it would follow the `=` of its `let`.
    pub(super) values: Vec<String>,
}

impl Sweep {
    /// Its values, unless any is a name.
    pub(super) fn quantities(&self) -> Option<Vec<Quantity>> {
        self.values.iter().map(|value| value.parse().ok()).collect()
    }
}

impl FromStr for Sweep {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let Setting { name, value } = text.parse()?;
        let too_many = |count: u64| format!("that is too many values: {count}, where the most is {MOST_VARIANTS}");
        if value.contains("..") {
            let Range { low, high, step, .. } = text.parse()?;
            let step = step.unwrap_or(ONE as i64);
            let count = (high.millionths - low.millionths) / step + 1;
            let values = (0..count).map(|place| low.with(low.millionths + place * step).to_string());
            let is_few = count <= MOST_VARIANTS as i64;
            return is_few.then(|| Self { name, values: values.collect() }).ok_or_else(|| too_many(count as u64));
        }
        let values: Vec<_> = value.split(',').map(|value| value.trim().to_owned()).collect();
        if values.len() > MOST_VARIANTS {
            return Err(too_many(values.len() as u64));
        }
        if values.iter().any(String::is_empty) {
            return Err("a value is missing beside a comma".to_owned());
        }
        match values.iter().enumerate().find(|(place, value)| values[..*place].contains(value)) {
            Some((_, twice)) => Err(format!("{twice} is in it twice")),
            None => Ok(Self { name, values }),
        }
    }
}
