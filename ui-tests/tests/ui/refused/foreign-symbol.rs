ledger_macros::ledger! {
    stat Faith
    ability Pray
      requires holder.Faith == 0
      set holder.Faith += 1
}

fn main() {}
