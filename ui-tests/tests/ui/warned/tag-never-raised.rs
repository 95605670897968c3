#![deny(deprecated)]

ledger_macros::ledger! {
    event Died
    stat Grief
    archetype Hero

    effect Mourning
      after Died having Hero
        set holder.Grief += 1
}

fn main() {}
