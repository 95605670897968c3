#![deny(deprecated)]

ledger_macros::ledger! {
    pool Health
    damage Health
    tags Holy

    ability Mend
      tags Holy
      heal 10 to holder

    effect Devout
      before Heal of holder having Holy
        scale 2
}

fn main() {}
