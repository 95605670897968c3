//! Names in a save. One of any length is read without an allocator, as its key and its beginning.

use core::fmt;

use arrayvec::ArrayString;
use serde::de::{self, Deserialize, Deserializer};

use super::checksum::Hasher;

const MOST_BYTES: usize = 96;

/// A name in a record.
pub(crate) trait Spelt {
    /// A digest of the whole name.
    fn key(&self) -> u64;

    /// The name, or the beginning of a very long one.
    fn text(&self) -> &str;

    fn is(&self, name: &str) -> bool;
}

/// A digest of a name.
pub fn name_key(name: &str) -> u64 {
    let mut hasher = Hasher::new();
    hasher.word(name.len() as u64);
    for chunk in name.as_bytes().chunks(8) {
        hasher.word(chunk.iter().fold(0, |word, &byte| word << 8 | u64::from(byte)));
    }
    hasher.finish()
}

macro_rules! spelt_whole {
    ($($(#[$attribute:meta])* $text:ty,)*) => {$(
        $(#[$attribute])*
        impl Spelt for $text {
            fn key(&self) -> u64 {
                name_key(self)
            }

            fn text(&self) -> &str {
                self
            }

            fn is(&self, name: &str) -> bool {
                self.text() == name
            }
        }
    )*};
}

spelt_whole! {
    &str,
    #[cfg(feature = "alloc")]
    alloc::boxed::Box<str>,
}

/// A name that has been read.
pub(super) struct Label {
    key: u64,
    beginning: ArrayString<MOST_BYTES>,
}

impl Spelt for Label {
    fn key(&self) -> u64 {
        self.key
    }

    fn text(&self) -> &str {
        &self.beginning
    }

    fn is(&self, name: &str) -> bool {
        name.starts_with(self.text()) && name.key() == self.key
    }
}

impl<'de> Deserialize<'de> for Label {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_str(LabelVisitor)
    }
}

struct LabelVisitor;

impl de::Visitor<'_> for LabelVisitor {
    type Value = Label;

    fn expecting(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str("a name")
    }

    fn visit_str<E: de::Error>(self, name: &str) -> Result<Label, E> {
        let beginning = ArrayString::from(&name[..name.floor_char_boundary(MOST_BYTES)]).unwrap_or_default();
        Ok(Label { key: name.key(), beginning })
    }
}
