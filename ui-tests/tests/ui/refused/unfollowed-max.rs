ledger_macros::ledger! {
    stat MaxHealth default 100
    pool Health max MaxHealth

    effect Growing
      MaxHealth + self.age / 1s
}

fn main() {}
