ledger_macros::ledger! {
    stat MaxHealth
    pool Health max MaxHealth
    effect Hardy
      Health + 20
}

fn main() {}
