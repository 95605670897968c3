#![deny(deprecated)]

ledger_macros::ledger! {
    pool Health
    stat Tolls
    event Died

    effect Mourning
      dies at no Health raising Died
      after Died when event.subject != holder and has(holder, Fallen)
        set event.subject.Tolls += 1
}

fn main() {}
