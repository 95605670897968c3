//! What ten times as much of something costs.

mod shapes;
mod sizes;

use crate::measure::median;
use crate::table::{duration, figure, table};

/// Some work that is timed at two sizes.
#[derive(Clone, Copy)]
struct Growth {
    name: &'static str,
    /// The smaller size.
    size: usize,
    /// The most that ten times the size should multiply the time by.
    limit: u32,
    /// The nanoseconds that it takes at a size.
    time: fn(usize) -> f64,
}

impl Growth {
    const fn linear(name: &'static str, size: usize, time: fn(usize) -> f64) -> Self {
        Self { name, size, limit: 20, time }
    }

    /// For work whose result is itself quadratic, as when each of N auras covers N actors.
    const fn quadratic(name: &'static str, size: usize, time: fn(usize) -> f64) -> Self {
        Self { name, size, limit: 200, time }
    }

    fn row(&self, rounds: usize) -> Vec<String> {
        let pairs: Vec<_> = (0..rounds).map(|_| [self.size, self.size * 10].map(self.time)).collect();
        let [small, large] = [0, 1].map(|side| duration(median(pairs.iter().map(|pair| pair[side]))));
        let ratio = median(pairs.iter().map(|[small, large]| large / small));
        vec![self.name.to_owned(), self.size.to_string(), small, large, figure(ratio), self.limit.to_string()]
    }
}

/// The table for the work of these names, or for all of it if none is named.
pub fn report(names: &[String], rounds: usize) -> Result<String, String> {
    let chosen = crate::choose([sizes::ALL, shapes::ALL].concat(), names, |growth| growth.name)?;
    let rows: Vec<_> = chosen.iter().map(|growth| growth.row(rounds)).collect();
    let table = table(&["Work", "N", "Time", "At ten times N", "Ratio", "Limit"], &rows);
    Ok(if names.is_empty() { format!("{table}\n{}", sizes::bytes_of_a_fighter()) } else { table })
}

#[test]
fn each_shape_does_what_it_says() {
    // Each checks its own outcome.
    for shape in shapes::ALL {
        (shape.time)(16);
    }
}
