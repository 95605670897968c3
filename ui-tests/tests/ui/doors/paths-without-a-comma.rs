ledger_macros::ledger!("typo.ledger" "other.ledger");

fn main() {}
