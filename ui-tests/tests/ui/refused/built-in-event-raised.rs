ledger_macros::ledger! {
    ability Shout
      raise Damage
}

fn main() {}
