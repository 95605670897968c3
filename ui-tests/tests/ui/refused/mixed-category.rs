ledger_macros::ledger! {
    stat Speed default 10

    effect Chilled
      Speed x 0.5 strongest Slows

    effect Mired
      Speed - 2 strongest Slows
}

fn main() {}
