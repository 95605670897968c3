//! `hit`, `churn`, `copy` and `wide`: a thousand fighters.

use std::hint::black_box;

use ledger_runtime::Handle;

use super::ledger_sides;
use crate::inputs::{FIGHTERS, HITS, sheets};
use crate::measure::{Side, Trial, Workload};
use crate::plain;

const FILE: &str = "content/combat.ledger";
const COPIES: usize = 500;

/// The fighters of one catalog. Two catalogs have them, each with types of its own.
macro_rules! arena {
    ($module:ident, $catalog:literal) => {
        pub(crate) mod $module {
            use ledger_runtime::{Change, Handle, Number};

            use crate::inputs::{HITS, Hit, sheets};
            use crate::measure::Trial;
            use actors::Fighter;

            ledger_runtime::include_catalog!($catalog);

            pub struct Arena {
                pub world: World,
                pub fighters: Vec<Handle<Fighter>>,
            }

            impl Arena {
                pub fn new(mut world: World, fighters: usize) -> Self {
                    let fighters = sheets(fighters).map(|sheet| {
                        let fighter = Fighter {
                            max_health: Some(sheet.max_health.into()),
                            max_shield: Some(sheet.max_shield.into()),
                            armor: Some(sheet.armor.into()),
                            power: Some(sheet.power.into()),
                            ..Fighter::default()
                        };
                        let fighter = world.make(fighter).expect("there is room");
                        if sheet.vulnerable {
                            world.apply(fighter, Effect::Vulnerable).expect("there is room");
                        }
                        fighter
                    });
                    Self { fighters: fighters.collect(), world }
                }

                #[inline(never)]
                pub fn deal(&mut self, hit: Hit) {
                    let amount = Number::from_millionths(i64::from(hit.amount) * 1_000);
                    let kind = if hit.physical { Tag::Physical } else { Tag::Poison };
                    let (source, target) =
                        (self.fighters[usize::from(hit.source)], self.fighters[usize::from(hit.target)]);
                    self.world.deal(target, Change::of(amount).tagged(kind).by(source)).expect("no fighter goes");
                }
            }

            impl Trial for Arena {
                fn run(&mut self) {
                    HITS.iter().for_each(|&hit| self.deal(hit));
                }

                fn total(&self) -> f64 {
                    crate::workloads::assert_no_fault(&self.world);
                    self.fighters.iter().filter_map(|&fighter| Some(self.world.get(fighter)?.health().to_f64())).sum()
                }
            }
        }
    };
}

arena!(narrow, "combat");
#[cfg(feature = "full")]
arena!(crowded, "wide");

use narrow::{Arena, Effect, World, actors::Fighter};

fn plain_fighters() -> Vec<plain::Actor> {
    sheets(FIGHTERS).map(plain::Actor::fighter).collect()
}

fn workload(name: &'static str, operations: usize, goal: f64, baseline: Side, others: Vec<Side>) -> Workload {
    Workload { name, sides: std::iter::once(baseline).chain(others).collect(), operations, goal, agrees: true }
}

pub fn hit() -> Workload {
    let ours = ledger_sides(FILE, |world| Arena::new(world, FIGHTERS));
    workload("hit", HITS.len(), 3.0, Side::new("plain", || PlainHits(plain_fighters())), ours)
}

#[cfg(feature = "full")]
pub fn wide() -> Workload {
    let ours = ledger_sides(concat!(env!("OUT_DIR"), "/wide.ledger"), |world| crowded::Arena::new(world, FIGHTERS));
    workload("wide", HITS.len(), 1.3, Side::new("hit", || Arena::new(World::new(1), FIGHTERS)), ours)
}

pub fn churn() -> Workload {
    let ours = ledger_sides(FILE, |world| Churn { arena: Arena::new(world, FIGHTERS), read: 0 });
    workload("churn", HITS.len(), 2.5, Side::new("plain", || PlainChurn { actors: plain_fighters(), read: 0 }), ours)
}

pub fn copy() -> Workload {
    let plain =
        Side::new("plain", || PlainCopies { from: plain_fighters(), to: vec![plain::Actor::dummy(1); FIGHTERS] });
    let ours = ledger_sides(FILE, |world| Copies::new(Arena::new(world, FIGHTERS)));
    workload("copy", COPIES, 4.0, plain, ours)
}

struct PlainHits(Vec<plain::Actor>);

impl Trial for PlainHits {
    fn run(&mut self) {
        for hit in HITS.iter() {
            plain::deal(&mut self.0, hit.source.into(), hit.target.into(), hit.amount.into(), hit.physical);
        }
    }

    fn total(&self) -> f64 {
        plain::total_health(&self.0)
    }
}

/// Churn leaves Health alone, so its total is that of the Power it read.
struct PlainChurn {
    actors: Vec<plain::Actor>,
    read: i64,
}

impl Trial for PlainChurn {
    fn run(&mut self) {
        for hit in HITS.iter() {
            let actor = &mut self.actors[usize::from(hit.target)];
            actor.apply(plain::Effect::Empowered);
            self.read += i64::from(actor.power());
            actor.remove(plain::Effect::Empowered);
            self.read += i64::from(actor.power());
        }
    }

    fn total(&self) -> f64 {
        self.read as f64 / 1e3
    }
}

struct Churn {
    arena: Arena,
    read: i64,
}

impl Trial for Churn {
    fn run(&mut self) {
        let Arena { world, fighters } = &mut self.arena;
        let power =
            |world: &World, fighter| world.get::<Handle<Fighter>>(fighter).map_or(0, |it| it.power().millionths());
        for hit in HITS.iter() {
            let fighter = fighters[usize::from(hit.target)];
            empower(world, fighter);
            self.read += power(world, fighter);
            weaken(world, fighter);
            self.read += power(world, fighter);
        }
    }

    fn total(&self) -> f64 {
        super::assert_no_fault(&self.arena.world);
        self.read as f64 / 1e6
    }
}

#[inline(never)]
fn empower(world: &mut World, fighter: Handle<Fighter>) {
    world.apply(fighter, Effect::Empowered).expect("there is room");
}

#[inline(never)]
fn weaken(world: &mut World, fighter: Handle<Fighter>) {
    world.remove(fighter, Effect::Empowered).expect("no fighter goes");
}

struct PlainCopies {
    from: Vec<plain::Actor>,
    to: Vec<plain::Actor>,
}

impl Trial for PlainCopies {
    fn run(&mut self) {
        for _ in 0..COPIES {
            black_box(&mut self.to).copy_from_slice(black_box(&self.from));
        }
    }

    fn total(&self) -> f64 {
        plain::total_health(&self.to)
    }
}

struct Copies {
    from: World,
    to: Arena,
}

impl Copies {
    /// The world that is copied into starts with no Health, so that a copy which did nothing would show.
    fn new(mut to: Arena) -> Self {
        let from = to.world.clone();
        for &fighter in &to.fighters {
            to.world.set_pool(fighter, narrow::Pool::Health, 0).expect("no fighter goes");
        }
        Self { from, to }
    }
}

impl Trial for Copies {
    fn run(&mut self) {
        for _ in 0..COPIES {
            black_box(&mut self.to.world).copy_from(black_box(&self.from)).expect("one is a clone of the other");
        }
    }

    fn total(&self) -> f64 {
        self.to.total()
    }
}
