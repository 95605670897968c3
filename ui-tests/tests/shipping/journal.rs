use ledger_runtime::*;

use crate::{id, make, world};

const RULES: &str = "\
pool Health max 30
damage Health
types Fire Cold
tags Lucky
stages First Second Third
event Died
pile Belt gives
pile Sack
command Flash
effect Mortal
  dies at no Health raising Died
effect Keen
  before Damage by holder at First
    mark Lucky
effect Idle
  before Damage of holder at Second order 1
    scale 1
effect Ward
  before Damage of holder at Second order 2
    heal 0 to holder
    add -2
effect Fireproof
  blocks Damage having Fire
effect Stubborn
  before Apply of holder
    scale 0.5
effect Spared
  prevents death
effect Chill
  lasts 2s
ability Throw
  target point
  deal 99 to all others within 1 of target
  request Flash one other
  destroy source
archetype Flask
  gives Throw
archetype Hero
  full Health
  has Mortal
";

#[test]
fn reasons_are_the_rules_that_made_a_difference() {
    let mut world = world(RULES);
    let (anna, boris) = (make(&mut world, "Hero", 0), make(&mut world, "Hero", 1));
    for (holder, effect) in [(anna, "Keen"), (boris, "Idle"), (boris, "Ward"), (boris, "Fireproof"), (boris, "Spared")]
    {
        world.apply(holder, id::<EffectId>(&world, effect)).unwrap();
    }
    world.apply(anna, id::<EffectId>(&world, "Stubborn")).unwrap();
    let mut why = |order: Order| {
        world.clear_journal();
        world.give(&order).unwrap();
        let entries = Vec::from_iter(world.drain_journal());
        let told = |reason: Reason| {
            let (effect, line) =
                (world.name(reason.effect()), world.line_of_reason(&reason).map_or(0, |line| line.number()));
            format!(
                "{effect} {:?} {line}: {} {} {}",
                reason.holder(),
                reason.before(),
                reason.after(),
                reason.prevented()
            )
        };
        assert!(entries[1..].iter().all(|entry| world.reasons(entry).count() == 0));
        Vec::from_iter(world.reasons(&entries[0]).map(told))
    };
    let names = crate::world(RULES);
    assert_eq!(
        why(Order::deal(boris, Change::of(14).by(anna))),
        ["Keen Actor#1 13: 14 14 false", "Ward Actor#2 19: 14 12 false"]
    );
    assert_eq!(
        why(Order::deal(boris, Change::of(5).tagged(id::<TagId>(&names, "Fire")))),
        ["Fireproof Actor#2 23: 5 0 true"]
    );
    assert_eq!(why(Order::deal(boris, 50)), ["Ward Actor#2 19: 50 48 false", "Spared Actor#2 0: 48 17 false"]);
    assert_eq!(why(Order::apply(anna, id::<EffectId>(&names, "Chill"))), ["Stubborn Actor#1 25: 1 0.5 false"]);
}

#[test]
fn entries_and_requests_outlast_those_that_they_tell_of_and_can_be_sent() {
    let mut world = world(RULES);
    let (anna, boris) = (make(&mut world, "Hero", 0), make(&mut world, "Hero", 5));
    make(&mut world, "Hero", 9);
    let ([belt, sack], flask) =
        (["Belt", "Sack"].map(|pile| id::<PileId>(&world, pile)), id::<ArchetypeId>(&world, "Flask"));
    let item = world.make_in(flask, anna, sack).unwrap();
    world.move_to(item, anna, belt).unwrap();
    world.act(anna, id::<AbilityId>(&world, "Throw"), (5, 0.5)).unwrap();
    assert!(!world.alive(boris) && !world.alive(item));

    let sent = serde_json::to_string(&Vec::from_iter(world.journal())).unwrap();
    let entries: Vec<Entry> = serde_json::from_str(&sent).unwrap();
    assert_eq!(serde_json::to_string(&entries).unwrap(), sent);
    let entry = |event| entries.iter().find(|entry| entry.event() == event).unwrap();
    assert_eq!((entry(EventId::MOVE).from_pile(), entry(EventId::MOVE).to_pile()), (Some(sack), Some(belt)));
    let hit = entry(EventId::DAMAGE);
    assert_eq!((hit.archetype(), hit.place()), (Some(id(&world, "Hero")), Some(Point::new(5, 0))));
    assert_eq!((hit.point(), hit.item(), hit.item_archetype()), (Some(Point::new(5, 0.5)), Some(item), Some(flask)));
    assert_eq!((hit.amount(), hit.excess(), hit.cause()), (30.into(), 69.into(), Cause::Ability(id(&world, "Throw"))));

    let request = world.next_request().unwrap();
    assert_eq!((request.place(), request.point()), (Some(Point::new(9, 0)), None));
    assert_eq!(postcard::from_bytes::<Request>(&postcard::to_allocvec(&request).unwrap()).unwrap(), request);
    let denial = serde_json::to_value(world.can(boris, AbilityId(0), ()).unwrap_err()).unwrap();
    assert_eq!(serde_json::from_value::<Refused>(denial["reason"].clone()).unwrap(), Refused::Gone);
}
