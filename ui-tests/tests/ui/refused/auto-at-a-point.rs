ledger_macros::ledger! {
    ability Fog
      target point
    archetype Mage
      auto Fog
}

fn main() {}
