//! Finding the actors in a circle, through a grid.
//!
//! The lists of many cells are walked abreast, and no branch depends on an actor. In a large world each row is a miss
//! of the cache, and this way the misses overlap.

use super::grid::{Grid, cell_along};
use crate::{
    catalog::tables::{Tabled, Tables},
    state::{State, chain::Ends, layout::Table, rows::PlaceRow},
    value::{millionths, spot::Spot},
};

const BATCH: usize = 64;
/// How many cells' lists are walked abreast. The rest of a batch is for the rows that they lead to.
const MOST_LISTS: usize = 48;

/// The slots that a walk has in hand: those it has found, and after a gap those it has still to look at.
///
/// It is kept apart from the walk, which is then cheap to move.
pub(crate) struct Batch([u32; BATCH]);

impl Batch {
    #[inline]
    pub(crate) fn new() -> Self {
        Self([0; BATCH])
    }

    #[inline]
    pub(crate) fn of_one(&mut self, slot: u32) -> &mut [u32] {
        self.0[0] = slot;
        &mut self.0[..1]
    }
}

/// A walk over the actors in a circle on the plane, in no order that may matter.
#[derive(Clone, Copy)]
pub(crate) struct Nearby {
    grid: Grid,
    /// The square of cells round the circle, and the next of them to take.
    corner: [u32; 2],
    size: u32,
    offset: [u32; 2],
    centre: [f64; 2],
    radius_squared: f64,
    /// The part of the batch that is still to be looked at.
    waiting: [usize; 2],
}

impl Nearby {
    #[inline]
    pub(crate) fn cells(&self) -> u64 {
        u64::from(self.size) * u64::from(self.size)
    }

    /// Some more of the actors, which may be none.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn next<'b>(&mut self, state: &State<'_, impl Tabled>, batch: &'b mut Batch) -> Option<&'b mut [u32]> {
        let [from, to] = self.waiting;
        if from != to {
            batch.0.copy_within(from..to, 0);
        } else if self.offset[1] == self.size {
            return None;
        }
        let (mut found, mut next, mut end) = (0, 0, self.open_cells(state, batch, to - from));
        let places: &[PlaceRow] = bytemuck::cast_slice(state.table(Table::Places));
        while next < end && end < BATCH {
            let slot = batch.0[next % BATCH];
            let PlaceRow { spot: Spot([x, y, _]), cell } = places[slot as usize];
            let later = if self.grid == Grid::Placed { cell.next } else { state.bond(slot).aura_cell.next };
            let (across, up) = (x - self.centre[0], y - self.centre[1]);
            (batch.0[end % BATCH], batch.0[found % BATCH]) = (later, slot);
            (next, end) = (next + 1, end + usize::from(later != 0));
            found += usize::from(across * across + up * up <= self.radius_squared);
        }
        self.waiting = [next, end];
        Some(&mut batch.0[..found])
    }

    /// Adds the first actors of as many more cells as there is room for, and gives how many lists are then open.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn open_cells(&mut self, state: &State<'_, impl Tabled>, batch: &mut Batch, mut lists: usize) -> usize {
        let (side, [mut across, mut up]) = (state.layout.grid_side(), self.offset);
        let cells: &[Ends] = bytemuck::must_cast_slice(state.table(self.grid.table()));
        while up < self.size && lists < MOST_LISTS {
            let [x, y] =
                [self.corner[0].wrapping_add(across) & (side - 1), self.corner[1].wrapping_add(up) & (side - 1)];
            let run = (self.size - across).min(side - x).min((MOST_LISTS - lists) as u32);
            for cell in &cells[(y * side + x) as usize..][..run as usize] {
                batch.0[lists % BATCH] = cell.first;
                lists += usize::from(cell.first != 0);
            }
            [across, up] = if across + run == self.size { [0, up + 1] } else { [across + run, up] };
        }
        self.offset = [across, up];
        lists
    }
}

impl<R: Tabled> State<'_, R> {
    /// All the actors within `margin` of a place, and some others.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn nearby(&self, tables: &Tables, grid: Grid, Spot([x, y, _]): Spot, margin: f64) -> Nearby {
        // A few millionths more cover the rounding of distances.
        let (radius, scale) = (millionths::max(margin, 0.0) + 4.0, self.grid_scale(tables, grid));
        // The square's size doesn't depend on where it lies, so that one search's loops foretell the next's.
        let size = cell_along(millionths::min(2.0 * radius * scale + 1.5, self.layout.grid_side().into()), 1.0);
        Nearby {
            grid,
            corner: [cell_along(x - radius, scale), cell_along(y - radius, scale)],
            size,
            offset: [0, 0],
            centre: [x, y],
            radius_squared: radius * radius,
            waiting: [0, 0],
        }
    }
}
