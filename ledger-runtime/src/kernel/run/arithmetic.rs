//! The operations whose results can be out of range.

use crate::kernel::prelude::*;

impl<R: Fit> Kernel<'_, R> {
    #[inline]
    pub(crate) fn in_range(&mut self, result: f64) -> f64 {
        if millionths::in_range(result) { result } else { self.overflow(result) }
    }

    #[cold]
    fn overflow(&mut self, result: f64) -> f64 {
        self.instead(FaultKind::Overflow, millionths::saturate(result))
    }

    #[cold]
    fn instead(&mut self, fault: FaultKind, value: f64) -> f64 {
        if self.in_step() {
            self.fault(fault);
        }
        value
    }

    /// `left + right`.
    #[inline]
    pub fn add(&mut self, left: f64, right: f64) -> f64 {
        self.in_range(left + right)
    }

    /// `left - right`.
    #[inline]
    pub fn subtract(&mut self, left: f64, right: f64) -> f64 {
        self.in_range(left - right)
    }

    /// `left * right`.
    #[inline]
    pub fn multiply(&mut self, left: f64, right: f64) -> f64 {
        self.in_range(millionths::multiply(left, right))
    }

    /// `left / right`.
    #[inline]
    pub fn divide(&mut self, left: f64, right: f64) -> f64 {
        if right == 0.0 {
            self.instead(FaultKind::DivideByZero, 0.0)
        } else {
            self.in_range(millionths::divide(left, right))
        }
    }

    /// `mod(left, right)`.
    pub fn modulo(&mut self, left: f64, right: f64) -> f64 {
        if right == 0.0 {
            self.instead(FaultKind::DivideByZero, 0.0)
        } else {
            self.in_range(millionths::modulo(left, right))
        }
    }

    /// `pow(base, exponent)`.
    pub fn pow(&mut self, base: f64, exponent: f64) -> f64 {
        self.in_range(millionths::pow(base, exponent))
    }

    /// `sqrt(value)`.
    pub fn sqrt(&mut self, value: f64) -> f64 {
        self.in_range(millionths::sqrt(value))
    }
}
