//! Tests that use Ledger from outside, as a game does.

pub mod fuzz;
