//! A fencer and a knight fight until one falls. The `ledger!` macro compiles their rules.

// ANCHOR: rules
mod rules {
    ledger_macros::ledger!("content");
}
// ANCHOR_END: rules

use ledger_runtime::Refused;
use rules::actors::{Fencer, Knight, Side};
use rules::{Ability, Tag};

fn main() -> Result<(), Refused> {
    let mut world = rules::World::new(7);
    let (red, blue) = (world.make(Side::default())?, world.make(Side::default())?);
    let anna = world.make(Fencer { team: Some(red.into()), ..Fencer::default() })?;
    let boris = world.make(Knight { team: Some(blue.into()), ..Knight::default() })?;

    while !world.has(anna, Tag::Fallen) && !world.has(boris, Tag::Fallen) {
        // An order that is refused, as most of these are for a cooldown, changes nothing.
        let slashed = world.act(anna, Ability::Slash, boris).is_ok();
        let smashed = world.act(boris, Ability::Smash, anna).is_ok();
        world.tick();
        if let (Some(anna), Some(boris), true) = (world.get(anna), world.get(boris), slashed || smashed) {
            println!("Anna {:>2}   Boris {:>2}", anna.health(), boris.health());
        }
    }
    println!("{} wins", if world.has(anna, Tag::Fallen) { "Boris" } else { "Anna" });
    Ok(())
}

// ANCHOR: plays
#[test]
fn plays() {
    ledger_files::play::test::<rules::Catalog>("content");
}
// ANCHOR_END: plays

#[test]
fn the_duel_is_fought_to_its_end() {
    assert_eq!(main(), Ok(()));
}
