//! Small public calls.

use ledger_runtime::{Actor, Refused};

use crate::Outcome;
use crate::rules::actors::{Caster, Sentry, Side, Unit};
use crate::rules::{Ability, Effect, Global, Link, World};

/// Two who are on one side, one on another, and one on none. They stand in a row, 1 apart.
fn muster() -> Outcome<(World, [Actor; 4])> {
    let mut world = World::new(1);
    let [red, blue] = [world.make(Side::default())?, world.make(Side::default())?].map(|side| Some(side.into()));
    let mut make = |team, x: i32| world.make_at(Unit { team, ..Unit::default() }, (x, 0)).map(Actor::from);
    let units = [make(red, 0)?, make(red, 1)?, make(blue, 2)?, make(None, 3)?];
    Ok((world, units))
}

fn allies(world: &World, of: Actor) -> Vec<Actor> {
    world.query().allies_of(of).iter().collect()
}

#[test]
fn allies_share_a_side_and_are_their_own() -> Outcome {
    let (mut world, [anna, ally, foe, loner]) = muster()?;
    assert_eq!(
        [anna, foe, loner].map(|of: Actor| allies(&world, of)),
        [vec![anna, ally], vec![foe], Vec::<Actor>::new()]
    );
    world.deal(ally, 999)?;
    assert_eq!(allies(&world, anna), [anna]);
    world.destroy(foe)?;
    assert!(allies(&world, foe).is_empty());
    Ok(())
}

#[test]
fn a_cleared_link_holds_none_and_leaves_its_side() -> Outcome {
    let (mut world, [anna, ally, foe, _]) = muster()?;
    world.set_link(ally, Link::Pal, foe)?;
    world.clear_link(ally, Link::Team)?;
    let view = world.get(ally).ok_or("gone")?;
    assert_eq!((view.team(), view.pal()), (None, Some(foe)));
    assert_eq!(allies(&world, anna), [anna]);
    world.destroy(ally)?;
    assert_eq!(world.clear_link(ally, Link::Pal), Err(Refused::Gone));
    Ok(())
}

#[test]
fn a_cleared_global_holds_none() -> Outcome {
    let (mut world, [anna, ..]) = muster()?;
    world.set_global(Global::Leader, anna)?;
    assert_eq!(world.global(Global::Leader), Some(anna));
    for _ in 0..2 {
        world.clear_global(Global::Leader)?;
        assert_eq!(world.global(Global::Leader), None);
    }
    Ok(())
}

#[test]
fn a_grant_is_auto_by_its_line_and_not_by_its_ability() -> Outcome {
    let mut world = World::new(1);
    let holders = [Actor::from(world.make(Sentry::default())?), world.make(Caster::default())?.into()];
    let is_auto = |holder: Actor| Some(world.get(holder)?.ability(Ability::Poke)?.is_auto());
    assert_eq!(holders.map(is_auto), [Some(true), Some(false)]);
    Ok(())
}

#[test]
fn an_aura_s_instance_is_told_from_an_applied_one() -> Outcome {
    let (mut world, [anna, ally, ..]) = muster()?;
    let from_aura = |world: &World| -> Vec<_> {
        let view = world.get(ally).expect("it is there");
        view.effects().filter(|held| held.effect() == Effect::Lit).map(|lit| lit.is_from_aura()).collect()
    };
    world.apply(ally, Effect::Lit)?;
    world.apply(anna, Effect::Lantern)?;
    assert_eq!(from_aura(&world), [false, true]);
    world.place(anna, (50, 0))?;
    assert_eq!(from_aura(&world), [false]);
    Ok(())
}
