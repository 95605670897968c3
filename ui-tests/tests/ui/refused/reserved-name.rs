ledger_macros::ledger! {
    link target
}

fn main() {}
