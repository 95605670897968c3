#![deny(deprecated)]

ledger_macros::ledger! {
    effect Tethered
      ends on Stopped by source
}

fn main() {}
