ledger_macros::ledger! {
    Stat Might
}

fn main() {}
