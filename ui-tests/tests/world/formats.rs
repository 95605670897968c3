//! A save is a field of the game's own file, in any serde format.

use ledger_runtime::{Actor, LoadError, SavedWorld};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use crate::{Outcome, content, golden};

#[derive(Serialize, Deserialize)]
struct SaveFile {
    level: String,
    world: SavedWorld,
    player: Option<Actor>,
}

type RoundTrip = fn(&SaveFile) -> Outcome<SaveFile>;

const FORMATS: [(&str, RoundTrip); 8] = [
    ("postcard", |file| Ok(postcard::from_bytes(&postcard::to_allocvec(file)?)?)),
    ("JSON", |file| Ok(serde_json::from_reader(&*serde_json::to_vec(file)?)?)),
    ("a JSON value", |file| Ok(serde_json::from_value(serde_json::to_value(file)?)?)),
    ("RON", |file| Ok(ron::from_str(&ron::to_string(file)?)?)),
    ("bincode", |file| {
        let config = bincode::config::standard();
        Ok(bincode::serde::decode_from_slice(&bincode::serde::encode_to_vec(file, config)?, config)?.0)
    }),
    ("MessagePack", |file| Ok(rmp_serde::from_slice(&rmp_serde::to_vec(file)?)?)),
    ("MessagePack with names", |file| Ok(rmp_serde::from_slice(&rmp_serde::to_vec_named(file)?)?)),
    ("CBOR", |file| {
        let mut bytes = Vec::new();
        ciborium::into_writer(file, &mut bytes)?;
        Ok(ciborium::from_reader(&*bytes)?)
    }),
];

#[test]
fn every_record_survives_every_format() -> Outcome {
    let world = golden::newest()?;
    let kinds = content::kinds_of_record(&world);
    let missing: Vec<_> = content::every_kind_of_record().filter(|kind| !kinds.contains(kind)).collect();
    assert_eq!(missing, ["Applied"], "only format 1 has that");
    let file = SaveFile { level: "Crypt".into(), world: world.save().into(), player: world.actors().next() };
    for (format, round_trip) in FORMATS {
        let (read, mut opened) = (round_trip(&file).map_err(|error| format!("{format}: {error}"))?, world.clone());
        opened.reset(0);
        opened.open(&read.world, |dropped| panic!("{format} dropped {dropped}"))?;
        assert_eq!(
            (opened.checksum(), &read.level, read.player),
            (world.checksum(), &file.level, file.player),
            "{format}"
        );
    }
    Ok(())
}

#[test]
fn a_save_in_format_1_is_written_again_as_it_was() -> Outcome {
    let file = SaveFile { level: String::new(), world: postcard::from_bytes(golden::POSTCARD)?, player: None };
    for (format, round_trip) in FORMATS {
        assert!(postcard::to_allocvec(&round_trip(&file)?.world)? == golden::POSTCARD, "{format}");
    }
    Ok(())
}

#[test]
fn both_ways_of_saving_write_and_read_the_same() -> Outcome {
    let mut world = golden::newest()?;
    let (bytes, checksum) = (postcard::to_allocvec(&world.save())?, world.checksum());
    assert_eq!(postcard::to_allocvec(&SavedWorld::from(world.save()))?, bytes);
    world.load(content::json(&world), |dropped| panic!("dropped {dropped}"))?;
    world.load(&mut ron::Deserializer::from_str(&ron::to_string(&world.save())?)?, |_| {})?;
    world.open(&postcard::from_bytes(&bytes)?, |_| {})?;
    assert_eq!(world.checksum(), checksum);
    Ok(())
}

#[test]
fn a_held_save_that_is_wrong_says_why_and_the_world_is_kept() -> Outcome {
    let mut world = content::fight(3, 60);
    let (before, save) = (world.checksum(), content::json(&content::fight(4, 60)));
    let with = |part: usize, value: Value| {
        let mut save = save.clone();
        save[part] = value;
        serde_json::from_value::<SavedWorld>(save).map_err(|error| error.to_string())
    };
    assert_eq!(with(0, json!("another game")).unwrap_err(), "this is not a Ledger save");
    assert!(with(1, json!(99)).unwrap_err().starts_with("the save is in format 99"));
    let opened = world.open(&with(3, json!(1))?, |dropped| panic!("dropped {dropped}"));
    assert!(matches!(opened, Err(LoadError::Corrupted { .. })));
    assert_eq!(world.checksum(), before);
    Ok(())
}
