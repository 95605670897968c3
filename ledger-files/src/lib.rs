//! The Ledger compiler.
