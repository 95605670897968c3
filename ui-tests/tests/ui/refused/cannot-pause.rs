ledger_macros::ledger! {
    stat Might
    effect Rally
      lasts 2s
      end
        wait 1s
        set holder.Might += 1
}

fn main() {}
