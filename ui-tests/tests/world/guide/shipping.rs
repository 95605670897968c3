use ledger_runtime::{Actor, Order, Point, Previewer, Recording};

use super::duel;
use super::rules::{self, Ability, Effect, Link, Pool, actors::Side};
use crate::Outcome;

#[test]
fn odds_and_reasons() -> Outcome {
    let (mut world, anna, boris) = duel()?;
    world.set_pool(boris, Pool::Health, 10)?;
    // ANCHOR: preview
    let preview = world.preview(&Order::act(anna, Ability::Shoot, boris))?;
    let change = preview.change(boris, Pool::Health);
    let hit = change.if_any().ok_or("it can't hit")?;
    let (hits, kills) = (100.0 * change.odds(), 100.0 * preview.odds_of_falling(boris));
    let told = format!("{hits:.0}% to hit, for {} to {}, {kills:.0}% to kill", -hit.most(), -hit.least());
    assert_eq!(told, "85% to hit, for 2 to 10, 20% to kill");
    assert!(preview.is_exact());
    // ANCHOR_END: preview

    world.apply(boris, Effect::Plated)?;
    world.clear_journal();
    // ANCHOR: reasons
    world.deal(boris, 7)?;
    let entry = world.journal().next().ok_or("nothing happened")?;
    let why = world.reasons(&entry).map(|it| format!("{}: {} to {}", world.name(it.effect()), it.before(), it.after()));
    assert_eq!(Vec::from_iter(why), ["Plated: 7 to 5"]);
    // ANCHOR_END: reasons
    Ok(())
}

// ANCHOR: greedy
/// The legal order that is expected to hurt a foe most within two seconds.
fn most_hurtful(world: &rules::World, who: Actor, foe: Actor) -> Option<Order> {
    let mut previewer = Previewer::new().then_wait(2 * u64::from(world.rate()));
    let mut change = |order: &Order| previewer.preview(world, order).map(|odds| odds.change(foe, Pool::Health).mean());
    world.legal_orders(who).min_by_key(|order| change(order).unwrap_or_default())
}
// ANCHOR_END: greedy

#[test]
fn a_greedy_player() -> Outcome {
    let (world, anna, boris) = duel()?;
    assert_eq!(most_hurtful(&world, anna.into(), boris.into()), Some(Order::act(anna, Ability::Fireball, boris)));
    Ok(())
}

// ANCHOR: server
/// Takes a client's message, if it is an order that this player may give.
fn receive(world: &mut rules::World, player: Actor, message: &[u8]) -> Outcome {
    let order: Order = postcard::from_bytes(message)?;
    match order {
        Order::Act { who, .. } | Order::Answer { chooser: who, .. } if who == player => world.give(&order)?,
        _ => return Err("that is not this player's order to give".into()),
    };
    Ok(())
}
// ANCHOR_END: server

#[test]
fn a_server_takes_only_a_player_s_own_orders() -> Outcome {
    let (mut world, anna, boris) = duel()?;
    let mut send = |order| receive(&mut world, anna.into(), &postcard::to_allocvec(&order)?);
    assert!(send(Order::act(anna, Ability::Hit, boris)).is_ok());
    assert!(send(Order::act(boris, Ability::Hit, anna)).is_err() && send(Order::destroy(boris)).is_err());
    Ok(())
}

#[test]
fn a_replay() -> Outcome {
    let (mut world, anna, boris) = duel()?;
    // ANCHOR: record
    let mut recording = Recording::new(&world);
    recording.give(&mut world, &Order::act(anna, Ability::Shoot, boris))?;
    recording.give(&mut world, &Order::tick())?;
    let file = serde_json::to_string(&recording)?;

    let recording: Recording = serde_json::from_str(&file)?;
    let mut replay = recording.replay(rules::Catalog, |lost| println!("dropped {lost}"))?;
    while let Some(order) = replay.step() {
        println!("{:?} leaves {:?}", order?, replay.world());
    }
    // ANCHOR_END: record
    assert_eq!(replay.world().checksum(), world.checksum());
    Ok(())
}

#[test]
fn going_downstairs() -> Outcome {
    let (mut upstairs, anna, _) = duel()?;
    upstairs.apply(anna, Effect::Rage)?;
    // ANCHOR: levels
    let party = upstairs.export([anna]);

    let mut downstairs = rules::World::new(8);
    let mut lost = Vec::new();
    let arrived = downstairs.import_at(&party, |_, _| Some(Point::new(0, 0)), |it| lost.push(it.name().to_owned()))?;
    let anna = arrived.handle(anna).ok_or("she is not in the bundle")?;
    assert!(downstairs.has(anna, Effect::Rage));

    // Her side was not exported, so she needs another.
    assert_eq!(lost, ["team"]);
    let side = downstairs.make(Side::default())?;
    downstairs.set_link(anna, Link::Team, side)?;
    // ANCHOR_END: levels
    Ok(())
}
