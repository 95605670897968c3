//! The `ledger` command, run as a user runs it.

mod batch;
mod check;
mod manual;
mod play;
mod watch;
mod diagnostics_page;
mod editors;
mod expand;
mod folder;
mod format;
mod lsp;
mod new;
mod output;
mod pipeline;
mod reference;
mod repository;
mod traps;
mod usage;
