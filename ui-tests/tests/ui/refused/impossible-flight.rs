ledger_macros::ledger! {
    ability Barrage
      target point
      channel 2s every 1s
      flies speed 10 range 8
}

fn main() {}
