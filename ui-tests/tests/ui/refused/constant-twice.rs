ledger_macros::ledger! {
    let Light = 4
    let Light = 5
    stat Might default Light
}

fn main() {}
