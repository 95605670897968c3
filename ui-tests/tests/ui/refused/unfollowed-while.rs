ledger_macros::ledger! {
    stat Might
    pile Row

    effect Leading
      while index(holder) = 1
      Might + 1
}

fn main() {}
