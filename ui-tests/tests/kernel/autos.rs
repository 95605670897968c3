//! Whom an `auto` aims at, and through which grant.

use ledger_runtime::{Actor, Located, Make, Number, Space};

use crate::Outcome;
use rules::{Ability, Archetype, Link, Pile, Pool, Stat, World};

mod rules {
    ledger_macros::ledger! {
        rate 10
        stat Power default 1
        pool Health max 5
        pool Patience max 1000
        damage Health
        event Died
        link team
        link aim
        allegiance team
        pile Gear gives
        effect Mortal
          falls at no Health raising Died
        ability Zap
          cooldown 10s
          lose source.Power Patience
        ability Poke
          target one enemy within 3
          cooldown 1s
          deal 1 to target
        ability Spot
          target one enemy nearest
          requires target.Power > 0
          set holder.aim = target
        ability Snipe
          target one enemy within 3 where it.Health > 1
          deal 1 to target
        ability Pass
          cooldown 100s
          lose 1 Patience
          reset Pass of holder.aim
        archetype Side
        archetype Runner
          full Patience
          auto Pass
        archetype Sniper
          auto Snipe
        archetype Turret
          full Patience
          auto Zap
        archetype Coil
          base Power 20
          gives Zap
        archetype Dummy
          full Health
          has Mortal
        archetype Brawler from Dummy
          auto Poke
        archetype Spotter
          auto Spot
    }
}

fn on_side(archetype: Archetype, team: Actor) -> Make<Archetype> {
    Make::new(archetype).link(Link::Team, team)
}

#[test]
fn a_sleeping_auto_wakes_for_a_grant_that_is_ready() -> Outcome {
    let mut world = World::new(1);
    let turret = world.make(Make::new(Archetype::Turret))?;
    let lost_after = |world: &mut World, ticks| {
        (0..ticks).for_each(|_| world.tick());
        world.pool(turret, Pool::Patience).map(|left| 1000 - left.floor())
    };
    assert_eq!(lost_after(&mut world, 5), Some(1));
    world.make_in(Make::new(Archetype::Coil), turret, Pile::Gear)?;
    assert_eq!(lost_after(&mut world, 1), Some(21));
    // Each grant comes back in its own time: in ticks 101 and 106.
    assert_eq!(lost_after(&mut world, 99), Some(22));
    assert_eq!(lost_after(&mut world, 1), Some(42));
    Ok(())
}

#[test]
fn a_relay_in_which_each_wakes_the_next_runs_whole_in_one_tick() -> Outcome {
    let mut world = World::new(1);
    let runners = (0..60).map(|_| world.make(Make::new(Archetype::Runner))).collect::<Result<Vec<_>, _>>()?;
    (0..3).for_each(|_| world.tick());
    // Every other runner is left asleep, and the last wakes one whose turn has gone by.
    for (index, &runner) in runners.iter().enumerate().step_by(2) {
        world.set_link(runner, Link::Aim, *runners.get(index + 2).unwrap_or(&runners[1]))?;
    }
    let starter = world.make(Make::new(Archetype::Runner).link(Link::Aim, runners[0]))?;
    world.act(starter, Ability::Pass, ())?;
    let passes = |world: &World| -> Vec<_> {
        runners
            .iter()
            .filter_map(|&runner| world.pool(runner, Pool::Patience))
            .map(|left| 1000 - left.floor())
            .collect()
    };
    world.tick();
    assert_eq!(passes(&world), [2, 1].repeat(30));
    world.tick();
    assert_eq!(passes(&world)[..4], [2, 2, 2, 1]);
    Ok(())
}

#[test]
fn a_crowd_on_one_spot_moves_on_to_the_next_target_as_each_falls() -> Outcome {
    let mut world = World::new(1);
    let [red, blue] = [world.make(Make::new(Archetype::Side))?, world.make(Make::new(Archetype::Side))?];
    let dummies =
        (0..50).map(|_| world.make_at(on_side(Archetype::Dummy, blue), (1, 0))).collect::<Result<Vec<_>, _>>()?;
    for _ in 0..52 {
        world.make_at(on_side(Archetype::Brawler, red), (0, 0))?;
    }
    world.tick();
    let healths: Vec<_> =
        dummies.iter().filter_map(|&dummy| world.pool(dummy, Pool::Health)).map(Number::floor).collect();
    assert_eq!(healths, [[0; 10].as_slice(), &[3], &[5; 39]].concat());
    Ok(())
}

#[test]
fn the_nearest_is_found_however_far_off_it_is() -> Outcome {
    for spacing in [0.01, 1.0, 37.0, 4096.0, 1e7] {
        let mut world = World::new(1);
        let teams = [(); 3].map(|()| world.make(Make::new(Archetype::Side)).expect("there is room"));
        let spotter = |index: usize| {
            let place = ((index * 7 % 13) as f64 * spacing, (index * index % 31) as f64 * spacing);
            world.make_at(on_side(Archetype::Spotter, teams[index % 5 % 3]).base(Stat::Power, index % 4), place)
        };
        let spotters = (0..90).map(spotter).collect::<Result<Vec<_>, _>>()?;
        world.tick();
        for &spotter in &spotters {
            let passes =
                |other: &Actor| world.are_enemies(spotter, *other) && world.stat(*other, Stat::Power) > Some(0.into());
            let nearest = spotters.iter().copied().filter(passes).min_by_key(|&other| world.distance(spotter, other));
            assert_eq!(world.view(spotter).and_then(|spotter| spotter.link(Link::Aim)), nearest, "{spacing} apart");
        }
    }
    Ok(())
}

#[test]
fn an_idle_auto_notices_that_a_lent_space_has_changed() -> Outcome {
    struct Portal(i32);
    impl Space for Portal {
        fn distance(&self, _: Located, _: Located) -> Option<Number> {
            Some(self.0.into())
        }

        fn margin(&self) -> Number {
            10.into()
        }
    }
    let mut world = World::new(1);
    let (red, blue) = (world.make(Make::new(Archetype::Side))?, world.make(Make::new(Archetype::Side))?);
    world.make_at(on_side(Archetype::Sniper, red), (0, 0))?;
    let dummy = world.make_at(on_side(Archetype::Dummy, blue), (9, 0))?;
    (0..3).for_each(|_| world.tick());
    (0..3).for_each(|_| world.lend(&mut Portal(9)).tick());
    assert_eq!(world.pool(dummy, Pool::Health), Some(5.into()));
    world.lend(&mut Portal(2)).tick();
    assert_eq!(world.pool(dummy, Pool::Health), Some(4.into()));
    Ok(())
}
