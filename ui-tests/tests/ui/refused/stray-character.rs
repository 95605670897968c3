ledger_macros::ledger! {
    stat Gold$
}

fn main() {}
