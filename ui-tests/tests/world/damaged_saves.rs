//! A save that is not as it was written gives an error, or a sound world.

use ledger_runtime::{LoadError, Room};
use serde_json::{Value, json};

use crate::orders::{Dice, give};
use crate::rules::World;
use crate::{Outcome, content};

fn open(world: &mut World, bytes: &[u8]) -> Result<(), LoadError<postcard::Error>> {
    world.load(&mut postcard::Deserializer::from_bytes(bytes), |_| {})
}

/// Opens JSON, after giving it the checksum that its records have.
fn open_forged(world: &mut World, mut save: Value) -> Result<(), LoadError<serde_json::Error>> {
    match world.load(&save, |_| {}) {
        Err(LoadError::Corrupted { checksum, .. }) => save[3] = checksum.into(),
        other => return other,
    }
    world.load(save, |_| {})
}

#[test]
fn a_save_cut_short_is_an_error_and_leaves_the_world_empty() -> Outcome {
    let mut world = content::fight(2, 150);
    let bytes = postcard::to_allocvec(&world.save())?;
    for length in (0..bytes.len()).filter(|length| length % 23 == 0 || *length < 40 || length + 20 > bytes.len()) {
        let error = open(&mut world, &bytes[..length]).unwrap_err();
        assert!(matches!(error, LoadError::NotASave | LoadError::Unreadable(_)), "{length}: {error}");
        assert_eq!(world.actors().count(), 0);
    }
    Ok(open(&mut world, &bytes)?)
}

#[test]
fn a_flipped_bit_never_gives_another_world() -> Outcome {
    let mut world = content::fight(2, 150);
    let (bytes, checksum, mut dice) = (postcard::to_allocvec(&world.save())?, world.checksum(), Dice(1));
    for _ in 0..500 {
        let (mut damaged, bit) = (bytes.clone(), dice.below(bytes.len() as u64 * 8));
        damaged[bit as usize / 8] ^= 1 << (bit % 8);
        assert!(open(&mut world, &damaged).is_err() || world.checksum() == checksum, "bit {bit}");
    }
    Ok(())
}

#[test]
fn each_error_says_what_is_wrong_and_the_running_game_is_kept() {
    let mut world = content::fight(3, 60);
    let (before, save) = (world.checksum(), content::json(&content::fight(4, 60)));
    let with = |part: usize, value: Value| {
        let mut save = save.clone();
        save[part] = value;
        save
    };
    let cases = [
        (json!({"level": 3}), "this is not a Ledger save"),
        (with(0, json!("another game")), "this is not a Ledger save"),
        (with(1, json!(3)), "the save is in format 3, and this version of Ledger reads up to 2"),
        (with(2, json!([{"Teleport": 1}])), "the save is cut short or garbled: unknown variant `Teleport`"),
        (with(3, json!(1)), "the save is corrupted: its checksum doesn't match"),
    ];
    for (save, expected) in cases {
        let error = world.load_or_keep(save, |dropped| panic!("dropped {dropped}")).unwrap_err().to_string();
        assert!(error.starts_with(expected), "{error}");
        assert_eq!(world.checksum(), before);
    }
}

#[test]
fn a_save_needs_room_but_not_the_same_room() -> Outcome {
    let world = content::fight(3, 60);
    let error = World::with_room(0, World::ROOM.with_effects(5))?.load(content::json(&world), |_| {}).unwrap_err();
    assert_eq!(error.to_string(), "the world has too little room for effects");

    let mut larger = World::with_room(0, Room::for_actors(500))?;
    larger.load(content::json(&world), |_| {})?;
    assert_eq!(larger.checksum(), world.checksum());
    Ok(())
}

#[test]
fn an_item_that_keeps_itself_is_impossible() {
    let mut world = content::fight(1, 0);
    let mut save = content::json(&world);
    let piled =
        save[2].as_array_mut().into_iter().flatten().find_map(|record| record.get_mut("Piled")).expect("a sword");
    piled[0] = piled[2].clone();
    let error = open_forged(&mut world, save).unwrap_err();
    assert_eq!(error.to_string(), "the save describes an impossible world: an item keeps itself");
}

fn leaves<'v>(value: &'v mut Value, found: &mut Vec<&'v mut Value>) {
    match value {
        Value::Array(items) => items.iter_mut().for_each(|item| leaves(item, found)),
        Value::Object(fields) => fields.values_mut().for_each(|field| leaves(field, found)),
        leaf => found.push(leaf),
    }
}

/// Drops, repeats or moves a record, or changes one of its fields, often to what another field holds.
fn garble(records: &mut Vec<Value>, dice: &mut Dice) {
    let [here, there] = [0; 2].map(|_| dice.below(records.len() as u64) as usize);
    match dice.below(8) {
        0 => drop(records.remove(here)),
        1 => records.insert(there, records[here].clone()),
        2 => records.insert(here, records[here].clone()),
        3 => records.swap(here, there),
        _ => {
            let mut all = Vec::new();
            records.iter_mut().for_each(|record| leaves(record, &mut all));
            let at = dice.below(all.len() as u64) as usize;
            let alike = |other: &&&mut Value| std::mem::discriminant(&***other) == std::mem::discriminant(&*all[at]);
            let like_it: Vec<_> = all.iter().filter(alike).collect();
            let extremes = [json!(0), json!(1), json!(-1), json!(u32::MAX), json!(4e15 as u64), json!(u64::MAX)];
            *all[at] = match dice.below(3) {
                0 if all[at].is_number() => extremes[dice.below(6) as usize].clone(),
                _ => (**like_it[dice.below(like_it.len() as u64) as usize]).clone(),
            };
        }
    }
}

#[test]
fn nonsense_with_the_right_checksum_is_refused_or_plays_on() -> Outcome {
    let rounds = std::env::var("PROPTEST_CASES").map_or(Ok(8), |cases| cases.parse())?;
    let (mut world, mut opened, mut refused) = (World::new(0), 0, 0);
    for seed in 0..rounds {
        let (save, mut dice) = (content::json(&content::fight(seed, 200)), Dice(seed));
        for _ in 0..50 {
            let mut forged = save.clone();
            (0..=dice.below(3)).for_each(|_| garble(forged[2].as_array_mut().expect("records"), &mut dice));
            if open_forged(&mut world, forged).is_err() {
                refused += 1;
                continue;
            }
            opened += 1;
            for _ in 0..20 {
                _ = give(&mut world, dice.below(u64::MAX));
                world.tick();
            }
            assert_eq!(world.audit(), Ok(()), "seed {seed}");
            world.load(content::json(&world), |_| {})?;
        }
    }
    assert!(opened > rounds && refused > rounds, "{opened} opened, {refused} refused");
    Ok(())
}
