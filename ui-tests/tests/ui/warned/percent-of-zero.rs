#![deny(deprecated)]

ledger_macros::ledger! {
    stat CritChance

    effect Keen
      CritChance + 25%
}

fn main() {}
