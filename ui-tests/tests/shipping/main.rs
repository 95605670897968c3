//! What a game needs in order to ship: orders as data, previews, reasons, replays and rosters.

mod golden;
mod grids;
mod journal;
mod orders;
mod previews;
mod replays;
mod rosters;

use ledger_files::internal::{Compilation, compile_text};
use ledger_runtime::internal::Untyped;
use ledger_runtime::{Actor, ArchetypeId, Id, World};
use ui_tests::random::{Content, Game};

/// `LEDGER_SEEDS=FIRST..END` tries other random catalogs than these.
fn seeds(usual: std::ops::Range<u64>) -> std::ops::Range<u64> {
    let Ok(range) = std::env::var("LEDGER_SEEDS") else { return usual };
    let (first, end) = range.split_once("..").expect("LEDGER_SEEDS is like 0..1000");
    first.parse().unwrap()..end.parse().unwrap()
}

fn compiled(text: &str) -> Compilation {
    let catalog = compile_text("test.ledger", text);
    assert!(!catalog.is_refused(), "{}", catalog.diagnostics.iter().map(ToString::to_string).collect::<String>());
    catalog
}

fn random_catalog(seed: u64) -> Compilation {
    compiled(&Content::from_seed(seed).catalog)
}

fn rules(text: &str) -> Untyped {
    Game::new(&compiled(text), 1).rules
}

/// An empty world that keeps a journal with reasons.
fn world(text: &str) -> World<Untyped> {
    let Game { rules, world, .. } = Game::new(&compiled(text), 1);
    World::with_catalog(rules, 1, world.room().with_journal(64).with_reasons(64)).unwrap()
}

#[track_caller]
fn id<I: Id>(world: &World<Untyped>, name: &str) -> I {
    world.id(name).unwrap()
}

#[track_caller]
fn make(world: &mut World<Untyped>, archetype: &str, x: i32) -> Actor {
    world.make_at(id::<ArchetypeId>(world, archetype), (x, 0)).unwrap()
}
