#![deny(deprecated)]

ledger_macros::ledger! {
    pile Queue

    effect Training
      lasts 1s
      expire
        destroy holder
        apply Training to top of holder.keeper.Queue
}

fn main() {}
