use std::collections::HashSet;

use ledger_runtime::*;
use ui_tests::random::Game;

use crate::{id, make, random_catalog, seeds, world};

#[test]
fn random_orders_survive_serde_and_the_legal_ones_are_exactly_those_that_are_taken() {
    for seed in seeds(100..112) {
        let mut game = Game::new(&random_catalog(seed), seed);
        for turn in 0..100 {
            let order = game.order();
            assert_eq!(postcard::from_bytes::<Order>(&postcard::to_allocvec(&order).unwrap()).unwrap(), order);
            assert_eq!(serde_json::from_str::<Order>(&serde_json::to_string(&order).unwrap()).unwrap(), order);
            _ = game.world.give(&order);
            let (world, mut copy) = (&game.world, game.world.clone());
            let Some(who) = world.actors().nth(turn % 10).filter(|_| turn % 3 == 0) else { continue };
            let legal = Vec::from_iter(world.legal_orders_at(who, [(1, 1)]).take(500));
            assert_eq!(HashSet::<&Order>::from_iter(&legal).len(), legal.len(), "seed {seed}: one is repeated");
            for order in legal.iter().take(8) {
                copy.clone_from(world);
                assert_eq!(copy.give(order), Ok(None), "seed {seed}: {order:?}");
            }
            for grant in world.view(who).unwrap().abilities() {
                let aims = match grant.targeting() {
                    Targeting::Actor => world.actors().map(Aim::at).collect(),
                    Targeting::Point => vec![Aim::at((1, 1))],
                    _ => vec![Aim::NONE],
                };
                for aim in aims.into_iter().map(|aim| grant.item().map_or(aim, |item| aim.through(item))) {
                    let order = Order::act(who, grant.ability(), aim);
                    assert_eq!(
                        legal.contains(&order),
                        world.can(who, grant.ability(), aim).is_ok(),
                        "{seed}: {order:?}"
                    );
                }
            }
        }
    }
}

const CHOOSER: &str = "archetype Card\narchetype Hero\n  grants Some Most\n\
    ability Some\n  choose up to 2 from up to 3 others as card\n    destroy card\n\
    ability Most\n  choose 9 from all others as card\n    destroy card\n";

#[test]
fn a_chooser_s_legal_orders_are_each_set_of_picks_once() {
    let mut world = world(CHOOSER);
    let (hero, cards) = (make(&mut world, "Hero", 0), [0; 10].map(|_| make(&mut world, "Card", 1)));
    let mut longer = world.clone();
    world.act(hero, id::<AbilityId>(&world, "Some"), ()).unwrap();
    let sets: [&[usize]; 7] = [&[], &[0], &[1], &[2], &[0, 1], &[0, 2], &[1, 2]];
    let answers = sets.map(|set| Order::answer(hero, set.iter().map(|&card| cards[card])));
    assert_eq!(Vec::from_iter(world.legal_orders(hero)), answers);

    longer.act(hero, id::<AbilityId>(&world, "Most"), ()).unwrap();
    let answers = Vec::from_iter(longer.legal_orders(hero));
    assert_eq!(answers.len(), 10);
    longer.give(&serde_json::from_value(serde_json::to_value(&answers[9]).unwrap()).unwrap()).unwrap();
    assert_eq!(Vec::from_iter(longer.actors()), [hero, cards[0]]);
}

#[test]
fn an_order_with_too_many_tags_is_still_refused_when_it_has_been_sent() {
    let mut world = world("pool Health max 9\ndamage Health\narchetype Hero\n  full Health\n");
    let hero = make(&mut world, "Hero", 0);
    let order = Order::deal(hero, (0..9).fold(Change::of(1), |change, _| change.tagged(TagId::FALLEN)));
    let sent: Order = postcard::from_bytes(&postcard::to_allocvec(&order).unwrap()).unwrap();
    assert_eq!(world.give(&sent), Err(Refused::NoRoom));
}

#[test]
fn the_hash_of_the_rules_follows_their_meaning() {
    let text = "let Most = 9\npool Health max Most\narchetype Hero\n  full Health\narchetype Side\n";
    let hash = |text: &str| world(text).rules_hash();
    assert_eq!(hash(text), hash(&format!("# Heroes.\n\n{}", text.replace("  ", "\t").replace('\n', "  # so\r\n"))));
    for (old, new) in [("9", "8"), ("Side", "Team"), ("  full Health\n", ""), ("let", "rate 5\nlet")] {
        assert_ne!(hash(text), hash(&text.replace(old, new)), "{old}");
    }
}

#[test]
fn forced_draws_come_first_are_copied_and_are_in_no_save() {
    let mut world = world(
        "pool Luck\nability Roll\n  gain roll(1, 100, Dice) Luck\narchetype Hero\n  start Luck 0\n  grants Roll\n",
    );
    let (hero, dice) = (make(&mut world, "Hero", 0), id::<StreamId>(&world, "Dice"));
    let roll = |world: &mut World<_>| {
        world.set_pool(hero, id::<PoolId>(world, "Luck"), 0).unwrap();
        world.act(hero, id::<AbilityId>(world, "Roll"), ()).unwrap();
        world.pool(hero, id::<PoolId>(world, "Luck")).unwrap()
    };
    let fair = roll(&mut world.clone());
    world.force_in(dice, [0.5]).unwrap();
    world.force([0.0]).unwrap();
    world.force_in(dice, [0.29, 0.999]).unwrap();
    assert_eq!(world.force_in(dice, [1.0]), Err(Refused::Undefined));
    assert_eq!(world.force_in(dice, [f64::NAN]), Err(Refused::Undefined));
    assert_eq!(world.force_in(dice, std::iter::repeat(0.5)), Err(Refused::NoRoom));
    let (mut copy, mut loaded) = (world.clone(), world.clone());
    loaded.open(&world.save().into(), |_| {}).unwrap();
    assert_eq!([(); 3].map(|()| roll(&mut copy)), [30.into(), 100.into(), fair]);
    assert_eq!(roll(&mut loaded), fair);
}

#[test]
fn an_effect_can_be_applied_for_a_count_of_its_events() {
    let mut world = world("event Turn\neffect Dazed\n  lasts 1 Turn\neffect Timed\n  lasts 1s\narchetype Hero\n");
    let (hero, dazed) = (make(&mut world, "Hero", 0), id::<EffectId>(&world, "Dazed"));
    world.apply(hero, Apply::new(dazed).lasting_events(3)).unwrap();
    let left = [(); 3].map(|()| {
        world.raise(Raise::new(id::<EventId>(&world, "Turn")).of(hero)).unwrap();
        world.view(hero).unwrap().effect(dazed).and_then(|effect| effect.events_left())
    });
    assert_eq!(left, [Some(2), Some(1), None]);
    assert_eq!(
        world.apply(hero, Apply::new(id::<EffectId>(&world, "Timed")).lasting_events(3)),
        Err(Refused::Undefined)
    );
}

#[test]
fn numbers_multiply_points_sort_and_a_world_shows_its_actors() {
    let number = Number::from;
    assert_eq!(
        [number(0.1) * 0.3, number(-1.0) / 3, number(2.0) / -3, number(1.0) / 0],
        [0.03, -0.333333, -0.666667, 0.0]
    );
    assert_eq!(
        [Number::MAX * 2, Number::MAX / -0.5, number(0.000001) * -0.5],
        [Number::MAX, Number::MIN, number(-0.000001)]
    );
    assert!(Point::new(1, 9) < Point::new(2, 0) && Point::new(2, 0) < Point::new(2, 0).with_z(1));

    let mut world = world("pool Health max 9\narchetype Hero\n  full Health\n");
    make(&mut world, "Hero", 0);
    assert_eq!(format!("{world:?}"), "World { clock: 0, actors: [Hero { actor: Actor#1, Health: 9, .. }], .. }");
}
