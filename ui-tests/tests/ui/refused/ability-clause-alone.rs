ledger_macros::ledger! {
    pool Mana max 10
    ability Beam
      cost 1 Mana each beat
}

fn main() {}
