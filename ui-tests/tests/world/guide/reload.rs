use std::fs;
use std::path::Path;

use ledger_files::Loader;
use ledger_runtime::AbilityId;

use super::duel;
use super::rules::{self, Ability, Pool};
use crate::Outcome;

const ARENA: &str = include_str!("arena.ledger");

// ANCHOR: reload
/// Swaps in the rules as they now are on disk, and gives what the designer should be told.
fn reload(world: &mut rules::World, content: &Path) -> Vec<String> {
    let mut told = Vec::new();
    match Loader::new().add(content).load::<rules::Catalog>() {
        Ok(rules) => {
            told.extend(rules.warnings().iter().map(ToString::to_string));
            if let Err(error) = world.reload(rules, |dropped| told.push(format!("dropped {dropped}"))) {
                told.push(error.to_string());
            }
        }
        Err(refusal) => told.push(refusal.to_string()),
    }
    told
}
// ANCHOR_END: reload

#[test]
fn a_running_game_takes_edits_and_outlives_mistakes() -> Outcome {
    let (folder, (mut world, anna, boris)) = (tempfile::tempdir()?, duel()?);
    let file = folder.path().join("arena.ledger");
    world.act(anna, Ability::Fireball, boris)?;

    fs::write(&file, ARENA.replace("deal 30 Fire", "deal 45 Fire"))?;
    assert_eq!(reload(&mut world, folder.path()), [""; 0]);

    let before = world.checksum();
    fs::write(&file, ARENA.replace("deal 30 Fire", "deal 60 Fyre"))?;
    let told = reload(&mut world, folder.path());
    assert!(told[0].contains("arena.ledger:58:11") && told[0].contains("Fire"), "{told:?}");
    assert_eq!(world.checksum(), before);

    (0..15).for_each(|_| world.tick());
    assert_eq!(world.get(boris).map(|hero| hero.health()), Some(55.into()));
    assert!(world.journal().count() > 0, "it still keeps a journal");

    fs::write(&file, ARENA.replace("Burning", "Smouldering"))?;
    assert_eq!(reload(&mut world, folder.path()), [format!("dropped effect Burning of {boris:?}")]);
    Ok(())
}

#[test]
fn a_mod_adds_an_ability() -> Outcome {
    let (mut world, anna, boris) = duel()?;
    // ANCHOR: mod
    let frost = "
ability Frostbolt
  target one enemy
  deal 12 to target

extend archetype Hero
  grants Frostbolt
";
    let modded = Loader::new().add_compiled::<rules::Catalog>().add_text("frost.ledger", frost);
    world.reload(modded.load::<rules::Catalog>()?, |_| {})?;

    let frostbolt: AbilityId = world.id("Frostbolt").ok_or("no such ability")?;
    world.act(anna, frostbolt, boris)?;
    world.act(anna, Ability::Hit, boris)?;
    // ANCHOR_END: mod
    assert_eq!(world.pool(boris, Pool::Health), Some(78.into()));
    assert_eq!(Ability::try_from(frostbolt), Err(frostbolt));
    Ok(())
}

#[test]
fn a_mod_alone_is_refused_and_drops_no_one() -> Outcome {
    let (mut world, anna, _) = duel()?;
    let alone = Loader::new().add_text("wolves.ledger", "archetype Wolf\n").load::<rules::Catalog>()?;
    assert_eq!(world.reload(alone, |lost| panic!("{lost}")), Err(ledger_runtime::LoadError::Unrelated));
    assert!(world.alive(anna));
    Ok(())
}

#[test]
fn the_compiled_text_is_the_whole_catalog_with_its_spreadsheets() -> Outcome {
    let loaded = Loader::new().add_compiled::<crate::rules::Catalog>().load::<crate::rules::Catalog>()?;
    let world = ledger_runtime::World::with_catalog(loaded, 1, None)?;
    assert_eq!(world.rules_hash(), crate::rules::World::new(1).rules_hash());
    Ok(())
}
