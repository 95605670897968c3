//! Saves: the logical state as a stream of records that name content by name.
//!
//! One walk of the state (`write`) feeds a serializer, the checksum, or another world's reader. The reader trusts nothing.

mod checksum;
mod envelope;
pub(crate) mod error;
mod innate;
mod label;
mod read;
mod record;
mod write;

use core::convert::Infallible;

pub use envelope::{Saved, load};
use error::{Dropped, LoadError};

use crate::kernel::Kernel;

/// A digest of the logical state. It is also the checksum in a save of that state.
pub fn checksum(kernel: &Kernel<'_>) -> u64 {
    let mut checksum = checksum::Checksum::new();
    write::walk(kernel, &mut |record| checksum.add(record));
    checksum.finish()
}

/// Saves one world and loads it into another, record by record. If it fails, the second is left empty.
pub fn transfer(
    from: &Kernel<'_>,
    into: &mut Kernel<'_>,
    dropped: &mut dyn FnMut(Dropped<'_>),
) -> Result<(), LoadError<Infallible>> {
    let mut reader = read::Reader::new(into, dropped);
    write::walk(from, &mut |record| reader.take(record));
    reader.finish().map_err(LoadError::from)
}
