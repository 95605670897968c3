ledger_macros::ledger! {
    pool Mana max 10
    stat Casts
    effect Counting
      after Commit Mana of holder
        set holder.Casts += 1
}

fn main() {}
