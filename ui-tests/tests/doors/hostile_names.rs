//! Content whose names mean something in Rust, or in the generated code.

mod rules {
    ledger_macros::ledger!(
        r#"
        stat type default 1
        stat Self default 2
        stat Größe default 3
        stat crate default 4
        stat gen default 5
        stat Clone default 6
        stat Stat default 7
        stat _ default 8
        stat __rest default 9
        stat 体力 default 10
        pool fn max 11
        pool Pool max 12
        damage fn
        link super
        property match number
        pile given
        event Error
        tags Some None

        # ```
        # compile_error!("a comment is no doctest");
        # ```
        #     <script> [Nowhere] */ "quoted" \
        effect Self
          var loop = 1

        ability Catalog
          let k = 1
          let f = 2
          let e = holder
          let found = k + f
          let Größe = found
          deal Größe to e

        archetype World
          base type 21
          base Self 22
          base __rest 23
          full fn Pool
          grants Catalog

        archetype Self from World
        archetype Option
        archetype View
        archetype Catalog
        archetype Default
        archetype u32
        archetype given
        "#
    );
}

use rules::{Ability, Archetype, Effect, Event, Stat, Tag, Var, actors};

#[test]
fn every_name_can_be_read() {
    let mut world = rules::World::new(1);
    let actor = world.make(actors::Option::default()).unwrap();
    let it = world.get(actor).unwrap();
    assert_eq!([it.r#type(), it.self_(), it.größe(), it.crate_(), it.r#gen()], [1, 2, 3, 4, 5]);
    assert_eq!([rules::View::clone(&it), it.stat(), it.__(), it.__rest_(), it.体力()], [6, 7, 8, 9, 10]);
    assert_eq!((it.super_(), it.r#match(), it.given().count()), (None, 0.into(), 0));
}

#[test]
fn every_name_can_be_given_and_run() {
    let mut world = rules::World::new(1);
    let actor = world.make(actors::Self_ { self_: Some(32.into()), ..Default::default() }).unwrap();
    world.act(actor, Ability::Catalog, ()).unwrap();
    let it = world.get(actor.upcast::<actors::World>()).unwrap();
    assert_eq!([it.r#type(), it.self_(), it.__rest_(), it.r#fn(), it.pool()], [21, 32, 23, 8, 12]);
}

#[test]
fn a_variant_knows_its_own_spelling() {
    let names = [Stat::Type.name(), Effect::Self_.name(), Archetype::U32.name(), Event::Error.name(), Tag::None.name()];
    assert_eq!(names, ["type", "Self", "u32", "Error", "None"]);
    assert_eq!(Var::all(), [Var::SelfLoop]);
}
