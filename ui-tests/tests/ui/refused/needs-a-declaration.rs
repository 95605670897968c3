ledger_macros::ledger! {
    pool Health max 100
    ability Mend
      heal 10 to holder
}

fn main() {}
