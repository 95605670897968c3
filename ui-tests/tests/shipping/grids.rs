use ledger_runtime::*;
use ui_tests::random::{Game, Maze};

use crate::{id, make, random_catalog, seeds, world};

#[test]
fn an_actor_s_own_sight_is_asked_apart_from_its_side_s() {
    let mut world = world(
        "stat Vision default 9\nsight Vision\nlink team\nallegiance team\narchetype Hero\n  grants Lob\n\
         ability Lob\n  target point within 9\n  requires spots(holder, target)\n",
    );
    let ([anna, scout], maze) = ([0, 4].map(|x| make(&mut world, "Hero", x)), Maze::default());
    [anna, scout].into_iter().for_each(|hero| world.set_link(hero, id::<LinkId>(&world, "team"), anna).unwrap());
    let (lob, world) = (id::<AbilityId>(&world, "Lob"), world.show(&maze));
    assert!(world.sees_point(anna, (5, 0)) && world.sees(anna, scout));
    assert!(!world.spots(anna, (5, 0)) && !world.spots(anna, scout) && world.spots(scout, (5, 0)));
    assert_eq!(
        Vec::from_iter(world.legal_orders_at(anna, [(1, 0), (5, 0), (-20, 0)])),
        [Order::act(anna, lob, (1, 0))]
    );
}

#[test]
fn a_catalog_s_own_spots_hides_the_function() {
    world("template value spots(a, b) = a + b\nstat Marks default spots(1, 2)\n");
}

#[test]
fn a_space_that_takes_note_always_knows_who_stands_where_and_who_has_gone() {
    let mut goings = 0;
    for seed in seeds(100..112) {
        let (mut game, mut maze) = (Game::new(&random_catalog(seed), seed), Maze::default());
        for _ in 0..120 {
            let (order, before) = (game.order(), Vec::from_iter(game.world.actors()));
            _ = game.world.lend(&mut maze).give(&order);
            let world = &game.world;
            let places = world.actors().filter_map(|actor| Some((actor, world.view(actor)?.place()?)));
            assert_eq!(maze.stands, places.collect(), "seed {seed}, after {order:?}");
            assert!(before.iter().all(|actor| world.alive(*actor) != maze.gone.contains(actor)), "seed {seed}");
        }
        goings += maze.gone.len();
    }
    assert!(goings > 10);
}
