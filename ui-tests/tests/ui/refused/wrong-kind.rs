ledger_macros::ledger! {
    stat Faith
    ability Pray
      requires holder.Faith
}

fn main() {}
