ledger_macros::ledger! {
    package Mod after Base
    stat Might
}

fn main() {}
