use ledger_runtime::LoadError;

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

    // ANCHOR: json
    // The game's own state goes beside the world's. Handles serialize, and stay good.
    let text = serde_json::to_string(&(anna, world.save()))?;

    let (player, save): (ledger_runtime::Actor, serde_json::Value) = serde_json::from_str(&text)?;
    resumed.load_or_keep(save, |_| {})?;
    assert!(resumed.get(player).is_some_and(|hero| hero.activation().is_some()));
    // ANCHOR_END: json

    // ANCHOR: failure
    let cut_short = &bytes[..bytes.len() / 2];
    let failed = world.load_or_keep(&mut postcard::Deserializer::from_bytes(cut_short), |_| {});
    assert!(matches!(failed, Err(LoadError::Unreadable(_))));
    assert!(world.alive(anna));
    // ANCHOR_END: failure
    Ok(())
}
