//! `armies`: one tick of two armies on `auto`. The game marches every soldier, and replaces the dead.

use ledger_runtime::{Actor, Make};

use super::field::{Grid, Spot, UNIT, Walk, point, somewhere};
use crate::inputs::input;
use crate::measure::{Side, Totals, Trial, Workload};
use crate::sides::{assert_no_fault, ledger_sides};
use rules::{Archetype, Link, Pool, Stat, World};

mod rules {
    ledger_runtime::include_catalog!("armies");
}

const SOLDIERS: usize = 2_000;
/// The armies march along the first axis, on a wide front.
const FIELD: Spot = [48 * UNIT, 250 * UNIT];
const TICKS: usize = 60;

pub fn workloads() -> Vec<Workload> {
    let ours = ledger_sides("content/armies.ledger", Ledger::new);
    vec![Workload::game("armies", TICKS, 3.0, Side::new("plain", Plain::new), ours)]
}

#[derive(Clone, Copy)]
struct Recruit {
    team: u8,
    slings: bool,
    health: i32,
    power: i32,
    armor: i32,
    walk: Walk,
}

/// Hands out the soldiers of both sides, and counts them.
#[derive(Default)]
struct Muster {
    made: usize,
}

impl Muster {
    /// The first soldiers stand all over the field, and later ones enter at their own side's edge.
    fn next(&mut self, team: u8) -> Recruit {
        let (number, drawn) = (self.made as i32, input(self.made as u64));
        let [x, y] = somewhere(drawn, FIELD);
        let x = if self.made < SOLDIERS { x } else { i32::from(team) * (FIELD[0] - 1) };
        self.made += 1;
        let heading = [(4 + number % 3) * (1 - 2 * i32::from(team)), number % 5 - 2];
        let slings = drawn >> 32 & 1 == 0;
        let (health, power) = if slings { (70, 9) } else { (130, 21) };
        let (health, power, armor) = (health + number % 7 * 10, power + number % 5, number * 13 % 60);
        Recruit { team, slings, health, power, armor, walk: Walk { spot: [x, y], heading } }
    }

    fn totals(&self, healths: impl Iterator<Item = i64>) -> Totals {
        assert!(self.made > SOLDIERS, "no one died");
        // Weighing each by its place in the line shows a hit on the wrong soldier.
        let health: i64 = healths.zip(1..).map(|(health, weight)| health * weight).sum();
        vec![("weighted health", health as f64), ("recruits", self.made as f64)]
    }
}

struct Soldier {
    sheet: Recruit,
    /// The tick in which its cooldown is over.
    ready: u32,
}

struct Plain {
    /// In the order made, which is the order in which they act.
    soldiers: Vec<Soldier>,
    /// The side of each soldier who is to be replaced.
    losses: Vec<u8>,
    muster: Muster,
    grid: Grid,
    clock: u32,
}

impl Plain {
    fn new() -> Self {
        let losses = (0..SOLDIERS).map(|index| index as u8 % 2).collect();
        let mut armies =
            Self { soldiers: Vec::new(), losses, muster: Muster::default(), grid: Grid::new(FIELD), clock: 0 };
        armies.run();
        armies
    }

    #[inline(never)]
    fn march(&mut self) {
        self.soldiers.retain_mut(|Soldier { sheet, .. }| {
            if sheet.health > 0 {
                sheet.walk.step(1, FIELD);
            } else {
                self.losses.push(sheet.team);
            }
            sheet.health > 0
        });
        self.soldiers.extend(self.losses.drain(..).map(|team| Soldier { sheet: self.muster.next(team), ready: 0 }));
    }

    #[inline(never)]
    fn fight(&mut self) {
        self.clock += 1;
        for index in 0..self.soldiers.len() {
            let Soldier { sheet, ready } = self.soldiers[index];
            if self.clock < ready || sheet.health == 0 {
                continue;
            }
            let (reach, cooldown) = if sheet.slings { (10 * UNIT, 30) } else { (2 * UNIT, 18) };
            let mut nearest = (i32::MAX, usize::MAX);
            self.grid.within(1 - sheet.team, sheet.walk.spot, reach, |enemy, squared| {
                if (squared, enemy) < nearest && self.soldiers[enemy].sheet.health > 0 {
                    nearest = (squared, enemy);
                }
            });
            if let Some(Soldier { sheet: target, .. }) = self.soldiers.get_mut(nearest.1) {
                target.health = (target.health - sheet.power * 100 / (100 + target.armor)).max(0);
                self.soldiers[index].ready = self.clock + cooldown;
            }
        }
    }
}

impl Trial for Plain {
    fn run(&mut self) {
        for _ in 0..TICKS {
            self.march();
            self.grid.fill(self.soldiers.iter().map(|it| (it.sheet.team, it.sheet.walk.spot)));
            self.fight();
        }
    }

    fn totals(&self) -> Totals {
        self.muster.totals(self.soldiers.iter().map(|it| it.sheet.health.into()))
    }
}

struct Ledger {
    world: World,
    teams: [Actor; 2],
    soldiers: Vec<(Actor, u8, Walk)>,
    losses: Vec<u8>,
    muster: Muster,
}

impl Ledger {
    fn new(mut world: World) -> Self {
        let teams = [(); 2].map(|()| world.make(Make::new(Archetype::Side)).unwrap());
        let losses = (0..SOLDIERS).map(|index| index as u8 % 2).collect();
        let mut armies = Self { world, teams, soldiers: Vec::new(), losses, muster: Muster::default() };
        armies.run();
        armies
    }

    #[inline(never)]
    fn march(&mut self) {
        self.soldiers.retain_mut(|(soldier, team, walk)| {
            let alive = self.world.alive(*soldier);
            if alive {
                walk.step(1, FIELD);
            } else {
                self.losses.push(*team);
            }
            alive
        });
        self.world.place_all(self.soldiers.iter().map(|&(soldier, _, walk)| (soldier, point(walk.spot))));
        for team in self.losses.drain(..) {
            let recruit = self.muster.next(team);
            let soldier = Make::new(if recruit.slings { Archetype::Slinger } else { Archetype::Spearman })
                .base(Stat::MaxHealth, recruit.health)
                .base(Stat::Power, recruit.power)
                .base(Stat::Armor, recruit.armor)
                .link(Link::Team, self.teams[usize::from(team)]);
            self.soldiers.push((self.world.make_at(soldier, point(recruit.walk.spot)).unwrap(), team, recruit.walk));
        }
    }

    #[inline(never)]
    fn fight(&mut self) {
        self.world.tick();
    }
}

impl Trial for Ledger {
    fn run(&mut self) {
        for _ in 0..TICKS {
            self.march();
            self.fight();
        }
    }

    fn totals(&self) -> Totals {
        assert_no_fault(&self.world);
        let health = |&(soldier, ..): &(Actor, _, _)| self.world.pool(soldier, Pool::Health).map_or(0, |it| it.floor());
        self.muster.totals(self.soldiers.iter().map(health))
    }
}
