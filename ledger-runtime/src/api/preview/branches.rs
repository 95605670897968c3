//! Walking the tree of an order's draws, depth first. Each run of the order follows one path from the root.

use alloc::{vec, vec::Vec};

use crate::kernel::Odds;

pub(super) struct Branches {
    most: usize,
    /// How many paths are known to exist: those walked, and one for each way not yet taken.
    known: usize,
    path: Vec<Fork>,
    /// How many forks of the path this run has passed.
    depth: usize,
    /// During a roll: how many dice are left, and how much they must add above one each.
    rolling: (u64, u64),
}

struct Fork {
    /// The odds of each way. None is 0.
    shares: Vec<f64>,
    way: usize,
    /// The odds of the ways before it.
    passed: f64,
}

impl Branches {
    pub fn new(most: u32) -> Self {
        Self { most: most as usize, known: 1, path: Vec::new(), depth: 0, rolling: (0, 0) }
    }

    pub fn are_few_enough(&self) -> bool {
        self.known <= self.most.max(1)
    }

    /// The odds of the path that has just been run.
    pub fn share(&self) -> f64 {
        self.path.iter().map(|fork| fork.shares[fork.way]).product()
    }

    /// Readies the next path, if there is one.
    pub fn advance(&mut self) -> bool {
        (self.depth, self.rolling) = (0, (0, 0));
        while let Some(fork) = self.path.last_mut() {
            if fork.way + 1 < fork.shares.len() {
                (fork.passed, fork.way) = (fork.passed + fork.shares[fork.way], fork.way + 1);
                return true;
            }
            self.path.pop();
        }
        false
    }

    /// A draw from the middle of this path's way.
    pub fn draw(&mut self, odds: Odds<'_>) -> f64 {
        let middle = |fork: &Fork| fork.passed + fork.shares[fork.way] / 2.0;
        match odds {
            Odds::Weighted(weights) => self.fork(0, || weights.filter(|&weight| weight > 0.0).collect()).map(middle),
            Odds::Even(ways) => self.fork(ways, || vec![1.0; ways.max(1) as usize]).map(middle),
            Odds::Die { sides, dice } => self.face(sides, dice).map(|face| (face as f64 + 0.5) / sides as f64),
        }
        .unwrap_or(0.5)
    }

    /// A roll forks once, by its total. Its dice then show the highest faces, from 0, that come to that.
    fn face(&mut self, sides: u64, dice: u64) -> Option<u64> {
        if sides > 1 && self.rolling.0 != dice {
            let ways = dice.saturating_mul(sides - 1).saturating_add(1);
            self.rolling = (dice, self.fork(ways, || totals(dice as usize, sides as usize))?.way as u64);
        }
        let face = self.rolling.1.min(sides - 1);
        self.rolling = (dice - 1, self.rolling.1 - face);
        Some(face)
    }

    /// The next fork of the path, unless there are too many. It has at least `ways` ways, with these weights.
    fn fork(&mut self, ways: u64, weights: impl FnOnce() -> Vec<f64>) -> Option<&Fork> {
        if ways > self.most.max(1) as u64 {
            self.known = usize::MAX;
        }
        if !self.are_few_enough() {
            return None;
        }
        if self.depth == self.path.len() {
            let mut shares = weights();
            let total: f64 = shares.iter().sum();
            shares.iter_mut().for_each(|share| *share /= total);
            self.known += shares.len() - 1;
            self.path.push(Fork { shares, way: 0, passed: 0.0 });
        }
        self.depth += 1;
        Some(&self.path[self.depth - 1])
    }
}

/// The odds of each total of some dice, from the lowest.
fn totals(dice: usize, sides: usize) -> Vec<f64> {
    (0..dice).fold(vec![1.0], |before, _| {
        let reaching = |total: usize| &before[(total + 1).saturating_sub(sides)..before.len().min(total + 1)];
        (0..before.len() + sides - 1).map(|total| reaching(total).iter().sum::<f64>() / sides as f64).collect()
    })
}
