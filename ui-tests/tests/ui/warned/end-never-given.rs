#![deny(deprecated)]

ledger_macros::ledger! {
    event RoundStarted

    effect Cloud
      lasts 2 RoundStarted
      end having End.Spent
        destroy holder
}

fn main() {}
