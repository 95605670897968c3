//! Ordinary work on more actors, more effects and more rules.

use std::hint::black_box;

use ledger_runtime::Room;

use super::Growth;
use crate::inputs::{HITS, Hit};
use crate::measure::timed;
use crate::mechanisms::combat::narrow::{Arena, World};

mod hoard {
    ledger_runtime::include_catalog!("hoard");
}

pub const ALL: &[Growth] = &[
    Growth::linear("make", 1_000, making),
    Growth::linear("hits", 1_000, hitting),
    Growth::linear("copy", 1_000, copying),
    Growth::linear("save", 1_000, saving),
    Growth::linear("load", 1_000, opening),
    Growth::linear("hoard-hit", 100, |effects| on_a_hoarder(effects, hit_hoarder)),
    Growth::linear("hoard-churn", 100, |effects| on_a_hoarder(effects, churn_hoarder)),
    #[cfg(feature = "loaded")]
    Growth::linear("rules", 200, loading),
    #[cfg(feature = "loaded")]
    Growth::linear("rules", 2_000, loading),
    #[cfg(feature = "loaded")]
    Growth::linear("cards", crate::crowd::CARDS / 10, |cards| loading_text(&crate::crowd::cards(cards))),
];

pub fn bytes_of_a_fighter() -> String {
    let (fighters, save) = (10_000, save_of(&arena(10_000).world));
    format!(
        "A fighter takes {} bytes of a world with the default room for its effects, and {} bytes of a postcard save.\n",
        World::words(Room::for_actors(fighters)) * size_of::<u64>() / fighters as usize,
        save.len() / fighters as usize,
    )
}

fn empty_world(fighters: usize) -> World {
    World::with_room(1, Room::for_actors(fighters as u32)).expect("there is memory")
}

fn arena(fighters: usize) -> Arena {
    Arena::new(empty_world(fighters), fighters)
}

fn save_of(world: &World) -> Vec<u8> {
    postcard::to_allocvec(&world.save()).expect("there is memory")
}

fn making(fighters: usize) -> f64 {
    timed(&mut || drop(black_box(arena(fighters))))
}

fn hitting(fighters: usize) -> f64 {
    let (mut arena, thousands) = (arena(fighters), fighters / 1_000);
    let spread = |(index, hit): (usize, &Hit)| {
        let further = |fighter: u16, turn: usize| fighter + (turn % thousands * 1_000) as u16;
        Hit { source: further(hit.source, index), target: further(hit.target, index / thousands), ..*hit }
    };
    let hits: Vec<_> = HITS.iter().enumerate().take(20 * fighters).map(spread).collect();
    timed(&mut || hits.iter().for_each(|&hit| arena.deal(hit)))
}

/// The time of one turn of work that is too quick to time alone.
fn each_of_100(mut work: impl FnMut()) -> f64 {
    timed(&mut || (0..100).for_each(|_| work())) / 100.0
}

fn copying(fighters: usize) -> f64 {
    let from = arena(fighters).world;
    let mut to = from.clone();
    each_of_100(|| black_box(&mut to).copy_from(&from).expect("one is a clone of the other"))
}

fn saving(fighters: usize) -> f64 {
    let world = arena(fighters).world;
    timed(&mut || drop(black_box(save_of(&world))))
}

fn opening(fighters: usize) -> f64 {
    let mut world = arena(fighters).world;
    let save = save_of(&world);
    timed(&mut || world.load(&mut postcard::Deserializer::from_bytes(&save), |_| ()).expect("the save is whole"))
}

type Hoarder = ledger_runtime::Handle<hoard::actors::Hoarder>;

fn on_a_hoarder(effects: usize, work: fn(&mut hoard::World, Hoarder)) -> f64 {
    let mut world = hoard::World::new(1);
    let hoarder = world.make(hoard::actors::Hoarder::default()).expect("there is room");
    (0..effects).for_each(|_| world.apply(hoarder, hoard::Effect::Charm).expect("there is room"));
    each_of_100(|| work(&mut world, hoarder))
}

fn hit_hoarder(world: &mut hoard::World, hoarder: Hoarder) {
    world.deal(hoarder, 1).expect("it never goes");
}

fn churn_hoarder(world: &mut hoard::World, hoarder: Hoarder) {
    world.apply(hoarder, hoard::Effect::Charm).expect("there is room");
    world.remove(hoarder, ledger_runtime::Remove::new(hoard::Effect::Charm).up_to(1)).expect("it never goes");
    black_box(world.get(hoarder).map(|hoarder| hoarder.power()));
}

#[cfg(feature = "loaded")]
fn loading(rules: usize) -> f64 {
    loading_text(&crate::crowd::catalog(rules))
}

/// Checking a catalog, and making it ready to run.
#[cfg(feature = "loaded")]
fn loading_text(text: &str) -> f64 {
    use ledger_files::Loader;

    use crate::mechanisms::combat::narrow::Catalog;

    timed(&mut || drop(Loader::new().add_text("crowd", text).load::<Catalog>().expect("the catalog is sound")))
}
