//! TEMPORARY: the operations that the kernel does not have yet. An inherent method of the same name hides each.
#![allow(missing_docs, unused_variables, clippy::too_many_arguments, reason = "none of it stays")]

use crate::kernel::prelude::*;

impl<R: Fit> Pending for Kernel<'_, R> {}

#[rustfmt::skip]
pub trait Pending {
}
