ledger_macros::ledger! {
    pool Health
    damage Health

    effect Enraged
      before Damage by holder
        scale 2

    effect Sharpened
      before Damage by holder
        add 5
}

fn main() {}
