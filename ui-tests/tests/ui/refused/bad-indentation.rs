ledger_macros::ledger! {
    effect Burn
        lasts 3s
      stacks
}

fn main() {}
