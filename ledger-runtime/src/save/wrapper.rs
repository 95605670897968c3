//! What bundles and recordings start with: `(magic, version, contents)`.

use core::{fmt, marker::PhantomData};

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use super::label::{Label, Spelt};

#[derive(Clone, Copy)]
pub(crate) struct Wrapper {
    pub magic: &'static str,
    pub version: u32,
}

impl Wrapper {
    pub fn write<S: Serializer>(self, contents: &impl Serialize, serializer: S) -> Result<S::Ok, S::Error> {
        (self.magic, self.version, contents).serialize(serializer)
    }

    pub fn read<'de, T: Deserialize<'de>, D: Deserializer<'de>>(self, deserializer: D) -> Result<T, D::Error> {
        deserializer.deserialize_tuple(3, Unwrapping(self, PhantomData))
    }
}

struct Unwrapping<T>(Wrapper, PhantomData<T>);

impl<'de, T: Deserialize<'de>> de::Visitor<'de> for Unwrapping<T> {
    type Value = T;

    fn expecting(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "a {}", self.0.magic)
    }

    fn visit_seq<A: de::SeqAccess<'de>>(self, mut parts: A) -> Result<T, A::Error> {
        let Wrapper { magic, version: newest } = self.0;
        if !parts.next_element::<Label>()?.is_some_and(|first| first.is(magic)) {
            return Err(de::Error::custom(format_args!("this is not a {magic}")));
        }
        let version: u32 = parts.next_element()?.ok_or_else(|| de::Error::missing_field("version"))?;
        if version != newest {
            let problem =
                format_args!("the {magic} is in format {version}, and this version of Ledger reads up to {newest}");
            return Err(de::Error::custom(problem));
        }
        parts.next_element()?.ok_or_else(|| de::Error::missing_field("contents"))
    }
}
