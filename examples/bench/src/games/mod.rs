//! Workloads that are shaped like games. Each is a catalog driven through the public API (`Ledger`), beside the same
//! rules in hand-written Rust (`Plain`).

pub mod brawl;
pub mod horde;
pub mod rollback;
pub mod search;
pub mod swing;
