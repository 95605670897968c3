//! Choosing the rules and the beats that run against the kernel's `Straight`, as well as against the kernel.

mod beats;
mod calls;
mod lanes;

pub use lanes::{HOOKS, Lane};
use ledger_runtime::internal::tables::Tables;

use super::code::Program;

pub(super) fn fill(program: &mut Program, tables: &mut Tables) {
    lanes::fill(program, tables);
    beats::fill(program, tables);
}
