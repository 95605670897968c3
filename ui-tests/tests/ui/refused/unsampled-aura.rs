ledger_macros::ledger! {
    pool Health

    effect Frightened

    effect Dread
      aura Frightened on all others where it.Health < 20
}

fn main() {}
