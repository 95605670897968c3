//! The ground that `armies` and `auras` walk on.

use ledger_runtime::{Number, Point};

/// A place counts sixty-fourths of a unit. Ledger holds those exactly, so both sides find the very same actors.
pub type Spot = [i32; 2];

pub const UNIT: i32 = 64;
const CELL: i32 = 4 * UNIT;

pub fn point(spot: Spot) -> Point {
    let [x, y] = spot.map(|along| Number::from_millionths(i64::from(along) * (1_000_000 / i64::from(UNIT))));
    Point::new(x, y)
}

/// A place on a field of this size, chosen by a draw.
pub fn somewhere(drawn: u64, size: Spot) -> Spot {
    [(drawn & 0xffff) as i32 % size[0], (drawn >> 16 & 0xffff) as i32 % size[1]]
}

/// The game's own movement, which both sides pay for.
#[derive(Clone, Copy)]
pub struct Walk {
    pub spot: Spot,
    pub heading: [i32; 2],
}

impl Walk {
    /// Turns back at the edge of the field.
    pub fn step(&mut self, speed: i32, size: Spot) {
        for ((along, heading), size) in self.spot.iter_mut().zip(&mut self.heading).zip(size) {
            if !(0..size).contains(&(*along + *heading * speed)) {
                *heading = -*heading;
            }
            *along += *heading * speed;
        }
    }
}

/// Where each side's actors stand, sorted into cells again in each frame. A row of cells is one slice.
pub struct Grid {
    columns: i32,
    rows: i32,
    /// Where each cell begins in `actors`.
    starts: Vec<u32>,
    /// Each actor's place and index.
    actors: Vec<(Spot, u32)>,
}

impl Grid {
    pub fn new(size: Spot) -> Self {
        let [columns, rows] = size.map(|along| along / CELL + 1);
        Self { columns, rows, starts: vec![0; (2 * columns * rows) as usize + 1], actors: Vec::new() }
    }

    fn cell(&self, team: u8, column: i32, row: i32) -> usize {
        ((i32::from(team) * self.rows + row) * self.columns + column) as usize
    }

    /// Takes each actor's side and place.
    #[inline(never)]
    pub fn fill(&mut self, actors: impl Iterator<Item = (u8, Spot)> + Clone) {
        self.starts.fill(0);
        for (team, [x, y]) in actors.clone() {
            let cell = self.cell(team, x / CELL, y / CELL);
            self.starts[cell] += 1;
        }
        let mut end = 0;
        for start in &mut self.starts {
            end += *start;
            *start = end;
        }
        self.actors.resize(end as usize, ([0; 2], 0));
        for (index, (team, [x, y])) in actors.enumerate() {
            let cell = self.cell(team, x / CELL, y / CELL);
            self.starts[cell] -= 1;
            self.actors[self.starts[cell] as usize] = ([x, y], index as u32);
        }
    }

    /// Visits the index of each of a side's actors that is within reach, with the square of its distance.
    pub fn within(&self, team: u8, [x, y]: Spot, reach: i32, mut visit: impl FnMut(usize, i32)) {
        let span = |along: i32, cells: i32| ((along - reach).max(0) / CELL, ((along + reach) / CELL).min(cells - 1));
        let ((left, right), (top, bottom)) = (span(x, self.columns), span(y, self.rows));
        for row in top..bottom + 1 {
            let (from, to) = (self.starts[self.cell(team, left, row)], self.starts[self.cell(team, right, row) + 1]);
            for &([u, v], index) in &self.actors[from as usize..to as usize] {
                let squared = (x - u) * (x - u) + (y - v) * (y - v);
                if squared <= reach * reach {
                    visit(index as usize, squared);
                }
            }
        }
    }
}
