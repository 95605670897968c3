//! Stats, auras and `when` lines follow links, sides and counts in a world large enough for them to do it actor by actor.

use ledger_runtime::{Actor, Make, Number};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use rules::{Archetype, Effect, Global, Link, Pile, Stat, Tag, World};

mod rules {
    ledger_macros::ledger! {
        room actors 90 effects 9000 marks 9000
        stat Power
        stat Borrowed
        stat Numbers
        stat Alarms
        pool Health max 10
        damage Health
        event Died
        link team
        link pal
        link boss global
        allegiance team
        pile Bag
        pile Tray open
        effect Mortal
          falls at no Health raising Died
        effect Marked
        effect Cheered
          Power + 1
        effect Singled
        effect Lit
          per source
        effect Leaning
          Borrowed + holder.pal.Power + holder.pal.pal.Power + holder.keeper.pal.Power + holder.team.Power
          Borrowed + world.boss.pal.Power + source.pal.Power + holder.pal.pal.pal.pal.Power
          when holder.pal.Power > 4 or count(allies having Marked) > 2
            set holder.Alarms += 1
        effect Counting
          Numbers + count(allies) + 100 * count(enemies unless Marked) + 10000 * count(others except holder.pal)
        effect Anthem
          aura Cheered on all allies unless Marked
        effect Lamp
          aura Lit on all others within 4
          aura Cheered on all enemies within 3 of holder.pal
        effect Glare
          aura Singled on up to 2 enemies within 6
          aura Lit on all actors in holder.Bag
        archetype Side
        archetype Unit
          full Health
          has Mortal Leaning Counting
    }
}

const UNITS: usize = 60;

fn recruit(world: &mut World, team: Actor, place: (u8, u8)) -> Actor {
    world.make_at(Make::new(Archetype::Unit).link(Link::Team, team), place).expect("there is room")
}

/// Gives one order. Some are refused, which is as good a test.
fn give(world: &mut World, teams: &mut [Actor; 3], units: &mut [Actor], [order, first, second, third]: [u8; 4]) {
    let (index, team) = (usize::from(first) % UNITS, usize::from(third) % teams.len());
    let (unit, other, place) = (units[index], units[usize::from(second) % UNITS], (second % 16, third % 16));
    let effect = [Effect::Marked, Effect::Marked, Effect::Anthem, Effect::Lamp, Effect::Glare][usize::from(third) % 5];
    _ = match order % 20 {
        0..=2 => world.set_link(unit, Link::Pal, other),
        3 | 4 => world.set_link(unit, Link::Team, teams[team]),
        5 | 6 => world.set_base(unit, Stat::Power, third % 9),
        7..=9 => world.place(unit, place),
        10 | 11 => world.apply(unit, effect),
        12 => world.remove(unit, effect),
        13 => world.move_to(unit, other, if third % 2 == 0 { Pile::Bag } else { Pile::Tray }),
        14 => world.set_global(Global::Boss, unit),
        15 if world.has(unit, Tag::Fallen) => world.revive(unit, 10),
        15 => world.deal(unit, 10),
        16 if second % 8 == 0 => world.destroy(teams[team]).map(|()| {
            teams[team] = world.make(Make::new(Archetype::Side)).expect("there is room");
        }),
        16 => world.set_base(teams[team], Stat::Power, second % 9),
        _ => world.destroy(unit),
    };
    for unit in units.iter_mut() {
        if !world.alive(*unit) {
            *unit = recruit(world, teams[team], place);
        }
    }
}

/// What `Counting` should come to, by the game's own queries.
fn numbers(world: &World, unit: Actor) -> Number {
    let pal = world.view(unit).and_then(|unit| unit.link(Link::Pal));
    let others = world.query().iter().filter(|&other| other != unit && Some(other) != pal).count();
    let enemies = world.query().iter().filter(|&it| world.are_enemies(unit, it) && !world.has(it, Tag::Marked)).count();
    let allies = world.query().iter().filter(|&other| world.are_allies(unit, other)).count();
    (allies + 100 * enemies + 10_000 * others).into()
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 3, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn all_that_is_followed_stays_current(orders in prop::collection::vec(any::<[u8; 4]>().no_shrink(), 500)) {
        let mut world = World::new(1);
        let mut teams = [(); 3].map(|()| world.make(Make::new(Archetype::Side)).unwrap());
        let mut units: Vec<_> = (0..UNITS as u8).map(|it| recruit(&mut world, teams[usize::from(it % 2)], (it % 8 * 2, it / 4))).collect();
        for order in orders {
            give(&mut world, &mut teams, &mut units, order);
            prop_assert_eq!(world.audit(), Ok(()), "after {:?}", order);
            let unit = units[usize::from(order[2]) % UNITS];
            prop_assert_eq!(world.stat(unit, Stat::Numbers), Some(numbers(&world, unit)));
            // A load has every aura search again, so it shows any effect that should have come on or off.
            if order[3] % 4 == 0 {
                let mut loaded = World::new(1);
                loaded.open(&world.save().into(), |dropped| panic!("{dropped}")).unwrap();
                [&mut world, &mut loaded].into_iter().for_each(|world| world.tick());
                prop_assert_eq!(loaded.checksum(), world.checksum(), "after {:?}", order);
            }
        }
        prop_assert_eq!(world.fault_count(), 0);
    }
}
