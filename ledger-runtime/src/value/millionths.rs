//! The arithmetic of the language, on doubles that count millionths.
//!
//! A stored number is a whole count of millionths, which a double holds exactly, so reading one costs no conversion.
//! These functions fix the bits of every result, and must never change.

/// The number 1.
pub const ONE: f64 = 1_000_000.0;
/// The largest number. It is below 2^52, which `round` relies on.
pub const MAX: f64 = 4_000_000_000.0 * ONE;

/// Adding this leaves no bits for a fraction.
const NO_FRACTION: f64 = 4_503_599_627_370_496.0;

/// Whether a result needs no saturating. No number is out of range.
#[inline]
pub fn in_range(value: f64) -> bool {
    value.abs() <= MAX
}

/// The nearest value in range, or 0 for what is no number.
#[inline]
pub fn saturate(value: f64) -> f64 {
    if in_range(value) {
        return value;
    }
    core::hint::cold_path();
    if value.is_nan() { 0.0 } else { MAX.copysign(value) }
}

/// Rounds a value in range to the nearest millionth, halves away from zero. It never gives -0.
#[inline]
pub fn round(value: f64) -> f64 {
    round_size(value.abs()).copysign(value) + 0.0
}

/// `round` of `saturate`.
#[inline]
pub fn round_any(value: f64) -> f64 {
    if value.abs() < NO_FRACTION / 2.0 {
        return round(value);
    }
    core::hint::cold_path();
    round(saturate(value))
}

/// `round`, for a value that is not negative.
#[inline]
pub fn round_size(size: f64) -> f64 {
    // Adding rounds a half to even. With its lowest bit set a half is just over, and nothing else crosses a half.
    if size < NO_FRACTION / 2.0 {
        (f64::from_bits(size.to_bits() | 1) + NO_FRACTION) - NO_FRACTION
    } else {
        core::hint::cold_path();
        round_large(size)
    }
}

/// At this size the only fraction is a half.
#[inline]
fn round_large(size: f64) -> f64 {
    let even = (size + NO_FRACTION) - NO_FRACTION;
    if size - even == 0.5 { even + 1.0 } else { even }
}

/// `left * right`, not yet saturated.
#[inline]
pub fn multiply(left: f64, right: f64) -> f64 {
    left * (right / ONE)
}

/// `left / right`, not yet saturated. The caller deals with a `right` of 0.
#[inline]
pub fn divide(left: f64, right: f64) -> f64 {
    left * ONE / right
}

/// `mod(left, right)`. The caller deals with a `right` of 0.
pub fn modulo(left: f64, right: f64) -> f64 {
    let rest = left - right * libm::floor(left / right);
    // mod(1, 1 / 3) is 0, though the double for a third may go into 1 a hair less than three times.
    if equal(rest, right) { 0.0 } else { rest }
}

/// `-value`.
#[inline]
pub fn negate(value: f64) -> f64 {
    -value
}

/// `abs(value)`.
#[inline]
pub fn abs(value: f64) -> f64 {
    value.abs()
}

/// `value%`.
#[inline]
pub fn percent(value: f64) -> f64 {
    value / 100.0
}

/// `pow(base, exponent)`, not yet saturated.
pub fn pow(base: f64, exponent: f64) -> f64 {
    libm::pow(base / ONE, exponent / ONE) * ONE
}

/// `sqrt(value)`, not yet saturated.
pub fn sqrt(value: f64) -> f64 {
    libm::sqrt(value / ONE) * ONE
}

/// The whole units in a value, rounded down.
#[inline]
pub fn units(value: f64) -> i64 {
    (round(value) as i64).div_euclid(ONE as i64)
}

/// `floor(value)`.
#[inline]
pub fn floor(value: f64) -> f64 {
    floor_rounded(round(value))
}

/// `floor`, for a value that is a whole count of millionths.
#[inline]
pub fn floor_rounded(value: f64) -> f64 {
    // Adding this rounds a number of either sign to the nearest whole one, which is the floor or one above it.
    const WHOLE: f64 = 1.5 * NO_FRACTION;
    let nearest = ((value * (1.0 / ONE) + WHOLE) - WHOLE) * ONE;
    if nearest > value { nearest - ONE } else { nearest }
}

/// `ceil(value)`.
#[inline]
pub fn ceil(value: f64) -> f64 {
    0.0 - floor(-value)
}

/// The language's `round(value)`: to the nearest whole number, halves away from zero.
#[inline]
pub fn round_whole(value: f64) -> f64 {
    floor(round(value).abs() + ONE / 2.0).copysign(value) + 0.0
}

/// A value used as a count: rounded down, and at least 0.
#[inline]
pub fn count(value: f64) -> u64 {
    units(value).max(0) as u64
}

/// A time that is waited for: the nearest tick, halves up, and at least one.
#[inline]
pub fn ticks(time: f64) -> u64 {
    // The last half rounds to the millionth first, as every time is.
    max(ONE, time + (ONE / 2.0 + 0.5)) as i64 as u64 / ONE as u64
}

/// Under `time exact`: the ticks until a period is over, given what the last one carried, and what this one carries.
#[inline]
pub fn carried_ticks(period: f64, carry: f64) -> (u64, f64) {
    let period = round(period);
    if period < ONE {
        return (1, 0.0);
    }
    let ticks = ticks(period + carry);
    (ticks, period + carry - ticks as f64 * ONE)
}

/// A count, or a number of ticks, as a value.
#[inline]
pub fn from_count(count: u64) -> f64 {
    min(count as f64 * ONE, MAX)
}

/// The lesser of two values.
#[inline]
pub fn min(left: f64, right: f64) -> f64 {
    if right < left { right } else { left }
}

/// The greater of two values.
#[inline]
pub fn max(left: f64, right: f64) -> f64 {
    if right > left { right } else { left }
}

/// `clamp(value, low, high)`. If the bounds cross, `high` wins.
#[inline]
pub fn clamp(value: f64, low: f64, high: f64) -> f64 {
    min(max(value, low), high)
}

/// `left = right`.
#[inline]
pub fn equal(left: f64, right: f64) -> bool {
    round(left) == round(right)
}

/// `left < right`. The other comparisons are this one swapped or negated.
#[inline]
pub fn less(left: f64, right: f64) -> bool {
    round(left) < round(right)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn halves_round_away_from_zero() {
        let cases = [
            (0.5, 1.0),
            (1.5, 2.0),
            (2.5, 3.0),
            (2.4999, 2.0),
            (0.49999999999999994, 0.0),
            (MAX - 0.5, MAX),
            (MAX - 1.0, MAX - 1.0),
            (2e15 + 0.25, 2e15),
            (2e15 + 0.5, 2e15 + 1.0),
            (0.0, 0.0),
        ];
        for (value, rounded) in cases {
            assert_eq!(round(value), rounded);
            assert_eq!(round(-value), -rounded);
        }
        assert_eq!(round(-0.25).to_bits(), 0);
        assert_eq!(round_whole(-2.5 * ONE), -3.0 * ONE);
    }

    #[test]
    fn a_value_is_rounded_before_it_is_floored() {
        assert_eq!(floor(multiply(30.0 * ONE, divide(ONE, 3.0 * ONE))), 10.0 * ONE);
        assert_eq!(floor(-1.5 * ONE), -2.0 * ONE);
        assert_eq!(ceil(1.2 * ONE), 2.0 * ONE);
    }

    #[test]
    fn flooring_agrees_with_whole_division() {
        for whole in [0.0, 1.0, 2.0, 7.0, 999_983.0, 3_999_999_999.0] {
            for part in [-1.0, -0.5, -0.4, 0.0, 1.0, 499_999.0, 500_000.0, 500_001.0, 999_999.0, 999_999.5] {
                for value in [whole * ONE + part, -(whole * ONE + part)] {
                    assert_eq!(floor(value).to_bits(), (units(value) as f64 * ONE).to_bits(), "{value}");
                }
            }
        }
    }

    #[test]
    fn a_wait_is_at_least_one_tick() {
        assert_eq!([ticks(-ONE), ticks(0.1 * ONE), ticks(2.4 * ONE), ticks(2.5 * ONE)], [1, 1, 2, 3]);
    }
}
