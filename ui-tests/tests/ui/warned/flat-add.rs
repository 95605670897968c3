#![deny(deprecated)]

ledger_macros::ledger! {
    stat Might default 50
    stat Level

    effect Trained
      Might + 10% * holder.Level
}

fn main() {}
