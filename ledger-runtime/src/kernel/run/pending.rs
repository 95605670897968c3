//! TEMPORARY: the operations that the kernel does not have yet. An inherent method of the same name hides each.
#![allow(missing_docs, unused_variables, clippy::too_many_arguments, reason = "none of it stays")]

use crate::kernel::{End, prelude::*};

impl<R: Fit> Pending for Kernel<'_, R> {}

#[rustfmt::skip]
pub trait Pending {
    fn fact_at(&self, fact: FactId, first: End, second: End) -> f64 { todo!() }
    fn seen_at(&mut self, watcher: Actor, other: End) -> bool { todo!() }
    fn request_at(&mut self, command: CommandId, at: Spot, amount: f64, behalf: Actor) { todo!() }
}
