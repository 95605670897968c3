//! The reads and the questions to a space that the book's examples leave out.

use ledger_runtime::{Actor, Aim, Apply, Change, Located, Point, Refused, Space, StandingOrder, Ticks, Value};

use crate::orders::muster;
use crate::rules::actors::{Card, Fighter, Sword};
use crate::rules::{Ability, Archetype, Effect, Event, Global, Link, Pile, Pool, Property, Stat, Tag, World};
use crate::{Outcome, content};

/// Two enemies who stand 6 apart, with no one else to act. Each wears a sword.
fn fight() -> Outcome<(World, Actor, Actor)> {
    let mut world = World::with_room(1, World::ROOM.with_journal(64))?;
    muster(&mut world)?;
    let is_other = |&it: &Actor| [Tag::Ogre, Tag::Captain, Tag::Adept].into_iter().any(|tag| world.has(it, tag));
    let others: Vec<_> = world.actors().filter(is_other).collect();
    others.into_iter().try_for_each(|other| world.destroy(other))?;
    let fighters: Vec<_> = world.all::<Fighter>().map(Actor::from).collect();
    world.clear_journal();
    Ok((world, fighters[0], fighters[1]))
}

#[test]
fn what_counts_events() -> Outcome {
    let (mut world, anna, boris) = fight()?;
    world.apply(anna, Effect::Evasive)?;
    (0..2).try_for_each(|_| world.act(anna, Ability::Seeker, boris))?;
    for (events, charges) in [(Some(2), 0), (Some(1), 1), (None, 2)] {
        let view = world.get(anna).ok_or("gone")?;
        let cooldown = view.ability(Ability::Seeker).and_then(|seeker| seeker.cooldown()).ok_or("no cooldown")?;
        assert_eq!(view.effect(Effect::Evasive).and_then(|evasive| evasive.events_left()), events);
        assert_eq!(
            (cooldown.charges(), cooldown.events_left(), cooldown.left()),
            (charges, events.and(Some(1)), Ticks::ZERO)
        );
        world.raise(Event::RoundStarted)?;
    }
    Ok(())
}

#[test]
fn costs_count_the_rules_and_a_shared_cooldown_holds_others_back() -> Outcome {
    let (mut world, anna, boris) = fight()?;
    world.apply(anna, Effect::Thrifty)?;
    world.act(anna, Ability::Bolt, boris)?;
    let view = world.get(anna).ok_or("gone")?;
    let (drain, strike) = view.ability(Ability::Drain).zip(view.ability(Ability::Strike)).ok_or("not granted")?;
    assert_eq!(drain.costs().collect::<Vec<_>>(), [(Pool::Mana.into(), 1.into()), (Pool::Gold.into(), 1.into())]);
    assert_eq!((drain.cooldown(), drain.is_ready()), (None, true));
    assert_eq!((strike.is_ready(), strike.wait()), (false, Ticks::new(10)));
    Ok(())
}

#[test]
fn each_item_has_its_own_grant() -> Outcome {
    let (mut world, anna, boris) = fight()?;
    world.place(boris, (0, 1))?;
    let second = world.make_in(Sword::default(), anna, Pile::Worn)?;
    assert_eq!(world.make_in(Card::default(), anna, Pile::Worn), Err(Refused::NoRoom));
    world.act(anna, Ability::Cleave, Aim::at(boris).through(second))?;
    (0..5).for_each(|_| world.tick());
    let view = world.get(anna).ok_or("gone")?;
    let cleaves = view.abilities().filter(|grant| grant.ability() == Ability::Cleave);
    let charges: Vec<_> = cleaves.map(|grant| (grant.item(), grant.cooldown().map(|left| left.charges()))).collect();
    assert_eq!(charges, [(view.worn().next(), Some(2)), (Some(second.into()), Some(1))]);
    assert_eq!(world.query().in_pile(anna, Pile::Worn).except(second).count(), 1);
    Ok(())
}

#[test]
fn an_explanation_says_which_terms_lose() -> Outcome {
    let (mut world, anna, _) = fight()?;
    [Effect::Chilled, Effect::Frozen].into_iter().try_for_each(|slow| world.apply(anna, slow))?;
    let speed = world.explain(anna, Stat::Speed).ok_or("gone")?;
    assert_eq!(speed.to_string(), "Speed 0.8: base 4, x0.2 Frozen");
    assert_eq!(format!("{:?}", speed.terms().collect::<Vec<_>>()), "[x0.7 Chilled (doesn't hold), x0.2 Frozen]");

    world.apply(anna, Effect::Rooted)?;
    assert_eq!(world.explain(anna, Stat::Speed).ok_or("gone")?.to_string(), "Speed 0: base 4, =0 Rooted");
    Ok(())
}

#[test]
fn channels_standing_orders_and_returning_flights() -> Outcome {
    let (mut world, anna, boris) = fight()?;
    world.act(boris, Ability::Bolt, (3, 20))?;
    world.keep_going(boris, (9, 1))?;
    world.act(anna, Ability::Drain, boris)?;
    (0..12).for_each(|_| world.tick());
    let channel = world.get(anna).and_then(|view| view.activation()).ok_or("not channelling")?;
    assert_eq!((channel.is_channel(), channel.elapsed(), channel.progress()), (true, Ticks::new(10), 0.5));
    assert_eq!(world.get(boris).and_then(|view| view.standing_order()), Some(StandingOrder::Going(Point::new(9, 1))));

    world.tick();
    let bolts: Vec<_> =
        world.flights().map(|bolt| (bolt.is_returning(), bolt.caster(), bolt.age(), bolt.origin())).collect();
    assert_eq!(bolts, [(true, Some(boris), Ticks::new(13), Some(Point::new(3, 1))); 3]);
    world.keep_acting(boris, Ability::Strike, anna)?;
    let order = world.get(boris).and_then(|view| view.standing_order());
    assert_eq!(order, Some(StandingOrder::Acting(Ability::Strike.into(), anna)));
    Ok(())
}

#[test]
fn links_and_properties_read_as_they_were_set() -> Outcome {
    let (mut world, anna, boris) = fight()?;
    world.set_global(Global::Boss, boris)?;
    world.set_link(anna, Link::Pet, boris)?;
    world.set_property(anna, Property::Home, (1, 2, 3))?;
    world.set_property(anna, Property::Element, Value::None)?;
    let view = world.get(anna).ok_or("gone")?;
    assert_eq!((world.global(Global::Boss), view.pet()), (Some(boris), Some(boris)));
    assert_eq!(
        (view.home(), view.element(), view.brood()),
        (Some((1, 2, 3).into()), None, Some(Archetype::Imp.into()))
    );

    world.destroy(boris)?;
    assert_eq!((world.global(Global::Boss), world.get(anna).and_then(|view| view.pet())), (None, None));
    Ok(())
}

#[test]
fn the_journal_tells_what_was_absorbed_and_what_was_blocked() -> Outcome {
    let (mut world, anna, boris) = fight()?;
    world.apply(anna, Effect::Warded)?;
    world.clear_journal();
    world.apply(anna, Apply::new(Effect::Bleeding).by(boris))?;
    world.deal(anna, Change::of(10).tagged(Tag::Cold).tagged(Tag::Card))?;
    let [curse, hit] = &world.journal().collect::<Vec<_>>()[..] else { return Err("there were two events".into()) };
    assert_eq!((curse.happened(), curse.effect(), curse.has(Tag::Curse)), (false, Some(Effect::Bleeding.into()), true));
    assert_eq!((hit.offered(), hit.absorbed(), hit.amount()), (10.into(), 5.into(), 5.into()));
    assert_eq!(hit.tags().map(|tag| world.name(tag)).collect::<Vec<_>>(), ["Cold", "Card"]);
    Ok(())
}

/// A wall along x = 0.
struct Wall;

impl Space for Wall {
    fn sees(&self, watcher: Located, seen: Located) -> bool {
        (watcher.point().x() < 0) == (seen.point().x() < 0)
    }

    fn shove(&mut self, _: Actor, from: Point, to: Point) -> Point {
        if (from.x() < 0) == (to.x() < 0) { to } else { from }
    }
}

#[test]
fn a_wall_hides_and_halts() -> Outcome {
    let (mut world, anna, boris) = fight()?;
    assert!(world.sees(anna, boris) && !world.show(&Wall).sees(anna, boris));
    assert_eq!(world.lend(&mut Wall).act(anna, Ability::Seeker, boris), Err(Refused::BadTarget));
    world.keep_going(anna, (5, 1))?;
    (0..30).for_each(|_| world.lend(&mut Wall).tick());
    assert_eq!(world.get(anna).and_then(|view| view.place()), Some(Point::new(-0.2, 1)));
    Ok(())
}

#[test]
fn a_world_that_is_reset_is_a_new_one() -> Outcome {
    let mut world = content::fight(7, 200);
    world.reset(8);
    muster(&mut world)?;
    (0..100).for_each(|order| _ = crate::orders::give(&mut world, 8 << 32 | order));
    assert_eq!((world.checksum(), world.audit()), (content::fight(8, 100).checksum(), Ok(())));
    Ok(())
}
