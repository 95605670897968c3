//! Random draws: chances, dice and tables.

use bytemuck::{Pod, Zeroable};

use super::rigged::Purpose;
use crate::kernel::{Found, prelude::*};
use crate::value::random;

/// The name of a table's line that says `nothing`.
const NOTHING: u32 = u32::MAX;

/// A run of draws from a table.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Draws {
    left: u64,
    table: u32,
    stream: u32,
    /// Where on the scratch stack the names that `distinct` draws have drawn so far start and end. They are sorted.
    start: u32,
    end: u32,
    distinct: u64,
}

/// The one of `0..count` that a draw stands for.
#[inline]
fn below(count: u64, draw: f64) -> u64 {
    // A forced draw is a decimal, and 0.29 times 100 must not come to less than 29.
    const NUDGE: f64 = 1.0 + 4.0 * f64::EPSILON;
    ((draw * count as f64 * NUDGE) as u64).min(count.saturating_sub(1))
}

impl DrawRow {
    /// Whether it can be drawn, when these names may not be.
    pub(super) fn is_open(&self, drawn: &[u64]) -> bool {
        self.weight > 0.0 && drawn.binary_search(&self.name.into()).is_err()
    }
}

impl<R: Fit> State<'_, R> {
    pub(super) fn drawn_names(&self, draws: &Draws) -> &[u64] {
        &self.words()[self.at(Table::Scratch, draws.start)..self.at(Table::Scratch, draws.end)]
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn draw(&mut self, tables: &Tables, stream: StreamId) -> f64 {
        let at = self.stream_at(stream.0);
        let given = self.word(at);
        self.set_word(at, given + 1);
        random::fraction(random::bits(self.header().seed, tables[stream].key, given))
    }
}

impl<R: Fit> Kernel<'_, R> {
    /// The seed, if no stream has given a draw and nothing else has happened either.
    pub fn seed_if_untouched(&self) -> Option<u64> {
        let (state, header) = (&self.state, self.state.header());
        let draws = (0..self.tables().shape.streams).map(|stream| state.word(state.stream_at(stream)));
        draws.chain([header.clock, header.births, header.forced.into()]).all(|count| count == 0).then_some(header.seed)
    }

    /// Starts every stream again, from a new seed.
    pub fn reseed(&mut self, seed: u64) {
        self.state.header_mut().seed = seed;
        for stream in 0..self.tables().shape.streams {
            self.state.set_word(self.state.stream_at(stream), 0);
        }
    }

    /// The stream's next draw, from 0 up to 1.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn draw(&mut self, stream: StreamId, purpose: Purpose<'_>) -> f64 {
        let Header { forced, on_trial, .. } = *self.state.header();
        if forced | on_trial != 0
            && let Some(draw) = self.rigged_draw(stream, purpose)
        {
            return draw;
        }
        self.fair_draw(stream)
    }

    fn fair_draw(&mut self, stream: StreamId) -> f64 {
        // Asking the world something never changes it.
        if self.muted {
            return 1.0 - f64::EPSILON;
        }
        self.turn();
        self.state.draw(self.tables(), stream)
    }

    /// One of `0..count`.
    pub(crate) fn draw_below(&mut self, count: u64, stream: StreamId) -> u64 {
        below(count, self.draw(stream, Purpose::Evenly(count)))
    }

    /// `chance(share)`.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn chance(&mut self, share: f64, stream: StreamId) -> bool {
        let share = millionths::round(share) / millionths::ONE;
        self.draw(stream, Purpose::Chance(share)) < share
    }

    /// `random(low, high)`.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn random(&mut self, low: f64, high: f64, stream: StreamId) -> f64 {
        low + self.draw(stream, Purpose::Range) * (high - low)
    }

    /// `roll(count, sides)`. Dice with no sides come to 0.
    pub fn roll(&mut self, count: f64, sides: f64, stream: StreamId) -> f64 {
        let (sides, mut total) = (millionths::count(sides), 0);
        let mut dice = if sides == 0 { 0 } else { millionths::count(count) };
        while dice > 0 && !self.is_spent() {
            let face = 1 + below(sides, self.draw(stream, Purpose::Die { sides, dice }));
            (total, dice) = (total + face, dice - 1);
        }
        self.in_range(total as f64 * millionths::ONE)
    }

    /// Begins `for each COUNT draws from TABLE`, or goes on with it after a pause, given what it has drawn.
    pub fn draws(&mut self, table: u32, distinct: bool, stream: StreamId, count: f64, drawn: Found) -> Draws {
        // A patch may have given the names other ids.
        self.records::<1>(drawn.start).1.sort_unstable();
        let (left, distinct) = (millionths::count(count), distinct.into());
        Draws { left, table, stream: stream.0, start: drawn.start, end: drawn.end, distinct }
    }

    /// How many of them are still to be made.
    pub fn draws_left(&self, draws: Draws) -> f64 {
        millionths::from_count(draws.left)
    }

    /// The names that may not be drawn again.
    pub fn drawn(&self, draws: Draws) -> Found {
        Found::of_words(draws.start, draws.end)
    }

    /// The next name drawn, passing over draws of `nothing`. It must be called until it gives none.
    pub fn next_draw(&mut self, draws: &mut Draws) -> u64 {
        while draws.left > 0 && !self.is_spent() {
            draws.left -= 1;
            let Some(name) = self.draw_from_table(draws) else { break };
            if draws.distinct != 0 && self.push([name.into()]) {
                let drawn = self.records::<1>(draws.start).1;
                let place = drawn[..drawn.len() - 1].partition_point(|&[earlier]| earlier < name.into());
                drawn[place..].rotate_right(1);
                draws.end = self.top;
            }
            if name != NOTHING {
                return name.into();
            }
        }
        self.top = draws.start;
        NOTHING.into()
    }

    fn draw_from_table(&mut self, draws: &Draws) -> Option<u32> {
        let tables = self.tables();
        let lines = &tables[tables.draw_tables[draws.table as usize].draws];
        let is_open = |kernel: &Self, line: &DrawRow| line.is_open(kernel.state.drawn_names(draws));
        self.exert(lines.len() as u32);
        let total: f64 = lines.iter().filter(|line| is_open(self, line)).map(|line| line.weight).sum();
        if total <= 0.0 {
            return None;
        }
        let mut left = below(total as u64, self.draw(StreamId(draws.stream), Purpose::Table(lines, draws))) as f64;
        let drawn = lines.iter().filter(|line| is_open(self, line)).find(|line| {
            left -= line.weight;
            left < 0.0
        });
        drawn.map(|line| line.name)
    }
}
