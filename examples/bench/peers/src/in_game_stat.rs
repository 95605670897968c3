//! `churn` with `game_stat`, where a modifier lasts as long as its handle.

use game_stat::prelude::{Stat, StatModifier};
use ledger_bench::inputs::{FIGHTERS, HITS, sheets};
use ledger_bench::{Totals, Trial};

pub struct Churn {
    powers: Vec<Stat<2>>,
    read: f64,
}

impl Churn {
    pub fn new() -> Self {
        Self { powers: sheets(FIGHTERS).map(|sheet| Stat::new(sheet.power as f32)).collect(), read: 0.0 }
    }
}

impl Trial for Churn {
    fn run(&mut self) {
        for hit in HITS.iter() {
            let power = &mut self.powers[usize::from(hit.target)];
            let empowered =
                [StatModifier::Flat(20.0), StatModifier::PercentMultiply(1.5)].map(|term| power.add_modifier(term));
            self.read += f64::from(power.value());
            drop(empowered);
            self.read += f64::from(power.value());
        }
    }

    fn totals(&self) -> Totals {
        vec![("power read", self.read)]
    }
}
