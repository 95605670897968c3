//! The catalog of each seed. The build script includes this file too.

use std::sync::LazyLock;

use crate::Grammar;

/// How many of the first seeds are also compiled to Rust.
#[allow(dead_code, reason = "only the build script asks")]
pub const COMPILED: usize = 12;

/// Seeds whose rules feed each other so much that one play takes longer than many others together.
const RUNAWAYS: [u64; 2] = [22, 133];

/// What messages call a catalog's one file.
pub const FILE: &str = "net.ledger";

/// The grammar's flags, each with how many catalogs in eight have it.
const FLAGS: [(&str, usize); 19] = [
    ("audiences", 5),
    ("auras", 5),
    ("autos", 5),
    ("blocks", 4),
    ("cooldowns", 5),
    ("costs", 5),
    ("counted", 4),
    ("counts", 5),
    ("crowded", 2),
    ("drifts", 5),
    ("flights", 5),
    ("guards", 4),
    ("links", 5),
    ("sighted", 2),
    ("slow", 5),
    ("steady", 5),
    ("tight", 2),
    ("whens", 4),
    ("wild", 4),
];

static GRAMMAR: LazyLock<Grammar> = LazyLock::new(|| Grammar::new(include_str!("grammar.txt"), 12));

pub fn seeds() -> impl Iterator<Item = u64> {
    (0..160).filter(|seed| !RUNAWAYS.contains(seed))
}

pub fn text(seed: u64) -> String {
    let mut dice = Dice::new(seed);
    // One catalog in six is sparse, as a small game's is.
    let out_of = if seed % 6 == 5 { 32 } else { 8 };
    let mut flags = vec!["loose", "t0", "t1", "t2", "t3"];
    flags.extend(FLAGS.iter().filter(|(_, share)| dice.below(out_of) < *share).map(|(flag, _)| flag));
    let bytes: Vec<_> = (0..6000).map(|_| dice.below(256) as u8).collect();
    GRAMMAR.write("$content;", &flags, &bytes)
}

/// SplitMix64. It is written out because a crate's generator may change from one version to the next.
pub struct Dice(u64);

impl Dice {
    pub fn new(seed: u64) -> Self {
        Self(seed)
    }

    pub fn below(&mut self, count: usize) -> usize {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        (mix(self.0) % count as u64) as usize
    }
}

/// Scrambles a word, one to one.
pub fn mix(word: u64) -> u64 {
    let word = (word ^ (word >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    let word = (word ^ (word >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
    word ^ (word >> 31)
}
