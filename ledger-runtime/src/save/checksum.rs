//! The checksum of a stream of records, and the hash that digests are made with. Saves hold both, so they must never change.

use super::{
    label::Spelt,
    record::{Record, Wait},
};
use crate::value::handle::{Actor, Flight};

/// Each step is one to one, so a change to any single word always changes the result.
#[derive(Clone, Copy)]
pub struct Hasher(u64);

#[allow(missing_docs, clippy::new_without_default, reason = "only the compiler reaches it")]
impl Hasher {
    pub fn new() -> Self {
        Self(0x243f_6a88_85a3_08d3)
    }

    #[inline]
    pub fn word(&mut self, word: u64) {
        let product = (self.0 ^ word).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        self.0 = product ^ (product >> 29);
    }

    #[inline]
    pub fn finish(mut self) -> u64 {
        self.word(1);
        self.word(2);
        self.0
    }
}

pub(super) struct Checksum {
    ordered: Hasher,
    /// A sum, so that ids don't matter. Each term starts from `ordered`, which ties it to its actor or instance.
    unordered: u64,
}

impl Checksum {
    pub fn new() -> Self {
        Self { ordered: Hasher::new(), unordered: 0 }
    }

    pub fn add<N: Spelt>(&mut self, record: &Record<N>) {
        let mut hasher = self.ordered;
        record.digest(&mut hasher);
        if record.is_unordered() {
            self.unordered = self.unordered.wrapping_add(hasher.finish());
        } else {
            self.ordered = hasher;
        }
    }

    pub fn finish(mut self) -> u64 {
        self.ordered.word(self.unordered);
        self.ordered.finish()
    }
}

/// A part of a record.
pub(super) trait Digest {
    fn digest(&self, hasher: &mut Hasher);
}

macro_rules! as_one_word {
    ($($type:ty: |$value:ident| $word:expr,)*) => {$(
        impl Digest for $type {
            #[inline]
            fn digest(&self, hasher: &mut Hasher) {
                let $value = *self;
                hasher.word($word);
            }
        }
    )*};
}

as_one_word! {
    bool: |flag| flag.into(),
    u32: |count| count.into(),
    u64: |word| word,
    i64: |number| number.cast_unsigned(),
    Actor: |actor| actor.0,
    Flight: |flight| flight.0,
}

impl<N: Spelt> Digest for N {
    #[inline]
    fn digest(&self, hasher: &mut Hasher) {
        hasher.word(self.key());
    }
}

impl<T: Digest> Digest for Option<T> {
    fn digest(&self, hasher: &mut Hasher) {
        self.is_some().digest(hasher);
        self.iter().for_each(|value| value.digest(hasher));
    }
}

impl<T: Digest, const N: usize> Digest for [T; N] {
    fn digest(&self, hasher: &mut Hasher) {
        self.iter().for_each(|value| value.digest(hasher));
    }
}

impl Digest for Wait {
    fn digest(&self, hasher: &mut Hasher) {
        let &(counted, spent, due, length) = self;
        [counted.into(), spent.into(), due, length].digest(hasher);
    }
}
