//! What every side of a workload is given.

use std::sync::LazyLock;

/// How many fighters `hit`, `churn` and `copy` have.
pub const FIGHTERS: usize = 1_000;

/// The minimal standard generator, which any language can repeat.
pub struct Lehmer(u64);

impl Default for Lehmer {
    fn default() -> Self {
        Self(12_345)
    }
}

impl Lehmer {
    /// The next draw, from 0 up to `bound`.
    pub fn below(&mut self, bound: u32) -> u32 {
        self.0 = self.0 * 48_271 % 2_147_483_647;
        self.0 as u32 % bound
    }
}

/// A draw that needs no state: the same key always gives the same number.
#[inline]
pub fn input(key: u64) -> u64 {
    let mixed = (key ^ 0x2545_f491_4f6c_dd1d).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    (mixed ^ mixed >> 32).wrapping_mul(0xd6e8_feb8_6659_fd93) >> 16
}

/// One fighter's hit on another.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Hit {
    /// Who deals it.
    pub source: u16,
    /// Who takes it.
    pub target: u16,
    /// In thousandths.
    pub amount: i32,
    /// Poison if not.
    pub physical: bool,
}

/// The hits of `hit`. `churn` takes their targets.
pub static HITS: LazyLock<Vec<Hit>> = LazyLock::new(|| {
    let (mut draws, fighters) = (Lehmer::default(), FIGHTERS as u32);
    let hit = |_| {
        let source = draws.below(fighters);
        let target = (source + 1 + draws.below(fighters - 1)) % fighters;
        let amount = 10_000 + draws.below(40_000) as i32;
        Hit { source: source as u16, target: target as u16, amount, physical: draws.below(4) != 0 }
    };
    (0..200_000).map(hit).collect()
});

/// What a fighter starts with, in whole units.
#[derive(Clone, Copy, Debug)]
#[allow(missing_docs, reason = "each is the stat or the effect of the same name")]
pub struct Sheet {
    pub max_health: i32,
    pub max_shield: i32,
    pub armor: i32,
    pub power: i32,
    pub vulnerable: bool,
}

/// The first of an endless line of fighters.
pub fn sheets(count: usize) -> impl Iterator<Item = Sheet> {
    (0..count as i32).map(|index| Sheet {
        max_health: 3_000 + index % 10 * 300,
        max_shield: index % 5 * 500,
        armor: index * 37 % 200,
        power: 100 + index % 50,
        vulnerable: index % 3 == 0,
    })
}

#[test]
fn the_first_hit_is_the_published_one() {
    assert_eq!(HITS[0], Hit { source: 495, target: 463, amount: 45_989, physical: true });
}
