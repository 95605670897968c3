//! A world outlives changes to its content, through a save and through a reload alike.

use ledger_runtime::{AbilityId, Actor, Apply, Number, PoolId, Refused, StatId, Ticks};

use crate::orders::{Dice, give};
use crate::rules::actors::{Fighter, Ogre, Sword};
use crate::rules::{Ability, Effect, Pool, Stat, Var, World};
use crate::{Outcome, content, limits};

/// Reloads a world with edited content, and gives what was dropped. Opening its save under that content must agree.
fn patch(world: &mut World, edits: &[(&str, &str)]) -> Outcome<Vec<String>> {
    let (catalog, mut dropped, mut dropped_from_save) = (content::loaded(edits), Vec::new(), Vec::new());
    let mut opened = ledger_runtime::World::with_catalog(catalog.clone(), 0, None)?;
    opened.load(content::json(world), |thing| dropped_from_save.push(thing.to_string()))?;
    world.reload(catalog, |thing| dropped.push(thing.to_string()))?;
    assert_eq!((&dropped, world.checksum(), world.audit()), (&dropped_from_save, opened.checksum(), Ok(())));
    Ok(dropped)
}

/// A fresh fight, with the first side's captain and fighter.
fn fight() -> (World, Actor, Actor) {
    let world = content::fight(1, 0);
    let fighters: Vec<_> = world.all::<Fighter>().map(Actor::from).collect();
    (world, fighters[0], fighters[1])
}

#[test]
fn ids_mean_nothing_to_a_save() -> Outcome {
    let world = content::fight(5, 300);
    let edits = [("stat MaxHealth", "stat Unused\nstat MaxHealth"), ("effect Mortal", "effect Spare\n\neffect Mortal")];
    // These names are numbered after another catalog's.
    let renumbered = content::patched::<limits::rules::Catalog>(content::files(), &edits);
    let mut other = ledger_runtime::World::with_catalog(renumbered, 0, None)?;
    other.load(content::json(&world), |dropped| panic!("dropped {dropped}"))?;
    assert_ne!(other.id::<AbilityId>("Strike"), world.id("Strike"));
    assert_eq!(other.checksum(), world.checksum());
    Ok(())
}

#[test]
fn reordered_lines_keep_their_values() -> Outcome {
    let mut world = content::fight(5, 300);
    let before = world.checksum();
    let edits = [
        ("stat Power default 10\nstat Armor\n", "stat Armor\nstat Power default 10\n"),
        ("pile Deck\npile Hand up to 3\n", "pile Hand up to 3\npile Deck\n"),
        ("link team\nlink pet\n", "link pet\nlink team\n"),
    ];
    assert_eq!((patch(&mut world, &edits)?, world.checksum()), (vec![], before));
    Ok(())
}

#[test]
fn what_is_added_starts_as_the_catalog_says() -> Outcome {
    let (mut world, _, anna) = fight();
    world.apply(anna, Effect::Giant)?;
    let edits = [
        ("stat Kills", "stat Kills\nstat Grace default 7\npool Focus max Grace\nability Wave\n  lose 1 Focus"),
        ("full Mana Shield", "full Mana Shield Focus\n  grants Wave"),
        ("  MaxMana + 10\n", "  MaxMana + 10\n  var step = 2\n  every 1s\n    lose self.step Focus\n"),
    ];
    assert_eq!(patch(&mut world, &edits)?, [""; 0]);
    let (grace, focus) = (world.id::<StatId>("Grace").ok_or("no stat")?, world.id::<PoolId>("Focus").ok_or("no pool")?);
    assert_eq!((world.stat(anna, grace), world.pool(anna, focus)), (Some(7.into()), Some(7.into())));
    world.act(anna, world.id::<AbilityId>("Wave").ok_or("no ability")?, ())?;
    (0..10).for_each(|_| world.tick());
    assert_eq!(world.pool(anna, focus), Some(4.into()));
    Ok(())
}

#[test]
fn retuned_numbers_reach_the_living_unless_the_game_had_set_them() -> Outcome {
    let (mut world, captain, anna) = fight();
    world.set_base(anna, Stat::Armor, 33)?;
    world.apply(anna, Apply::new(Effect::Stoic).stacks(3))?;
    let edits = [("base Armor 20", "base Armor 25"), ("Body(80)", "Body(50)"), ("stacks up to 3", "stacks up to 2")];
    assert_eq!(patch(&mut world, &edits)?, [""; 0]);
    let base = |actor: Actor| world.get(actor).map(|view| view.base(Stat::Armor));
    assert_eq!((base(captain), base(anna)), (Some(25.into()), Some(33.into())));
    assert_eq!(world.pool(anna, Pool::Health), Some(Number::from(50)), "a pool is clamped");
    assert_eq!(world.get(anna).map(|view| view.stacks(Effect::Stoic)), Some(2));
    Ok(())
}

#[test]
fn a_new_rate_keeps_the_seconds() -> Outcome {
    let (mut world, _, anna) = fight();
    world.apply(anna, Effect::Giant)?;
    world.act(anna, Ability::Rally, ())?;
    (0..5).for_each(|_| world.tick());
    patch(&mut world, &[("rate 10", "rate 30")])?;
    let view = world.get(anna).ok_or("gone")?;
    assert_eq!(view.effect(Effect::Giant).and_then(|giant| giant.left()), Some(Ticks::new(105)));
    assert_eq!((view.ability(Ability::Rally).map(|rally| rally.wait()), world.rate()), (Some(Ticks::new(75)), 30));
    Ok(())
}

#[test]
fn what_is_removed_is_told_by_name() -> Outcome {
    let (mut world, _, anna) = fight();
    let ogre = world.all::<Ogre>().next().ok_or("no ogre")?;
    world.apply(anna, Effect::Giant)?;
    world.act(anna, Ability::Throw, ())?;
    world.set_base(anna, Stat::Vision, 5)?;
    let edits = [("Giant", "Titan"), ("ability Throw", "ability Hurl"), ("Seeker Throw", "Seeker"), ("Vision", "Eyes")];
    let renamed =
        [("archetype Ogre from", "archetype Troll from"), ("extend archetype Ogre", "extend archetype Troll")];
    let dropped = patch(&mut world, &[&edits[..], &renamed[..]].concat())?;
    for expected in [
        format!("effect Giant of {anna:?}"),
        format!("ability Throw of {anna:?}"),
        format!("flight Throw of {anna:?}"),
        format!("stat Vision of {anna:?}"),
        format!("archetype Ogre of {ogre:?}"),
    ] {
        assert!(dropped.contains(&expected), "{expected} is not in {dropped:?}");
    }
    assert!(!world.alive(ogre) && world.flights().next().is_none());
    assert_eq!(world.apply(anna, Effect::Giant), Err(Refused::Undefined));
    assert_eq!(world.make(Ogre::default()), Err(Refused::Undefined));
    Ok(())
}

#[test]
fn a_changed_aura_finds_its_actors_again() -> Outcome {
    let (mut world, _, anna) = fight();
    assert!(world.has(anna, Effect::Inspired));
    patch(&mut world, &[("within 8 except", "within 1 except")])?;
    world.tick();
    assert!(!world.has(anna, Effect::Inspired));

    patch(&mut world, &[])?;
    world.tick();
    assert!(world.has(anna, Effect::Inspired));

    patch(&mut world, &[("aura Inspired on", "aura Rooted on")])?;
    world.tick();
    assert!(!world.has(anna, Effect::Inspired) && world.has(anna, Effect::Rooted));
    Ok(())
}

#[test]
fn what_an_archetype_now_has_or_gives_reaches_the_living() -> Outcome {
    let (mut world, captain, anna) = fight();
    let dropped =
        patch(&mut world, &[("gives Sharp Cleave", "gives Thorns Spark"), ("has Leading", "has Leading Looming")])?;
    assert_eq!(dropped[..2], [format!("ability Cleave of {anna:?}"), format!("effect Sharp of {anna:?}")]);
    let (view, sword) = (world.get(anna).ok_or("gone")?, world.all::<Sword>().next().map(Actor::from));
    assert!(view.effect(Effect::Thorns).is_some_and(|thorns| thorns.is_gift() && thorns.source() == sword));
    assert_eq!(view.ability(Ability::Spark).and_then(|spark| spark.item()), sword);
    assert!(world.has(captain, Effect::Looming));

    let dropped = patch(&mut world, &[("has Leading", "has Barrier Anchored")])?;
    assert!(dropped.contains(&format!("effect Leading of {captain:?}")), "{dropped:?}");
    let view = world.get(captain).ok_or("gone")?;
    assert_eq!(view.effect(Effect::Barrier).and_then(|barrier| barrier.left()), Some(Ticks::new(50)));
    let spot = view.effect(Effect::Anchored).and_then(|anchored| anchored.var(Var::AnchoredSpot).point());
    assert_eq!(spot, view.place(), "its `start` has run");
    Ok(())
}

#[test]
fn what_has_ended_in_play_stays_ended() -> Outcome {
    let (mut world, _, anna) = fight();
    world.remove(anna, Effect::Armored)?;
    patch(&mut world, &[("has Mortal Armored", "has Mortal Thorns Armored")])?;
    assert!(world.has(anna, Effect::Thorns) && !world.has(anna, Effect::Armored));
    Ok(())
}

#[test]
fn a_fight_plays_on_after_losing_any_line() -> Outcome {
    let rounds = std::env::var("PROPTEST_CASES").map_or(Ok(8), |cases| cases.parse())?;
    let (mut dice, mut patched) = (Dice(3), 0);
    for seed in 0..rounds * 5 {
        let mut files = content::files();
        for (_, text) in files.iter_mut().filter(|(name, _)| !name.contains("declarations")) {
            let (lost, lines) = (dice.below(text.lines().count() as u64) as usize, text.lines().enumerate());
            let kept = lines.filter(|&(number, line)| number != lost || !line.starts_with("  "));
            *text = kept.map(|(_, line)| format!("{line}\n")).collect();
        }
        let Ok(catalog) = content::loader(files).load() else { continue };
        let mut world = content::fight(seed, 150);
        for catalog in [catalog, content::loaded(&[])] {
            world.reload(catalog, |_| {})?;
            (0..40).for_each(|_| _ = give(&mut world, dice.below(u64::MAX)));
            assert_eq!(world.audit(), Ok(()), "seed {seed}");
        }
        patched += 1;
    }
    assert!(patched > rounds / 2, "only {patched} catalogs were still valid");
    Ok(())
}
