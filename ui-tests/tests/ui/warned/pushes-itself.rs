#![deny(deprecated)]

ledger_macros::ledger! {
    effect Shoved
      lasts 1s
      start
        request Push holder by 2
}

fn main() {}
