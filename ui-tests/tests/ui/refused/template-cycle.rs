ledger_macros::ledger! {
    stat Faith
    template steps Chant(n)
      set holder.Faith += 1
      do Chant(n - 1)
    ability Pray
      do Chant(3)
}

fn main() {}
