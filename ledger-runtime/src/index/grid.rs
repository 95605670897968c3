//! The grids that find actors by place. They wrap round, so any place has a cell and far actors may share one.

use crate::{
    catalog::tables::Tables,
    state::{
        State,
        chain::{Chain, Cursor},
        layout::Table,
        rows::*,
    },
    value::{millionths, spot::Spot},
};

/// Which actors a grid holds.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Grid {
    /// All that have a place.
    Placed,
    /// Those of them that hold a local aura which is followed.
    AuraHolders,
}

/// A walk over the actors in a box of cells, in no order that may matter.
#[derive(Clone, Copy)]
pub(crate) struct Nearby {
    grid: Grid,
    corner: [u64; 2],
    size: [u64; 2],
    offset: [u64; 2],
    cursor: Cursor,
    /// A circle on the plane, outside which actors are passed over without their rows being read.
    centre: [f64; 2],
    radius_squared: f64,
}

impl Nearby {
    pub(crate) fn cells(&self) -> u64 {
        self.size[0] * self.size[1]
    }

    #[inline]
    pub(crate) fn next(&mut self, state: &State<'_>) -> Option<u32> {
        loop {
            while let Some(slot) = self.cursor.next(state) {
                let Spot([x, y, _]) = state.place(slot).spot;
                let (across, up) = (x - self.centre[0], y - self.centre[1]);
                if across * across + up * up <= self.radius_squared {
                    return Some(slot);
                }
            }
            let [across, up] = self.offset;
            self.offset = if across + 1 < self.size[0] { [across + 1, up] } else { [0, up + 1] };
            if self.offset[1] >= self.size[1] {
                return None;
            }
            let cell = [self.corner[0] + self.offset[0], self.corner[1] + self.offset[1]];
            self.cursor = state.cursor(state.cell(self.grid, cell));
        }
    }
}

#[inline]
fn cell_of(tables: &Tables, x: f64, y: f64) -> [u64; 2] {
    let side = millionths::max(tables.settings.cell, 1.0);
    let along = |coordinate: f64| (((coordinate + millionths::MAX) / side) as i64).max(0) as u64;
    [along(x), along(y)]
}

impl State<'_> {
    #[inline]
    fn cell(&self, grid: Grid, [x, y]: [u64; 2]) -> Chain {
        let side = self.layout.grid_side();
        let row = (y as u32 & (side - 1)) * side + (x as u32 & (side - 1));
        match grid {
            Grid::Placed => self.chain(self.at(Table::Grid, row), Table::Places, word_of!(PlaceRow, cell)),
            Grid::AuraHolders => self.chain(self.at(Table::AuraGrid, row), Table::Bonds, word_of!(BondRow, aura_cell)),
        }
    }

    pub(crate) fn cell_at(&self, tables: &Tables, grid: Grid, Spot([x, y, _]): Spot) -> Chain {
        self.cell(grid, cell_of(tables, x, y))
    }

    /// All the actors within `margin` of the line between two places, and some others.
    pub(crate) fn nearby(&self, tables: &Tables, grid: Grid, from: Spot, to: Spot, margin: f64) -> Nearby {
        let (centre, side) = ((from + to) * 0.5, u64::from(self.layout.grid_side()));
        // A few millionths more cover the rounding of distances.
        let radius = millionths::max(margin, 0.0) + (to - centre).length() + 4.0;
        let Spot([x, y, _]) = centre;
        let (corner, far) = (cell_of(tables, x - radius, y - radius), cell_of(tables, x + radius, y + radius));
        let size = [(far[0] - corner[0] + 1).min(side), (far[1] - corner[1] + 1).min(side)];
        let cursor = self.cursor(self.cell(grid, corner));
        Nearby { grid, corner, size, offset: [0, 0], cursor, centre: [x, y], radius_squared: radius * radius }
    }

    /// An actor's place, or nowhere.
    #[inline]
    pub(crate) fn spot(&self, slot: u32) -> Spot {
        if self.actor(slot).is(ActorRow::PLACED) { self.place(slot).spot } else { Spot::NOWHERE }
    }

    pub(crate) fn holds_local_aura(&self, slot: u32) -> bool {
        self.has(Table::AuraGrid) && self.bond(slot).local_auras != 0
    }

    /// Gives an actor a place, or takes it away.
    pub(crate) fn set_spot(&mut self, tables: &Tables, slot: u32, to: Spot) {
        let from = self.spot(slot);
        self.change_cell(tables, Grid::Placed, slot, from, to);
        if self.holds_local_aura(slot) {
            self.change_cell(tables, Grid::AuraHolders, slot, from, to);
        }
        if to.is_somewhere() {
            self.header_mut().placed = 1;
            self.place_mut(slot).spot = to;
            self.actor_mut(slot).flags |= ActorRow::PLACED;
        } else {
            self.actor_mut(slot).flags &= !ActorRow::PLACED;
        }
    }

    pub(crate) fn change_cell(&mut self, tables: &Tables, grid: Grid, slot: u32, from: Spot, to: Spot) {
        let cell_at = |spot: Spot| spot.is_somewhere().then(|| self.cell_at(tables, grid, spot));
        let (left, entered) = (cell_at(from), cell_at(to));
        if left == entered {
            return;
        }
        if let Some(cell) = left {
            self.unlink(cell, slot);
        }
        if let Some(cell) = entered {
            self.append(cell, slot);
        }
    }
}
