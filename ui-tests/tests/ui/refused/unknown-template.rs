ledger_macros::ledger! {
    stat Might
    template effect Buff(N)
      Might + N
    effect Strong from Bufff(5)
}

fn main() {}
