//! Catalogs and plays that are never refused, written from any bytes by `grammar.txt`.
//!
//! The build script includes this file too, so it uses nothing but the standard library.

use std::sync::LazyLock;

use super::grammar::Grammar;

static GRAMMAR: LazyLock<Grammar> = LazyLock::new(|| Grammar::new(include_str!("grammar.txt"), 12));

/// A catalog, and a play of random orders on it that has no `catalog` line.
#[derive(Clone, Debug)]
pub struct Content {
    /// The text of a `.ledger` file.
    pub catalog: String,
    /// The text of a `.play` file.
    pub play: String,
}

impl Content {
    /// The content that these bytes choose. The first eighth choose the orders.
    pub fn from_bytes(bytes: &[u8]) -> Self {
        let (for_play, for_catalog) = bytes.split_at(bytes.len() / 8);
        Self { catalog: GRAMMAR.write("$catalog;", &[], for_catalog), play: GRAMMAR.write("$play;", &[], for_play) }
    }

    /// The content of a seed, which has bytes enough for every choice.
    pub fn from_seed(seed: u64) -> Self {
        let mut state = seed;
        let byte = |_| {
            state = state.wrapping_add(1).wrapping_mul(0x5851_f42d_4c95_7f2d);
            ((state ^ (state >> 29)).wrapping_mul(0xbf58_476d_1ce4_e5b9) >> 56) as u8
        };
        Self::from_bytes(&(0..8192).map(byte).collect::<Vec<_>>())
    }
}
