//! Sums from which a mean and its interval follow, where keeping every value would take too much room.

use serde::{Deserialize, Serialize};

use super::distribution::student;
use crate::model::ONE;

/// Of values in millionths.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub(super) struct Moments {
    pub count: u64,
    sum: i128,
    squares: u128,
}

impl Moments {
    pub fn add(&mut self, value: i64) {
        self.merge(Self { count: 1, sum: value.into(), squares: u128::from(value.unsigned_abs()).pow(2) });
    }

    pub fn merge(&mut self, other: Self) {
        self.count = self.count.saturating_add(other.count);
        self.sum = self.sum.saturating_add(other.sum);
        self.squares = self.squares.saturating_add(other.squares);
    }

    /// Those of its values that are not among `part`'s.
    pub fn without(self, part: Self) -> Self {
        let (count, squares) = (self.count.saturating_sub(part.count), self.squares.saturating_sub(part.squares));
        Self { count, sum: self.sum.saturating_sub(part.sum), squares }
    }

    pub fn negated(self) -> Self {
        Self { sum: self.sum.saturating_neg(), ..self }
    }

    pub fn mean(&self) -> Option<f64> {
        (self.count > 0).then(|| self.sum as f64 / self.count as f64 / ONE)
    }

    /// The sample standard deviation, which needs two values.
    pub fn deviation(&self) -> Option<f64> {
        let count = Some(i128::from(self.count)).filter(|&count| count > 1)?;
        // The whole part of the mean is taken out exactly, or a large mean would swamp a small spread.
        let (whole, rest) = (self.sum / count, self.sum % count);
        let about_whole = self.squares.saturating_sub(whole.saturating_mul(self.sum.saturating_add(rest)) as u128);
        let squares = about_whole as f64 - rest as f64 * rest as f64 / count as f64;
        Some((squares.max(0.0) / (count - 1) as f64).sqrt() / ONE)
    }

    /// Student's 95% interval for the mean.
    pub fn interval(&self) -> Option<[f64; 2]> {
        let margin = self.deviation()? * student(self.count - 1) / (self.count as f64).sqrt();
        self.mean().map(|mean| [mean - margin, mean + margin])
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_large_mean_does_not_hide_a_small_spread() {
        for offset in [0, -3_000_000_000_000_000] {
            let mut moments = Moments::default();
            [2, 4, 4, 4, 5, 5, 7, 9].into_iter().for_each(|value| moments.add(offset + value * 1_000_000));
            assert!((moments.deviation().unwrap() - 2.138090).abs() < 1e-6);
        }
    }
}
