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

fn main() {
    let mut world = rules::World::new(1);
    let hero = world.make(rules::actors::Hero::default()).unwrap();
    world.get(hero).unwrap().mana();
}
