ledger_macros::ledger! {
    stat Might
    template effect Buff(STAT, N)
      STAT + N
    effect Strong from Buff(5, Might)
}

fn main() {}
