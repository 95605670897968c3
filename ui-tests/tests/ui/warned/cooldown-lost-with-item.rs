#![deny(deprecated)]

ledger_macros::ledger! {
    pile Worn gives
    pile Bag

    ability Blink
      cooldown 60s
      move source to holder.Bag

    archetype Charm
      gives Blink
}

fn main() {}
