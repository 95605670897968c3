#![deny(deprecated)]

ledger_macros::ledger! {
    stat Power
    pool Health
    damage Health
    pile Hands gives

    effect Sharp
      Power + 5

    ability Shatter
      target one other
      destroy source
      deal holder.Power to target

    archetype Sword
      gives Sharp Shatter
}

fn main() {}
