ledger_macros::ledger! {
    stat Might
    pool Health max 50
    damage Health

    effect Strong
      Mihgt + 5
      lasts 3

    ability Hit
      target one actor
      deal holder.Might to target
      apply Storng to holder
}

fn main() {}
