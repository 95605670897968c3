ledger_macros::ledger! {
    let Light = Heavy / 3
    let Heavy = Light * 3
    stat Might default Light
}

fn main() {}
