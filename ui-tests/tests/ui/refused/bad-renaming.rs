ledger_macros::ledger! {
    stat Might
    stat Power
    renamed stat Power to Might
}

fn main() {}
