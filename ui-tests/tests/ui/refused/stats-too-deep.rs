ledger_macros::ledger! {
    pool Heat drift 1
    stat A
    stat B
    stat C
    stat D

    template value Root(X) = sqrt(sqrt(sqrt(sqrt(sqrt(X)))))
    template value Dulled(X) = Root(Root(Root(Root(Root(X)))))

    effect Warm
      A + holder.Heat
      B + Dulled(holder.A)
      C + Dulled(holder.B)
      D + Dulled(holder.C)
}

fn main() {}
