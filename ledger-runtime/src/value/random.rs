//! The random generator: SplitMix64, keyed by the seed and a stream's name. It must never change.

const GOLDEN_GAMMA: u64 = 0x9e37_79b9_7f4a_7c15;

#[inline]
const fn mix(mut bits: u64) -> u64 {
    bits = (bits ^ (bits >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    bits = (bits ^ (bits >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
    bits ^ (bits >> 31)
}

/// The key of the stream with this name. The unnamed stream's name is empty.
pub const fn stream_key(name: &str) -> u64 {
    let (mut key, mut rest) = (GOLDEN_GAMMA, name.as_bytes());
    while let [byte, later @ ..] = rest {
        key = mix(key ^ *byte as u64);
        rest = later;
    }
    key
}

/// The bits of a stream's draw, after it has given `given`.
#[inline]
pub(crate) const fn bits(seed: u64, key: u64, given: u64) -> u64 {
    let start = mix(mix(seed.wrapping_add(GOLDEN_GAMMA)) ^ key);
    mix(start.wrapping_add(given.wrapping_add(1).wrapping_mul(GOLDEN_GAMMA)))
}

/// A draw from 0 up to 1.
#[inline]
pub(crate) const fn fraction(bits: u64) -> f64 {
    (bits >> 11) as f64 / (1u64 << 53) as f64
}
