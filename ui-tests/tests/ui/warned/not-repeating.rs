#![deny(deprecated)]

ledger_macros::ledger! {
    pool Gold
    event Countdown

    effect Jackpot
      after Countdown of holder when event.amount > 0
        gain 1 Gold
        raise Countdown amount event.amount - 1
}

fn main() {}
