ledger_macros::ledger! {
    stat Haste default 1,5
}

fn main() {}
