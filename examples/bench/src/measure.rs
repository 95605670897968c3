//! Timing the sides of a workload against each other.

use std::hint::black_box;

use cpu_time::ThreadTime;

/// How far apart two sides' totals may be, as a share of the first.
const TOLERANCE: f64 = 0.000_1;

/// One side of a workload, set up and ready to run once.
pub trait Trial {
    /// The work that is timed.
    fn run(&mut self);

    /// What the work came to, such as the total Health. Every side must come to the same.
    fn total(&self) -> f64;
}

/// One way to do a workload.
pub struct Side {
    pub(crate) name: &'static str,
    pub(crate) set_up: Box<dyn Fn() -> Box<dyn Trial>>,
}

impl Side {
    /// `set_up` is called before each round, and isn't timed.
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
    /// How many hits, ticks or copies one run is.
    pub(crate) operations: usize,
    /// The ratio that the compiled catalog should stay under.
    pub(crate) goal: f64,
    /// Whether the sides are of one size, and so must agree.
    pub(crate) agrees: bool,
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
    /// Each round runs every side once, so that whatever slows the machine slows them all.
    pub(crate) fn measure(&self, rounds: usize) -> Result<Vec<Figure>, String> {
        let mut times = vec![Vec::new(); self.sides.len()];
        for _ in 0..rounds {
            let mut expected = None;
            for (side, times) in self.sides.iter().zip(&mut times) {
                let mut trial = (side.set_up)();
                times.push(timed(&mut || trial.run()));
                let total = trial.total();
                let expected: f64 = *expected.get_or_insert(total);
                if self.agrees && (total - expected).abs() > expected * TOLERANCE {
                    let (workload, baseline) = (self.name, self.sides[0].name);
                    return Err(format!("{workload}: {} came to {total}, but {baseline} to {expected}", side.name));
                }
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
    use super::{Side, Trial, Workload};

    struct ComesTo(f64);

    impl Trial for ComesTo {
        fn run(&mut self) {}

        fn total(&self) -> f64 {
            self.0
        }
    }

    #[test]
    fn a_side_that_disagrees_gets_no_figure() {
        let sides = vec![Side::new("plain", || ComesTo(10_000.0)), Side::new("lazy", || ComesTo(10_002.0))];
        let workload = Workload { name: "sum", sides, operations: 1, goal: 1.0, agrees: true };
        assert_eq!(workload.measure(1).err().unwrap(), "sum: lazy came to 10002, but plain to 10000");
    }
}
