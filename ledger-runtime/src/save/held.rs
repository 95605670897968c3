//! A save that is held in memory.

use alloc::{boxed::Box, vec::Vec};
use core::fmt;

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use super::{
    checksum::Checksum,
    envelope::{Heading, open_envelope},
    error::{Dropped, LoadError},
    read::Reader,
    record::{MAGIC, Own, Record, VERSION},
    write,
};
use crate::kernel::Kernel;

/// A save as a value of its own, to be a field of the game's save file in any serde format.
///
/// `world.save().into()` makes one, and [`World::open`](crate::World::open) opens it. It is written exactly as
/// [`Save`](crate::Save) is, so either way of reading opens both.
#[derive(Clone)]
pub struct SavedWorld {
    version: u32,
    records: Vec<Held>,
    checksum: u64,
}

impl SavedWorld {
    pub(crate) fn of(kernel: &Kernel<'_>) -> Self {
        Self::of_records(records_of(kernel))
    }

    pub(super) fn of_records(records: Vec<Held>) -> Self {
        Self { version: VERSION, checksum: checksum_of(&records), records }
    }

    /// Its records, unless they are damaged.
    pub(super) fn records(&self) -> Result<&[Held], LoadError> {
        let checksum = checksum_of(&self.records);
        if checksum == self.checksum { Ok(&self.records) } else { Err(LoadError::Corrupted { checksum }) }
    }

    /// Replaces a world with it. If it fails, the world may be left empty.
    pub(crate) fn load(&self, kernel: &mut Kernel<'_>, dropped: &mut dyn FnMut(Dropped<'_>)) -> Result<(), LoadError> {
        load_records(self.records()?, kernel, dropped)
    }
}

/// A record that owns its names.
pub(super) type Held = Record<Box<str>>;

pub(super) fn records_of(kernel: &Kernel<'_>) -> Vec<Held> {
    let mut records = Vec::new();
    write::records(kernel, &mut |record| records.push(record.own()));
    records
}

pub(super) fn load_records(
    records: &[Held],
    kernel: &mut Kernel<'_>,
    dropped: &mut dyn FnMut(Dropped<'_>),
) -> Result<(), LoadError> {
    let mut reader = Reader::new(kernel, dropped);
    records.iter().for_each(|record| reader.take(record));
    reader.finish().map_err(LoadError::from)
}

fn checksum_of(records: &[Held]) -> u64 {
    let mut checksum = Checksum::new();
    records.iter().for_each(|record| checksum.add(record));
    checksum.finish()
}

impl fmt::Debug for SavedWorld {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_struct("SavedWorld").field("format", &self.version).finish_non_exhaustive()
    }
}

impl Serialize for SavedWorld {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        (MAGIC, self.version, &self.records, self.checksum).serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for SavedWorld {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let (mut heading, mut records) = (Heading::default(), Vec::new());
        match open_envelope(deserializer, &mut heading, &mut |record| records.push(record)) {
            Ok(checksum) => Ok(Self { version: heading.version, records, checksum }),
            Err(error) => Err(match heading.explain(error) {
                LoadError::Unreadable(error) => error,
                other => de::Error::custom(other),
            }),
        }
    }
}
