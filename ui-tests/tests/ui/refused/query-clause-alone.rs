ledger_macros::ledger! {
    effect Dazed
    ability Flash
      target point
      apply Dazed to all others in cone 90 toward target
}

fn main() {}
