ledger_macros::ledger! {
    pool Health max 100
    damage Health
    types Fire Cold
    ability Frostfire
      deal 10 Fire Cold to holder
}

fn main() {}
