ledger_macros::ledger! {
    stat Might
    effect Strong
      Mihgt + 5
}

fn main() {}
