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

mod other {
    ledger_macros::ledger!(r"archetype Hero");
}

fn main() {
    rules::World::new(1).make(other::actors::Hero::default()).unwrap();
}
