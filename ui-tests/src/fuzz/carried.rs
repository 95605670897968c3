//! Any bytes, as a bundle or as a recording.

use std::sync::LazyLock;

use ledger_files::internal::play::read_recording;
use ledger_files::internal::{Compilation, compile_texts};
use ledger_runtime::Bundle;

use crate::random::Game;

/// How many of a recording's orders are played.
const MOST_ORDERS: usize = 500;

/// An empty world of the catalog that the golden bundles and recordings were written under.
pub fn golden_game() -> Game {
    static CATALOG: LazyLock<Compilation> = LazyLock::new(|| {
        compile_texts(&[
            ("1.ledger", include_str!("../../tests/world/golden/format-1.ledger")),
            ("2.ledger", include_str!("../../tests/world/golden/format-2.ledger")),
        ])
    });
    Game::new(&CATALOG, 1)
}

/// Bytes are refused, leaving the world as it was, or give a sound world that plays on. Says whether they were imported.
pub fn bundle(bytes: &[u8]) -> bool {
    let read: Option<Bundle> = serde_json::from_slice(bytes).ok().or_else(|| postcard::from_bytes(bytes).ok());
    let Some(bundle) = read else { return false };
    let mut world = golden_game().world;
    let before = world.checksum();
    if world.import(&bundle, |_| {}).is_err() {
        assert_eq!(world.checksum(), before, "a refused bundle changed the world");
        return false;
    }
    assert_eq!(world.audit(), Ok(()), "as it was imported");
    (0..30).for_each(|_| world.tick());
    assert_eq!(world.audit(), Ok(()), "after playing on");
    true
}

/// Bytes are refused, or play and leave a sound world, however they diverge. Says whether they opened.
pub fn recording(bytes: &[u8]) -> bool {
    let Ok(recording) = read_recording(bytes) else { return false };
    let Ok(mut replay) = recording.replay(golden_game().rules, |_| {}) else { return false };
    std::iter::from_fn(|| replay.step_anyway()).take(MOST_ORDERS).for_each(drop);
    assert_eq!(replay.world().audit_in_any_space(), Ok(()));
    true
}
