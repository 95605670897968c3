ledger_macros::ledger! {
    stat MaxHealth
    property max_health number
}

fn main() {}
