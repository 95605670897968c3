ledger_macros::ledger! {
    stat Might
    stat Wit
    effect Clever
      Might + clamp(holder.Wit, 10)
}

fn main() {}
