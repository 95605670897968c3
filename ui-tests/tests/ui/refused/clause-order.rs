ledger_macros::ledger! {
    stat Speed max 10 default 5
}

fn main() {}
