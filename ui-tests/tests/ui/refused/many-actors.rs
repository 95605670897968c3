ledger_macros::ledger! {
    stat Fear
    ability Roar
      let foe = all others within 3
      set foe.Fear += 1
}

fn main() {}
