use ledger_runtime::internal::Untyped;
use ledger_runtime::*;
use ui_tests::random::{Content, Game, Maze};

use crate::{compiled, id, make, random_catalog, seeds, world};

/// All that can be read of a world, with each actor known by its place in the order made.
fn reading(world: &World<Untyped>) -> Vec<String> {
    let actors = Vec::from_iter(world.actors());
    let who = |actor: Option<Actor>| actor.and_then(|actor| actors.iter().position(|&it| it == actor));
    let mut lines =
        Vec::from_iter(world.flights().map(|it| format!("{:?} {:?} {:?}", it.ability(), it.place(), it.age())));
    lines.extend(
        world.choices().map(|choice| format!("{:?} {}", who(Some(choice.chooser())), choice.options().count())),
    );
    lines.extend(world.ids::<GlobalId>().map(|link| format!("{:?}", who(world.global(link)))));
    for view in actors.iter().map(|&actor| world.view(actor).unwrap()) {
        lines.push(format!(
            "{} {:?} {:?} {:?}",
            view.name(),
            view.place(),
            who(view.keeper()),
            view.activation().map(|it| it.elapsed())
        ));
        lines.push(format!("{:?}", Vec::from_iter(world.ids::<PoolId>().map(|pool| view.pool(pool)))));
        lines.push(format!("{:?}", Vec::from_iter(world.ids::<StatId>().map(|stat| view.stat(stat)))));
        lines.push(format!("{:?}", Vec::from_iter(world.ids::<LinkId>().map(|link| who(view.link(link))))));
        lines.extend(view.abilities().map(|grant| format!("{} {:?}", grant.name(), grant.cooldown())));
        let effect = |it: EffectView<'_>| {
            format!("{} {} {:?} {:?} {:?}", it.name(), it.stacks(), it.left(), it.events_left(), who(it.source()))
        };
        lines.extend(view.effects().map(effect));
    }
    lines
}

#[test]
fn everyone_imported_into_an_empty_world_plays_on_as_the_original_does() {
    for seed in seeds(100..130) {
        // The two worlds don't share the clock, nor the handles by which ties are drawn.
        let catalog = compiled(&Content::from_seed(seed).catalog.replace("now()", "(3t)").replace("ties drawn", ""));
        let (mut original, mut other) = (Game::new(&catalog, seed), Game::new(&catalog, seed));
        original.play(90);
        // An import is a moment. One more lets an aura have room that has just been freed, and changes a world that never settles.
        original.world.place_all([(Actor::NONE, (0, 0))]);
        if original.world.drain_faults().any(|fault| fault.kind() == FaultKind::Unsettled) {
            continue;
        }
        let bundle = postcard::to_allocvec(&original.world.export(original.world.actors())).unwrap();
        (0..seed % 2 * 500).for_each(|_| other.world.tick());
        other.world.import(&postcard::from_bytes(&bundle).unwrap(), |lost| panic!("seed {seed}: {lost}")).unwrap();
        let mut moved = original.clone();
        moved.world = other.world;
        for game in [&mut original, &mut moved] {
            game.world.reseed(5);
            game.world.force([]).unwrap();
        }
        for turn in 0..60 {
            let [was, now] = [&original, &moved].map(|game| reading(&game.world));
            let difference = was.iter().zip(&now).find(|(was, now)| was != now);
            assert!(was == now, "seed {seed}, turn {turn}: {difference:?}");
            assert_eq!(moved.world.audit(), Ok(()));
            original.play(1);
            moved.play(1);
            if turn == 5 {
                moved.world.open(&moved.world.save().into(), |lost| panic!("{lost}")).unwrap();
                original.world.force([]).unwrap();
            }
        }
    }
}

#[test]
fn any_few_can_join_a_world_that_is_in_play() {
    let mut imports = 0;
    for seed in seeds(100..140) {
        let catalog = random_catalog(seed);
        let [mut from, mut into] = [seed, !seed].map(|seed| Game::new(&catalog, seed));
        from.play(90);
        into.play(40);
        let (bundle, before) = (from.world.export(from.world.actors().step_by(3)), into.world.checksum());
        match into.world.import(&bundle, |_| {}) {
            Ok(imported) => imports += usize::from(imported.iter().map(|(old, _)| old).eq(bundle.actors())),
            Err(LoadError::NoRoom(_)) => assert_eq!(into.world.checksum(), before),
            Err(error) => panic!("seed {seed}: {error}"),
        }
        for _ in 0..30 {
            assert_eq!(into.world.audit(), Ok(()), "seed {seed}");
            into.play(1);
        }
    }
    assert!(imports >= 10, "only {imports} fitted");
}

const PARTY: &str = "rate 10\npool Health max 30\npool Starts\ndamage Health\nlink rival\npile Worn gives\n\
    effect Eager\n  start\n    gain 1 Starts\neffect Cursed\n  lasts 3s\neffect Sharp\n\
    ability Dash\n  cooldown 2s\narchetype Sword\n  gives Sharp\n\
    archetype Hero\n  full Health\n  start Starts 0\n  has Eager\n  grants Dash\n";

fn party() -> (World<Untyped>, Actor, Actor) {
    let mut world = world(PARTY);
    let (witch, anna) = (make(&mut world, "Hero", 0), make(&mut world, "Hero", 1));
    let sword = world.make_in(id::<ArchetypeId>(&world, "Sword"), anna, id::<PileId>(&world, "Worn")).unwrap();
    world.set_link(anna, id::<LinkId>(&world, "rival"), witch).unwrap();
    world.apply(anna, Apply::new(id::<EffectId>(&world, "Cursed")).by(witch)).unwrap();
    world.act(anna, id::<AbilityId>(&world, "Dash"), ()).unwrap();
    (0..5).for_each(|_| world.tick());
    (world, anna, sword)
}

#[test]
fn a_hero_comes_under_patched_rules_with_her_sword_and_her_times_but_not_her_rival() {
    let (upstairs, anna, sword) = party();
    let mut world =
        world(&format!("archetype Rat\n{}", PARTY.replace("rate 10", "rate 20").replace("max 30", "max 25")));
    let (rat, mut maze, mut lost) = (make(&mut world, "Rat", 0), Maze::default(), Vec::new());
    let bundle = serde_json::from_str(&serde_json::to_string(&upstairs.export([anna])).unwrap()).unwrap();
    let imported = world
        .lend(&mut maze)
        .import_at(&bundle, |_, _| Some(Point::new(7, 7)), |it| lost.push(it.to_string()))
        .unwrap();
    assert_eq!(lost, ["link rival of Actor#2", "the source of Cursed of Actor#2"]);
    let hero = world.view(imported.actor(anna).unwrap()).unwrap();
    assert_eq!(Vec::from_iter(world.actors()), [rat, hero.actor(), imported.actor(sword).unwrap()]);
    assert_eq!(["Health", "Starts"].map(|pool| hero.pool(id::<PoolId>(&world, pool)).unwrap()), [25, 1]);
    assert!(hero.has(id::<TagId>(&world, "Sharp")) && hero.link(id::<LinkId>(&world, "rival")).is_none());
    let curse = hero.effect(id::<EffectId>(&world, "Cursed")).unwrap();
    assert_eq!((curse.left(), curse.source()), (Some(50.into()), None));
    assert_eq!(hero.abilities().next().unwrap().wait(), 30.into());
    assert_eq!(maze.stands, [(hero.actor(), Point::new(7, 7))].into());
    assert_eq!(Vec::from_iter(world.journal().map(|entry| entry.subject())), [Some(rat)], "nothing is raised or lost");
}

#[test]
fn a_bundle_that_does_not_fit_or_is_damaged_changes_nothing_and_none_holds_the_seed() {
    let (mut upstairs, anna, _) = party();
    upstairs.reseed(123_456_789);
    let (bundle, mut world) = (upstairs.export([anna]), world(&format!("room actors 2\n{PARTY}")));
    make(&mut world, "Hero", 0);
    let (before, json) = (world.checksum(), serde_json::to_string(&bundle).unwrap());
    assert_eq!(world.import(&bundle, |lost| panic!("{lost}")), Err(LoadError::NoRoom("actors")));
    let damaged = serde_json::from_str(&json.replace("30000000", "31000000")).unwrap();
    assert!(matches!(world.import(&damaged, |_| {}), Err(LoadError::Corrupted { .. })));
    assert_eq!(world.checksum(), before);
    assert!(!json.contains("123456789"));
}
