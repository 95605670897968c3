ledger_macros::ledger! {
    tags Melee when
}

fn main() {}
