//! `rollback`: a 64-fighter `brawl` goes back to a snapshot and plays 8 ticks, with a copy and a checksum after each.

use std::hash::{Hash, Hasher};
use std::hint::black_box;

use super::brawl::{self, Fighter, rules::World};
use crate::measure::{Side, Totals, Trial, Workload};
use crate::sides::ledger_sides_in;

const FIGHTERS: usize = 64;
const TICKS: u32 = 8;
const RING: u32 = TICKS + 1;
const ROLLBACKS: usize = 200;

pub fn workloads() -> Vec<Workload> {
    let ours = ledger_sides_in(brawl::room(FIGHTERS, false), brawl::FILE, Ledger::new);
    vec![Workload::game("rollback", ROLLBACKS, 4.0, Side::new("plain", Plain::new), ours)]
}

/// One multiplication and one shift for each field.
struct Checksum(u64);

impl Hasher for Checksum {
    fn finish(&self) -> u64 {
        self.0
    }

    fn write(&mut self, bytes: &[u8]) {
        bytes.iter().for_each(|&byte| self.write_u64(byte.into()));
    }

    fn write_u32(&mut self, word: u32) {
        self.write_u64(word.into());
    }

    fn write_usize(&mut self, word: usize) {
        self.write_u64(word as u64);
    }

    fn write_u64(&mut self, word: u64) {
        let product = (self.0 ^ word).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        self.0 = product ^ (product >> 29);
    }
}

pub struct Plain {
    fight: brawl::Plain,
    ring: Vec<Vec<Fighter>>,
    confirmed: u32,
}

impl Plain {
    pub fn new() -> Self {
        let fight = brawl::Plain::new(FIGHTERS, false);
        Self { ring: vec![fight.fighters.clone(); RING as usize], fight, confirmed: 0 }
    }

    #[inline(never)]
    fn checksum(&self) -> u64 {
        let mut checksum = Checksum(self.fight.clock.into());
        self.fight.fighters.hash(&mut checksum);
        checksum.finish()
    }
}

impl Trial for Plain {
    fn run(&mut self) {
        for _ in 0..ROLLBACKS {
            self.fight.fighters.copy_from_slice(&self.ring[(self.confirmed % RING) as usize]);
            self.fight.clock = self.confirmed;
            for _ in 0..TICKS {
                self.fight.frame();
                self.ring[(self.fight.clock % RING) as usize].copy_from_slice(&self.fight.fighters);
                black_box(self.checksum());
            }
            self.confirmed += 1;
        }
    }

    fn totals(&self) -> Totals {
        self.fight.totals()
    }
}

pub struct Ledger {
    fight: brawl::Ledger,
    ring: Vec<World>,
    confirmed: u32,
}

impl Ledger {
    pub fn new(world: World) -> Self {
        let fight = brawl::Ledger::new(world, FIGHTERS);
        Self { ring: vec![fight.world.clone(); RING as usize], fight, confirmed: 0 }
    }
}

#[inline(never)]
fn copy(to: &mut World, from: &World) {
    to.copy_from(from).unwrap();
}

#[inline(never)]
fn checksum(world: &World) -> u64 {
    world.checksum()
}

impl Trial for Ledger {
    fn run(&mut self) {
        for _ in 0..ROLLBACKS {
            copy(&mut self.fight.world, &self.ring[(self.confirmed % RING) as usize]);
            self.fight.clock = self.confirmed;
            for _ in 0..TICKS {
                self.fight.frame();
                copy(&mut self.ring[(self.fight.clock % RING) as usize], &self.fight.world);
                black_box(checksum(&self.fight.world));
            }
            self.confirmed += 1;
        }
    }

    fn totals(&self) -> Totals {
        self.fight.totals()
    }
}
