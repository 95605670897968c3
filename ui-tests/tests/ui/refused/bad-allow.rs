ledger_macros::ledger! {
    allow L0104
    stat Might
}

fn main() {}
