//! The `ledger` command, run as a user runs it.

mod batch;
mod check;
mod diagnostics_page;
mod editors;
mod expand;
mod folder;
mod format;
mod inputs;
mod lsp;
mod manual;
mod new;
mod output;
mod patches;
mod pipeline;
mod play;
mod reference;
mod replay;
mod repository;
mod templates;
mod text;
mod traps;
mod usage;
mod watch;
