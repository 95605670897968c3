ledger_macros::ledger! {
    pool Charge drift 1

    effect Fuse
      when holder.Charge >= 5
        destroy holder
}

fn main() {}
