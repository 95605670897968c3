#![deny(deprecated)]

ledger_macros::ledger! {
    tags Special Super

    ability Fireball
      tags Special

    ability Finisher
      tags Super

    effect Sealed
      blocks Activate having Special Super
}

fn main() {}
