//! Saves in each format, taken in the middle of a fight. They must open, and play on the same, for ever.
//!
//! Never change the files in `golden/`. A new format gets new ones beside them.

use std::fmt::Write;

use ledger_files::Loaded;
use ledger_runtime::{EventId, PoolId, Room, World};

use crate::{Outcome, content, rules};

pub const POSTCARD: &[u8] = include_bytes!("golden/format-1.postcard");
const JSON: &str = include_str!("golden/format-1.json");
const POSTCARD_2: &[u8] = include_bytes!("golden/format-2.postcard");
const JSON_2: &str = include_str!("golden/format-2.json");

/// An empty world with the content that the saves were taken under.
fn empty() -> Outcome<World<Loaded<rules::Catalog>>> {
    let files = vec![("format-1.ledger".to_owned(), include_str!("golden/format-1.ledger").to_owned())];
    Ok(World::with_catalog(content::patched(files, &[]), 0, None)?)
}

/// Its room is so small that an aura goes without, which has a record of its own.
fn empty_for_format_2() -> Outcome<World<Loaded<rules::Catalog>>> {
    let texts = [include_str!("golden/format-1.ledger"), include_str!("golden/format-2.ledger")];
    let files = texts.iter().zip(1..).map(|(&text, format)| (format!("format-{format}.ledger"), text.to_owned()));
    let room = Room::for_actors(48).with_effects(64).with_flights(12).with_grants(400).with_marks(160);
    Ok(World::with_catalog(content::patched(files.collect(), &[]), 0, Some(room))?)
}

/// The world of the newest format's saves.
pub fn newest() -> Outcome<World<Loaded<rules::Catalog>>> {
    let mut world = empty_for_format_2()?;
    world.load(&mut postcard::Deserializer::from_bytes(POSTCARD_2), |dropped| panic!("dropped {dropped}"))?;
    Ok(world)
}

/// Lets the fight run by itself, and tells how each actor ends up.
fn play_on(world: &mut World<Loaded<rules::Catalog>>) -> Outcome<String> {
    let round = world.id::<EventId>("RoundStarted").ok_or("no such event")?;
    for _ in 0..4 {
        (0..15).for_each(|_| world.tick());
        world.raise(round)?;
    }
    let mut told = String::new();
    for view in world.actors().filter_map(|actor| world.get(actor)) {
        write!(told, "{}", view.name())?;
        view.place().map_or(Ok(()), |place| write!(told, " at {place}"))?;
        for pool in ["Health", "Mana", "Shield", "Rage", "Gold"] {
            let amount = world.id::<PoolId>(pool).and_then(|pool| view.pool(pool));
            amount.map_or(Ok(()), |amount| write!(told, ", {amount} {pool}"))?;
        }
        writeln!(told, ": [{}]", view.effects().map(|effect| effect.name()).collect::<Vec<_>>().join(" "))?;
    }
    Ok(told)
}

#[test]
fn format_1_opens_and_plays_on() -> Outcome {
    let (mut from_postcard, mut from_json) = (empty()?, empty()?);
    from_postcard.load(&mut postcard::Deserializer::from_bytes(POSTCARD), |dropped| panic!("dropped {dropped}"))?;
    from_json.load(&mut serde_json::Deserializer::from_str(JSON), |dropped| panic!("dropped {dropped}"))?;
    assert_eq!(from_postcard.checksum(), from_json.checksum());
    for world in [&mut from_postcard, &mut from_json] {
        assert_eq!(play_on(world)?, include_str!("golden/format-1.txt").replace('\r', ""));
    }
    Ok(())
}

#[test]
fn format_1_opens_under_todays_content() -> Outcome {
    let mut world = rules::World::new(0);
    world.load(&mut postcard::Deserializer::from_bytes(POSTCARD), |_| {})?;
    (0..100).for_each(|order| _ = crate::orders::give(&mut world, order));
    assert_eq!(world.audit(), Ok(()));
    Ok(())
}

/// Answers the open choice, and plays on.
fn answer_and_play_on(world: &mut World<Loaded<rules::Catalog>>) -> Outcome<String> {
    let choice = world.choices().next().ok_or("no choice is open")?;
    let (chooser, picks) = (choice.chooser(), choice.options().take(2).collect::<Vec<_>>());
    world.answer(chooser, picks)?;
    play_on(world)
}

#[test]
fn format_2_opens_and_plays_on() -> Outcome {
    let (mut from_postcard, mut from_json) = (newest()?, empty_for_format_2()?);
    from_json.open(&serde_json::from_str(JSON_2)?, |dropped| panic!("dropped {dropped}"))?;
    assert_eq!(from_postcard.checksum(), from_json.checksum());
    for world in [&mut from_postcard, &mut from_json] {
        assert_eq!(answer_and_play_on(world)?, include_str!("golden/format-2.txt").replace('\r', ""));
    }
    Ok(())
}

/// If this fails, a variant or a field of the syntax tree has been renamed, and players' saves would lose their lines.
#[test]
fn the_same_text_still_has_the_same_digests() -> Outcome {
    let digests = |records: &[serde_json::Value]| -> Vec<_> {
        let is_digest =
            |record: &&serde_json::Value| ["Content", "Line", "Mentions"].iter().any(|kind| record.get(kind).is_some());
        let mut digests: Vec<_> = records.iter().filter(is_digest).map(ToString::to_string).collect();
        digests.sort();
        digests
    };
    let saved: serde_json::Value = serde_json::from_str(JSON_2)?;
    assert_eq!(digests(&content::records(&newest()?)), digests(saved[2].as_array().ok_or("no records")?));
    Ok(())
}
