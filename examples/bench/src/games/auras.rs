//! `auras`: one frame of a crowd under 300 auras. The game reads each walker's stats, and moves it at its Speed.

use ledger_runtime::{Actor, Handle};

use super::field::{Grid, Spot, UNIT, Walk, point, somewhere};
use crate::inputs::input;
use crate::measure::{Side, Totals, Trial, Workload};
use crate::sides::{assert_no_fault, ledger_sides};
use rules::{Effect, World, actors};

mod rules {
    ledger_runtime::include_catalog!("auras");
}

const WALKERS: usize = 1_000;
/// At this size about five auras reach each walker.
const FIELD: Spot = [64 * UNIT; 2];
const FRAMES: usize = 30;

pub fn workloads() -> Vec<Workload> {
    let ours = ledger_sides("content/auras.ledger", Ledger::new);
    vec![Workload::game("auras", FRAMES, 4.0, Side::new("plain", Plain::new), ours)]
}

#[derive(Clone, Copy)]
enum Aura {
    Drum,
    Fog,
    Lantern,
}

struct Sheet {
    team: u8,
    aura: Option<Aura>,
    power: i32,
    armor: i32,
    speed: i32,
    walk: Walk,
}

fn sheet(index: usize) -> Sheet {
    let (drawn, number) = (input(index as u64), index as i32);
    let heading = [32, 40].map(|shift| [-2, -1, 1, 2][(drawn >> shift) as usize % 4]);
    Sheet {
        team: index as u8 % 2,
        aura: [Aura::Drum, Aura::Fog, Aura::Lantern].get(index / 2 % 10).copied(),
        power: 10 + number % 9 * 5,
        armor: number % 13,
        speed: 2 + number % 3 * 2,
        walk: Walk { spot: somewhere(drawn, FIELD), heading },
    }
}

/// The sums of the stats that the game has read.
#[derive(Default)]
struct Read {
    power: i64,
    armor: i64,
    speed: i64,
}

impl Read {
    fn note(&mut self, power: i64, armor: i64, speed: i64) {
        self.power += power;
        self.armor += armor;
        self.speed += speed;
    }

    fn totals(&self) -> Totals {
        vec![("power read", self.power as f64), ("armor read", self.armor as f64), ("speed read", self.speed as f64)]
    }
}

/// The auras that reach a walker.
#[derive(Clone, Copy, Default)]
struct Under {
    heartened: bool,
    mired: bool,
    lanterns: u16,
}

struct Plain {
    walkers: Vec<Sheet>,
    under: Vec<Under>,
    /// The index of each walker that carries an aura.
    carriers: Vec<(usize, Aura)>,
    grid: Grid,
    read: Read,
}

impl Plain {
    fn new() -> Self {
        let walkers: Vec<_> = (0..WALKERS).map(sheet).collect();
        let carriers = walkers.iter().enumerate().filter_map(|(index, it)| Some((index, it.aura?))).collect();
        let under = vec![Under::default(); WALKERS];
        let mut crowd = Self { walkers, under, carriers, grid: Grid::new(FIELD), read: Read::default() };
        crowd.spread_auras();
        crowd
    }

    #[inline(never)]
    fn steer(&mut self) {
        for (walker, under) in self.walkers.iter_mut().zip(&self.under) {
            let power = if under.heartened { walker.power * 6 / 5 } else { walker.power };
            let speed = if under.mired { walker.speed / 2 } else { walker.speed };
            self.read.note(power.into(), (walker.armor + 5 * i32::from(under.lanterns)).into(), speed.into());
            walker.walk.step(speed, FIELD);
        }
    }

    /// Everyone has moved, so it is quickest to start again from nothing.
    #[inline(never)]
    fn spread_auras(&mut self) {
        let Self { walkers, under, carriers, grid, .. } = self;
        grid.fill(walkers.iter().map(|it| (it.team, it.walk.spot)));
        under.fill(Under::default());
        for &(carrier, aura) in &*carriers {
            let (team, spot) = (walkers[carrier].team, walkers[carrier].walk.spot);
            match aura {
                Aura::Drum => grid.within(team, spot, 8 * UNIT, |index, _| under[index].heartened = true),
                Aura::Fog => grid.within(1 - team, spot, 6 * UNIT, |index, _| under[index].mired = true),
                Aura::Lantern => grid.within(team, spot, 6 * UNIT, |index, _| under[index].lanterns += 1),
            }
        }
    }
}

impl Trial for Plain {
    fn run(&mut self) {
        for _ in 0..FRAMES {
            self.steer();
            self.spread_auras();
        }
    }

    fn totals(&self) -> Totals {
        self.read.totals()
    }
}

struct Ledger {
    world: World,
    walkers: Vec<(Handle<actors::Walker>, Walk)>,
    read: Read,
}

impl Ledger {
    fn new(mut world: World) -> Self {
        let teams = [(); 2].map(|()| Actor::from(world.make(actors::Side::default()).unwrap()));
        let walkers = (0..WALKERS).map(sheet).map(|sheet| {
            let [power, armor, speed] = [sheet.power, sheet.armor, sheet.speed].map(|stat| Some(stat.into()));
            let team = Some(teams[usize::from(sheet.team)]);
            let walker = actors::Walker { power, armor, speed, team, ..Default::default() };
            let walker = world.make_at(walker, point(sheet.walk.spot)).unwrap();
            if let Some(aura) = sheet.aura {
                world.apply(walker, [Effect::Drum, Effect::Fog, Effect::Lantern][aura as usize]).unwrap();
            }
            (walker, sheet.walk)
        });
        Self { walkers: walkers.collect(), world, read: Read::default() }
    }

    #[inline(never)]
    fn steer(&mut self) {
        for (walker, walk) in &mut self.walkers {
            let walker = self.world.get(*walker).unwrap();
            let speed = walker.speed().floor();
            self.read.note(walker.power().floor(), walker.armor().floor(), speed);
            walk.step(speed as i32, FIELD);
        }
    }

    #[inline(never)]
    fn place(&mut self) {
        self.world.place_all(self.walkers.iter().map(|&(walker, walk)| (walker, point(walk.spot))));
        self.world.tick();
    }
}

impl Trial for Ledger {
    fn run(&mut self) {
        for _ in 0..FRAMES {
            self.steer();
            self.place();
        }
    }

    fn totals(&self) -> Totals {
        assert_no_fault(&self.world);
        self.read.totals()
    }
}
