ledger_macros::ledger! {
    archetype Hen from Egg
    archetype Egg from Hen
}

fn main() {}
