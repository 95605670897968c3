ledger_macros::ledger! {
    pool Health max 100
    damage Health
    effect Burning
      every 1s
        deal 1 to target
}

fn main() {}
