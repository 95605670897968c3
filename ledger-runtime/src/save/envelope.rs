//! A save as serde sees it: `(magic, version, records, checksum)`.

use core::fmt;

use serde::{
    de::{self, Deserialize, DeserializeSeed, Deserializer, SeqAccess, Visitor},
    ser::{Serialize, SerializeSeq, Serializer},
};

use super::{
    checksum::Checksum,
    error::{Dropped, LoadError},
    label::{Label, Spelt},
    read::Reader,
    record::{MAGIC, Record, VERSION},
    write,
};
use crate::kernel::Kernel;

/// A world, as a save.
pub struct Saved<'k, 'a>(pub &'k Kernel<'a>);

impl Serialize for Saved<'_, '_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        // Binary formats need the length of a sequence before its items.
        let (mut checksum, mut count) = (Checksum::new(), 0);
        write::records(self.0, &mut |record| {
            checksum.add(record);
            count += 1;
        });
        (MAGIC, VERSION, Records { kernel: self.0, count }, checksum.finish()).serialize(serializer)
    }
}

struct Records<'k, 'a> {
    kernel: &'k Kernel<'a>,
    count: usize,
}

impl Serialize for Records<'_, '_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let (mut records, mut written) = (serializer.serialize_seq(Some(self.count))?, Ok(()));
        write::records(self.kernel, &mut |record| {
            if written.is_ok() {
                written = records.serialize_element(record);
            }
        });
        written.and_then(|()| records.end())
    }
}

/// Replaces a world with a save. If it fails, the world is left empty.
pub fn load<'de, D: Deserializer<'de>>(
    kernel: &mut Kernel<'_>,
    save: D,
    dropped: &mut dyn FnMut(Dropped<'_>),
) -> Result<(), LoadError<D::Error>> {
    let mut opening = Opening { reader: Reader::new(kernel, dropped), checksum: Checksum::new() };
    let mut heading = Heading::default();
    let stated = open_envelope(save, &mut heading, &mut |record| opening.take(&record));
    let (reader, checksum) = (opening.reader, opening.checksum.finish());
    // Damage also makes records look impossible, so it is the cause to tell.
    let error = match stated {
        Ok(stated) if stated == checksum => return reader.finish().map_err(LoadError::from),
        Ok(_) => LoadError::Corrupted { checksum },
        Err(error) => heading.explain(error),
    };
    reader.abandon();
    Err(error)
}

/// What is done with the records of a save as they are read.
struct Opening<'k, 'a> {
    reader: Reader<'k, 'a>,
    checksum: Checksum,
}

impl Opening<'_, '_> {
    /// It is not generic, so the reader is compiled here and not in each game.
    #[inline(never)]
    fn take(&mut self, record: &Record<Label>) {
        self.checksum.add(record);
        self.reader.take(record);
    }
}

/// What a save has said before its records.
#[derive(Default)]
pub(super) struct Heading {
    recognised: bool,
    pub version: u32,
}

impl Heading {
    /// What it means that the serde format failed.
    pub fn explain<E>(&self, error: E) -> LoadError<E> {
        match self.version {
            _ if !self.recognised => LoadError::NotASave,
            version if version > VERSION => LoadError::Newer { version },
            _ => LoadError::Unreadable(error),
        }
    }
}

/// Reads a whole save, handing over each record, and gives the checksum that it states.
pub(super) fn open_envelope<'de, D: Deserializer<'de>, N: Deserialize<'de>>(
    save: D,
    heading: &mut Heading,
    take: &mut dyn FnMut(Record<N>),
) -> Result<u64, D::Error> {
    save.deserialize_tuple(4, Envelope(heading, RecordList(take)))
}

struct Envelope<'o, N>(&'o mut Heading, RecordList<'o, N>);

impl<'de, N: Deserialize<'de>> Visitor<'de> for Envelope<'_, N> {
    type Value = u64;

    fn expecting(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str("a Ledger save")
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut parts: A) -> Result<u64, A::Error> {
        let (Self(heading, records), missing) = (self, <A::Error as de::Error>::missing_field);
        heading.recognised = parts.next_element::<Label>()?.is_some_and(|magic| magic.is(MAGIC));
        if !heading.recognised {
            return Err(missing("magic"));
        }
        heading.version = parts.next_element()?.ok_or_else(|| missing("version"))?;
        if !(1..=VERSION).contains(&heading.version) {
            return Err(de::Error::custom("no such format"));
        }
        parts.next_element_seed(records)?.ok_or_else(|| missing("records"))?;
        parts.next_element()?.ok_or_else(|| missing("checksum"))
    }
}

struct RecordList<'o, N>(&'o mut dyn FnMut(Record<N>));

impl<'de, N: Deserialize<'de>> DeserializeSeed<'de> for RecordList<'_, N> {
    type Value = ();

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<(), D::Error> {
        deserializer.deserialize_seq(self)
    }
}

impl<'de, N: Deserialize<'de>> Visitor<'de> for RecordList<'_, N> {
    type Value = ();

    fn expecting(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str("a list of records")
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut records: A) -> Result<(), A::Error> {
        while let Some(record) = records.next_element()? {
            self.0(record);
        }
        Ok(())
    }
}
