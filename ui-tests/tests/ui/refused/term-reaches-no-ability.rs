ledger_macros::ledger! {
    tags Spell
    ability Spark
      tags Spell
    effect Drilled
      cooldown of Spell - 2s
}

fn main() {}
