ledger_macros::ledger! {
    effect Plague
      aura Plague on all others within 2
}

fn main() {}
