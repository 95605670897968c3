ledger_macros::ledger!("typo.ledger", "lost.ledger");

fn main() {}
