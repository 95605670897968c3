ledger_macros::ledger! {
    pool Health max 100
    damage Health
    effect Tough
      after Damage of holder
        scale 0.5
}

fn main() {}
