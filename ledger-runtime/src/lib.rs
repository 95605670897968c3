//! The kernel of Ledger.
#![no_std]
