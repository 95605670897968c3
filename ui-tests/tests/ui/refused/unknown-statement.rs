ledger_macros::ledger! {
    effect Thawing
    effect Frozen
      lasts 1s
      then Thawing
}

fn main() {}
