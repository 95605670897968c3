//! TEMPORARY: the operations that the kernel does not have yet. An inherent method of the same name hides each.
#![allow(missing_docs, unused_variables, clippy::too_many_arguments, reason = "none of it stays")]

use crate::kernel::{Found, prelude::*};

impl<R: Fit> Pending for Kernel<'_, R> {}

#[rustfmt::skip]
pub trait Pending {
    fn wait(&mut self, f: &Frame<'_>, pause: u32, live: &[u64], loops: &[Found], time: f64) { todo!() }
    fn wait_to_settle(&mut self, f: &Frame<'_>, pause: u32, live: &[u64], loops: &[Found]) { todo!() }
    fn choose(&mut self, f: &Frame<'_>, pause: u32, live: &[u64], loops: &[Found], count: f64, up_to: bool, chooser: Actor) -> bool { todo!() }
    fn segment(&self) -> u32 { todo!() }
    fn live(&self, slot: u32) -> u64 { todo!() }
    fn turns_left(&mut self, depth: u32, given: f64) -> Found { todo!() }
    fn choosing(&self, who: Actor) -> bool { todo!() }
}
