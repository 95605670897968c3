//! Sorting a measure's values into bars.

use serde::Serialize;

use super::distribution::Distribution;
use crate::model::ONE;

const MOST_BARS: i64 = 20;

/// The values from `low` to `high`, both included.
#[derive(Debug, PartialEq, Serialize)]
pub(super) struct Bar {
    pub low: f64,
    pub high: f64,
    pub count: u64,
}

/// Bars of one width, from the lowest value to the highest.
///
/// Values often lie on a lattice (whole numbers, or multiples of one hit). Each bar covers equally many of its points,
/// or some would be taller for no reason.
pub(super) fn histogram(distribution: &Distribution) -> Vec<Bar> {
    let mut values = distribution.values().map(|(value, _)| value);
    let Some(lowest) = values.next() else { return Vec::new() };
    let highest = values.next_back().unwrap_or(lowest);
    let spacing = distribution.values().fold(0, |spacing, (value, _)| gcd(value - lowest, spacing)).max(1);
    let bars_from = |width: i64| {
        let start =
            if width == spacing { lowest } else { lowest - (lowest.div_euclid(spacing) * spacing).rem_euclid(width) };
        (start, (highest - start) / width + 1)
    };
    let mut widths = (0..16).flat_map(|power| [1, 2, 5].map(|digit| spacing.saturating_mul(digit * 10_i64.pow(power))));
    let width = widths.find(|&width| bars_from(width).1 <= MOST_BARS).unwrap_or(spacing);
    let (start, bars) = bars_from(width);
    let bar = |at: i64| {
        let low = start + at * width;
        Bar { low: low as f64 / ONE, high: (low + width - spacing) as f64 / ONE, count: 0 }
    };
    let mut bars: Vec<_> = (0..bars).map(bar).collect();
    for (value, times) in distribution.values() {
        let count = &mut bars[((value - start) / width) as usize].count;
        *count = count.saturating_add(times);
    }
    bars
}

fn gcd(first: i64, second: i64) -> i64 {
    if second == 0 { first } else { gcd(second, first % second) }
}

#[cfg(test)]
mod tests {
    use super::super::distribution::tests::of;
    use super::*;

    fn bars(values: impl IntoIterator<Item = f64>) -> Vec<(f64, f64, u64)> {
        histogram(&of(values)).iter().map(|bar| (bar.low, bar.high, bar.count)).collect()
    }

    #[test]
    fn few_values_get_a_bar_each_and_gaps_are_shown() {
        assert_eq!(bars([3.0, 10.0, 10.0, 24.0]), [(3.0, 3.0, 1), (10.0, 10.0, 2), (17.0, 17.0, 0), (24.0, 24.0, 1)]);
        assert_eq!(bars([-2.5]), [(-2.5, -2.5, 1)]);
        assert_eq!(bars([]), []);
    }

    #[test]
    fn even_values_give_even_bars() {
        let bars = bars((-50..50).map(f64::from));
        assert_eq!((bars.len(), bars[0], bars[19]), (20, (-50.0, -46.0, 5), (45.0, 49.0, 5)));
        assert!(bars.iter().all(|bar| bar.2 == 5));
    }

    #[test]
    fn the_whole_range_of_numbers_fits() {
        let bars = bars([-4e9, 0.000001, 4e9]);
        assert!(bars.len() <= 20);
        assert_eq!(bars.iter().map(|bar| bar.2).sum::<u64>(), 3);
    }
}
