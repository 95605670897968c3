//! Generated code among names that are missing, or that mean something else.

#[no_implicit_prelude]
#[allow(dead_code, non_camel_case_types, unused_macros)]
mod rules {
    struct Option;
    struct Some;
    struct None;
    struct Result;
    struct u32;
    struct f64;
    struct bool;
    mod core {}
    mod ledger_runtime {}
    macro_rules! unreachable {
        () => {};
    }

    ::ledger_macros::ledger! {
        stat Power default 4
        pool Health max 50
        damage Health
        link team
        property element tag
        pile bag
        types Fire

        effect Burning
          var dose = 1
          lasts 2t
          every 1t
            deal self.dose Fire to holder

        ability Blast
          for each all others where it.Health > 10 lowest it.Health as foe, rank
            repeat 2
              deal holder.Power / rank to foe
            apply Burning to foe with dose = count(actors)

        archetype Hero
          full Health
          grants Blast
    }
}

#[test]
fn it_needs_nothing_from_its_surroundings() {
    let mut world = rules::World::new(1);
    let heroes = [(); 3].map(|()| world.make(rules::actors::Hero::default()).unwrap());
    world.act(heroes[0], rules::Ability::Blast, ()).unwrap();
    world.tick();
    assert_eq!(heroes.map(|hero| world.get(hero).unwrap().health()), [50, 50 - 8 - 3, 50 - 4 - 3]);
}
