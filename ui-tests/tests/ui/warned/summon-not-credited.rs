#![deny(deprecated)]

ledger_macros::ledger! {
    pool Health
    damage Health

    effect Searing
      every 1s
        deal 10 to all others

    archetype Totem
      has Searing

    ability Plant
      create Totem for holder
}

fn main() {}
