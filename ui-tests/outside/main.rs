//! A game outside the workspace, which `.ci/install` builds through each door. Its content is the Fallen recipe.

mod rules {
    #[cfg(feature = "macro")]
    ledger_macros::ledger!("content/raid");
    #[cfg(not(feature = "macro"))]
    ledger_runtime::include_catalog!("raid");
}
use rules::{
    Ability, Tag,
    actors::{Hero, Side},
};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let seed = 1;
    let mut world = rules::World::new(seed);
    let red = world.make(Side::default())?;
    let anna = world.make(Hero { team: Some(red.into()), ..Hero::default() })?;
    let blue = world.make(Side::default())?;
    let foe = world.make(Hero { team: Some(blue.into()), ..Hero::default() })?;
    let other = world.make(Hero { team: Some(blue.into()), ..Hero::default() })?;
    assert_eq!(world.act(anna, Ability::Hit, anna), Err(ledger_runtime::Refused::BadTarget));
    world.act(anna, Ability::Hit, foe)?;
    world.act(other, Ability::Hit, anna)?;
    world.tick();
    let health = world.get(anna).map(|hero| hero.health());
    let down = world.has(anna, Tag::Fallen);
    println!("{health:?} {down}");
    Ok(())
}

#[test]
fn plays() {
    ledger_files::play::test::<rules::Catalog>("content/raid");
}
