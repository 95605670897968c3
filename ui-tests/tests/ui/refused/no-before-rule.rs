ledger_macros::ledger! {
    effect Silenced
      before Activate of holder
        prevent
}

fn main() {}
