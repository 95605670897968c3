//! Workloads that are shaped like games. Each is a catalog driven through the public API (`Ledger`), beside the same
//! rules in hand-written Rust (`Plain`).

pub mod armies;
pub mod auras;
pub mod brawl;
mod field;
pub mod horde;
pub mod menu;
pub mod rollback;
pub mod search;
pub mod swing;
