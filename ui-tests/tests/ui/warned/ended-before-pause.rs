#![deny(deprecated)]

ledger_macros::ledger! {
    pool Health
    damage Health

    effect Fuse
      after Damage of holder
        remove self
        wait 1s
        deal 50 to holder
}

fn main() {}
