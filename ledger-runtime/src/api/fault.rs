//! Draining the faults that content has raised.

use core::fmt;

use arrayvec::ArrayString;

use super::{
    access::{Acts, Reads},
    catalog::Catalog,
    reads::line::Line,
    world::World,
};
use crate::{FaultKind, catalog::tables::Site, kernel::Kernel, value::time::Ticks};

const PATH_BYTES: usize = 200;

/// # Faults
impl<C: Catalog, A: Acts<C>> World<C, A> {
    /// Takes the faults that wait, oldest first. The world keeps the latest 64.
    pub fn drain_faults(&mut self) -> impl Iterator<Item = Fault> {
        core::iter::from_fn(|| next_fault(&mut self.kernel()))
    }
}

impl<C: Catalog, A: Reads<C>> World<C, A> {
    /// How many faults there have been since the world was made or loaded, drained or not.
    pub fn fault_count(&self) -> u64 {
        self.reading().state().header().faults.written
    }
}

fn next_fault(kernel: &mut Kernel<'_>) -> Option<Fault> {
    let row = kernel.take_fault()?;
    let line = Line::at(Site(row.site), kernel.tables()).map(|Line { file, number }| {
        let end = &file[file.ceil_char_boundary(file.len().saturating_sub(PATH_BYTES))..];
        (ArrayString::from(end).unwrap_or_default(), number)
    });
    Some(Fault { kind: FaultKind::ALL[row.kind as usize], tick: Ticks::new(row.tick), line })
}

/// Something that content asked for and the world couldn't do as written. The world has played on.
///
/// It displays as `content/spells.ledger:12: DivideByZero at 40t`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Fault {
    kind: FaultKind,
    tick: Ticks,
    line: Option<(ArrayString<PATH_BYTES>, u32)>,
}

impl Fault {
    /// What went wrong.
    pub fn kind(&self) -> FaultKind {
        self.kind
    }

    /// What the clock read.
    pub fn tick(&self) -> Ticks {
        self.tick
    }

    /// The step that raised it, if a step did. Of a very long path it has the last 200 bytes.
    pub fn line(&self) -> Option<Line<'_>> {
        self.line.as_ref().map(|(file, number)| Line { file, number: *number })
    }
}

impl fmt::Display for Fault {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.line().map_or(Ok(()), |line| write!(formatter, "{line}: "))?;
        write!(formatter, "{:?} at {}", self.kind, self.tick)
    }
}

impl core::error::Error for Fault {}
