//! The `ledger!` macro.
