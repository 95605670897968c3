//! `horde`: one frame of a survivors-like. The game reads each enemy, replaces the dead, moves them all and attacks.

use ledger_runtime::{Actor, Handle, Point};

use crate::inputs::input;
use crate::measure::{Side, Totals, Trial, Workload};
use crate::sides::{assert_no_fault, ledger_sides};
use rules::actors::{Ghoul, Survivor};
use rules::{Ability, World};

mod rules {
    ledger_runtime::include_catalog!("horde");
}

const ENEMIES: usize = 5_000;
/// Enemies appear in a square this far to each side of the survivor, who stands at the origin.
const HALF: f64 = 35.0;
/// Each flies for 50 ticks, so 200 are in the air.
const BOLTS: u64 = 4;
const METEORS: u64 = 2;
const FRAMES: usize = 20;
/// This many runs come before the first that is timed, to fill the air with bolts.
const WARM_UP: usize = 5;
const POWER: i32 = 12;

type Spot = [f64; 2];

pub fn workloads() -> Vec<Workload> {
    let ours = ledger_sides("content/horde.ledger", Ledger::new);
    // Ledger's places have six decimals, so a bolt may graze an enemy on one side and miss it on the other.
    vec![Workload::game("horde", FRAMES, 5.0, Side::new("plain", Plain::new), ours).agreeing_within(0.001)]
}

fn somewhere(key: u64) -> Spot {
    let drawn = input(key);
    [drawn & 0xffff, drawn >> 16 & 0xffff].map(|along| ((along as f64 + 0.5) / 32_768.0 - 1.0) * HALF)
}

fn aim(frame: u64, shot: u64) -> Spot {
    somewhere(1 << 60 | frame << 8 | shot)
}

/// Where a new enemy stands, and its Health, Speed and Armor.
fn spawn(frame: u64, index: usize) -> (Spot, i32, i32, i32) {
    let (key, index) = (frame << 16 | index as u64, index as i32);
    (somewhere(key), 28 + index % 5 * 10, 2 + index % 3, index % 4 * 10)
}

/// The game's own steering, which both sides pay for.
fn step([x, y]: Spot, speed: f64) -> Spot {
    let kept = 1.0 - speed / (60.0 * (x * x + y * y).sqrt().max(1.0));
    [x * kept, y * kept]
}

fn squared([x, y]: Spot, [u, v]: Spot) -> f64 {
    (x - u) * (x - u) + (y - v) * (y - v)
}

#[derive(Default)]
struct Read {
    health: i64,
    speed: f64,
    spawns: u64,
}

impl Read {
    fn totals(&self, xp: f64, bolts: usize) -> Totals {
        let read = [("health read", self.health as f64), ("speed read", self.speed), ("spawns", self.spawns as f64)];
        read.into_iter().chain([("xp", xp), ("bolts", bolts as f64)]).collect()
    }
}

struct Enemy {
    spot: Spot,
    id: u32,
    health: i32,
    armor: i32,
    speed: f32,
    chilled: bool,
}

impl Enemy {
    fn new(frame: u64, index: usize, id: u32) -> Self {
        let (spot, health, speed, armor) = spawn(frame, index);
        Self { spot, id, health, armor, speed: speed as f32, chilled: false }
    }

    fn speed(&self) -> f64 {
        f64::from(if self.chilled { self.speed * 0.5 } else { self.speed })
    }

    /// Says whether it died.
    fn hurt(&mut self, amount: i32) -> bool {
        self.health = (self.health - amount * 100 / (100 + self.armor)).max(0);
        self.health == 0
    }
}

struct Bolt {
    heading: Spot,
    flown: f64,
    power: i32,
    met: Vec<u32>,
}

const CELL: f64 = 2.0;
const CELLS: usize = 64;

/// A uniform grid, made again each frame. Each cell heads a list through `next`.
struct Grid {
    first: Vec<u32>,
    next: Vec<u32>,
}

impl Grid {
    fn cell(along: f64) -> usize {
        ((along / CELL + CELLS as f64 / 2.0) as i32).clamp(0, CELLS as i32 - 1) as usize
    }

    #[inline(never)]
    fn fill(&mut self, enemies: &[Enemy]) {
        self.first.fill(u32::MAX);
        for (index, (enemy, next)) in enemies.iter().zip(&mut self.next).enumerate() {
            let cell = Self::cell(enemy.spot[1]) * CELLS + Self::cell(enemy.spot[0]);
            *next = std::mem::replace(&mut self.first[cell], index as u32);
        }
    }

    fn near(&self, [x, y]: Spot, reach: f64, mut visit: impl FnMut(usize)) {
        for row in Self::cell(y - reach)..=Self::cell(y + reach) {
            for column in Self::cell(x - reach)..=Self::cell(x + reach) {
                let mut index = self.first[row * CELLS + column];
                while index != u32::MAX {
                    visit(index as usize);
                    index = self.next[index as usize];
                }
            }
        }
    }
}

pub struct Plain {
    enemies: Vec<Enemy>,
    bolts: Vec<Bolt>,
    grid: Grid,
    frame: u64,
    made: u32,
    xp: u32,
    read: Read,
}

impl Plain {
    pub fn new() -> Self {
        let enemies = (0..ENEMIES).map(|index| Enemy::new(0, index, index as u32));
        let enemies = enemies.map(|it| Enemy { chilled: squared(it.spot, [0.0; 2]) <= 225.0, ..it }).collect();
        let grid = Grid { first: vec![0; CELLS * CELLS], next: vec![0; ENEMIES] };
        let (bolts, made, read) = (Vec::new(), ENEMIES as u32, Read::default());
        let mut horde = Self { enemies, bolts, grid, frame: 0, made, xp: 0, read };
        (0..WARM_UP).for_each(|_| horde.run());
        horde
    }

    #[inline(never)]
    fn steer(&mut self) {
        for (index, enemy) in self.enemies.iter_mut().enumerate() {
            if enemy.health == 0 {
                *enemy = Enemy::new(self.frame, index, self.made);
                self.made += 1;
                self.read.spawns += 1;
            } else {
                self.read.health += i64::from(enemy.health);
                self.read.speed += enemy.speed();
                enemy.spot = step(enemy.spot, enemy.speed());
            }
            enemy.chilled = squared(enemy.spot, [0.0; 2]) <= 225.0;
        }
    }

    #[inline(never)]
    fn attack(&mut self) {
        for shot in 0..METEORS {
            let centre = aim(self.frame, 100 + shot);
            self.grid.near(centre, 3.0, |index| {
                let enemy = &mut self.enemies[index];
                if enemy.health > 0 && squared(enemy.spot, centre) <= 9.0 {
                    self.xp += u32::from(enemy.hurt(2 * POWER));
                }
            });
        }
        for shot in 0..BOLTS {
            let toward = aim(self.frame, shot);
            let heading = toward.map(|along| along / squared(toward, [0.0; 2]).sqrt());
            self.bolts.push(Bolt { heading, flown: 0.0, power: POWER, met: Vec::new() });
        }
    }

    #[inline(never)]
    fn fly(&mut self) {
        self.bolts.retain_mut(|bolt| {
            let (heading, from) = (bolt.heading, bolt.flown);
            bolt.flown += 1.0;
            self.grid.near(heading.map(|along| along * (from + 0.5)), 1.0, |index| {
                let enemy = &mut self.enemies[index];
                let along = (enemy.spot[0] * heading[0] + enemy.spot[1] * heading[1]).clamp(from, bolt.flown);
                let touches = squared(enemy.spot, heading.map(|it| it * along)) <= 0.25;
                if touches && enemy.health > 0 && !bolt.met.contains(&enemy.id) {
                    bolt.met.push(enemy.id);
                    self.xp += u32::from(enemy.hurt(bolt.power));
                }
            });
            bolt.flown < 50.0
        });
    }
}

impl Trial for Plain {
    fn run(&mut self) {
        for _ in 0..FRAMES {
            self.frame += 1;
            self.steer();
            self.grid.fill(&self.enemies);
            self.attack();
            self.fly();
        }
    }

    fn totals(&self) -> Totals {
        self.read.totals(self.xp.into(), self.bolts.len())
    }
}

pub struct Ledger {
    world: World,
    survivor: Handle<Survivor>,
    dead: Actor,
    enemies: Vec<(Handle<Ghoul>, Spot)>,
    frame: u64,
    read: Read,
}

fn point([x, y]: Spot) -> Point {
    Point::new(x, y)
}

#[inline(never)]
fn make_ghoul(world: &mut World, team: Actor, frame: u64, index: usize) -> (Handle<Ghoul>, Spot) {
    let (spot, health, speed, armor) = spawn(frame, index);
    let [max_health, speed, armor] = [health, speed, armor].map(|stat| Some(stat.into()));
    let ghoul = Ghoul { max_health, speed, armor, team: Some(team), ..Ghoul::default() };
    (world.make_at(ghoul, point(spot)).unwrap(), spot)
}

impl Ledger {
    pub fn new(mut world: World) -> Self {
        let [living, dead] = [(); 2].map(|()| Actor::from(world.make(rules::actors::Side::default()).unwrap()));
        let enemies = (0..ENEMIES).map(|index| make_ghoul(&mut world, dead, 0, index)).collect();
        let survivor = world.make_at(Survivor { team: Some(living), ..Survivor::default() }, (0, 0)).unwrap();
        let mut horde = Self { world, survivor, dead, enemies, frame: 0, read: Read::default() };
        (0..WARM_UP).for_each(|_| horde.run());
        horde
    }

    #[inline(never)]
    fn steer(&mut self) {
        for (index, enemy) in self.enemies.iter_mut().enumerate() {
            if let Some(ghoul) = self.world.get(enemy.0) {
                let speed = ghoul.speed().to_f64();
                self.read.health += ghoul.health().floor();
                self.read.speed += speed;
                enemy.1 = step(enemy.1, speed);
            } else {
                *enemy = make_ghoul(&mut self.world, self.dead, self.frame, index);
                self.read.spawns += 1;
            }
        }
    }

    #[inline(never)]
    fn place(&mut self) {
        self.world.place_all(self.enemies.iter().map(|&(ghoul, spot)| (ghoul, point(spot))));
    }

    #[inline(never)]
    fn attack(&mut self) {
        for shot in 0..METEORS {
            self.world.act(self.survivor, Ability::Meteor, point(aim(self.frame, 100 + shot))).unwrap();
        }
        for shot in 0..BOLTS {
            self.world.act(self.survivor, Ability::Bolt, point(aim(self.frame, shot))).unwrap();
        }
    }

    #[inline(never)]
    fn fly(&mut self) {
        self.world.tick();
    }
}

impl Trial for Ledger {
    fn run(&mut self) {
        for _ in 0..FRAMES {
            self.frame += 1;
            self.steer();
            self.place();
            self.attack();
            self.fly();
        }
    }

    fn totals(&self) -> Totals {
        assert_no_fault(&self.world);
        self.read.totals(self.world.get(self.survivor).unwrap().xp().to_f64(), self.world.flights().count())
    }
}
