//! Reading a choice and answering it, as a game does.

use ledger_runtime::{Actor, Cause, FaultKind, Make, Refused, Room, Value};

use crate::Outcome;
use rules::{Ability, Archetype, Effect, Pile, Stat, World};

mod rules {
    ledger_macros::ledger! {
        stat Rank
        stat Log
        tags Prize
        pile Hand
        ability Sift
          choose 2 from all actors in holder.Hand as card
            set holder.Log = holder.Log * 10 + card.Rank
        ability Offer
          target one other
          choose up to 5 from all archetypes having Prize by target as prize
            create prize in target.Hand
          set holder.Log = 9
        effect Nagging
          start
            choose from all actors in holder.Hand as card
              destroy card
        effect Echoing
          every 1t
            settle
            remove self
            apply Counting to holder
          every 1t
            set holder.Log = 1
        effect Counting
        archetype Card
        archetype Gem
          tags Prize
        archetype Coin
          tags Prize
        archetype Player
          grants Sift Offer
    }
}

/// A player with cards of ranks 1 to 3.
fn deal(world: &mut World) -> Outcome<(Actor, [Actor; 3])> {
    let player = world.make(Make::new(Archetype::Player))?;
    let mut card = |rank| world.make_in(Make::new(Archetype::Card).base(Stat::Rank, rank), player, Pile::Hand);
    Ok((player, [card(1)?, card(2)?, card(3)?]))
}

fn log(world: &World, player: Actor) -> Option<i64> {
    world.stat(player, Stat::Log).map(|log| log.floor())
}

#[test]
fn a_choice_says_what_is_asked_of_whom_and_by_what() -> Outcome {
    let mut world = World::new(1);
    let ((anna, cards), (boris, _)) = (deal(&mut world)?, deal(&mut world)?);
    world.act(anna, Ability::Offer, boris)?;
    world.apply(anna, Effect::Nagging)?;

    let offer = world.choice(boris).ok_or("none is open")?;
    assert!(offer.options().eq([Archetype::Gem, Archetype::Coin].map(Value::from)));
    assert_eq!((offer.chooser(), offer.holder(), offer.fewest(), offer.most()), (boris, anna, 0, 2));
    assert_eq!(offer.cause(), Cause::Ability(Ability::Offer.into()));
    let nagging = world.choice(anna).ok_or("none is open")?;
    assert!(nagging.options().eq(cards.map(Value::from)));
    assert_eq!((nagging.cause(), nagging.fewest(), nagging.most()), (Cause::Effect(Effect::Nagging.into()), 1, 1));
    assert_ne!(offer.line(), nagging.line());
    assert!(world.choices().map(|choice| choice.chooser()).eq([boris, anna]));
    assert_eq!(world.act(boris, Ability::Sift, ()), Err(Refused::Choosing));

    world.answer(boris, [Archetype::Coin])?;
    assert_eq!((world.query().in_pile(boris, Pile::Hand).count(), log(&world, anna)), (4, Some(9)));
    assert_eq!((world.choices().count(), world.audit()), (1, Ok(())));
    Ok(())
}

#[test]
fn a_refused_answer_changes_nothing() -> Outcome {
    let mut world = World::new(1);
    let (anna, [one, two, three]) = deal(&mut world)?;
    assert_eq!(world.answer(anna, None::<Value>), Err(Refused::NoChoice));
    world.act(anna, Ability::Sift, ())?;
    let before = world.checksum();
    for picks in [&[][..], &[one], &[one, one], &[one, anna], &[one, two, three]] {
        assert_eq!(world.answer(anna, picks.iter().copied()), Err(Refused::BadChoice), "{picks:?}");
    }
    assert_eq!(world.answer(anna, [Archetype::Card, Archetype::Gem]), Err(Refused::BadChoice));
    assert_eq!(world.answer(anna, std::iter::repeat(one)), Err(Refused::BadChoice));
    assert_eq!((world.checksum(), world.audit()), (before, Ok(())));
    world.answer(anna, [three, one])?;
    assert_eq!(log(&world, anna), Some(31));
    world.destroy(anna)?;
    assert_eq!(world.answer(anna, [two]), Err(Refused::Gone));
    Ok(())
}

#[test]
fn a_rollback_brings_an_answered_choice_back() -> Outcome {
    let mut world = World::new(1);
    let (anna, [one, two, three]) = deal(&mut world)?;
    let before = world.clone();
    world.act(anna, Ability::Sift, ())?;
    let during = world.clone();
    world.answer(anna, [one, two])?;
    world.copy_from(&during)?;
    world.answer(anna, [three, two])?;
    assert_eq!(log(&world, anna), Some(32));
    world.copy_from(&during)?;
    world.copy_from(&before)?;
    assert!(world.choice(anna).is_none());
    assert_eq!(world.audit(), Ok(()));
    Ok(())
}

#[test]
fn an_option_that_goes_gives_its_mark_back() -> Outcome {
    let mut world = World::with_room(1, Room::for_actors(16).with_marks(5).with_pauses(2))?;
    let ((anna, [one, ..]), (boris, _)) = (deal(&mut world)?, deal(&mut world)?);
    world.act(anna, Ability::Sift, ())?;
    world.act(boris, Ability::Sift, ())?;
    assert!(world.drain_faults().map(|fault| fault.kind()).eq([FaultKind::NoRoom]));
    world.destroy(one)?;
    world.act(boris, Ability::Sift, ())?;
    assert!(world.choices().map(|choice| choice.options().count()).eq([2, 3]));
    assert_eq!(world.audit(), Ok(()));
    Ok(())
}

#[test]
fn an_instance_that_ends_after_a_settle_has_no_more_beats() -> Outcome {
    let mut world = World::new(1);
    let (anna, _) = deal(&mut world)?;
    world.apply(anna, Effect::Echoing)?;
    world.tick();
    assert!(world.has(anna, Effect::Counting));
    assert_eq!(log(&world, anna), Some(0));
    Ok(())
}
