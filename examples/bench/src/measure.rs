//! Timing the sides of a workload against each other.

use std::hint::black_box;

use cpu_time::ThreadTime;

/// What some work came to, such as the total Health, each with its name.
pub type Totals = Vec<(&'static str, f64)>;

/// One side of a workload, set up and ready to run.
pub trait Trial {
    /// The work that is timed.
    fn run(&mut self);

    /// Every side must come to the same.
    fn totals(&self) -> Totals;
}

/// One way to do a workload.
pub struct Side {
    pub(crate) name: &'static str,
    pub(crate) set_up: Box<dyn Fn() -> Box<dyn Trial>>,
}

impl Side {
    /// `set_up` isn't timed.
    pub fn new<T: Trial + 'static>(name: &'static str, set_up: impl Fn() -> T + 'static) -> Self {
        Self { name, set_up: Box::new(move || Box::new(set_up())) }
    }
}

/// The same work, done in several ways.
pub struct Workload {
    /// What the table calls it.
    pub name: &'static str,
    /// The baseline, the compiled catalog, and then any others.
    pub sides: Vec<Side>,
    /// How many attacks, nodes, frames or the like one run is.
    pub(crate) operations: usize,
    /// The ratio that the compiled catalog should stay under.
    pub(crate) goal: f64,
    /// How far a total may be from the baseline's, as a share of it.
    tolerance: f64,
    /// Whether each round goes on from where the last one stopped, and not from a fresh world.
    carries_on: bool,
}

/// One side's medians.
pub(crate) struct Figure {
    pub side: &'static str,
    /// For one operation.
    pub nanoseconds: f64,
    /// To the baseline in the same round.
    pub ratio: f64,
}

impl Workload {
    /// A game that is played on from round to round. Its totals must agree exactly.
    pub(crate) fn game(name: &'static str, operations: usize, goal: f64, baseline: Side, others: Vec<Side>) -> Self {
        let sides = std::iter::once(baseline).chain(others).collect();
        Self { name, sides, operations, goal, tolerance: 0.0, carries_on: true }
    }

    /// One mechanism, set up afresh for each round. Its totals must agree within 0.01%.
    pub(crate) fn mechanism(
        name: &'static str,
        operations: usize,
        goal: f64,
        baseline: Side,
        others: Vec<Side>,
    ) -> Self {
        Self { carries_on: false, ..Self::game(name, operations, goal, baseline, others) }.agreeing_within(0.000_1)
    }

    pub(crate) fn agreeing_within(self, tolerance: f64) -> Self {
        Self { tolerance, ..self }
    }

    fn compare(&self, side: &Side, totals: &Totals, expected: &Totals) -> Result<(), String> {
        let agrees = |((name, total), (expected_name, expected)): (&(&str, f64), &(&str, f64))| {
            name == expected_name && (total - expected).abs() <= expected.abs() * self.tolerance
        };
        if totals.len() == expected.len() && totals.iter().zip(expected).all(agrees) {
            return Ok(());
        }
        let (workload, baseline) = (self.name, self.sides[0].name);
        Err(format!("{workload}: {} came to {totals:?}, but {baseline} to {expected:?}", side.name))
    }

    /// Each round runs every side once, so that whatever slows the machine slows them all.
    pub(crate) fn measure(&self, rounds: usize) -> Result<Vec<Figure>, String> {
        let mut times = vec![Vec::new(); self.sides.len()];
        let mut carried: Vec<_> = self.sides.iter().map(|_| None).collect();
        for _ in 0..rounds {
            let mut expected = None;
            for ((side, times), carried) in self.sides.iter().zip(&mut times).zip(&mut carried) {
                let mut trial = carried.take().unwrap_or_else(&side.set_up);
                times.push(timed(&mut || trial.run()));
                let totals = trial.totals();
                self.compare(side, &totals, expected.get_or_insert_with(|| totals.clone()))?;
                *carried = self.carries_on.then_some(trial);
            }
        }
        let figure = |(side, own): (&Side, &Vec<f64>)| Figure {
            side: side.name,
            nanoseconds: median(own.iter().copied()) / self.operations as f64,
            ratio: median(own.iter().zip(&times[0]).map(|(own, baseline)| own / baseline)),
        };
        Ok(self.sides.iter().zip(&times).map(figure).collect())
    }
}

/// The nanoseconds of CPU time that some work takes. Profilers find the work by this function's name.
#[inline(never)]
pub(crate) fn timed(work: &mut dyn FnMut()) -> f64 {
    let start = ThreadTime::now();
    black_box(work)();
    start.elapsed().as_nanos() as f64
}

pub(crate) fn median(values: impl Iterator<Item = f64>) -> f64 {
    let mut values: Vec<_> = values.collect();
    values.sort_by(f64::total_cmp);
    values[values.len() / 2]
}

#[cfg(test)]
mod tests {
    use super::{Side, Totals, Trial, Workload};

    /// Adds `step` to its total in each run.
    struct Sum {
        total: f64,
        step: f64,
    }

    impl Trial for Sum {
        fn run(&mut self) {
            self.total += self.step;
        }

        fn totals(&self) -> Totals {
            vec![("fixed", 1.0), ("sum", self.total)]
        }
    }

    fn side(name: &'static str, total: f64, step: f64) -> Side {
        Side::new(name, move || Sum { total, step })
    }

    #[test]
    fn a_side_that_disagrees_gets_no_figure() {
        let workload = Workload::mechanism("sum", 1, 1.0, side("plain", 1e4, 0.0), vec![side("lazy", 1e4, 2.0)]);
        assert_eq!(
            workload.measure(1).err().unwrap(),
            r#"sum: lazy came to [("fixed", 1.0), ("sum", 10002.0)], but plain to [("fixed", 1.0), ("sum", 10000.0)]"#
        );
    }

    #[test]
    fn only_a_game_carries_on_from_round_to_round() {
        // The two sides agree after one run, and never again.
        let [game, mechanism] = [Workload::game, Workload::mechanism]
            .map(|new| new("sum", 1, 1.0, side("plain", 0.0, 2.0), vec![side("late", 1.0, 1.0)]));
        assert!(game.measure(1).is_ok() && game.measure(2).is_err());
        assert!(mechanism.measure(2).is_ok());
    }
}
