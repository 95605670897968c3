ledger_macros::ledger! {
    pool Health max 100
    damage Health
    types A B C D E F G H I
    ability Prism
      deal 1 A, 1 B, 1 C, 1 D, 1 E, 1 F, 1 G, 1 H, 1 I to holder
}

fn main() {}
