//! Saves: the logical state as a stream of records that name content by name.
//!
//! `write` makes the records from the kernel's walk, for a serializer or for another world's reader. The reader trusts
//! nothing, and is where a patch takes effect.

#[cfg(feature = "alloc")]
pub(crate) mod bundle;
mod checksum;
mod envelope;
pub(crate) mod error;
mod fields;
mod former;
mod givers;
#[cfg(feature = "alloc")]
mod held;
mod label;
mod read;
mod record;
mod room;
mod summary;
#[cfg(feature = "alloc")]
mod wrapper;
mod write;

use core::convert::Infallible;

pub use checksum::Hasher;
pub use envelope::{Saved, load};
use error::{Dropped, LoadError};
pub use former::find_renamed;
#[cfg(feature = "alloc")]
pub use held::SavedWorld;
pub use label::name_key;
pub use room::{grown, room_after};
pub use summary::checksum;
#[cfg(feature = "alloc")]
pub(crate) use {
    former::{Renamable, new_names},
    summary::CHECKSUM_VERSION,
    wrapper::Wrapper,
};

use crate::kernel::Kernel;

/// Saves one world and loads it into another, record by record. If it fails, the second is left empty.
pub fn transfer(
    from: &Kernel<'_>,
    into: &mut Kernel<'_>,
    dropped: &mut dyn FnMut(Dropped<'_>),
) -> Result<(), LoadError<Infallible>> {
    let mut reader = read::Reader::new(into, dropped);
    write::records(from, &mut |record| reader.take(record));
    reader.finish().map_err(LoadError::from)
}
