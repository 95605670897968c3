//! A hero fights a spider, by the rules in `content`.

mod rules {
    ledger_runtime::include_catalog!("rules");
}

use ledger_runtime::Refused;
use rules::actors::{Hero, Side, Spider};
use rules::{Ability, Tag};

fn main() -> Result<(), Refused> {
    let mut world = rules::World::new(1);
    let heroes = world.make(Side::default())?;
    let monsters = world.make(Side::default())?;
    let hero = world.make(Hero { team: Some(heroes.into()), ..Hero::default() })?;
    let spider = world.make(Spider { team: Some(monsters.into()), ..Spider::default() })?;

    while !world.has(hero, Tag::Fallen) && !world.has(spider, Tag::Fallen) {
        // The order is refused while Strike cools down.
        if world.act(hero, Ability::Strike, spider).is_ok()
            && let (Some(hero), Some(spider)) = (world.get(hero), world.get(spider))
        {
            println!("The hero strikes. Hero {}, spider {}.", hero.health(), spider.health());
        }
        world.tick();
    }
    println!("The {} has fallen.", if world.has(hero, Tag::Fallen) { "hero" } else { "spider" });
    Ok(())
}

#[test]
fn plays() {
    ledger_files::play::test::<rules::Catalog>("content");
}
