ledger_macros::ledger! {
    stat Might
    effect Wild
      Might + random(1, 6)
}

fn main() {}
