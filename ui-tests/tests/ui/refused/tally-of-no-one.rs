ledger_macros::ledger! {
    event Played
    tally Plays counts Played
}

fn main() {}
