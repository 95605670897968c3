//! A place, as a game gives and reads it.

use core::fmt;

use super::number::Number;

/// A place in the world. The plane is `x` and `y`; `z` is height, and counts in every distance.
///
/// A pair or a triple of numbers converts into one: `(3, 4.5)`. Points sort by `x`, then `y`, then `z`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, serde::Serialize, serde::Deserialize)]
#[serde(transparent)]
pub struct Point([Number; 3]);

impl Point {
    /// A point on the plane.
    #[inline]
    pub fn new(x: impl Into<Number>, y: impl Into<Number>) -> Self {
        Self([x.into(), y.into(), Number::ZERO])
    }

    /// The same point at another height.
    #[inline]
    #[must_use]
    pub fn with_z(self, z: impl Into<Number>) -> Self {
        Self([self.x(), self.y(), z.into()])
    }

    /// Its first coordinate.
    #[inline]
    pub const fn x(self) -> Number {
        self.0[0]
    }

    /// Its second coordinate.
    #[inline]
    pub const fn y(self) -> Number {
        self.0[1]
    }

    /// Its height.
    #[inline]
    pub const fn z(self) -> Number {
        self.0[2]
    }
}

impl<X: Into<Number>, Y: Into<Number>> From<(X, Y)> for Point {
    #[inline]
    fn from((x, y): (X, Y)) -> Self {
        Self::new(x, y)
    }
}

impl<X: Into<Number>, Y: Into<Number>, Z: Into<Number>> From<(X, Y, Z)> for Point {
    #[inline]
    fn from((x, y, z): (X, Y, Z)) -> Self {
        Self::new(x, y).with_z(z)
    }
}

impl fmt::Display for Point {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.0 {
            [x, y, Number::ZERO] => write!(formatter, "({x}, {y})"),
            [x, y, z] => write!(formatter, "({x}, {y}, {z})"),
        }
    }
}
