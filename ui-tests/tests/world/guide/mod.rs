//! The examples in the book's pages on the Rust API.

mod cards;
mod interface;
mod orders;
mod reload;
mod saves;
mod shipping;
mod space;

// ANCHOR: rules
mod rules {
    ledger_macros::ledger!("tests/world/guide/arena.ledger");
}
// ANCHOR_END: rules

use ledger_runtime::Handle;
use rules::actors::{Hero, Side};

use crate::Outcome;

/// Anna and Boris, enemies who stand 2 apart, in a world with a journal.
fn duel() -> Outcome<(rules::World, Handle<Hero>, Handle<Hero>)> {
    // ANCHOR: journal_room
    let mut world = rules::World::with_room(7, rules::World::ROOM.with_journal(256).with_reasons(256))?;
    // ANCHOR_END: journal_room
    let (red, blue) = (world.make(Side::default())?, world.make(Side::default())?);
    let anna = world.make_at(Hero { team: Some(red.into()), ..Hero::default() }, (0, 0))?;
    let boris = world.make_at(Hero { team: Some(blue.into()), ..Hero::default() }, (2, 0))?;
    world.clear_journal();
    Ok((world, anna, boris))
}
