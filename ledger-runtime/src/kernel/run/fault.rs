//! Faults: what went wrong in content, told to the game while the world plays on.

use core::fmt;

use crate::kernel::prelude::*;

/// What went wrong.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, serde::Serialize, serde::Deserialize)]
#[non_exhaustive]
pub enum FaultKind {
    /// A result was out of range and saturated, or was no number and gave 0.
    Overflow,
    /// A division by zero gave 0.
    DivideByZero,
    /// A step was skipped for want of room.
    NoRoom,
    /// A step had nowhere to stand an actor.
    NoPlace,
    /// Bodies nested more than 64 deep, or a moment ran out of steps.
    ChainTooLong,
    /// The world was still moving after 16 rounds of settling.
    Unsettled,
}

impl FaultKind {
    pub(crate) const ALL: [Self; 6] =
        [Self::Overflow, Self::DivideByZero, Self::NoRoom, Self::NoPlace, Self::ChainTooLong, Self::Unsettled];
}

impl fmt::Display for FaultKind {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(match self {
            Self::Overflow => "a number went out of range",
            Self::DivideByZero => "a number was divided by zero",
            Self::NoRoom => "there was no room",
            Self::NoPlace => "there was no place",
            Self::ChainTooLong => "a chain was too long",
            Self::Unsettled => "the world did not settle",
        })
    }
}

impl<R: Fit> Kernel<'_, R> {
    /// Raises a fault at the running step.
    #[cold]
    pub(crate) fn fault(&mut self, kind: FaultKind) {
        self.fault_at(kind, self.running_site());
    }

    #[cold]
    pub(crate) fn fault_at(&mut self, kind: FaultKind, site: Site) {
        if self.muted {
            return;
        }
        let (rows, tick) = (self.state.layout.extent(Table::Faults).rows, self.clock());
        let row = self.state.header_mut().faults.write(rows);
        *self.state.fault_mut(row) = FaultRow { kind: kind as u32, site: site.0, tick };
        if let Some(observer) = self.observer() {
            observer.fault(kind, site);
        }
    }

    /// How many faults there have ever been.
    #[inline]
    pub fn faults_raised(&self) -> u64 {
        self.state.header().faults.written
    }

    /// Drains the oldest fault, for a host that isn't observing.
    pub fn next_fault(&mut self) -> Option<(FaultKind, Site)> {
        self.take_fault().map(|row| (FaultKind::ALL[row.kind as usize], Site(row.site)))
    }

    pub(crate) fn take_fault(&mut self) -> Option<FaultRow> {
        let rows = self.state.layout.extent(Table::Faults).rows;
        self.state.header_mut().faults.drain(rows).map(|row| *self.state.fault(row))
    }
}
