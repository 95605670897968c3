//! Points as values.

use crate::kernel::prelude::*;

impl<R: Fit> Kernel<'_, R> {
    /// `point(x, y)`.
    #[inline]
    pub fn point(&self, x: f64, y: f64) -> Spot {
        Spot([x, y, 0.0]).rounded()
    }

    /// `toward(from, to, distance, degrees)`.
    pub fn toward(&self, from: Spot, to: Spot, distance: f64, degrees: f64) -> Spot {
        if !from.is_somewhere() || !to.is_somewhere() {
            return Spot::NOWHERE;
        }
        let heading = from.toward(to).unwrap_or(Spot::EAST);
        (from + if degrees == 0.0 { heading } else { heading.turned(degrees) } * distance).rounded()
    }

    /// `point = none`.
    #[inline]
    pub fn is_nowhere(&self, point: Spot) -> bool {
        !point.is_somewhere()
    }
}
