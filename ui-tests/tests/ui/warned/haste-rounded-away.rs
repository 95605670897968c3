#![deny(deprecated)]

ledger_macros::ledger! {
    rate 10

    ability Jab
      cooldown 0.4s

    effect Quick
      cooldown of Jab - 10%
}

fn main() {}
