//! The server's log. Editors keep what it prints on standard error.

use std::cell::RefCell;
use std::collections::BTreeSet;
use std::fmt::Display;
use std::io::Write;

/// Adds a line to it.
pub fn log(trouble: impl Display) {
    _ = writeln!(std::io::stderr(), "ledger lsp: {trouble}");
}

/// For a trouble that each keystroke would find again.
pub fn log_once(trouble: impl Display) {
    thread_local!(static TOLD: RefCell<BTreeSet<String>> = RefCell::default());
    if TOLD.with_borrow_mut(|told| told.insert(trouble.to_string())) {
        log(trouble);
    }
}
