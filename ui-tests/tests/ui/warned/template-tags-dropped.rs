#![deny(deprecated)]

ledger_macros::ledger! {
    tags Attack Gun

    template ability Strike(WAIT)
      tags Attack
      cooldown WAIT

    ability Punch from Strike(1s)

    ability Shot from Strike(2s)
      tags Gun

    effect Disarmed
      blocks Activate having Attack
}

fn main() {}
