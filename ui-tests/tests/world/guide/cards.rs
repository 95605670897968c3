use ledger_runtime::{Cause, Refused, Value};
use rules::actors::{Dirk, Duellist, Novice, Pike};
use rules::{Ability, Archetype, Effect, Pile, Stat, Tag, World};

use crate::Outcome;

mod rules {
    ledger_macros::ledger!("tests/world/guide/cards.ledger");
}

#[test]
fn a_choice_is_shown_and_answered() -> Outcome {
    let mut world = World::new(7);
    let anna = world.make(Duellist::default())?;
    let dirk = world.make_in(Dirk::default(), anna, Pile::Hand)?;
    let pike = world.make_in(Pike::default(), anna, Pile::Hand)?;
    // ANCHOR: choice
    world.act(anna, Ability::Cull, ())?;

    let choice = world.choice(anna).ok_or("nothing is asked")?;
    assert_eq!(choice.cause(), Cause::Ability(Ability::Cull.into()));
    assert_eq!((choice.fewest(), choice.most()), (0, 2));
    assert!(choice.options().eq([Value::from(dirk), Value::from(pike)]));
    assert_eq!(world.act(anna, Ability::Rest, ()), Err(Refused::Choosing));

    world.answer(anna, [pike])?;
    assert!(world.alive(dirk) && !world.alive(pike));
    // ANCHOR_END: choice
    Ok(())
}

#[test]
fn a_card_shows_what_talents_have_made_of_it() -> Outcome {
    let mut world = World::new(7);
    let anna = world.make(Duellist::default())?;
    // ANCHOR: text
    world.apply(anna, Effect::Honed)?;

    let text = world.meta(Ability::Thrust, "text").ok_or("it has no text")?;
    assert_eq!(text.shown_for(anna).to_string(), "Deals 8 damage.");
    assert_eq!(world.meta(Ability::Thrust, "icon").and_then(|icon| icon.as_str()), Some("thrust.png"));
    assert_eq!(world.comment(Ability::Thrust), "A quick blow with whatever is to hand.");

    let force = world.explain_number(anna, Ability::Thrust, "Force").ok_or("it has no such number")?;
    assert_eq!(force.to_string(), "Force 8: base 5, +3 Honed");
    assert_eq!(world.archetype_base(Archetype::Pike, Stat::Might), Some(4.into()));
    // ANCHOR_END: text
    Ok(())
}

#[test]
fn a_refusal_gives_its_reason() -> Outcome {
    let mut world = World::new(7);
    let (anna, boris) = (world.make_at(Novice::default(), (0, 0))?, world.make_at(Duellist::default(), (1, 0))?);
    // ANCHOR: reason
    let why = world.can(anna, Ability::Thrust, boris).unwrap_err();
    assert_eq!((why.reason(), why.because()), (Refused::Unmet, Some(Tag::Unarmed.into())));
    // ANCHOR_END: reason
    Ok(())
}

#[test]
fn each_item_has_its_own_targets() -> Outcome {
    let mut world = World::new(7);
    let (anna, boris) = (world.make_at(Duellist::default(), (0, 0))?, world.make_at(Duellist::default(), (3, 0))?);
    let dirk = world.make_in(Dirk::default(), anna, Pile::Worn)?;
    let pike = world.make_in(Pike::default(), anna, Pile::Worn)?;
    // ANCHOR: items
    assert_eq!(world.targets_through(anna, Ability::Thrust, dirk).count(), 0);
    assert_eq!(world.targets_through(anna, Ability::Thrust, pike).collect::<Vec<_>>(), [boris]);
    // ANCHOR_END: items
    assert_eq!(world.targets(anna, Ability::Thrust).count(), 0, "an order would use the dirk");
    Ok(())
}

#[test]
fn a_channel_with_no_length_says_so() -> Outcome {
    let mut world = World::new(7);
    let anna = world.make(Duellist::default())?;
    world.act(anna, Ability::Rest, ())?;
    assert!(world.get(anna).and_then(|view| view.activation()).is_some_and(|rest| rest.is_endless()));
    Ok(())
}
