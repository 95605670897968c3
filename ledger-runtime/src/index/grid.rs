//! The grids that find actors by place. They wrap round, so any place has a cell and far actors may share one.

use crate::{
    catalog::tables::{Tabled, Tables},
    state::{State, chain::Chain, layout::Table, rows::*},
    value::{millionths, spot::Spot},
};

/// A cell starts as wide as the catalog's usual reach, and is halved up to this many times where actors stand close.
const MOST_HALVINGS: u32 = 3;
/// The grid's fineness is not judged by fewer actors than this, and so many changes of cell count as one arrival.
const FEW: u32 = 16;
/// Adding this leaves the nearest whole number in a double's low bits.
const TO_WHOLE: f64 = (3u64 << 51) as f64;

/// Which actors a grid holds.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Grid {
    /// All that have a place.
    Placed,
    /// Those of them that hold a local aura which is followed.
    AuraHolders,
}

impl Grid {
    #[inline]
    pub(super) fn table(self) -> Table {
        if self == Self::Placed { Table::Grid } else { Table::AuraGrid }
    }
}

/// The column or the row of cells in which a coordinate lies, before the grid wraps.
#[inline]
pub(super) fn cell_along(coordinate: f64, scale: f64) -> u32 {
    (coordinate * scale + TO_WHOLE).to_bits() as u32
}

impl<R: Tabled> State<'_, R> {
    /// The cells in a millionth.
    #[inline]
    pub(super) fn grid_scale(&self, tables: &Tables, grid: Grid) -> f64 {
        let halvings = if grid == Grid::Placed { self.header().halvings } else { 0 };
        f64::from(1 << halvings) / millionths::max(tables.settings.cell, millionths::ONE)
    }

    #[inline]
    fn cell_row(&self, scale: f64, Spot([x, y, _]): Spot) -> u32 {
        let side = self.layout.grid_side();
        (cell_along(y, scale) & (side - 1)) * side + (cell_along(x, scale) & (side - 1))
    }

    #[inline]
    fn cell(&self, grid: Grid, row: u32) -> Chain {
        let ends = self.at(grid.table(), row);
        match grid {
            Grid::Placed => self.chain(ends, Table::Places, word_of!(PlaceRow, cell)),
            Grid::AuraHolders => self.chain(ends, Table::Bonds, word_of!(BondRow, aura_cell)),
        }
    }

    /// Whether actors stand close, for the catalog's usual reach.
    #[inline]
    pub(crate) fn is_crowded(&self) -> bool {
        self.header().halvings != 0
    }

    pub(crate) fn cell_at(&self, tables: &Tables, grid: Grid, spot: Spot) -> Chain {
        self.cell(grid, self.cell_row(self.grid_scale(tables, grid), spot))
    }

    /// An actor's place, or nowhere.
    #[inline]
    pub(crate) fn spot(&self, slot: u32) -> Spot {
        if self.actor(slot).is(ActorRow::PLACED) { self.place(slot).spot } else { Spot::NOWHERE }
    }

    #[inline]
    pub(crate) fn holds_local_aura(&self, slot: u32) -> bool {
        self.actor(slot).is(ActorRow::RADIANT)
    }

    /// Gives an actor another place, its first, or none.
    #[inline]
    pub(crate) fn set_spot(&mut self, tables: &Tables, slot: u32, from: Spot, to: Spot) {
        if from.is_somewhere() != to.is_somewhere() {
            self.header_mut().placed = 1;
            self.actor_mut(slot).flags ^= ActorRow::PLACED;
        }
        if to.is_somewhere() {
            self.place_mut(slot).spot = to;
        }
        if self.holds_local_aura(slot) {
            self.change_cell(tables, Grid::AuraHolders, slot, from, to);
        }
        let scale = self.grid_scale(tables, Grid::Placed);
        if !from.is_somewhere() || !to.is_somewhere() || self.cell_row(scale, from) != self.cell_row(scale, to) {
            self.change_cell(tables, Grid::Placed, slot, from, to);
            self.count_change_of_cell(tables, if from.is_somewhere() && to.is_somewhere() { 1 } else { FEW });
        }
    }

    pub(crate) fn change_cell(&mut self, tables: &Tables, grid: Grid, slot: u32, from: Spot, to: Spot) {
        let scale = self.grid_scale(tables, grid);
        if from.is_somewhere() {
            self.unlink(self.cell(grid, self.cell_row(scale, from)), slot);
        }
        if to.is_somewhere() {
            self.append(self.cell(grid, self.cell_row(scale, to)), slot);
        }
    }

    /// Fitting the grid visits every actor, so it waits until a quarter of them have come or gone, or all have moved far.
    #[inline]
    fn count_change_of_cell(&mut self, tables: &Tables, weight: u32) {
        match self.header().changes_until_fitting.checked_sub(weight) {
            Some(left) => self.header_mut().changes_until_fitting = left,
            None => self.fit_grid(tables),
        }
    }

    /// Makes the cells smaller while they are crowded, or larger if hardly any is shared.
    #[cold]
    pub(crate) fn fit_grid(&mut self, tables: &Tables) {
        self.header_mut().changes_until_fitting = (self.header().actors.used / 4 + FEW) * FEW;
        let (placed, filled) = self.crowding(tables);
        let (is_crowded, halvings) = (|filled: u32| placed > FEW && 4 * placed > 7 * filled, self.header().halvings);
        if halvings > 0 && 10 * placed <= 11 * filled {
            self.regrid(tables, halvings - 1);
        } else if is_crowded(filled) {
            for finer in halvings + 1..=MOST_HALVINGS {
                self.regrid(tables, finer);
                if !is_crowded(self.crowding(tables).1) {
                    break;
                }
            }
        }
    }

    /// How many actors have a place, and about how many cells they would be in if the grid didn't wrap.
    fn crowding(&self, tables: &Tables) -> (u32, u32) {
        let scale = self.grid_scale(tables, Grid::Placed);
        let cell_of = |slot: u32| [0, 1].map(|axis| cell_along(self.place(slot).spot.0[axis], scale));
        let placed = self.rows(self.made()).filter(|&slot| self.actor(slot).is(ActorRow::PLACED));
        placed.fold((0, 0), |(actors, cells), slot| {
            let next = self.place(slot).cell.next;
            (actors + 1, cells + u32::from(next == 0 || cell_of(next) != cell_of(slot)))
        })
    }

    fn regrid(&mut self, tables: &Tables, halvings: u32) {
        let mut actors = self.cursor(self.made());
        while let Some(slot) = actors.next(self) {
            self.change_cell(tables, Grid::Placed, slot, self.spot(slot), Spot::NOWHERE);
        }
        self.header_mut().halvings = halvings;
        let mut actors = self.cursor(self.made());
        while let Some(slot) = actors.next(self) {
            self.change_cell(tables, Grid::Placed, slot, Spot::NOWHERE, self.spot(slot));
        }
    }
}
