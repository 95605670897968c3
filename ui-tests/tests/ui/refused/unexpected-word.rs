ledger_macros::ledger! {
    effect Burn
    ability Ignite
      apply Burn holder
}

fn main() {}
