mod rules {
    ledger_macros::ledger! {
        stat Might
        pool Health max 50

        ability Hit

        archetype Hero
          base Might 5
          full Helth
          grants Hit
    }
}

use rules::actors::Hero;

fn main() {
    let mut world = rules::World::new(1);
    let hero = world.make(Hero { might: Some(7.into()), ..Hero::default() }).unwrap();
    world.act(hero, rules::Ability::Hit, ()).unwrap();
    world.get(hero).unwrap().health();
}
