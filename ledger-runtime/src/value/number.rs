//! The number a game gives to the world and reads from it.

use core::fmt;

use super::millionths;

/// A decimal of six places within ±4,000,000,000.
///
/// Any primitive number converts into one, rounding to the nearest millionth and saturating.
///
/// ```
/// use ledger_runtime::Number;
///
/// assert_eq!(Number::from(0.1 + 0.2), Number::from(0.3));
/// assert_eq!(Number::from(2.5).to_string(), "2.5");
/// assert!(Number::from(2.5) > 2);
/// assert_eq!(Number::from(2.5) * 3 / 2, 3.75);
/// ```
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Number(i64);

const SCALE: i64 = millionths::ONE as i64;

impl Number {
    /// 0.
    pub const ZERO: Self = Self(0);
    /// 1.
    pub const ONE: Self = Self(SCALE);
    /// 4,000,000,000.
    pub const MAX: Self = Self(millionths::MAX as i64);
    /// -4,000,000,000.
    pub const MIN: Self = Self(-Self::MAX.0);

    /// The number that is exactly this many millionths, saturating.
    #[inline]
    pub const fn from_millionths(millionths: i64) -> Self {
        match millionths {
            low if low < Self::MIN.0 => Self::MIN,
            high if high > Self::MAX.0 => Self::MAX,
            _ => Self(millionths),
        }
    }

    /// Its exact count of millionths.
    #[inline]
    pub const fn millionths(self) -> i64 {
        self.0
    }

    /// The whole number at or below it.
    #[inline]
    pub const fn floor(self) -> i64 {
        self.0.div_euclid(SCALE)
    }

    /// The nearest `f64`.
    #[inline]
    pub const fn to_f64(self) -> f64 {
        self.0 as f64 / millionths::ONE
    }

    /// The nearest `f32`.
    #[inline]
    pub const fn to_f32(self) -> f32 {
        self.to_f64() as f32
    }

    /// `top / bottom` millionths, with halves rounded away from zero.
    fn of_ratio(top: i128, bottom: i128) -> Self {
        let size = (top.abs() + bottom.abs() / 2).checked_div(bottom.abs()).unwrap_or(0).min(Self::MAX.0.into());
        Self((size * top.signum() * bottom.signum()) as i64)
    }

    /// From the kernel's form, which may be unrounded.
    #[doc(hidden)]
    #[inline]
    pub fn from_raw(raw: f64) -> Self {
        Self(millionths::round_any(raw) as i64)
    }

    /// From a value that the kernel has stored, and so has rounded.
    #[doc(hidden)]
    #[inline]
    pub const fn from_stored(stored: f64) -> Self {
        Self(stored as i64)
    }

    /// In the kernel's form.
    #[doc(hidden)]
    #[inline]
    pub const fn raw(self) -> f64 {
        self.0 as f64
    }
}

macro_rules! from_integers {
    ($($integer:ty)*) => {$(
        impl From<$integer> for Number {
            #[inline]
            fn from(value: $integer) -> Self {
                Self::from_millionths(i64::try_from(value).unwrap_or(i64::MAX).saturating_mul(SCALE))
            }
        }
    )*};
}
from_integers!(i8 i16 i32 i64 isize u8 u16 u32 u64 usize);

impl From<f64> for Number {
    #[inline]
    fn from(value: f64) -> Self {
        Self::from_raw(value * millionths::ONE)
    }
}

impl From<f32> for Number {
    #[inline]
    fn from(value: f32) -> Self {
        f64::from(value).into()
    }
}

impl From<Number> for f64 {
    fn from(number: Number) -> Self {
        number.to_f64()
    }
}

macro_rules! compare_with {
    ($($literal:ty)*) => {$(
        impl PartialEq<$literal> for Number {
            fn eq(&self, other: &$literal) -> bool {
                self.to_f64() == f64::from(*other)
            }
        }

        impl PartialOrd<$literal> for Number {
            fn partial_cmp(&self, other: &$literal) -> Option<core::cmp::Ordering> {
                self.to_f64().partial_cmp(&f64::from(*other))
            }
        }
    )*};
}
compare_with!(i32 f64);

impl core::ops::Add for Number {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self::from_millionths(self.0 + other.0)
    }
}

impl core::ops::Sub for Number {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self::from_millionths(self.0 - other.0)
    }
}

/// To the nearest millionth, saturating.
impl<N: Into<Number>> core::ops::Mul<N> for Number {
    type Output = Self;

    fn mul(self, other: N) -> Self {
        Self::of_ratio(i128::from(self.0) * i128::from(other.into().0), SCALE.into())
    }
}

/// To the nearest millionth, saturating. Dividing by 0 gives 0, as it does in content.
impl<N: Into<Number>> core::ops::Div<N> for Number {
    type Output = Self;

    #[expect(clippy::suspicious_arithmetic_impl, reason = "the quotient of two counts of millionths needs scaling")]
    fn div(self, other: N) -> Self {
        Self::of_ratio(i128::from(self.0) * i128::from(SCALE), other.into().0.into())
    }
}

impl<N: Into<Number>> core::ops::MulAssign<N> for Number {
    fn mul_assign(&mut self, other: N) {
        *self = *self * other;
    }
}

impl<N: Into<Number>> core::ops::DivAssign<N> for Number {
    fn div_assign(&mut self, other: N) {
        *self = *self / other;
    }
}

impl core::ops::AddAssign for Number {
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}

impl core::ops::SubAssign for Number {
    fn sub_assign(&mut self, other: Self) {
        *self = *self - other;
    }
}

impl core::ops::Neg for Number {
    type Output = Self;

    fn neg(self) -> Self {
        Self(-self.0)
    }
}

impl core::iter::Sum for Number {
    fn sum<I: Iterator<Item = Self>>(numbers: I) -> Self {
        numbers.fold(Self::ZERO, |sum, number| sum + number)
    }
}

impl fmt::Display for Number {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        // Sixteen digits at most, so the shortest decimal that gives this double back is the number itself.
        self.to_f64().fmt(formatter)
    }
}

impl fmt::Debug for Number {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, formatter)
    }
}

/// As its count of millionths.
impl serde::Serialize for Number {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_i64(self.0)
    }
}

impl<'de> serde::Deserialize<'de> for Number {
    fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        i64::deserialize(deserializer).map(Self::from_millionths)
    }
}
