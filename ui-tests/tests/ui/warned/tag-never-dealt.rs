#![deny(deprecated)]

ledger_macros::ledger! {
    pool Health
    damage Health
    tags Melee

    ability Strike
      tags Melee
      target one other
      deal 20 to target

    effect Thorns
      after Damage of holder having Melee
        deal 3 to event.credit
}

fn main() {}
