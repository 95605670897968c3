ledger_macros::ledger! {
    rate 29.97
}

fn main() {}
