ledger_macros::ledger! {
    pool Mana max 10
    effect Inspired
      before Cost of holder
        prevent
}

fn main() {}
