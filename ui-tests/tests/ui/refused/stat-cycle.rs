ledger_macros::ledger! {
    stat Might
    stat Wit

    effect Clever
      Might + holder.Wit

    effect Bold
      Wit + holder.Might
}

fn main() {}
