//! Each generated name stands for the right row.

use std::fmt::Debug;

use ledger_runtime::{AbilityId, TagId};

// ANCHOR: inline
mod rules {
    ledger_macros::ledger! {
        types Fire Cold
        stat MaxHealth default 40
        stat More by Fire Cold
        pool Health max MaxHealth
        link team
        link boss global

        /// This comment becomes rustdoc.
        effect Burning
          var dose = 2

        archetype Hero
          base More.Fire 3
          full Health

        archetype Captain from Hero
    }
}
// ANCHOR_END: inline

mod others {
    ledger_macros::ledger! {
        event Rang
        fact Sees
        command Shake
        effect Second
          var later
          var place point
        ability Zap
        effect First
          var sooner
    }
}

fn names<T: Debug>(all: &[T]) -> String {
    format!("{all:?}")
}

#[test]
fn variants_are_in_the_order_of_their_rows() {
    use others::{Command, Event, Fact, Var};
    use rules::{Global, Stat};

    assert_eq!(names(&[Stat::MoreCold, Stat::MaxHealth]), "[More.Cold, MaxHealth]");
    assert_eq!(names(&[Event::Remove, Event::Activate, Event::Rang]), "[Remove, Activate, Rang]");
    assert_eq!(names(&[Command::Pull, Command::Shake]), "[Pull, Shake]");
    assert_eq!([Global::Boss.name(), Fact::Sees.name(), rules::Tag::EndSpent.name()], ["boss", "Sees", "End.Spent"]);
    for (var, name) in [(Var::SecondLater, "later"), (Var::SecondPlace, "place"), (Var::FirstSooner, "sooner")] {
        assert!(var.name().ends_with(name), "{var}");
    }
}

#[test]
fn a_definition_is_also_its_tag() {
    assert_eq!(TagId::from(others::Effect::First), others::Tag::First);
    assert_eq!(TagId::from(others::Ability::Zap), others::Tag::Zap);
    assert_eq!(TagId::from(rules::Archetype::Captain), rules::Tag::Captain);
    assert_eq!(others::Ability::try_from(AbilityId::from(others::Ability::Zap)), Ok(others::Ability::Zap));
}

#[test]
fn a_maker_sets_only_what_it_is_given() {
    use rules::actors::{Captain, Hero};

    let mut world = rules::World::new(1);
    let hero = world.make(Hero::default()).unwrap();
    let captain = Captain { max_health: Some(70.into()), team: Some(hero.into()), ..Captain::default() };
    let captain = world.make(captain).unwrap().upcast::<Hero>();
    let read = |handle| world.get::<ledger_runtime::Handle<Hero>>(handle).unwrap();
    assert_eq!([read(hero).health(), read(captain).health(), read(captain).more_fire()], [40, 70, 3]);
    assert_eq!([read(hero).team(), read(captain).team()], [None, Some(hero.into())]);
}
