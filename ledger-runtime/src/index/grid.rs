//! The grids that find actors by place.
//!
//! A grid's rows of cells are laid end to end in a table that wraps round, so any place has a cell, far actors may
//! share one, and a long thin world fills the table as evenly as a square one. Each row is there twice, once for each
//! of two layers. A side's members are all in one layer, so with two sides a search for either never meets the other.

use crate::{
    catalog::tables::{Tabled, Tables},
    state::{State, chain::Links, layout::Table, rows::*},
    value::{handle::Actor, millionths, spot::Spot},
};

/// A cell starts about as wide as the catalog's usual reach, and is halved up to this many times where actors stand close.
const MOST_HALVINGS: u32 = 3;
/// Cells are this much wider than a round number, so that actors a round distance apart don't all wrap into a few.
const SKEW: f64 = 1.030_776_406_404_415;
/// The grid's fineness is not judged by fewer actors than this, and so many changes of cell count as one arrival.
const FEW: u32 = 16;
/// Adding this leaves the nearest whole number in a double's low bits.
const TO_WHOLE: f64 = (3u64 << 51) as f64;

/// Which actors a grid holds.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Grid {
    /// All that have a place.
    Placed,
    /// Those of them that hold a local aura which is followed. They are all in layer 0.
    AuraHolders,
}

impl Grid {
    #[inline]
    fn table(self) -> Table {
        if self == Self::Placed { Table::Grid } else { Table::AuraGrid }
    }
}

/// The column or the row of cells in which a coordinate lies, before the grid wraps.
#[inline]
pub(super) fn cell_along(coordinate: f64, scale: f64) -> u32 {
    (coordinate * scale + TO_WHOLE).to_bits() as u32
}

/// Doubles a number this many times, by adding to its exponent.
#[inline]
fn doubled(number: f64, times: i64) -> f64 {
    f64::from_bits(number.to_bits().wrapping_add_signed(times << 52))
}

#[inline]
fn share_a_cell(Spot([x, y, _]): Spot, Spot([u, v, _]): Spot, scale: f64) -> bool {
    cell_along(x, scale) == cell_along(u, scale) && cell_along(y, scale) == cell_along(v, scale)
}

impl Tables {
    /// The width of a cell that has not been halved.
    #[inline]
    pub(crate) fn widest_cell(&self) -> f64 {
        millionths::max(self.settings.cell, millionths::ONE) * SKEW
    }
}

impl<R: Tabled> State<'_, R> {
    /// The cells in a millionth.
    #[inline]
    pub(super) fn grid_scale(&self, tables: &Tables, grid: Grid) -> f64 {
        let halvings = if grid == Grid::Placed { self.header().halvings } else { 0 };
        doubled(1.0 / tables.widest_cell(), halvings.into())
    }

    #[inline]
    pub(crate) fn cell_width(&self, tables: &Tables) -> f64 {
        doubled(tables.widest_cell(), -i64::from(self.header().halvings))
    }

    /// The first actor of each cell.
    #[inline]
    pub(super) fn cells(&self, grid: Grid) -> &[u32] {
        bytemuck::must_cast_slice(self.table(grid.table()))
    }

    /// How many cells there are, which is a power of two.
    #[inline]
    pub(super) fn cell_count(&self) -> u32 {
        2 * self.layout.extent(Table::Grid).rows
    }

    /// How far one layer of a row starts from the other. It is odd, so that a column of cells wraps late too.
    #[inline]
    pub(super) fn grid_pitch(&self) -> u32 {
        self.layout.grid_side() + 3
    }

    /// The cell of a place in layer 0, before the table wraps.
    #[inline]
    pub(super) fn cell_of(&self, scale: f64, x: f64, y: f64) -> u32 {
        cell_along(y, scale).wrapping_mul(2 * self.grid_pitch()).wrapping_add(cell_along(x, scale))
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn layer_of(&self, slot: u32) -> u32 {
        u32::from(self.in_set(Set::SecondLayer, slot))
    }

    /// Where among `cells` an actor at this place is listed.
    #[inline]
    fn cell_for(&self, tables: &Tables, grid: Grid, slot: u32, Spot([x, y, _]): Spot) -> usize {
        let layer = if grid == Grid::Placed { self.layer_of(slot) } else { 0 };
        let cell = self.cell_of(self.grid_scale(tables, grid), x, y).wrapping_add(layer * self.grid_pitch());
        (cell & (self.cell_count() - 1)) as usize
    }

    #[inline]
    fn first_in_cell(&mut self, grid: Grid, cell: usize) -> &mut u32 {
        let at = self.at(grid.table(), 0) + cell / 2;
        &mut bytemuck::must_cast_mut::<u64, [u32; 2]>(&mut self.words_mut()[at])[cell % 2]
    }

    #[inline]
    fn cell_links(&mut self, grid: Grid, slot: u32) -> &mut Links {
        if grid == Grid::Placed { &mut self.place_mut(slot).cell } else { &mut self.bond_mut(slot).aura_cell }
    }

    /// Whether an actor is listed in the cell of its place.
    pub(crate) fn is_in_its_cell(&self, tables: &Tables, grid: Grid, slot: u32) -> bool {
        let first = self.cells(grid)[self.cell_for(tables, grid, slot, self.spot(slot))];
        let next =
            |&slot: &u32| if grid == Grid::Placed { self.place(slot).cell } else { self.bond(slot).aura_cell }.next;
        core::iter::successors(Some(first), |slot| Some(next(slot))).take_while(|&slot| slot != 0).any(|it| it == slot)
    }

    /// An actor's place, or nowhere.
    #[inline]
    pub(crate) fn spot(&self, slot: u32) -> Spot {
        if self.actor(slot).is(ActorRow::PLACED) { self.place(slot).spot } else { Spot::NOWHERE }
    }

    #[inline]
    pub(crate) fn holds_local_aura(&self, slot: u32) -> bool {
        self.shape().auras != 0 && self.actor(slot).is(ActorRow::RADIANT)
    }

    /// Gives an actor another place, its first, or none.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn set_spot(&mut self, tables: &Tables, slot: u32, from: Spot, to: Spot) {
        if from.is_somewhere() && to.is_somewhere() && share_a_cell(from, to, self.grid_scale(tables, Grid::Placed)) {
            self.place_mut(slot).spot = to;
        } else {
            self.set_spot_in_another_cell(tables, slot, to);
        }
        if self.holds_local_aura(slot) {
            self.move_aura_holder(tables, slot, from, to);
        }
    }

    #[inline(never)]
    fn move_aura_holder(&mut self, tables: &Tables, slot: u32, from: Spot, to: Spot) {
        self.change_cell(R::tables(tables), Grid::AuraHolders, slot, from, to);
    }

    /// Gives actors other places for as long as no list changes, and gives back the first move that needs more than that.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn set_spots_within_cells(
        &mut self,
        tables: &Tables,
        moves: &mut impl Iterator<Item = (Actor, Spot)>,
    ) -> Option<(Actor, Spot)> {
        let (scale, stride) = (self.grid_scale(tables, Grid::Placed), self.stride(Table::Actors) as usize);
        let (actors, places) = self.two_tables(Table::Actors, Table::Places);
        let places: &mut [PlaceRow] = bytemuck::cast_slice_mut(places);
        for (actor, to) in moves {
            let slot = actor.slot() as usize;
            let Some(place) = places.get_mut(slot) else { return Some((actor, to)) };
            let row: &ActorRow =
                bytemuck::from_bytes(bytemuck::cast_slice(&actors[slot * stride..][..words_in::<ActorRow>()]));
            let is_only_placed = row.flags & (ActorRow::PLACED | ActorRow::RADIANT) == ActorRow::PLACED;
            if row.handle != actor || !is_only_placed || !share_a_cell(place.spot, to, scale) {
                return Some((actor, to));
            }
            place.spot = to;
        }
        None
    }

    /// Two tables, of which the first comes earlier in the block. A loop over these checks and loads far less for each row.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn two_tables(&mut self, first: Table, second: Table) -> (&mut [u64], &mut [u64]) {
        let (at, length) = (self.at(first, 0), self.table(first).len());
        let (second_at, second_length) = (self.at(second, 0), self.table(second).len());
        let (before, after) = self.words_mut().split_at_mut(second_at);
        (&mut before[at..at + length], &mut after[..second_length])
    }

    #[inline(never)]
    fn set_spot_in_another_cell(&mut self, tables: &Tables, slot: u32, to: Spot) {
        let (tables, from) = (R::tables(tables), self.spot(slot));
        let arrives_or_leaves = from.is_somewhere() != to.is_somewhere();
        if arrives_or_leaves {
            self.header_mut().placed = 1;
            self.actor_mut(slot).flags ^= ActorRow::PLACED;
        }
        if to.is_somewhere() {
            self.place_mut(slot).spot = to;
        }
        self.change_cell(tables, Grid::Placed, slot, from, to);
        // Fitting the grid visits every actor, so it waits until half of them have come or gone, or all have moved far.
        match self.header().changes_until_fitting.checked_sub(if arrives_or_leaves { FEW } else { 1 }) {
            Some(left) => self.header_mut().changes_until_fitting = left,
            None => self.fit_grid(tables),
        }
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn change_cell(&mut self, tables: &Tables, grid: Grid, slot: u32, from: Spot, to: Spot) {
        let cell = |spot: Spot| spot.is_somewhere().then(|| self.cell_for(tables, grid, slot, spot));
        let (from, to) = (cell(from), cell(to));
        if from == to {
            return;
        }
        // Row 0 is no one's, so its links may be written over.
        if let Some(cell) = from {
            let Links { previous, next } = *self.cell_links(grid, slot);
            *if previous == 0 { self.first_in_cell(grid, cell) } else { &mut self.cell_links(grid, previous).next } =
                next;
            self.cell_links(grid, next).previous = previous;
        }
        if let Some(cell) = to {
            let next = core::mem::replace(self.first_in_cell(grid, cell), slot);
            self.cell_links(grid, next).previous = slot;
            *self.cell_links(grid, slot) = Links { previous: 0, next };
        }
    }

    pub(super) fn set_layer(&mut self, tables: &Tables, slot: u32, layer: u32) {
        self.header_mut().note_rearranging();
        self.header_mut().note_recasting();
        if self.layer_of(slot) != layer {
            self.change_cell(tables, Grid::Placed, slot, self.spot(slot), Spot::NOWHERE);
            self.put_in_set(Set::SecondLayer, slot, layer != 0);
            self.change_cell(tables, Grid::Placed, slot, Spot::NOWHERE, self.spot(slot));
        }
    }

    /// Makes the cells smaller while they are crowded, or larger if hardly any is shared.
    #[cold]
    pub(crate) fn fit_grid(&mut self, tables: &Tables) {
        self.header_mut().changes_until_fitting = (self.header().actors.high / 2 + FEW) * FEW;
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
        let placed = (1..=self.header().actors.high).filter(|&slot| self.actor(slot).is(ActorRow::PLACED));
        placed.fold((0, 0), |(actors, cells), slot| {
            let PlaceRow { spot, cell: Links { next, .. } } = *self.place(slot);
            (actors + 1, cells + u32::from(next == 0 || !share_a_cell(spot, self.place(next).spot, scale)))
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
