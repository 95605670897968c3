//! Searches and auras find the same actors as measuring each one does, however the grid has been fitted.

use ledger_runtime::{Actor, Handle, Number, Point};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use rules::actors::{Captain, Scout, Side, Soldier};
use rules::{Ability, Link, Tag, World};

mod rules {
    ledger_macros::ledger! {
        room actors 200 marks 9000
        link team
        link aim
        allegiance team
        effect Rallied
        effect Watched
        effect Banner
          aura Rallied on all allies within 10
        effect Lookout
          aura Watched on all enemies within 7.5
        ability Pick
          set holder.aim = one enemy within 12
        ability Shoot
          target one enemy within 12
          set holder.aim = target
        archetype Side
        archetype Soldier
          auto Shoot
        archetype Captain from Soldier
          has Banner
        archetype Scout from Captain
          has Lookout
          grants Pick
    }
}

const SOLDIERS: usize = 120;

fn point([x, y]: [i64; 2]) -> Point {
    Point::new(Number::from_millionths(x * 250_000), Number::from_millionths(y * 250_000))
}

fn within(world: &World, actors: &[Actor], reach: f64, of: Actor) -> Vec<Actor> {
    actors.iter().copied().filter(|&actor| world.distance(actor, of).unwrap().to_f64() <= reach).collect()
}

fn check(world: &mut World, actors: &[Actor]) {
    actors.iter().for_each(|&actor| world.set_link(actor, Link::Aim, actor).unwrap());
    world.tick();
    assert_eq!(world.audit(), Ok(()));
    for &actor in actors {
        let (close, near) = (within(world, actors, 10.0, actor), within(world, actors, 12.0, actor));
        let is_rallied = close.iter().any(|&other| world.has(other, Tag::Captain) && world.are_allies(other, actor));
        assert_eq!(world.has(actor, Tag::Rallied), is_rallied);
        assert_eq!(world.query().within(12, actor).iter().collect::<Vec<_>>(), near);
        let enemies = near.into_iter().filter(|&other| world.are_enemies(other, actor));
        let nearest = enemies.min_by_key(|&other| world.distance(other, actor));
        assert_eq!(world.view(actor).unwrap().link(Link::Aim), nearest.or(Some(actor)));
        if world.act(actor, Ability::Pick, ()).is_ok() {
            assert_eq!(world.view(actor).unwrap().link(Link::Aim), nearest);
        }
    }
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 3, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    /// Places are in quarters, so that many lie just on an aura's edge or a cell's.
    #[test]
    fn a_crowd_gathers_shuffles_and_scatters(draws in prop::collection::vec(any::<[i16; 2]>().no_shrink(), 997)) {
        let (mut world, mut draws) = (World::new(1), draws.into_iter().cycle());
        let teams = [(); 2].map(|()| world.make(Side::default()).unwrap());
        let actors: Vec<_> = (0..SOLDIERS).map(|index| {
            let team = Some(teams[index % 2].into());
            match index % 23 {
                0 => world.make(Scout { team, ..Scout::default() }).map(Handle::actor),
                1 => world.make(Captain { team, ..Captain::default() }).map(Handle::actor),
                _ => world.make(Soldier { team, ..Soldier::default() }).map(Handle::actor),
            }.unwrap()
        }).collect();
        for (centre, spread) in [(0, 200), (0, 12), (15_999_000_000, 70), (-400, 30_000), (0, 120)] {
            let mut places = Vec::new();
            // The grid is fitted again only after many moves.
            for _ in 0..8 {
                places = draws.by_ref().take(SOLDIERS).map(|draw| draw.map(|along| centre + i64::from(along) % spread)).collect();
                world.place_all(actors.iter().zip(&places).map(|(&actor, &place)| (actor, point(place))));
            }
            check(&mut world, &actors);
            for (index, step) in (0..SOLDIERS).cycle().zip(draws.by_ref().take(2 * SOLDIERS)) {
                places[index] = [0, 1].map(|axis| places[index][axis] + i64::from(step[axis] % 5));
                world.place(actors[index], point(places[index])).unwrap();
                prop_assert_eq!(world.audit(), Ok(()));
            }
            check(&mut world, &actors);
        }
    }
}
