//! `draw`: three cards at random, by two tags, from 6,000 archetypes.
//!
//! The cards are loaded, as a set that a game downloads would be. Compiled, their typed structs take minutes to build.

use ledger_files::Loader;
use ledger_runtime::{Aim, Handle};

use crate::crowd::{CARDS, Card, cards};
use crate::inputs::input;
use crate::measure::{Side, Totals, Trial, Workload};
use crate::sides::assert_no_fault;
use rules::actors::Collector;
use rules::{Ability, World};

mod rules {
    ledger_runtime::include_catalog!("cards");
}

const DRAWS: usize = 500;

pub fn workloads() -> Vec<Workload> {
    let ours = vec![Side::new("loaded", Ledger::new)];
    vec![Workload::mechanism("draw", DRAWS, 2.0, Side::new("plain", Plain::new), ours)]
}

/// The sides draw different cards. Those that fit all have one price, which no other has, so the totals still agree.
struct Plain {
    /// For each card, a bit for each of its tags.
    tags: Vec<u64>,
    prices: Vec<usize>,
    found: Vec<u32>,
    dice: u64,
    spent: usize,
}

impl Plain {
    fn new() -> Self {
        let cards = (0..CARDS).map(Card::numbered);
        let (tags, prices) = cards.map(|card| (Self::bits(card.rarity, card.school), card.price)).unzip();
        Self { tags, prices, found: Vec::with_capacity(CARDS), dice: 0, spent: 0 }
    }

    fn bits(rarity: usize, school: usize) -> u64 {
        1 << rarity | 256 << school
    }

    #[inline(never)]
    fn discover(&mut self, wanted: u64) {
        self.found.clear();
        self.found.extend((0..).zip(&self.tags).filter(|(_, tags)| *tags & wanted == wanted).map(|(card, _)| card));
        for _ in 0..3 {
            self.dice += 1;
            let card = self.found.swap_remove(input(self.dice) as usize % self.found.len());
            self.spent += self.prices[card as usize];
        }
    }
}

impl Trial for Plain {
    fn run(&mut self) {
        (0..DRAWS).for_each(|_| self.discover(std::hint::black_box(Self::bits(0, 0))));
    }

    fn totals(&self) -> Totals {
        vec![("prices", self.spent as f64)]
    }
}

struct Ledger {
    world: World,
    collector: Handle<Collector>,
}

impl Ledger {
    fn new() -> Self {
        let catalog = Loader::new().add_text("cards", cards(CARDS)).load::<rules::Catalog>().expect("it is sound");
        let mut world = World::new(1);
        world.reload(catalog, |_| ()).expect("an empty world fits any rules");
        Self { collector: world.make(Collector::default()).expect("there is room"), world }
    }

    #[inline(never)]
    fn discover(&mut self) {
        self.world.act(self.collector, Ability::Discover, Aim::NONE).expect("nothing bars it");
    }
}

impl Trial for Ledger {
    fn run(&mut self) {
        (0..DRAWS).for_each(|_| self.discover());
    }

    fn totals(&self) -> Totals {
        assert_no_fault(&self.world);
        vec![("prices", self.world.get(self.collector).map_or(0.0, |collector| collector.spent().to_f64()))]
    }
}
