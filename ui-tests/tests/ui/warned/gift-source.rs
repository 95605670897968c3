#![deny(deprecated)]

ledger_macros::ledger! {
    stat Might
    stat Power
    pile Kit gives

    effect Empowered
      Power + source.Might

    archetype Charm
      gives Empowered
}

fn main() {}
