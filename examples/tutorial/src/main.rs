//! A knight fights a troll.

mod rules {
    ledger_runtime::include_catalog!("rules");
}

use ledger_runtime::Refused;
use rules::actors::{Knight, Side, Troll};
use rules::{Ability, Tag};

fn main() -> Result<(), Refused> {
    let seed = 1;
    let mut world = rules::World::new(seed);
    let castle = world.make(Side::default())?;
    let wilds = world.make(Side::default())?;
    let knight = world.make(Knight { team: Some(castle.into()), ..Knight::default() })?;
    let troll = world.make(Troll { team: Some(wilds.into()), ..Troll::default() })?;

    while !world.has(knight, Tag::Fallen) && !world.has(troll, Tag::Fallen) {
        for ability in [Ability::Torch, Ability::Strike] {
            // An order is refused while its ability cools down.
            if world.act(knight, ability, troll).is_ok()
                && let (Some(knight), Some(troll)) = (world.get(knight), world.get(troll))
            {
                println!("{}! Knight {}, troll {}.", ability.name(), knight.health(), troll.health());
            }
        }
        world.tick();
    }
    println!("The {} falls.", if world.has(troll, Tag::Fallen) { "troll" } else { "knight" });
    Ok(())
}

#[test]
fn plays() {
    ledger_files::play::test::<rules::Catalog>("content");
}
