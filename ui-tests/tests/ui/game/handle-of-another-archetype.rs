mod rules {
    ledger_macros::ledger! {
        pool Health max 50
        pool Mana max 20

        ability Hit

        archetype Hero
          full Health
          grants Hit

        archetype Mage
          full Health Mana
    }
}

use ledger_runtime::Handle;
use rules::actors::{Hero, Mage};

fn study(_: Handle<Mage>) {}

fn main() {
    let mut world = rules::World::new(1);
    let hero = world.make(Hero::default()).unwrap();
    study(hero);
}
