ledger_macros::ledger! {
    effect Stunned
      lasts 3
}

fn main() {}
