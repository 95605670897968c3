use ledger_runtime::{Apply, Change, FaultKind, Make, Raise, Refused, Remove};

use super::duel;
use super::rules::actors::{Hero, Side, Sword};
use super::rules::{self, Ability, Archetype, Command, Effect, Event, Link, Pile, Pool, Property, Stat, Tag, Var};
use crate::Outcome;

#[test]
fn making_and_acting() -> Outcome {
    // ANCHOR: making
    let mut world = rules::World::new(7);
    let (red, blue) = (world.make(Side::default())?, world.make(Side::default())?);

    // A maker gives a `Handle<Hero>`.
    let anna = world.make_at(Hero { team: Some(red.into()), power: Some(14.into()), ..Hero::default() }, (0, 0))?;
    world.make_in(Sword::default(), anna, Pile::Worn)?;

    // An archetype chosen as the game runs gives an `Actor`.
    let boris = world.make_at(Make::new(Archetype::Hero).link(Link::Team, blue).base(Stat::MaxHealth, 50), (2, 0))?;
    // ANCHOR_END: making

    // ANCHOR: acting
    world.act(anna, Ability::Hit, boris)?;
    assert_eq!(world.pool(boris, Pool::Health), Some(34.into()));

    assert_eq!(world.act(anna, Ability::Hit, anna), Err(Refused::BadTarget));
    world.tick();
    // ANCHOR_END: acting

    assert_eq!(world.all::<Hero>().map(|hero| hero.actor()).collect::<Vec<_>>(), [anna.actor(), boris]);
    assert!(world.downcast::<Hero>(boris).is_some() && world.downcast::<Sword>(boris).is_none());
    Ok(())
}

#[test]
fn optional_clauses() -> Outcome {
    let (mut world, anna, boris) = duel()?;
    world.set_pool(anna, Pool::Mana, 0)?;
    // ANCHOR: builders
    world.deal(boris, 5)?;
    world.deal(boris, Change::of(12.5).tagged(Tag::Fire).by(anna))?;

    world.apply(anna, Effect::Rage)?;
    world.apply(boris, Apply::new(Effect::Burning).by(anna).stacks(3).lasting(50).with(Var::BurningDose, 4))?;
    world.remove(boris, Remove::new(Tag::Curse).stacks(1))?;

    world.raise(Raise::new(Event::Cheered).of(anna).amount(6))?;
    // ANCHOR_END: builders
    (0..40).for_each(|_| world.tick());
    assert_eq!(world.pool(boris, Pool::Health), Some((100.0 - 17.5 - 4.0 * 8.0).into()));
    assert_eq!(world.pool(anna, Pool::Mana), Some(6.into()));
    Ok(())
}

#[test]
fn requests_and_faults() -> Outcome {
    let (mut world, anna, boris) = duel()?;
    world.act(anna, Ability::Hit, boris)?;
    world.set_property(anna, Property::Level, 0)?;
    world.act(anna, Ability::Throw, ())?;
    let flight = world.flights().next().ok_or("no flight")?.flight();
    world.report_meeting(flight, boris)?;
    let (mut shakes, mut log) = (Vec::new(), Vec::new());
    // ANCHOR: draining
    while let Some(request) = world.next_request() {
        if request.command() == Command::Shake {
            shakes.push((request.subject(), request.amount().to_f32()));
        }
    }
    for fault in world.drain_faults() {
        log.push(fault);
    }
    // ANCHOR_END: draining
    assert_eq!(shakes, [(boris.actor(), 0.5)]);
    assert_eq!(log.iter().map(|fault| fault.kind()).collect::<Vec<_>>(), [FaultKind::DivideByZero]);
    assert!(log[0].to_string().ends_with("arena.ledger:63: DivideByZero at 0t"), "{}", log[0]);
    assert_eq!((world.fault_count(), world.drain_faults().count()), (1, 0));
    Ok(())
}

#[test]
fn undrained_requests_are_counted() -> Outcome {
    let mut world = rules::World::with_room(1, ledger_runtime::Room::for_actors(4))?;
    let (red, blue) = (world.make(Side::default())?, world.make(Side::default())?);
    let anna = world.make_at(Hero { team: Some(red.into()), power: Some(0.into()), ..Hero::default() }, (0, 0))?;
    let boris = world.make_at(Hero { team: Some(blue.into()), ..Hero::default() }, (2, 0))?;
    for _ in 0..300 {
        world.act(anna, Ability::Hit, boris)?;
        (0..10).for_each(|_| world.tick());
    }
    assert_eq!((world.drain_requests().count(), world.requests_dropped()), (260, 40));
    Ok(())
}
