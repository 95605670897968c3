ledger_macros::ledger! {
    pool Health max 100
    damage Health
    effect Mending
      after Damage of holder
        wait 1s
        heal event.amount to holder
}

fn main() {}
