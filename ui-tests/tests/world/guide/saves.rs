use ledger_runtime::{Actor, LoadError, SavedWorld};

use super::duel;
use super::rules::{self, Ability, Pool};
use crate::Outcome;

#[test]
fn saving_and_loading() -> Outcome {
    let (mut world, anna, boris) = duel()?;
    world.act(anna, Ability::Fireball, boris)?;
    // ANCHOR: postcard
    let bytes = postcard::to_allocvec(&world.save())?;

    let mut resumed = rules::World::new(0);
    resumed.load_or_keep(&mut postcard::Deserializer::from_bytes(&bytes), |dropped| eprintln!("lost {dropped}"))?;
    assert_eq!(resumed.checksum(), world.checksum());
    // ANCHOR_END: postcard
    (0..15).for_each(|_| resumed.tick());
    assert_eq!(resumed.pool(boris, Pool::Health), Some(70.into()));

    // ANCHOR: file
    #[derive(serde::Serialize, serde::Deserialize)]
    struct SaveFile {
        // Handles serialize, and stay good.
        player: Actor,
        world: SavedWorld,
    }
    let text = serde_json::to_string(&SaveFile { player: anna.into(), world: world.save().into() })?;

    let file: SaveFile = serde_json::from_str(&text)?;
    resumed.open(&file.world, |dropped| eprintln!("lost {dropped}"))?;
    assert!(resumed.get(file.player).is_some_and(|hero| hero.activation().is_some()));
    // ANCHOR_END: file

    // ANCHOR: failure
    let cut_short = &bytes[..bytes.len() / 2];
    let failed = world.load_or_keep(&mut postcard::Deserializer::from_bytes(cut_short), |_| {});
    assert!(matches!(failed, Err(LoadError::Unreadable(_))));
    assert!(world.alive(anna));
    // ANCHOR_END: failure
    Ok(())
}
