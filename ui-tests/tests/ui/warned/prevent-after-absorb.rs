#![deny(deprecated)]

ledger_macros::ledger! {
    pool Health
    pool Shield
    damage Health
    stages Soak

    effect Shielded
      before Damage of holder at Soak
        absorb from Shield

    effect Immune
      before Damage of holder
        prevent
}

fn main() {}
