//! Finding the actors in a circle, through a grid.
//!
//! The lists of many cells are walked abreast, and no branch depends on an actor. In a large world each row is a miss
//! of the cache, and this way the misses overlap.

use super::grid::{Grid, cell_along};
use crate::{
    catalog::tables::{Tabled, Tables},
    state::{State, chain::Cursor, layout::Table, rows::PlaceRow},
    value::{millionths, spot::Spot},
};

pub(crate) const BATCH: usize = 64;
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

    /// The next rows of a list, unless it has no more.
    #[inline]
    pub(crate) fn take_from(&mut self, state: &State<'_, impl Tabled>, list: &mut Cursor) -> Option<&mut [u32]> {
        let mut taken = 0;
        while taken < BATCH
            && let Some(slot) = list.next(state)
        {
            (self.0[taken], taken) = (slot, taken + 1);
        }
        (taken != 0).then(|| &mut self.0[..taken])
    }
}

/// The layers of the grid that a search looks in.
#[derive(Clone, Copy)]
pub(crate) enum Layers {
    Only(u32),
    Both,
}

/// A walk over the actors within a distance of a place, in no order that may matter.
#[derive(Clone, Copy)]
pub(crate) struct Nearby {
    grid: Grid,
    /// The square of cells round the circle: its width, the rows still to open, and how far apart they start.
    width: u32,
    rows: u32,
    pitch: u32,
    /// The first cell of the row that is being opened, and how many of its cells have been.
    row_start: u32,
    opened: u32,
    centre: Spot,
    /// The circle is searched a little beyond its radius, which covers the rounding of distances.
    radius_squared: f64,
    searched_squared: f64,
    /// Whether any actor that it has given is beyond the radius.
    pub(crate) has_strayed: bool,
    /// The part of the batch that is still to be looked at.
    waiting: [usize; 2],
}

impl Nearby {
    #[inline]
    pub(crate) fn cells(&self) -> u64 {
        u64::from(self.width) * u64::from(self.rows)
    }

    /// Some more of the actors, which may be none.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn next<'b>(&mut self, state: &State<'_, impl Tabled>, batch: &'b mut Batch) -> Option<&'b mut [u32]> {
        let [from, to] = self.waiting;
        if from != to {
            batch.0.copy_within(from..to, 0);
        } else if self.rows == 0 {
            return None;
        }
        let (mut found, mut next, mut end) = (0, 0, self.open_cells(state.cells(self.grid), batch, to - from));
        let (places, mut inside): (&[PlaceRow], _) = (bytemuck::cast_slice(state.table(Table::Places)), 0);
        while next < end && end < BATCH {
            let slot = batch.0[next % BATCH];
            let PlaceRow { spot, cell } = places[slot as usize];
            let later = if self.grid == Grid::Placed { cell.next } else { state.bond(slot).aura_cell.next };
            let squared = (spot - self.centre).dot(spot - self.centre);
            (batch.0[end % BATCH], batch.0[found % BATCH]) = (later, slot);
            (next, end) = (next + 1, end + usize::from(later != 0));
            found += usize::from(squared <= self.searched_squared);
            inside += usize::from(squared <= self.radius_squared);
        }
        self.has_strayed |= inside != found;
        self.waiting = [next, end];
        Some(&mut batch.0[..found])
    }

    /// Adds the first actors of as many more cells as there is room for, and gives how many lists are then open.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn open_cells(&mut self, cells: &[u32], batch: &mut Batch, mut lists: usize) -> usize {
        while self.rows != 0 && lists < MOST_LISTS {
            let at = self.row_start.wrapping_add(self.opened) as usize & (cells.len() - 1);
            let run = ((self.width - self.opened) as usize).min(cells.len() - at).min(MOST_LISTS - lists);
            for &first in &cells[at..at + run] {
                batch.0[lists % BATCH] = first;
                lists += usize::from(first != 0);
            }
            self.opened += run as u32;
            if self.opened == self.width {
                (self.rows, self.row_start, self.opened) = (self.rows - 1, self.row_start.wrapping_add(self.pitch), 0);
            }
        }
        lists
    }
}

impl<R: Tabled> State<'_, R> {
    /// All the actors in some layers within `margin` of a place, and some others.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn nearby(&self, tables: &Tables, grid: Grid, layers: Layers, centre: Spot, margin: f64) -> Nearby {
        let (searched, scale) = (millionths::max(margin, 0.0) + 4.0, self.grid_scale(tables, grid));
        let (Spot([x, y, _]), pitch, cells) = (centre, self.grid_pitch(), self.cell_count());
        let span = |along: f64| {
            cell_along(along + searched, scale).wrapping_sub(cell_along(along - searched, scale)).wrapping_add(1)
        };
        let corner = self.cell_of(scale, x - searched, y - searched);
        // A square that wrapped onto itself would give some actors twice.
        let may_wrap = (2.0 * searched * scale + 2.0) * f64::from(2 * pitch) > f64::from(cells);
        let (width, rows, pitch, row_start) = match layers {
            _ if may_wrap => (cells, 1, 0, 0),
            Layers::Only(layer) => (span(x), span(y), 2 * pitch, corner.wrapping_add(layer * pitch)),
            Layers::Both => (span(x), 2 * span(y), pitch, corner),
        };
        let (radius_squared, searched_squared) = (margin * margin.abs(), searched * searched);
        let (opened, has_strayed, waiting) = (0, false, [0, 0]);
        Nearby {
            grid,
            width,
            rows,
            pitch,
            row_start,
            opened,
            centre,
            radius_squared,
            searched_squared,
            has_strayed,
            waiting,
        }
    }
}
