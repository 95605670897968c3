//! Tests that use Ledger from outside, as a game does.

pub mod fuzz;

/// The README's example is a test.
#[cfg(doctest)]
#[doc = include_str!("../../README.md")]
struct Readme;
pub mod random;
pub mod twins;
