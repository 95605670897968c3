//! A save as serde sees it: `(magic, version, records, checksum)`.

use core::fmt;

use serde::{
    de::{self, DeserializeSeed, Deserializer, SeqAccess, Visitor},
    ser::{Serialize, SerializeSeq, Serializer},
};

use super::{
    checksum::Checksum,
    error::{Dropped, LoadError},
    label::{Label, Spelt},
    read::Reader,
    record::{MAGIC, Record, VERSION},
    write::walk,
};
use crate::kernel::Kernel;

/// A world, as a save.
pub struct Saved<'k, 'a>(pub &'k Kernel<'a>);

impl Serialize for Saved<'_, '_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        // Binary formats need the length of a sequence before its items.
        let (mut checksum, mut count) = (Checksum::new(), 0);
        walk(self.0, &mut |record| {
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
        walk(self.kernel, &mut |record| {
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
    let mut opening = Opening::new(Reader::new(kernel, dropped));
    let stated = save.deserialize_tuple(4, Envelope(&mut opening));
    let Opening { reader, checksum, recognised, version } = opening;
    let checksum = checksum.finish();
    // Damage also makes records look impossible, so it is the cause to tell.
    let error = match stated {
        Ok(stated) if stated == checksum => return reader.finish().map_err(LoadError::from),
        Ok(_) => LoadError::Corrupted { checksum },
        Err(_) if !recognised => LoadError::NotASave,
        Err(_) if version > VERSION => LoadError::Newer { version },
        Err(error) => LoadError::Unreadable(error),
    };
    reader.abandon();
    Err(error)
}

/// What has been learnt from a save so far.
struct Opening<'k, 'a> {
    reader: Reader<'k, 'a>,
    checksum: Checksum,
    recognised: bool,
    version: u32,
}

impl<'k, 'a> Opening<'k, 'a> {
    fn new(reader: Reader<'k, 'a>) -> Self {
        Self { reader, checksum: Checksum::new(), recognised: false, version: 0 }
    }

    /// It is not generic, so the reader is compiled here and not in each game.
    #[inline(never)]
    fn take(&mut self, record: &Record<Label>) {
        self.checksum.add(record);
        self.reader.take(record);
    }
}

/// Reads the whole tuple, and gives the checksum that it states.
struct Envelope<'o, 'k, 'a>(&'o mut Opening<'k, 'a>);

impl<'de> Visitor<'de> for Envelope<'_, '_, '_> {
    type Value = u64;

    fn expecting(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str("a Ledger save")
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut parts: A) -> Result<u64, A::Error> {
        let missing = <A::Error as de::Error>::missing_field;
        self.0.recognised = parts.next_element::<Label>()?.is_some_and(|magic| magic.is(MAGIC));
        if !self.0.recognised {
            return Err(missing("magic"));
        }
        self.0.version = parts.next_element()?.ok_or_else(|| missing("version"))?;
        if !(1..=VERSION).contains(&self.0.version) {
            return Err(de::Error::custom("no such format"));
        }
        parts.next_element_seed(RecordList(self.0))?.ok_or_else(|| missing("records"))?;
        parts.next_element()?.ok_or_else(|| missing("checksum"))
    }
}

struct RecordList<'o, 'k, 'a>(&'o mut Opening<'k, 'a>);

impl<'de> DeserializeSeed<'de> for RecordList<'_, '_, '_> {
    type Value = ();

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<(), D::Error> {
        deserializer.deserialize_seq(self)
    }
}

impl<'de> Visitor<'de> for RecordList<'_, '_, '_> {
    type Value = ();

    fn expecting(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str("a list of records")
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut records: A) -> Result<(), A::Error> {
        while let Some(record) = records.next_element()? {
            self.0.take(&record);
        }
        Ok(())
    }
}
