use ledger_files::internal::play::{Playable, Transcription, transcribe};
use ledger_files::internal::{Options, Reader, compile_play};
use ledger_runtime::*;
use ui_tests::random::{Content, Game, Maze};

use crate::{compiled, id, make, rules, seeds, world};

/// Records random orders. Odd seeds have a space, and one in three starts in the middle of a fight.
fn record(game: &mut Game, seed: u64) -> Recording {
    let (mut maze, has_space) = (Maze::default(), seed % 2 == 1);
    for _ in 0..if seed.is_multiple_of(3) { 50 } else { 0 } {
        let order = game.order();
        _ = if has_space { game.world.lend(&mut maze).give(&order) } else { game.world.give(&order) };
    }
    let mut recording = if has_space { Recording::new(&game.world.show(&maze)) } else { Recording::new(&game.world) };
    let mut earlier = None;
    for turn in 0..130 {
        match turn {
            40 => earlier = Some((game.world.clone(), maze.clone())),
            60 => {
                (game.world, maze) = earlier.take().unwrap();
                recording.truncate(40);
            }
            _ => {}
        }
        let order = game.order();
        _ = match has_space {
            true => recording.give(&mut game.world.lend(&mut maze), &order),
            false => recording.give(&mut game.world, &order),
        };
    }
    recording
}

#[test]
fn random_orders_replay_to_the_same_checksum_and_become_plays_that_do_too() {
    let (folder, mut spelt_out) = (tempfile::tempdir().unwrap(), 0);
    for seed in seeds(100..124) {
        let text = Content::from_seed(seed).catalog;
        let catalog = compiled(&text);
        let mut game = Game::new(&catalog, seed);
        let bytes = postcard::to_allocvec(&record(&mut game, seed)).unwrap();
        let recording: Recording = postcard::from_bytes(&bytes).unwrap();
        let mut replay = recording.replay(game.rules.clone(), |lost| panic!("{lost}")).unwrap();
        replay.finish().unwrap_or_else(|divergence| panic!("seed {seed}: {divergence}"));
        assert_eq!((replay.played(), replay.world().checksum()), (110, game.world.checksum()));

        let (path, catalog_paths) = ("a game.bin", &["rules.ledger".to_owned()]);
        let play = transcribe(&Transcription {
            rules: &game.rules,
            recording: &recording,
            bytes: bytes[..].into(),
            path,
            catalog: &catalog,
            catalog_paths,
        })
        .unwrap();
        for (name, content) in [(path, &bytes[..]), ("rules.ledger", text.as_bytes()), ("game.play", play.as_bytes())] {
            std::fs::write(folder.path().join(name), content).unwrap();
        }
        let compiled = compile_play(&mut Reader::new(), &folder.path().join("game.play"), &Options::default()).unwrap();
        assert!(!compiled.catalog.is_refused(), "seed {seed}: {play}");
        let playable = Playable::load(compiled);
        let mut run = playable.run(0, None).unwrap();
        run.finish().unwrap_or_else(|failure| panic!("seed {seed}: {failure}"));
        assert_eq!(run.checksum(), game.world.checksum(), "seed {seed}");
        spelt_out += usize::from(!play.contains("\" through "));
    }
    assert!(spelt_out >= 8, "only {spelt_out} have all their orders as steps");
}

const DUEL: &str = "pool Health max 30\ndamage Health\neffect Burn\n  var dose = 1\nability Jab\n  target one other\n  deal 2 to target\n\
    ability Kick\n  target one other\n  deal 5 to target\narchetype Hero\n  full Health\n  grants Jab Kick\n";

fn duel(period: usize) -> Recording {
    let mut world = world(DUEL);
    let (anna, boris) = (make(&mut world, "Hero", 0), make(&mut world, "Hero", 1));
    let [jab, kick] = ["Jab", "Kick"].map(|ability| Order::act(anna, id::<AbilityId>(&world, ability), boris));
    let burn = Order::apply(anna, Apply::new(id::<EffectId>(&world, "Burn")).with(id::<VarId>(&world, "dose"), 3));
    let mut recording = Recording::new(&world).checking_every(period);
    [&jab, &Order::tick(), &kick, &burn].into_iter().for_each(|order| _ = recording.give(&mut world, order).unwrap());
    recording
}

fn outcome(recording: &Recording, text: &str) -> String {
    recording.replay(rules(text), |_| {}).unwrap().finish().err().map(|it| it.to_string()).unwrap_or_default()
}

#[test]
fn a_replay_names_the_first_order_that_differs() {
    let stronger = DUEL.replace("deal 5", "deal 6");
    assert_eq!(outcome(&duel(1), &stronger), "order 3 leaves a different world");
    assert_eq!(outcome(&duel(2), &stronger), "one of orders 3 to 4 leaves a different world");
    assert_eq!(
        outcome(&duel(1), &DUEL.replace("deal 5", "requires false\n  deal 5")),
        "order 3 was done, and is now refused Unmet"
    );
    assert_eq!(outcome(&duel(1), &DUEL.replace("Burn", "Scald")), "order 4 was done, and is now refused Undefined");
    assert_eq!(outcome(&duel(1), &DUEL.replace("max 30", "max 20")), "the starting world differs");
}

#[test]
fn a_recording_finds_its_names_under_other_ids_and_after_a_renaming() {
    assert_eq!(outcome(&duel(1), &format!("ability First\neffect Early\n  var dose = 1\n{DUEL}")), "");
    let renamed = DUEL.replace("Kick", "Boot").replace("dose", "heat")
        + "renamed ability Kick to Boot\nrenamed var Burn.dose to Burn.heat\n";
    let recording = duel(1);
    let mut replay = recording.replay(rules(&renamed), |lost| panic!("{lost}")).unwrap();
    assert!(std::iter::from_fn(|| replay.step_anyway()).all(|(_, outcome)| outcome.is_ok()));
}

#[test]
fn what_is_no_recording_is_refused_with_its_cause() {
    let error = |json| serde_json::from_value::<Recording>(json).unwrap_err().to_string();
    let mut later = serde_json::to_value(duel(1)).unwrap();
    later[1] = 2.into();
    assert_eq!(error(later), "the ledger recording is in format 2, and this version of Ledger reads up to 1");
    assert_eq!(error(serde_json::to_value(world(DUEL).save()).unwrap()), "this is not a ledger recording");
}
