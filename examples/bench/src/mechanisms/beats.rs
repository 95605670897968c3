//! `tick` and `idle`: ten thousand dummies that burn, or that never get round to it.

use ledger_runtime::{Apply, Handle, Number};

use crate::measure::{Side, Totals, Trial, Workload};
use crate::plain;
use crate::sides::{assert_no_fault, ledger_sides};
use rules::actors::Dummy;
use rules::{Effect, Var, World};

mod rules {
    ledger_runtime::include_catalog!("beats");
}

const DUMMIES: i32 = 10_000;
const TICKS: usize = 600;
/// The dummies are set alight over this many ticks, which spreads their beats evenly.
const SPREAD: u32 = 30;

pub fn workloads() -> Vec<Workload> {
    vec![
        workload("tick", 0.6, SPREAD, Effect::Burning, Var::BurningDose),
        workload("idle", 0.01, 1_000_000_000, Effect::Smouldering, Var::SmoulderingDose),
    ]
}

fn workload(name: &'static str, goal: f64, period: u32, effect: Effect, dose: Var) -> Workload {
    let ours = ledger_sides("content/beats.ledger", move |world| Field::new(world, effect, dose));
    Workload::mechanism(name, TICKS, goal, Side::new("plain", move || PlainField::new(period)), ours)
}

fn max_health(index: i32) -> i32 {
    20 + index % 10 * 5
}

/// The dummies that are set alight when the clock reads `clock`, with their doses in thousandths.
fn lit_at(clock: u32) -> impl Iterator<Item = (usize, i32)> {
    (clock as i32..DUMMIES).step_by(SPREAD as usize).map(|index| (index as usize, 1_000 + index % 7 * 100))
}

struct PlainField {
    dummies: Vec<plain::Actor>,
    clock: u32,
}

impl PlainField {
    fn new(period: u32) -> Self {
        let mut dummies: Vec<_> = (0..DUMMIES).map(|index| plain::Actor::dummy(max_health(index))).collect();
        for clock in 0..SPREAD {
            lit_at(clock).for_each(|(index, dose)| dummies[index].ignite(dose, clock, period));
            plain::tick(&mut dummies, clock + 1);
        }
        Self { dummies, clock: SPREAD }
    }
}

impl Trial for PlainField {
    fn run(&mut self) {
        for _ in 0..TICKS {
            self.clock += 1;
            plain::tick(&mut self.dummies, self.clock);
        }
    }

    fn totals(&self) -> Totals {
        vec![("health", plain::total_health(&self.dummies))]
    }
}

struct Field {
    world: World,
    dummies: Vec<Handle<Dummy>>,
}

impl Field {
    fn new(mut world: World, effect: Effect, var: Var) -> Self {
        let dummy = |index| Dummy { max_health: Some(max_health(index).into()), ..Dummy::default() };
        let dummies: Vec<_> = (0..DUMMIES).map(|index| world.make(dummy(index)).expect("there is room")).collect();
        for clock in 0..SPREAD {
            for (index, dose) in lit_at(clock) {
                let dose = Number::from_millionths(i64::from(dose) * 1_000);
                world.apply(dummies[index], Apply::new(effect).with(var, dose)).expect("there is room");
            }
            one_tick(&mut world);
        }
        Self { world, dummies }
    }
}

#[inline(never)]
fn one_tick(world: &mut World) {
    world.tick();
}

impl Trial for Field {
    fn run(&mut self) {
        (0..TICKS).for_each(|_| one_tick(&mut self.world));
    }

    fn totals(&self) -> Totals {
        assert_no_fault(&self.world);
        let healths = self.dummies.iter().filter_map(|&dummy| Some(self.world.get(dummy)?.health().to_f64()));
        vec![("health", healths.sum())]
    }
}
