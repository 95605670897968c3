//! Five archers against three and a captain, who all fight by themselves. `build.rs` compiles their rules.

// ANCHOR: rules
mod rules {
    ledger_runtime::include_catalog!("skirmish");
}
// ANCHOR_END: rules

use ledger_runtime::{Handle, Refused};
use rules::actors::{Archer, Captain, Side};

fn main() -> Result<(), Refused> {
    let mut world = rules::World::new(1);
    let (red, blue) = (world.make(Side::default())?, world.make(Side::default())?);
    let captain = world.make_at(Captain { team: Some(blue.into()), ..Captain::default() }, (10, 0))?;
    let mut armies: [Vec<Handle<Archer>>; 2] = [Vec::new(), vec![captain.upcast()]];
    for (army, side, x, count) in [(0, red, 0, 5), (1, blue, 10, 3)] {
        for y in 1..=count {
            armies[army].push(world.make_at(Archer { team: Some(side.into()), ..Archer::default() }, (x, y))?);
        }
    }

    while armies.iter().all(|army| !army.is_empty()) {
        for _ in 0..20 {
            world.tick();
        }
        for (name, army) in ["red", "blue"].into_iter().zip(&mut armies) {
            army.retain(|&archer| world.get(archer).is_some());
            let health: Vec<_> = army.iter().filter_map(|&archer| Some(world.get(archer)?.health())).collect();
            println!("{name:>4} {health:?}");
        }
    }
    Ok(())
}

#[test]
fn plays() {
    ledger_files::play::test::<rules::Catalog>("content");
}

#[test]
fn the_skirmish_is_fought_to_its_end() {
    assert_eq!(main(), Ok(()));
}
