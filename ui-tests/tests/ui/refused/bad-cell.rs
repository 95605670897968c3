ledger_macros::ledger!("bad-cell.ledger");

fn main() {}
