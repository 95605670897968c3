ledger_macros::ledger!("typo.ledger");

fn main() {}
