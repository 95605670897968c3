//! Any bytes, as a save.

use std::sync::LazyLock;

use ledger_files::{Loaded, Loader};
use ledger_runtime::{AbilityId, EventId, LoadError};

mod names {
    // A loaded catalog needs compiled names, and this one uses none.
    ledger_macros::ledger!(r"tags Unused");
}

type World = ledger_runtime::World<Loaded<names::Catalog>>;

/// A save from the middle of a fight, with every kind of record.
pub const GOLDEN_SAVE: &[u8] = include_bytes!("../../tests/world/golden/format-1.postcard");
const CATALOG: &str = include_str!("../../tests/world/golden/format-1.ledger");
const ABILITIES: [&str; 6] = ["Strike", "Bolt", "Drain", "Summon", "Recall", "Discard"];

/// Bytes are refused, leaving the world empty, or give a sound world that plays on. Says whether they opened.
///
/// Postcard is given the checksum that its records have, or hardly any input would get past that.
pub fn save(bytes: &[u8]) -> bool {
    let mut world = empty_world();
    let opened = match bytes.first() {
        Some(b'[') => world.load(&mut serde_json::Deserializer::from_slice(bytes), |_| {}).is_ok(),
        _ => match open(&mut world, bytes) {
            Err(LoadError::Corrupted { checksum, .. }) => open(&mut world, &with_checksum(bytes, checksum)).is_ok(),
            outcome => outcome.is_ok(),
        },
    };
    if opened {
        play_on(&mut world);
    } else {
        assert_eq!(world.actors().count(), 0, "a refused save left actors behind");
    }
    opened
}

fn empty_world() -> World {
    static LOADED: LazyLock<Loaded<names::Catalog>> =
        LazyLock::new(|| Loader::new().add_text("format-1.ledger", CATALOG).load().expect("the catalog is valid"));
    World::with_catalog(LOADED.clone(), 0, None).expect("its room is small")
}

fn open(world: &mut World, bytes: &[u8]) -> Result<(), LoadError<postcard::Error>> {
    world.load(&mut postcard::Deserializer::from_bytes(bytes), |_| {})
}

/// A save ends with its checksum, in which each byte but the last has its top bit set.
fn with_checksum(bytes: &[u8], checksum: u64) -> Vec<u8> {
    let records = bytes[..bytes.len() - 1].iter().rposition(|byte| byte & 0x80 == 0).map_or(0, |last| last + 1);
    [&bytes[..records], &postcard::to_allocvec(&checksum).expect("a number can be written")].concat()
}

fn play_on(world: &mut World) {
    assert_eq!(world.audit(), Ok(()), "as it was opened");
    let actors: Vec<_> = world.actors().collect();
    for (turn, name) in ABILITIES.into_iter().enumerate() {
        let ability: AbilityId = world.id(name).expect("the catalog has it");
        for (&who, &target) in actors.iter().zip(actors.iter().cycle().skip(turn)) {
            _ = world.act(who, ability, target);
        }
        (0..4).for_each(|_| world.tick());
    }
    _ = world.raise(world.id::<EventId>("RoundStarted").expect("the catalog has it"));
    assert_eq!(world.audit(), Ok(()), "after playing on");

    let mut copy = empty_world();
    open(&mut copy, &postcard::to_allocvec(&world.save()).expect("a world can be saved")).expect("its own save opens");
    assert_eq!(copy.checksum(), world.checksum());
}
