#![deny(deprecated)]

ledger_macros::ledger! {
    pool Health
    damage Health
    stat Area default 1

    effect Focused
      before Damage by holder when event.grant.source.Area > 0
        scale 2
}

fn main() {}
