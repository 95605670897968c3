//! What holds after every one of a run of random orders. `PROPTEST_CASES` and `PROPTEST_RNG_SEED` try more of them.

use ledger_runtime::{Actor, Number, PoolId, Refused, StatId, TermKind, World};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use crate::content;
use crate::orders::{EveryForm, give, muster};
use crate::rules::{self, Ability, Effect, Stat, Tag};

fn config() -> ProptestConfig {
    let mut config = ProptestConfig { failure_persistence: None, ..ProptestConfig::default() };
    if std::env::var_os("PROPTEST_CASES").is_none() {
        (config.cases, config.rng_seed) = (8, RngSeed::Fixed(1));
    }
    config
}

fn orders() -> impl Strategy<Value = Vec<u64>> {
    prop::collection::vec(any::<u64>().no_shrink(), 0..500)
}

fn mustered(seed: u64) -> rules::World {
    let mut world = rules::World::new(seed);
    muster(&mut world).expect("an empty world has room");
    world
}

/// Every stat, tag and pool bound, by name. A save holds none of them.
fn derived(world: &World<impl EveryForm>) -> Vec<(Actor, &str, Option<Number>)> {
    let mut all = Vec::new();
    for view in world.actors().filter_map(|actor| world.get(actor)) {
        all.extend(world.ids::<StatId>().map(|stat| (view.actor(), world.name(stat), Some(view.stat(stat)))));
        all.extend(world.ids::<PoolId>().map(|pool| (view.actor(), world.name(pool), view.pool_max(pool))));
        all.extend(view.tags().map(|tag| (view.actor(), world.name(tag), None)));
    }
    all
}

proptest! {
    #![proptest_config(config())]

    #[test]
    fn the_world_is_sound(seed: u64, orders in orders()) {
        let mut world = mustered(seed);
        for order in orders {
            let before = world.checksum();
            if let Err(refused) = give(&mut world, order) {
                // Mustering is several orders.
                prop_assert!(world.checksum() == before || refused == Refused::NoRoom && world.actors().count() > 40);
            }
            prop_assert_eq!(world.audit(), Ok(()));
            for view in world.actors().filter_map(|actor| world.get(actor)) {
                for pool in world.ids::<PoolId>().filter(|&pool| view.pool(pool).is_some()) {
                    prop_assert!((Some(Number::ZERO)..=view.pool_max(pool)).contains(&view.pool(pool)), "{view:?}");
                }
            }
        }
    }

    #[test]
    fn a_stat_is_what_its_explanation_adds_up_to(seed: u64, orders in orders()) {
        let mut world = mustered(seed);
        for order in orders {
            _ = give(&mut world, order);
            for (actor, stat) in world.actors().flat_map(|actor| [Stat::Power, Stat::Armor, Stat::Speed].map(|stat| (actor, stat))) {
                let explained = world.explain(actor, stat).expect("it is alive");
                let of = |kind| explained.terms().filter(move |term| term.holds() && term.kind() == kind).map(|term| term.amount().to_f64());
                let sum = (explained.base().to_f64() + of(TermKind::Add).sum::<f64>()) * (1.0 + of(TermKind::Percent).sum::<f64>());
                let value = of(TermKind::Override).last().unwrap_or(sum * of(TermKind::Factor).product::<f64>());
                let value = if stat == Stat::Speed { value.max(0.0) } else { value };
                prop_assert!((value - explained.value().to_f64()).abs() < 1e-4, "{explained}");
            }
        }
    }

    #[test]
    fn a_query_finds_what_a_search_of_everyone_does(seed: u64, orders in orders()) {
        let mut world = mustered(seed);
        for order in orders {
            _ = give(&mut world, order);
            let Some(centre) = world.query().having(Tag::Unit).nearest((0, 0)) else { continue };
            let everyone = world.actors().filter(|&actor| world.are_enemies(centre, actor) && !world.has(actor, Tag::Fallen));
            let near: Vec<_> = everyone.filter(|&actor| world.distance(centre, actor).is_some_and(|far| far <= 5)).collect();
            prop_assert_eq!(world.query().enemies_of(centre).within(5, centre).iter().collect::<Vec<_>>(), near);
        }
    }

    #[test]
    fn a_world_saved_after_every_order_goes_on_identically(seed: u64, orders in orders()) {
        let (mut world, mut saved) = (mustered(seed), mustered(seed));
        for order in orders {
            prop_assert_eq!(give(&mut world, order), give(&mut saved, order));
            let bytes = postcard::to_allocvec(&saved.save())?;
            saved.load(&mut postcard::Deserializer::from_bytes(&bytes), |dropped| panic!("dropped {dropped}"))?;
            if world.checksum() != saved.checksum() {
                return Err(TestCaseError::fail(content::difference(&world, &saved)));
            }
            prop_assert_eq!(derived(&world), derived(&saved));
        }
    }

    #[test]
    fn a_loaded_catalog_plays_as_the_compiled_one(seed: u64, orders in orders()) {
        let (mut world, mut loaded) = (mustered(seed), World::with_catalog(content::loaded(&[]), seed, None)?);
        muster(&mut loaded)?;
        for order in orders {
            prop_assert_eq!(give(&mut world, order), give(&mut loaded, order));
            if world.checksum() != loaded.checksum() {
                return Err(TestCaseError::fail(content::difference(&world, &loaded)));
            }
            prop_assert_eq!(world.fault_count(), loaded.fault_count());
        }
    }

    #[test]
    fn a_copy_over_any_other_world_goes_on_identically(seed: u64, orders in orders()) {
        let (mut world, mut copy) = (mustered(seed), mustered(!seed));
        for batch in orders.chunks(25) {
            batch.iter().for_each(|order| _ = give(&mut copy, !order));
            copy.copy_from(&world)?;
            for &order in batch {
                prop_assert_eq!(give(&mut world, order), give(&mut copy, order));
            }
            prop_assert_eq!((copy.checksum(), copy.audit()), (world.checksum(), Ok(())));
        }
    }

    #[test]
    fn a_journal_changes_nothing(seed: u64, orders in orders()) {
        let (mut world, mut watched) = (mustered(seed), rules::World::with_room(seed, rules::World::ROOM.with_journal(5))?);
        muster(&mut watched)?;
        for order in orders {
            prop_assert_eq!(give(&mut world, order), give(&mut watched, order));
            prop_assert!(watched.journal().all(|entry| entry.parent() < Some(entry.number())));
        }
        prop_assert_eq!(world.checksum(), watched.checksum());
    }

    #[test]
    fn a_stale_handle_reaches_no_one(seed: u64, orders in orders()) {
        let (mut world, mut gone) = (mustered(seed), Vec::new());
        for order in orders {
            let before: Vec<_> = world.actors().collect();
            _ = give(&mut world, order);
            gone.extend(before.into_iter().filter(|actor| world.actors().all(|other| other != *actor)));
            let checksum = world.checksum();
            for &stale in &gone {
                prop_assert!(world.get(stale).is_none() && !world.has(stale, Tag::Unit));
                let orders = [
                    world.deal(stale, 5),
                    world.apply(stale, Effect::Giant),
                    world.act(stale, Ability::Draw, ()),
                    world.place(stale, (1, 1)),
                    world.destroy(stale),
                ];
                prop_assert_eq!(orders, [Err(Refused::Gone); 5]);
            }
            prop_assert_eq!(world.checksum(), checksum);
        }
    }
}
