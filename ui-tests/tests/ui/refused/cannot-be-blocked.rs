ledger_macros::ledger! {
    effect Silenced
      blocks Commit
}

fn main() {}
