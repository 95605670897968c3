//! Every value that a measure took, and the statistics of them.
//!
//! Sums run in order of value, and use only operations that IEEE 754 fixes, so every machine gets the same bits.

use std::collections::BTreeMap;

use ledger_runtime::Number;
use serde::{Deserialize, Serialize};

use crate::model::ONE;

/// The normal distribution's 97.5th percentile.
const Z: f64 = 1.959_963_984_540_054;

/// How many times each value, in millionths, was taken.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(transparent)]
pub(super) struct Distribution(BTreeMap<i64, u64>);

impl Distribution {
    pub fn add(&mut self, value: i64, times: u64) {
        let count = self.0.entry(value).or_default();
        *count = count.saturating_add(times);
    }

    pub fn merge(&mut self, mut other: Self) {
        if other.0.len() > self.0.len() {
            std::mem::swap(self, &mut other);
        }
        other.values().for_each(|(value, times)| self.add(value, times));
    }

    pub fn is_sound(&self) -> bool {
        self.values().all(|(value, times)| times > 0 && Number::from_millionths(value).millionths() == value)
    }

    /// From the lowest up.
    pub fn values(&self) -> impl DoubleEndedIterator<Item = (i64, u64)> + ExactSizeIterator {
        self.0.iter().map(|(&value, &times)| (value, times))
    }

    pub fn count(&self) -> u64 {
        self.0.values().fold(0, |count, &times| count.saturating_add(times))
    }

    pub fn mean(&self) -> f64 {
        let add = |sum: i128, (value, times)| sum.saturating_add(i128::from(value) * i128::from(times));
        self.values().fold(0, add) as f64 / self.count() as f64 / ONE
    }

    /// The sample standard deviation, which needs two values.
    pub fn deviation(&self) -> Option<f64> {
        let mean = self.mean();
        let squares = self.values().map(|(value, times)| {
            let off = value as f64 / ONE - mean;
            off * off * times as f64
        });
        (self.count() > 1).then(|| (squares.sum::<f64>() / (self.count() - 1) as f64).sqrt())
    }

    /// Student's 95% interval for the mean. Values from one run may depend on each other, so only runs count as
    /// evidence.
    pub fn interval(&self, runs: u64) -> Option<[f64; 2]> {
        let deviation = self.deviation().filter(|_| runs > 1)?;
        let margin = student(runs - 1) * deviation / (runs as f64).sqrt();
        Some([self.mean() - margin, self.mean() + margin])
    }

    /// Whether every value is 0 or 1, as a condition's are, so that the mean is a share of them.
    pub fn is_share(&self) -> bool {
        self.values().all(|(value, _)| value == 0 || value == ONE as i64)
    }

    /// Wilson's 95% interval for a share, which stays honest when nearly every run goes one way.
    pub fn share_interval(&self, runs: u64) -> Option<[f64; 2]> {
        let (share, runs) = (self.mean().clamp(0.0, 1.0), runs as f64);
        let (centre, scale) = (share + Z * Z / (2.0 * runs), 1.0 + Z * Z / runs);
        let margin = Z * (share * (1.0 - share) / runs + Z * Z / (4.0 * runs * runs)).sqrt();
        (runs > 0.0).then(|| [((centre - margin) / scale).max(0.0), ((centre + margin) / scale).min(1.0)])
    }

    /// The least value that at least this many in a hundred are at or below.
    pub fn percentile(&self, percent: u8) -> f64 {
        self.ranked((u128::from(self.count()) * u128::from(percent)).div_ceil(100) as u64)
    }

    pub fn median(&self) -> f64 {
        (self.ranked(self.count().div_ceil(2)) + self.ranked(self.count() / 2 + 1)) / 2.0
    }

    /// The value at a rank that counts from 1.
    fn ranked(&self, rank: u64) -> f64 {
        let mut passed: u64 = 0;
        let reached = self.values().find(|&(_, times)| {
            passed = passed.saturating_add(times);
            passed >= rank
        });
        reached.map_or(0.0, |(value, _)| value as f64 / ONE)
    }
}

/// The 97.5th percentile of Student's distribution.
pub(super) fn student(freedom: u64) -> f64 {
    distrs::StudentsT::ppf(0.975, freedom as f64)
}

#[cfg(test)]
pub(super) mod tests {
    use super::*;

    pub fn of(values: impl IntoIterator<Item = f64>) -> Distribution {
        let mut distribution = Distribution::default();
        values.into_iter().for_each(|value| distribution.add(Number::from(value).millionths(), 1));
        distribution
    }

    fn assert_near<const N: usize>(got: [f64; N], expected: [f64; N]) {
        assert!(got.iter().zip(expected).all(|(got, expected)| (got - expected).abs() < 1e-4), "{got:?}");
    }

    #[test]
    fn student_matches_the_published_table() {
        assert_near([10, 30, 120, 1_000_000].map(student), [2.228139, 2.042272, 1.979930, 1.959966]);
    }

    #[test]
    fn the_statistics_of_a_small_sample() {
        let sample = of([2.0, 4.0, 4.0, 4.0, 5.0, 5.0, 7.0, 9.0]);
        assert_eq!([sample.mean(), sample.median()], [5.0, 4.5]);
        assert_eq!([0, 25, 75, 76, 100].map(|percent| sample.percentile(percent)), [2.0, 4.0, 5.0, 7.0, 9.0]);
        assert_near(sample.interval(8).unwrap(), [3.212512, 6.787488]);
        assert_eq!(of([3.0]).interval(1), None);
    }

    #[test]
    fn a_share_of_none_still_has_an_interval() {
        assert_near(of([0.0; 10]).share_interval(10).unwrap(), [0.0, 0.277533]);
    }
}
