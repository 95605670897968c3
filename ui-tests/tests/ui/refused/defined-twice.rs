ledger_macros::ledger! {
    stat Mana
    pool Mana max 10
}

fn main() {}
