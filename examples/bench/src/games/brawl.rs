//! `brawl`: one attack, with its share of the ticks. A tenth of the fighters attack in each tick.

use ledger_runtime::{Handle, Room};

use crate::inputs::input;
use crate::measure::{Side, Totals, Trial, Workload};
use crate::sides::{assert_no_fault, ledger_sides_in};
use rules::{Ability, Effect, Event, World, actors};

pub mod rules {
    ledger_runtime::include_catalog!("brawl");
}

pub const FILE: &str = "content/brawl.ledger";
const FIGHTERS: usize = 200;
const ATTACKS: usize = 20_000;

pub fn workloads() -> Vec<Workload> {
    let workload = |(name, goal, journal)| {
        let plain = Side::new("plain", move || Plain::new(FIGHTERS, journal));
        let ours = ledger_sides_in(room(FIGHTERS, journal), FILE, |world| Ledger::new(world, FIGHTERS));
        Workload::game(name, ATTACKS, goal, plain, ours)
    };
    [("brawl", 3.0, false), ("brawl-journal", 3.5, true)].map(workload).into()
}

pub fn room(fighters: usize, journal: bool) -> Room {
    // The default 8 effects each are too few: 7 are always held, and Poisoned and Frenzy come and go.
    let actors = fighters as u32 + 2;
    Room::for_actors(actors).with_effects(actors * 10).with_journal(if journal { 1024 } else { 0 })
}

/// This tick's attackers, each with a target on the other side.
pub fn attacks(clock: u32, fighters: usize) -> impl Iterator<Item = (usize, usize)> {
    (clock as usize % 10..fighters).step_by(10).map(move |attacker| {
        let drawn = input(u64::from(clock) << 16 | attacker as u64) as u32;
        let pair = (u64::from(drawn) * (fighters as u64 / 2)) >> 32;
        (attacker, pair as usize * 2 + (1 - attacker % 2))
    })
}

#[derive(Clone, Copy, Hash)]
struct Poison {
    stacks: i32,
    credit: u32,
    beat: u32,
    ends: u32,
}

#[derive(Clone, Copy, Hash)]
struct Frenzy {
    stacks: i32,
    ends: u32,
}

/// Mana counts thousandths. Resistance, leech and the critical multiplier are percents.
#[derive(Clone, Copy, Hash)]
pub struct Fighter {
    health: i32,
    shield: i32,
    mana: i32,
    pub max_health: i32,
    pub max_shield: i32,
    max_mana: i32,
    pub weapon: i32,
    pub flame: i32,
    pub armor: i32,
    pub resist: i32,
    crit_multi: i32,
    pub leech: i32,
    pub spikes: i32,
    ready: u32,
    swings: u8,
    pub team: u8,
    fallen: bool,
    poison: Option<Poison>,
    frenzy: Option<Frenzy>,
}

pub fn sheet(index: usize) -> Fighter {
    let index = index as i32;
    let (max_health, max_shield) = (700 + index % 7 * 60, index % 5 * 60);
    Fighter {
        health: max_health,
        shield: max_shield,
        mana: 100_000,
        max_health,
        max_shield,
        max_mana: 100_000,
        weapon: 45 + index % 23,
        flame: 10 + index % 17,
        armor: index * 37 % 120,
        resist: index * 13 % 70,
        crit_multi: 150,
        leech: 5 + index % 11,
        spikes: if index / 2 % 2 == 0 { 6 + index % 9 } else { 0 },
        ready: 0,
        swings: 0,
        team: index as u8 % 2,
        fallen: false,
        poison: None,
        frenzy: None,
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    Cast,
    Cost,
    Damage,
    Critical,
    Heal,
    Gain,
    Applied,
    Removed,
    Died,
    Revived,
}

#[derive(Clone, Copy)]
#[allow(dead_code, reason = "a game would read them all")]
struct Happened {
    kind: Kind,
    subject: u32,
    credit: u32,
    amount: i32,
    tick: u32,
}

pub enum Refused {
    Blocked,
    OnCooldown,
    CantPay,
    BadTarget,
}

/// What the game took from the journal.
#[derive(Clone, Copy, Default)]
pub struct Seen {
    /// Not compared, since the two journals note different things.
    pub entries: u64,
    pub hits: u64,
    pub damage: i64,
    pub deaths: u64,
}

pub struct Plain {
    pub fighters: Vec<Fighter>,
    pub clock: u32,
    falls: Vec<(usize, usize)>,
    journal: Option<Vec<Happened>>,
    seen: Seen,
}

/// Rounds down, forgiving what floats lose.
fn whole(amount: f64) -> i32 {
    (amount + 5e-7) as i32
}

impl Plain {
    pub fn new(fighters: usize, journal: bool) -> Self {
        let (fighters, journal) = ((0..fighters).map(sheet).collect(), journal.then(Vec::new));
        Self { fighters, clock: 0, falls: Vec::new(), journal, seen: Seen::default() }
    }

    fn note(&mut self, kind: Kind, subject: usize, credit: usize, amount: i32) {
        if let Some(journal) = &mut self.journal {
            journal.push(Happened { kind, subject: subject as u32, credit: credit as u32, amount, tick: self.clock });
        }
    }

    fn hurt(&mut self, kind: Kind, to: usize, by: usize, amount: i32) -> i32 {
        let target = &mut self.fighters[to];
        if target.fallen {
            return 0;
        }
        let absorbed = amount.min(target.shield);
        let landed = (amount - absorbed).min(target.health);
        target.shield -= absorbed;
        target.health -= landed;
        if target.health == 0 {
            target.fallen = true;
            self.falls.push((to, by));
        }
        self.note(kind, to, by, landed);
        landed
    }

    #[inline(never)]
    fn strike(&mut self, by: usize, to: usize) -> Result<(), Refused> {
        let clock = self.clock;
        let [attacker, target] = self.fighters.get_disjoint_mut([by, to]).map_err(|_| Refused::BadTarget)?;
        if attacker.fallen {
            return Err(Refused::Blocked);
        } else if clock < attacker.ready {
            return Err(Refused::OnCooldown);
        } else if attacker.mana < 2_000 {
            return Err(Refused::CantPay);
        } else if target.fallen || target.team == attacker.team {
            return Err(Refused::BadTarget);
        }
        attacker.mana -= 2_000;
        attacker.ready = clock + 9;
        attacker.swings = (attacker.swings + 1) % 4;
        let critical = attacker.swings == 0;
        let weapon = f64::from(attacker.weapon * (10 + attacker.frenzy.map_or(0, |it| it.stacks))) * 0.1;
        let physical = weapon * 100.0 / f64::from(100 + target.armor);
        let fire = f64::from(attacker.flame * (100 - target.resist.min(75))) * 0.01;
        let amount = (physical + fire) * if critical { f64::from(attacker.crit_multi) * 0.01 } else { 1.0 };
        let poison = target.poison.get_or_insert(Poison { stacks: 0, credit: 0, beat: clock + 15, ends: 0 });
        *poison = Poison { stacks: (poison.stacks + 1).min(5), credit: by as u32, ends: clock + 60, ..*poison };
        let spikes = target.spikes;
        self.note(Kind::Cast, by, by, 0);
        self.note(Kind::Cost, by, by, 2);
        let landed = self.hurt(if critical { Kind::Critical } else { Kind::Damage }, to, by, whole(amount));
        self.note(Kind::Applied, to, by, 1);
        let attacker = &mut self.fighters[by];
        let healed = (landed * attacker.leech / 100).min(attacker.max_health - attacker.health);
        attacker.health += healed;
        let armor = attacker.armor;
        self.note(Kind::Heal, by, by, healed);
        if spikes > 0 {
            self.hurt(Kind::Damage, by, to, spikes * 100 / (100 + armor));
        }
        self.settle();
        Ok(())
    }

    fn settle(&mut self) {
        for index in 0..self.falls.len() {
            let (fallen, killer) = self.falls[index];
            self.note(Kind::Died, fallen, killer, 0);
            let winner = &mut self.fighters[killer];
            let stacks = (winner.frenzy.map_or(0, |it| it.stacks) + 1).min(3);
            winner.frenzy = Some(Frenzy { stacks, ends: self.clock + 90 });
            winner.mana = (winner.mana + 10_000).min(winner.max_mana);
            self.note(Kind::Applied, killer, killer, 1);
            self.note(Kind::Gain, killer, killer, 10);
            let loser = &mut self.fighters[fallen];
            (loser.poison, loser.fallen, loser.health, loser.shield) =
                (None, false, loser.max_health, loser.max_shield);
            let shield = loser.shield;
            self.note(Kind::Removed, fallen, fallen, 0);
            self.note(Kind::Revived, fallen, fallen, 0);
            self.note(Kind::Gain, fallen, fallen, shield);
        }
        self.falls.clear();
    }

    #[inline(never)]
    fn tick(&mut self) {
        self.clock += 1;
        let clock = self.clock;
        for index in 0..self.fighters.len() {
            let fighter = &mut self.fighters[index];
            fighter.mana = (fighter.mana + 200).min(fighter.max_mana);
            if let Some(poison) = fighter.poison.as_mut().filter(|it| it.beat == clock) {
                poison.beat += 15;
                let Poison { stacks, credit, .. } = *poison;
                self.hurt(Kind::Damage, index, credit as usize, 2 * stacks);
                self.settle();
            }
            if self.fighters[index].poison.take_if(|it| it.ends == clock).is_some() {
                self.note(Kind::Removed, index, index, 0);
            }
            if self.fighters[index].frenzy.take_if(|it| it.ends == clock).is_some() {
                self.note(Kind::Removed, index, index, 0);
            }
        }
    }

    pub fn frame(&mut self) {
        for (by, to) in attacks(self.clock, self.fighters.len()) {
            assert!(self.strike(by, to).is_ok());
        }
        self.tick();
        for happened in self.journal.iter_mut().flat_map(|journal| journal.drain(..)) {
            self.seen.entries += 1;
            match happened.kind {
                Kind::Damage | Kind::Critical => {
                    self.seen.hits += 1;
                    self.seen.damage += i64::from(happened.amount);
                }
                Kind::Died => self.seen.deaths += 1,
                _ => {}
            }
        }
    }
}

/// `seen` is `None` with no journal.
fn totals([health, shield, mana]: [f64; 3], seen: Option<Seen>) -> Totals {
    let mut totals = vec![("health", health), ("shield", shield), ("mana", mana)];
    if let Some(seen) = seen {
        totals.extend([("hits", seen.hits as f64), ("damage", seen.damage as f64), ("deaths", seen.deaths as f64)]);
    }
    totals
}

impl Trial for Plain {
    fn run(&mut self) {
        (0..ATTACKS * 10 / self.fighters.len()).for_each(|_| self.frame());
    }

    fn totals(&self) -> Totals {
        let sum = |read: fn(&Fighter) -> i32| self.fighters.iter().map(|it| f64::from(read(it))).sum();
        totals(
            [sum(|it| it.health), sum(|it| it.shield), sum(|it| it.mana)],
            self.journal.is_some().then_some(self.seen),
        )
    }
}

pub struct Ledger {
    pub world: World,
    fighters: Vec<Handle<actors::Fighter>>,
    pub clock: u32,
    journal: bool,
    seen: Seen,
}

impl Ledger {
    pub fn new(mut world: World, fighters: usize) -> Self {
        let journal = world.room().journal() > 0;
        let teams = [(); 2].map(|()| world.make(actors::Side::default()).unwrap());
        let fighters = (0..fighters).map(sheet).map(|sheet| {
            let fighter = world.make(actors::Fighter {
                max_health: Some(sheet.max_health.into()),
                max_shield: Some(sheet.max_shield.into()),
                weapon: Some(sheet.weapon.into()),
                flame: Some(sheet.flame.into()),
                armor: Some(sheet.armor.into()),
                fire_resist: Some((f64::from(sheet.resist) / 100.0).into()),
                leech: Some((f64::from(sheet.leech) / 100.0).into()),
                spikes: Some(sheet.spikes.into()),
                team: Some(teams[usize::from(sheet.team)].into()),
                ..Default::default()
            });
            if sheet.spikes > 0 {
                world.apply(fighter.unwrap(), Effect::Thorns).unwrap();
            }
            fighter.unwrap()
        });
        let fighters = fighters.collect();
        world.clear_journal();
        Self { world, fighters, clock: 0, journal, seen: Seen::default() }
    }

    #[inline(never)]
    fn strike(&mut self, by: usize, to: usize) {
        self.world.act(self.fighters[by], Ability::Strike, self.fighters[to]).unwrap();
    }

    #[inline(never)]
    fn tick(&mut self) {
        self.world.tick();
        self.clock += 1;
    }

    #[inline(never)]
    fn drain(&mut self) {
        for entry in self.world.drain_journal() {
            self.seen.entries += 1;
            if entry.event() == Event::Damage {
                self.seen.hits += 1;
                self.seen.damage += entry.amount().floor();
            } else if entry.event() == Event::Died {
                self.seen.deaths += 1;
            }
        }
    }

    pub fn frame(&mut self) {
        attacks(self.clock, self.fighters.len()).for_each(|(by, to)| self.strike(by, to));
        self.tick();
        if self.journal {
            self.drain();
        }
    }
}

impl Trial for Ledger {
    fn run(&mut self) {
        (0..ATTACKS * 10 / self.fighters.len()).for_each(|_| self.frame());
    }

    fn totals(&self) -> Totals {
        assert_no_fault(&self.world);
        assert_eq!(self.world.journal_dropped(), 0, "the journal overflowed");
        let mut sums = [0.0; 3];
        for fighter in self.fighters.iter().map(|&it| self.world.get(it).unwrap()) {
            sums[0] += fighter.health().to_f64();
            sums[1] += fighter.shield().to_f64();
            sums[2] += (fighter.mana().millionths() / 1_000) as f64;
        }
        totals(sums, self.journal.then_some(self.seen))
    }
}
