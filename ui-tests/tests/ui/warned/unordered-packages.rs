#![deny(deprecated)]

ledger_macros::ledger!("unordered-game.ledger", "unordered-mod.ledger");

fn main() {}
