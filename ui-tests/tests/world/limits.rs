//! Content can't panic, hang or overflow a small stack, compiled or loaded.

use ledger_files::Loaded;
use ledger_runtime::{Actor, EffectId, FaultKind, GlobalId, Refused};

use crate::content;
use rules::{Ability, Archetype, Effect, Event, Link, Pool, World};

pub mod rules {
    ledger_macros::ledger!("tests/world/limits.ledger");
}

const STACK: usize = 512 * 1024;

type Orders = fn(&mut World, &[Actor]) -> Result<(), Refused>;

/// Gives orders to a ring of 100 actors, each linked to the next. They must raise this fault, or none, and the world
/// must play on.
fn ends_in(fault: Option<FaultKind>, orders: Orders) {
    let text = vec![("limits.ledger".to_owned(), include_str!("limits.ledger").to_owned())];
    let loaded: Loaded<rules::Catalog> = content::patched(text, &[]);
    let checksums = [None, Some(loaded)].map(|loaded| {
        let play = move || -> Result<u64, Refused> {
            let mut world = World::with_room(1, World::ROOM.with_journal(16)).expect("it is small");
            loaded.into_iter().for_each(|loaded| world.reload(loaded, |_| {}).expect("it is the same catalog"));
            let (bystander, first) = (world.make(Archetype::Dummy)?, world.make(Archetype::Caster)?);
            let mut ring = vec![first];
            (1..100).try_for_each(|_| world.make(Archetype::Dummy).map(|actor| ring.push(actor)))?;
            (0..100).try_for_each(|place| world.set_link(ring[place], Link::Next, ring[(place + 1) % 100]))?;

            orders(&mut world, &ring)?;
            let faults: Vec<_> = world.drain_faults().map(|fault| fault.kind()).collect();
            assert!(fault.map_or(faults.is_empty(), |fault| faults.contains(&fault)), "{faults:?}");

            world.tick();
            world.deal(bystander, 1)?;
            assert_eq!((world.pool(bystander, Pool::Health), world.audit()), (Some(999_999.into()), Ok(())));
            Ok(world.checksum())
        };
        let thread = std::thread::Builder::new().stack_size(STACK).spawn(play).expect("a thread starts");
        thread.join().expect("it doesn't panic").expect("no order is refused")
    });
    assert_eq!(checksums[0], checksums[1]);
}

fn apply_to_all(world: &mut World, ring: &[Actor], effect: Effect) -> Result<(), Refused> {
    ring.iter().try_for_each(|&actor| world.apply(actor, effect))
}

#[test]
fn endless_reflection() {
    ends_in(Some(FaultKind::ChainTooLong), |world, ring| {
        apply_to_all(world, ring, Effect::Mirror)?;
        world.deal(ring[0], 1)?;
        let struck = ring.iter().filter(|&&actor| world.pool(actor, Pool::Health) < Some(1_000_000.into()));
        assert_eq!(struck.count(), 65, "the game's own hit, and one from each of 64 bodies");
        Ok(())
    });
}

#[test]
fn the_deepest_chain_of_loops_and_queries() {
    ends_in(Some(FaultKind::ChainTooLong), |world, ring| {
        apply_to_all(world, ring, Effect::Storm)?;
        world.deal(ring[0], 1)
    });
}

#[test]
fn endless_raising() {
    ends_in(Some(FaultKind::ChainTooLong), |world, ring| {
        apply_to_all(world, ring, Effect::Echoing)?;
        world.raise(ledger_runtime::Raise::new(Event::Echo).of(ring[0]))
    });
}

#[test]
fn endless_applying() {
    ends_in(Some(FaultKind::ChainTooLong), |world, ring| world.apply(ring[0], Effect::Spreading));
}

#[test]
fn endless_removing() {
    ends_in(Some(FaultKind::ChainTooLong), |world, ring| {
        apply_to_all(world, ring, Effect::Unravelling)?;
        world.remove(ring[0], Effect::Unravelling)
    });
}

#[test]
fn endless_activating() {
    ends_in(Some(FaultKind::ChainTooLong), |world, ring| world.act(ring[0], Ability::Relay, ()));
}

#[test]
fn an_endless_loop() {
    ends_in(Some(FaultKind::ChainTooLong), |world, ring| world.act(ring[0], Ability::Spin, ()));
}

#[test]
fn endless_making() {
    ends_in(Some(FaultKind::ChainTooLong), |world, _| world.make(Archetype::Bud).map(drop));
}

#[test]
fn endless_rebirth() {
    // What has gone keeps its room until the world has settled.
    ends_in(Some(FaultKind::NoRoom), |world, _| {
        let phoenix = world.make(Archetype::Phoenix)?;
        world.destroy(phoenix)
    });
}

#[test]
fn a_full_world() {
    ends_in(Some(FaultKind::NoRoom), |world, ring| {
        world.apply(ring[0], Effect::Swarming)?;
        assert_eq!((world.actors().count(), world.make(Archetype::Dummy)), (300, Err(Refused::NoRoom)));
        world.destroy(ring[1])?;
        world.make(Archetype::Dummy).map(drop)
    });
}

#[test]
fn a_line_of_explosions_is_no_deep_chain() {
    ends_in(None, |world, ring| {
        apply_to_all(world, ring, Effect::Keg)?;
        world.deal(ring[0], 1_000_000)?;
        assert_eq!(world.actors().count(), 1);
        Ok(())
    });
}

/// A hit at the bottom of the deepest chain may meet a loaded rule of any length.
#[test]
fn a_long_rule_fits_under_the_deepest_chain() {
    for groups in [1, 40] {
        let more = format!(
            "link bag global
effect Padded
  before Damage of holder
    let sound = holder.Health > 0
    if sound{}
      scale 2
extend effect Storm
  before Damage of holder
    deal 1 to world.bag",
            format!(" and (sound{})", " and sound".repeat(36)).repeat(groups)
        );
        let loader = ledger_files::Loader::new().add("tests/world/limits.ledger").add_text("more", more);
        let loaded = loader.load::<rules::Catalog>().unwrap();
        let play = move || {
            let mut world = World::new(1);
            world.reload(loaded, |_| {}).unwrap();
            let [bag, ring @ ..] = [(); 101].map(|()| world.make(Archetype::Dummy).unwrap());
            world.set_global(world.id::<GlobalId>("bag").unwrap(), bag).unwrap();
            world.apply(bag, world.id::<EffectId>("Padded").unwrap()).unwrap();
            for (place, &actor) in ring.iter().enumerate() {
                world.set_link(actor, Link::Next, ring[(place + 1) % 100]).unwrap();
                world.apply(actor, Effect::Storm).unwrap();
            }
            world.deal(ring[0], 1).unwrap();
            world.pool(bag, Pool::Health)
        };
        let health = std::thread::Builder::new().stack_size(STACK).spawn(play).unwrap().join().unwrap();
        // The last hit's rule would be the 65th body.
        assert_eq!(health, Some((1_000_000 - 63 * 2 - 1).into()));
    }
}
