ledger_macros::ledger! {
    stat Faith
    ability Pray
      requires 0 < holder.Faith < 10
      set holder.Faith += 1
}

fn main() {}
