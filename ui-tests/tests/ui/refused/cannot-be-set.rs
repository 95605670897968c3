ledger_macros::ledger! {
    pool Mana max 10
    ability Rest
      set holder.Mana = 10
}

fn main() {}
