//! A floor's walls and crates: the geometry that the rules ask about.

use std::collections::VecDeque;

use ledger_runtime::{Actor, FactId, Located, Number, Party, Point, Space};

use crate::rules::Fact;

/// A column and a row.
pub type Square = (i32, i32);

/// What `Paces` gives where there is no way.
const NO_WAY: u8 = 99;

#[derive(Clone)]
pub struct Map {
    rows: Vec<&'static [u8]>,
    /// From each square to each, in the order of `squares`.
    paces: std::rc::Rc<[Vec<u8>]>,
}

pub fn square(point: Point) -> Square {
    (point.x().floor() as i32, point.y().floor() as i32)
}

impl Map {
    pub fn new(text: &'static str) -> Self {
        let map = Self { rows: text.lines().map(str::as_bytes).collect(), paces: [].into() };
        Self { paces: map.squares().map(|start| map.paces_from(start)).collect(), ..map }
    }

    pub fn size(&self) -> Square {
        (self.rows[0].len() as i32, self.rows.len() as i32)
    }

    pub fn squares(&self) -> impl Iterator<Item = Square> + Clone + use<> {
        let (width, height) = self.size();
        (0..height).flat_map(move |y| (0..width).map(move |x| (x, y)))
    }

    /// `#` is a wall, `=` a crate, and any other letter floor with something on it.
    pub fn letter(&self, (x, y): Square) -> char {
        self.rows.get(y as usize).and_then(|row| row.get(x as usize)).map_or('#', |&letter| letter.into())
    }

    fn is_floor(&self, square: Square) -> bool {
        !matches!(self.letter(square), '#' | '=')
    }

    fn index(&self, (x, y): Square) -> usize {
        (y * self.size().0 + x) as usize
    }

    fn paces_from(&self, start: Square) -> Vec<u8> {
        let (mut paces, mut waiting) = (vec![NO_WAY; self.squares().count()], VecDeque::from([(start, 0)]));
        while let Some((at @ (x, y), count)) = waiting.pop_front() {
            if self.is_floor(at) && paces[self.index(at)] == NO_WAY {
                paces[self.index(at)] = count;
                waiting.extend((-1..=1).flat_map(|dx| (-1..=1).map(move |dy| ((x + dx, y + dy), count + 1))));
            }
        }
        paces
    }

    fn paces(&self, from: Square, to: Square) -> u8 {
        if self.is_floor(from) && self.is_floor(to) { self.paces[self.index(from)][self.index(to)] } else { NO_WAY }
    }
}

/// The squares between two, from the first.
fn between(from: Square, to: Square) -> impl DoubleEndedIterator<Item = Square> {
    let steps = (to.0 - from.0).abs().max((to.1 - from.1).abs());
    let along =
        move |from: i32, to: i32, step: i32| (2 * (from * (steps - step) + to * step) + steps).div_euclid(2 * steps);
    (1..steps).map(move |step| (along(from.0, to.0, step), along(from.1, to.1, step)))
}

// ANCHOR: space
impl Space for Map {
    fn sees(&self, watcher: Located, seen: Located) -> bool {
        between(square(watcher.point()), square(seen.point())).all(|square| self.letter(square) != '#')
    }

    fn would_stand(&self, _: Actor, at: Point) -> Option<Point> {
        self.is_floor(square(at)).then(|| square(at).into())
    }

    fn fact_about(&self, fact: FactId, first: Party, second: Party) -> Number {
        let Some((from, to)) = first.point().map(square).zip(second.point().map(square)) else { return Number::ZERO };
        match Fact::try_from(fact) {
            Ok(Fact::Paces) => self.paces(from, to).into(),
            Ok(Fact::Cover) => {
                u8::from(between(from, to).next_back().is_some_and(|last| self.letter(last) == '=')).into()
            }
            Err(_) => Number::ZERO,
        }
    }
}
// ANCHOR_END: space
