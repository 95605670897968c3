ledger_macros::ledger!("bad-sheet.ledger");

fn main() {}
