//! Corners of the language and of the API that nothing else happens to reach. Each is kept as it is.

mod calls;

use rules::actors::{Caster, Side, Unit};
use rules::{Ability, World};

mod rules {
    ledger_macros::ledger!("tests/corners/content");
}

mod starved {
    ledger_macros::ledger!("tests/corners/starved.ledger");
}

type Outcome<T = ()> = Result<T, Box<dyn std::error::Error>>;

#[test]
fn plays() {
    ledger_files::play::test::<rules::Catalog>("tests/corners/plays");
    ledger_files::play::test::<starved::Catalog>("tests/corners/starved.play");
}

#[test]
fn the_plane_rounds_a_flight_s_place_each_tick() -> Outcome {
    let mut world = World::new(1);
    let [red, blue] = [world.make(Side::default())?, world.make(Side::default())?].map(|side| Some(side.into()));
    let anna = world.make_at(Caster { team: red, ..Caster::default() }, (0, 0))?;
    let boris = world.make_at(Unit { team: blue, ..Unit::default() }, (5, 5))?;
    world.act(anna, Ability::Fling, boris)?;
    (0..3).for_each(|_| world.tick());
    let flight = world.flights().next().ok_or("it has ended")?;
    // Three times 0.070711. Unrounded, it would come to 0.212132.
    assert_eq!(flight.place().map(|place| place.x().to_string()), Some("0.212133".to_owned()));
    Ok(())
}
