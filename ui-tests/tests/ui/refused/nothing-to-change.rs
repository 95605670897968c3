ledger_macros::ledger! {
    effect Burning
    extend effect Burnning
      lasts 1s
}

fn main() {}
