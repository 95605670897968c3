//! `hit-act`, `hit-apply` and `hit-journal`: `hit`, with one ordinary thing changed.

use ledger_runtime::{Change, Handle};

use crate::inputs::input;
use crate::measure::{Side, Totals, Trial, Workload};
use crate::sides::{assert_no_fault, ledger_sides_in};
use Way::{Act, Journal, OnHit};
use rules::{Ability, Effect, Tag, World, actors};

mod rules {
    ledger_runtime::include_catalog!("swing");
}

const FIGHTERS: usize = 1_000;
const HITS: usize = 50_000;

pub fn workloads() -> Vec<Workload> {
    let workload = |(name, way)| {
        let room = World::ROOM.with_journal(if way == Journal { 512 } else { 0 });
        let ours = ledger_sides_in(room, "content/swing.ledger", move |world| Ledger::new(world, way));
        Workload::game(name, HITS, 5.0, Side::new("plain", move || Plain::new(way)), ours).agreeing_within(0.000_1)
    };
    [("hit-act", Act), ("hit-apply", OnHit), ("hit-journal", Journal)].map(workload).into()
}

#[derive(Clone, Copy, PartialEq)]
pub enum Way {
    /// Through an ability with no cost or cooldown.
    Act,
    /// `world.deal`, by fighters whose hits apply a timed effect.
    OnHit,
    /// `world.deal`, with a journal that is cleared unread.
    Journal,
}

fn pairs() -> Vec<(u16, u16)> {
    let pair = |key| (input(key) % 1_000, 1 + (input(key) >> 16) % 999);
    (0..HITS as u64).map(pair).map(|(by, on)| (by as u16, ((by + on) % 1_000) as u16)).collect()
}

/// Amounts count thousandths.
struct Fighter {
    health: i64,
    max_health: i64,
    shield: i64,
    armor: i64,
    vulnerable: bool,
    marking: bool,
    marked_until: u32,
}

pub struct Plain {
    fighters: Vec<Fighter>,
    journal: Option<Vec<(u8, u16, u16, i64)>>,
    pairs: Vec<(u16, u16)>,
}

impl Plain {
    pub fn new(way: Way) -> Self {
        let fighter = |index: i64| Fighter {
            health: 1_000_000_000,
            max_health: 1_000_000_000,
            shield: index % 5 * 500_000,
            armor: index * 37 % 200 * 1_000,
            vulnerable: index % 3 == 0,
            marking: way == OnHit,
            marked_until: 0,
        };
        Self {
            fighters: (0..FIGHTERS as i64).map(fighter).collect(),
            journal: (way == Journal).then(Vec::new),
            pairs: pairs(),
        }
    }

    #[inline(never)]
    fn hit(&mut self, by: u16, to: u16, amount: i64) {
        let marking = self.fighters[usize::from(by)].marking;
        let target = &mut self.fighters[usize::from(to)];
        let through = target.armor + 100_000;
        let mut amount = (amount * 100_000 + through / 2) / through;
        if target.vulnerable {
            amount += amount / 2;
        }
        let absorbed = amount.min(target.shield);
        let landed = (amount - absorbed).min(target.health);
        target.shield -= absorbed;
        target.health -= landed;
        if marking {
            target.marked_until = 180;
        }
        let (source, healed) = (&mut self.fighters[usize::from(by)], (landed + 5) / 10);
        source.health = (source.health + healed).min(source.max_health);
        if let Some(journal) = &mut self.journal {
            journal.extend([(0, to, by, landed), (1, by, by, healed)]);
        }
    }
}

impl Trial for Plain {
    fn run(&mut self) {
        for index in 0..HITS {
            let (by, to) = self.pairs[index];
            self.hit(by, to, std::hint::black_box(30_000));
            if index % 128 == 0 {
                self.journal.iter_mut().for_each(Vec::clear);
            }
        }
    }

    fn totals(&self) -> Totals {
        vec![("lost", self.fighters.iter().map(|it| it.max_health - it.health).sum::<i64>() as f64 / 1e3)]
    }
}

pub struct Ledger {
    world: World,
    fighters: Vec<Handle<actors::Fighter>>,
    way: Way,
    pairs: Vec<(u16, u16)>,
}

impl Ledger {
    pub fn new(mut world: World, way: Way) -> Self {
        let fighters = (0..FIGHTERS as i32).map(|index| {
            let (max_shield, armor) = (Some((index % 5 * 500).into()), Some((index * 37 % 200).into()));
            let fighter = world.make(actors::Fighter { max_shield, armor, ..Default::default() }).unwrap();
            if index % 3 == 0 {
                world.apply(fighter, Effect::Vulnerable).unwrap();
            }
            if way == OnHit {
                world.apply(fighter, Effect::Marking).unwrap();
            }
            fighter
        });
        Self { fighters: fighters.collect(), world, way, pairs: pairs() }
    }

    #[inline(never)]
    fn hit(&mut self, by: u16, to: u16, amount: i32) {
        let (by, to) = (self.fighters[usize::from(by)], self.fighters[usize::from(to)]);
        if self.way == Act {
            self.world.act(by, Ability::Swing, to).unwrap();
        } else {
            self.world.deal(to, Change::of(amount).tagged(Tag::Physical).by(by)).unwrap();
        }
    }
}

impl Trial for Ledger {
    fn run(&mut self) {
        for index in 0..HITS {
            let (by, to) = self.pairs[index];
            self.hit(by, to, std::hint::black_box(30));
            if index % 128 == 0 {
                self.world.clear_journal();
            }
        }
    }

    fn totals(&self) -> Totals {
        assert_no_fault(&self.world);
        let lost = self.fighters.iter().map(|&it| 1e6 - self.world.get(it).unwrap().health().to_f64());
        vec![("lost", lost.sum())]
    }
}
