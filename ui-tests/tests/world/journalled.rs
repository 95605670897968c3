//! A journal changes nothing: a world that keeps one stays the same as a world that keeps none.

use ledger_files::Loader;
use ledger_runtime::{Actor, Apply, Change, EffectId, Raise, Refused, TagId};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use rules::{Archetype, Effect, Event, Link, Pool, Tag, World};

mod rules {
    ledger_macros::ledger!("tests/world/journalled.ledger");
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

fn watched() -> World {
    World::with_room(1, World::ROOM.with_journal(1)).unwrap()
}

fn loaded(mut world: World, extras: &str) -> World {
    let loader = Loader::new().add("tests/world/journalled.ledger").add_text("extras", extras);
    world.reload(loader.load::<rules::Catalog>().unwrap(), |_| ()).unwrap();
    world
}

#[test]
fn it_uses_none_of_the_steps() {
    let shields = [watched(), World::new(1), loaded(World::new(1), "")].map(|mut world| {
        let fighter = world.make(Archetype::Fighter).unwrap();
        world.apply(fighter, Effect::Scale1).unwrap();
        world.raise(Raise::new(Event::Flurry).of(fighter)).unwrap();
        assert_eq!(world.fault_count(), 1);
        world.pool(fighter, Pool::Shield).unwrap()
    });
    assert!(shields[0] > 0 && shields[0] < 40);
    assert_eq!(shields, [shields[0]; 3]);
}

/// An effect with a `before` and an `after` rule, each of them one of a few.
fn extra(index: usize, [before, after, filter, again]: [u8; 4]) -> String {
    let pick = |choices: &[&'static str], choice: u8| choices[usize::from(choice) % choices.len()];
    let steps = [
        "scale 1.1",
        "add self.stacks",
        "cap 20",
        "mark Marked",
        "absorb up to 2 from Ward",
        "prevent",
        "add roll(1, 4)",
    ];
    let follows =
        ["heal 1 to event.dealer", "gain event.amount Shield", "deal 1 to holder.friend", "lose 1 Ward from source"];
    let sides =
        ["of holder", "by holder", "of holder having Sharp", "by holder unless Fire", "by holder having Marked"];
    format!(
        "allow L0907\neffect Extra{index}\n  lasts 5t\n  {}\n  before Damage {} order {}\n    {}\n  after Damage {}\n    {}\n",
        pick(&["again keeps", "stacks up to 3", "per source", "again separate up to 2"], again),
        pick(&sides, filter),
        f64::from(before % 24) + (index + 1) as f64 / 1000.0,
        pick(&steps, before),
        pick(&sides, filter / 5),
        pick(&follows, after),
    )
}

fn agree<const N: usize>(mut worlds: [World; N], orders: Vec<[u8; 4]>) {
    let make = |_| worlds.each_mut().map(|world| world.make(Archetype::Fighter).unwrap())[0];
    let actors: Vec<Actor> = (0..5).map(make).collect();
    for order in orders {
        let seen = worlds.each_mut().map(|world| (give(world, &actors, order), world.checksum(), world.fault_count()));
        assert_eq!(seen, [seen[0]; N]);
        worlds.iter().for_each(|world| assert_eq!(world.audit(), Ok(())));
    }
}

fn bytes(count: impl Into<prop::collection::SizeRange>) -> impl Strategy<Value = Vec<[u8; 4]>> {
    prop::collection::vec(any::<[u8; 4]>(), count).no_shrink()
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 24, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn random_orders_end_alike(orders in bytes(600)) {
        agree([watched(), World::new(1), loaded(World::new(1), "")], orders);
    }

    #[test]
    fn however_many_rules_there_are(extras in bytes(1..200), orders in bytes(300)) {
        let extras: String = extras.into_iter().enumerate().map(|(index, choices)| extra(index, choices)).collect();
        agree([watched(), World::new(1)].map(|world| loaded(world, &extras)), orders);
    }
}
