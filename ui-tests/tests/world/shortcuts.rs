//! Straight hits and plain effects give what the full steps give. A world with a journal takes neither short way.

use ledger_runtime::{Actor, Apply, Change, EffectId, Refused, TagId};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use rules::{Archetype, Link, Pool, Tag, World};

mod rules {
    ledger_macros::ledger!("tests/world/shortcuts.ledger");
}

fn give(world: &mut World, actors: &[Actor], [order, first, second, size]: [u8; 4]) -> Result<(), Refused> {
    let [to, by] = [first, second].map(|index| actors[usize::from(index) % actors.len()]);
    let effects: Vec<EffectId> = world.ids().collect();
    let effect = effects[usize::from(size) % effects.len()];
    let its_tag = world.ids::<TagId>().find(|&tag| world.name(tag) == world.name(effect)).expect("an effect is a tag");
    let hit = Change::of(f64::from(size) / 7.0).by(by);
    match order % 20 {
        0..=2 => world.deal(to, hit),
        3..=4 => world.deal(to, hit.tagged(Tag::Fire)),
        5..=6 => world.deal(to, hit.tagged(Tag::Cold).tagged(Tag::Sharp)),
        7 => world.deal(to, i32::from(size)),
        8 => world.apply(to, effect),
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

proptest! {
    #![proptest_config(ProptestConfig { cases: 24, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn a_short_way_ends_where_the_long_one_does(orders in prop::collection::vec(any::<[u8; 4]>().no_shrink(), 600)) {
        let (mut short, mut long) = (World::new(1), World::with_room(1, World::ROOM.with_journal(1)).unwrap());
        let actors: Vec<Actor> = (0..5).map(|_| short.make(Archetype::Fighter).and(long.make(Archetype::Fighter)).unwrap()).collect();
        for order in orders {
            prop_assert_eq!(give(&mut short, &actors, order), give(&mut long, &actors, order));
            prop_assert_eq!((short.checksum(), short.fault_count()), (long.checksum(), long.fault_count()));
            prop_assert_eq!(short.audit(), Ok(()));
        }
    }
}
