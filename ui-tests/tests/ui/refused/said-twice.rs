ledger_macros::ledger! {
    effect Stunned
      lasts 1s
      lasts 2s
}

fn main() {}
