//! Straight hits and beats, and plain effects, give what the full steps give. A world with a journal takes no short way.

use ledger_files::Loader;
use ledger_runtime::{Actor, Apply, Change, EffectId, Raise, Refused, TagId};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use rules::{Archetype, Effect, Event, Link, Pool, Tag, World};

mod rules {
    ledger_macros::ledger!("tests/world/shortcuts.ledger");
}

fn give(world: &mut World, actors: &[Actor], [order, first, second, size]: [u8; 4]) -> Result<(), Refused> {
    let [to, by] = [first, second].map(|index| actors[usize::from(index) % actors.len()]);
    let effects: Vec<EffectId> = world.ids().collect();
    let effect = effects[usize::from(size) % effects.len()];
    let its_tag = world.ids::<TagId>().find(|&tag| world.name(tag) == world.name(effect)).expect("an effect is a tag");
    let hit = Change::of(f64::from(size) / 7.0).by(by);
    match order % 22 {
        0..=2 => world.deal(to, hit),
        3..=4 => world.deal(to, hit.tagged(Tag::Fire)),
        5..=6 => world.deal(to, hit.tagged(Tag::Cold).tagged(Tag::Sharp)),
        7 => world.deal(to, i32::from(size)),
        8 | 19 => world.apply(to, effect),
        9 => world.apply(to, Apply::new(effect).by(by).lasting(u64::from(second % 9))),
        10..=14 => world.remove(to, its_tag),
        15 => world.revive(to, 100).and(world.heal(to, 150)),
        16 => world.gain(to, Pool::Shield, 25).and(world.gain(by, Pool::Ward, 5)),
        17 => world.set_link(to, Link::Friend, by),
        18 if size < 4 => world.destroy(to),
        _ => {
            world.tick();
            Ok(())
        }
    }
}

/// The long way first, and then the compiled and the loaded catalog's short ones.
fn worlds() -> [World; 3] {
    let mut loaded = World::new(1);
    let rules = Loader::new().add("tests/world/shortcuts.ledger").load::<rules::Catalog>().unwrap();
    loaded.reload(rules, |_| ()).unwrap();
    [World::with_room(1, World::ROOM.with_journal(1)).unwrap(), World::new(1), loaded]
}

#[test]
fn a_short_way_uses_as_many_steps_as_the_long_one() {
    let shields = worlds().map(|mut world| {
        let fighter = world.make(Archetype::Fighter).unwrap();
        world.apply(fighter, Effect::Scale1).unwrap();
        world.raise(Raise::new(Event::Flurry).of(fighter)).unwrap();
        assert_eq!(world.fault_count(), 1);
        world.pool(fighter, Pool::Shield).unwrap()
    });
    assert!(shields[0] > 0 && shields[0] < 40);
    assert_eq!(shields, [shields[0]; 3]);
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 24, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn a_short_way_ends_where_the_long_one_does(orders in prop::collection::vec(any::<[u8; 4]>().no_shrink(), 600)) {
        let mut worlds = worlds();
        let actors: Vec<Actor> = (0..5).map(|_| worlds.each_mut().map(|world| world.make(Archetype::Fighter).unwrap())[0]).collect();
        for order in orders {
            let seen = worlds.each_mut().map(|world| (give(world, &actors, order), world.checksum(), world.fault_count(), world.audit()));
            prop_assert_eq!(seen, [seen[0]; 3]);
            prop_assert_eq!(seen[0].3, Ok(()));
        }
    }
}
