//! `hit`, `churn`, `copy` and `wide`: a thousand fighters.

use std::hint::black_box;

use ledger_runtime::Handle;

use crate::inputs::{FIGHTERS, HITS, sheets};
use crate::measure::{Side, Totals, Trial, Workload};
use crate::plain;
use crate::sides::{assert_no_fault, ledger_sides};

const FILE: &str = "content/combat.ledger";
const COPIES: usize = 500;

/// The fighters of one catalog. Three catalogs have them, each with types of its own.
macro_rules! arena {
    ($module:ident, $catalog:literal) => {
        pub(crate) mod $module {
            use ledger_runtime::{Change, Handle, Number};

            use crate::inputs::{HITS, Hit, sheets};
            use crate::measure::{Totals, Trial};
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

                fn totals(&self) -> Totals {
                    crate::sides::assert_no_fault(&self.world);
                    let healths =
                        self.fighters.iter().filter_map(|&fighter| Some(self.world.get(fighter)?.health().to_f64()));
                    vec![("health", healths.sum())]
                }
            }
        }
    };
}

arena!(narrow, "combat");
#[cfg(feature = "wide")]
arena!(wide, "wide");
#[cfg(feature = "wide")]
arena!(wide_first, "wide_first");

use narrow::{Arena, Effect, World, actors::Fighter};

fn plain_fighters() -> Vec<plain::Actor> {
    sheets(FIGHTERS).map(plain::Actor::fighter).collect()
}

pub fn workloads() -> Vec<Workload> {
    vec![hit(), churn(), copy()]
}

fn hit() -> Workload {
    let ours = ledger_sides(FILE, |world| Arena::new(world, FIGHTERS));
    Workload::mechanism("hit", HITS.len(), 3.5, Side::new("plain", || PlainHits(plain_fighters())), ours)
}

/// Where a rule is defined must not matter, so the rules that no one holds come last in one and first in the other.
#[cfg(feature = "wide")]
pub fn wide_workloads() -> Vec<Workload> {
    let last = ledger_sides(concat!(env!("OUT_DIR"), "/wide.ledger"), |world| wide::Arena::new(world, FIGHTERS));
    let first =
        ledger_sides(concat!(env!("OUT_DIR"), "/wide_first.ledger"), |world| wide_first::Arena::new(world, FIGHTERS));
    let hit = || Side::new("hit", || Arena::new(World::new(1), FIGHTERS));
    let workload = |(name, ours)| Workload::mechanism(name, HITS.len(), 1.3, hit(), ours);
    [("wide", last), ("wide-first", first)].map(workload).into()
}

fn churn() -> Workload {
    let ours = ledger_sides(FILE, |world| Churn { arena: Arena::new(world, FIGHTERS), read: 0 });
    Workload::mechanism(
        "churn",
        HITS.len(),
        2.5,
        Side::new("plain", || PlainChurn { actors: plain_fighters(), read: 0 }),
        ours,
    )
}

fn copy() -> Workload {
    let plain =
        Side::new("plain", || PlainCopies { from: plain_fighters(), to: vec![plain::Actor::dummy(1); FIGHTERS] });
    let ours = ledger_sides(FILE, |world| Copies::new(Arena::new(world, FIGHTERS)));
    Workload::mechanism("copy", COPIES, 4.0, plain, ours)
}

struct PlainHits(Vec<plain::Actor>);

impl Trial for PlainHits {
    fn run(&mut self) {
        for hit in HITS.iter() {
            plain::deal(&mut self.0, hit.source.into(), hit.target.into(), hit.amount.into(), hit.physical);
        }
    }

    fn totals(&self) -> Totals {
        vec![("health", plain::total_health(&self.0))]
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

    fn totals(&self) -> Totals {
        vec![("power read", self.read as f64 / 1e3)]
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

    fn totals(&self) -> Totals {
        assert_no_fault(&self.arena.world);
        vec![("power read", self.read as f64 / 1e6)]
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

    fn totals(&self) -> Totals {
        vec![("health", plain::total_health(&self.to))]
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

    fn totals(&self) -> Totals {
        self.to.totals()
    }
}
