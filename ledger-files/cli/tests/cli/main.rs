//! The `ledger` command, run as a user runs it.

mod check;
mod folder;
mod format;
mod new;
mod output;
mod reference;
mod usage;
