//! A place in the kernel's form, and the geometry of the plane.

use core::ops::{Add, Mul, Sub};

use bytemuck::{Pod, Zeroable};

use super::{millionths, number::Number, point::Point};

/// A point or a direction, in millionths; or no place at all.
#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
#[repr(transparent)]
pub struct Spot(pub [f64; 3]);

impl Spot {
    /// No place.
    pub const NOWHERE: Self = Self([f64::INFINITY, 0.0, 0.0]);
    /// The direction taken when two places are the same and so give none.
    pub(crate) const EAST: Self = Self([1.0, 0.0, 0.0]);

    /// Whether it is a place.
    #[inline]
    pub fn is_somewhere(self) -> bool {
        self.0[0] != f64::INFINITY
    }

    /// As a game reads it.
    #[inline]
    pub fn point(self) -> Option<Point> {
        let [x, y, z] = self.0;
        self.is_somewhere().then(|| Point::new(Number::from_raw(x), Number::from_raw(y)).with_z(Number::from_raw(z)))
    }

    /// As the block stores it.
    #[inline]
    pub fn words(self) -> [u64; 3] {
        bytemuck::must_cast(self)
    }

    /// From the block.
    #[inline]
    pub fn from_words(words: [u64; 3]) -> Self {
        bytemuck::must_cast(words)
    }

    /// The nearest place that can be stored.
    #[inline]
    pub(crate) fn rounded(self) -> Self {
        let [x, y, z] = self.0;
        Self([millionths::round_any(x), millionths::round_any(y), millionths::round_any(z)])
    }

    #[inline]
    pub(crate) fn dot(self, other: Self) -> f64 {
        self.0[0] * other.0[0] + self.0[1] * other.0[1] + self.0[2] * other.0[2]
    }

    #[inline]
    pub(crate) fn length(self) -> f64 {
        libm::sqrt(self.dot(self))
    }

    /// The direction to `other`, of length 1, unless the two are the same.
    pub(crate) fn toward(self, other: Self) -> Option<Self> {
        let length = (other - self).length();
        (length > 0.0).then(|| Self((other - self).0.map(|coordinate| coordinate / length)))
    }

    /// This direction, turned anticlockwise on the plane.
    pub(crate) fn turned(self, degrees: f64) -> Self {
        let (sine, cosine) = libm::sincos((degrees / millionths::ONE).to_radians());
        let [x, y, z] = self.0;
        Self([x * cosine - y * sine, x * sine + y * cosine, z])
    }
}

impl From<Point> for Spot {
    #[inline]
    fn from(point: Point) -> Self {
        Self([point.x().raw(), point.y().raw(), point.z().raw()])
    }
}

impl Add for Spot {
    type Output = Self;

    #[inline]
    fn add(self, other: Self) -> Self {
        Self([self.0[0] + other.0[0], self.0[1] + other.0[1], self.0[2] + other.0[2]])
    }
}

impl Sub for Spot {
    type Output = Self;

    #[inline]
    fn sub(self, other: Self) -> Self {
        Self([self.0[0] - other.0[0], self.0[1] - other.0[1], self.0[2] - other.0[2]])
    }
}

impl Mul<f64> for Spot {
    type Output = Self;

    #[inline]
    fn mul(self, factor: f64) -> Self {
        Self([self.0[0] * factor, self.0[1] * factor, self.0[2] * factor])
    }
}
