//! `preview`: the odds of a shot with a miss, a critical and two dice, among twelve soldiers.
//!
//! The baseline is the second formula that a preview saves a game from writing.

use std::hint::black_box;

use ledger_runtime::{Actor, Order};

use crate::measure::{Side, Totals, Trial, Workload};
use rules::{Ability, Archetype, Pool, World};

mod rules {
    ledger_runtime::include_catalog!("odds");
}

const PREVIEWS: usize = 200;

pub fn workloads() -> Vec<Workload> {
    let ours = vec![Side::new("compiled", Ledger::new)];
    vec![Workload::mechanism("preview", PREVIEWS, 900.0, Side::new("plain", Sums::default), ours)]
}

#[derive(Default)]
struct Sums {
    damage: f64,
    kills: f64,
}

impl Trial for Sums {
    fn run(&mut self) {
        for _ in 0..PREVIEWS {
            let (health, sides) = black_box((14, 6));
            for (factor, odds) in [(1, 0.85 * 0.9 / 36.0), (2, 0.85 * 0.1 / 36.0)] {
                for total in (1..=sides).flat_map(|first| (1..=sides).map(move |second| first + second)) {
                    self.damage += odds * f64::from(health.min(total * factor));
                    self.kills += if total * factor >= health { odds } else { 0.0 };
                }
            }
        }
    }

    fn totals(&self) -> Totals {
        vec![("damage", self.damage), ("kills", self.kills)]
    }
}

struct Ledger {
    world: World,
    soldiers: Vec<Actor>,
    sums: Sums,
}

impl Ledger {
    fn new() -> Self {
        let mut world = World::new(1);
        let soldiers = (0..12).map(|x| world.make_at(Archetype::Soldier, (x, 0)).expect("there is room")).collect();
        Self { world, soldiers, sums: Sums::default() }
    }
}

impl Trial for Ledger {
    fn run(&mut self) {
        let (shot, target) = (Order::act(self.soldiers[0], Ability::Shoot, self.soldiers[7]), self.soldiers[7]);
        for _ in 0..PREVIEWS {
            let preview = self.world.preview(&shot).expect("nothing bars it");
            self.sums.damage -= preview.change(target, Pool::Health).mean().to_f64();
            self.sums.kills += preview.odds_of_falling(target);
        }
    }

    fn totals(&self) -> Totals {
        self.sums.totals()
    }
}
