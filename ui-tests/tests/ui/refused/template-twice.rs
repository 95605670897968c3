ledger_macros::ledger! {
    template value Half(n) = n / 2
    template value Half(n) = n * 0.5
    stat Might default Half(10)
}

fn main() {}
