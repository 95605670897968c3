//! A recording and a bundle in each format. They must open, and play the same, for ever.
//!
//! Never change the files in `golden/`. A new format gets new ones beside them.

use ledger_runtime::*;
use ui_tests::fuzz::golden_game;

fn health(world: &World<impl Catalog>) -> Vec<(String, Option<Number>)> {
    let health = world.id::<PoolId>("Health").unwrap();
    world.actors().map(|actor| world.view(actor).unwrap()).map(|it| (it.name().to_owned(), it.pool(health))).collect()
}

/// If this fails though no result has changed, the checksum has: raise `CHECKSUM_VERSION`.
#[test]
fn format_1_of_recordings_replays_and_of_bundles_imports() {
    let recordings: [Recording; 2] = [
        postcard::from_bytes(include_bytes!("golden/recording-1.postcard")).unwrap(),
        serde_json::from_str(include_str!("golden/recording-1.json")).unwrap(),
    ];
    let bundles: [Bundle; 2] = [
        postcard::from_bytes(include_bytes!("golden/bundle-1.postcard")).unwrap(),
        serde_json::from_str(include_str!("golden/bundle-1.json")).unwrap(),
    ];
    for (recording, bundle) in recordings.iter().zip(&bundles) {
        let mut game = golden_game();
        let mut replay = recording.replay(game.rules.clone(), |lost| panic!("{lost}")).unwrap();
        assert_eq!(replay.finish(), Ok(()));
        game.world.import(bundle, |lost| panic!("{lost}")).unwrap();
        assert!(game.world.actors().count() >= 10);
        assert_eq!(health(&game.world), health(replay.world()));
    }
}

/// Postcard knows a variant by its place, so a new order must be in a golden recording, and after all of these.
#[test]
fn the_golden_recording_has_every_kind_of_order() {
    let unknown = serde_json::from_str::<Order>(r#"{"?": 0}"#).unwrap_err().to_string();
    for kind in unknown.split('`').skip(3).step_by(2).filter(|&kind| kind != "Tick") {
        assert!(
            include_str!("golden/recording-1.json").contains(&format!("\"order\":{{\"{kind}\"")),
            "it lacks {kind}"
        );
    }
}
