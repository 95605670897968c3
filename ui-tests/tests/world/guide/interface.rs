use ledger_runtime::{AbilityId, Apply, Cause, Point, Refused, Room, Targeting, Ticks};

use super::duel;
use super::rules::actors::{Hero, Sword};
use super::rules::{self, Ability, Effect, Event, Pile, Pool, Stat, Tag, Var};
use crate::Outcome;

#[test]
fn a_unit_frame() -> Outcome {
    let (mut world, anna, boris) = duel()?;
    world.apply(anna, Apply::new(Effect::Burning).by(boris).stacks(2))?;
    let sword = world.make_in(Sword::default(), anna, Pile::Worn)?;
    (0..12).for_each(|_| world.tick());
    // ANCHOR: frame
    let hero = world.get(anna).ok_or("Anna has gone")?;
    assert_eq!(format!("{} / {}", hero.health(), hero.max_health()), "96 / 100");
    assert_eq!(hero.worn().collect::<Vec<_>>(), [sword]);

    let curses = hero.effects().filter(|effect| effect.has(Tag::Curse));
    let icons: Vec<_> = curses.map(|curse| (curse.name(), curse.stacks(), curse.left())).collect();
    assert_eq!(icons, [("Burning", 2, Some(Ticks::new(18)))]);
    // ANCHOR_END: frame

    assert_eq!((hero.name(), hero.pool_share(Pool::Health), world.seconds(world.clock())), ("Hero", 0.96, 1.2));
    let burning = hero.effect(Effect::Burning).ok_or("not burning")?;
    assert_eq!((burning.source(), burning.var(Var::BurningDose).number()), (Some(boris.actor()), Some(2.into())));
    assert!(hero.effect(Effect::Sharp).is_some_and(|sharp| sharp.is_gift() && sharp.left().is_none()));
    assert_eq!((hero.pool_max(Pool::Mana), hero.place()), (Some(20.into()), Some(Point::new(0, 0))));
    let sword = world.get(sword).ok_or("no sword")?;
    assert_eq!((sword.keeper(), sword.kept_in(), sword.place()), (Some(anna.actor()), Some(Pile::Worn.into()), None));
    assert_eq!((sword.pool(Pool::Health), sword.tags().collect::<Vec<_>>()), (None, vec![Tag::Sword.into()]));
    Ok(())
}

#[test]
fn an_action_bar() -> Outcome {
    let (mut world, anna, boris) = duel()?;
    // ANCHOR: buttons
    world.act(anna, Ability::Hit, boris)?;
    (0..4).for_each(|_| world.tick());

    let hit = world.get(anna).and_then(|hero| hero.ability(Ability::Hit)).ok_or("not granted")?;
    let cooldown = hit.cooldown().ok_or("it has no cooldown")?;
    assert_eq!((cooldown.charges(), cooldown.most_charges(), cooldown.progress()), (1, 2, 0.4));
    assert_eq!((hit.targeting(), hit.reach()), (Targeting::Actor, Some(3.into())));

    world.set_pool(anna, Pool::Mana, 3)?;
    let why = world.can(anna, Ability::Fireball, boris).unwrap_err();
    assert_eq!(why, Refused::CantPay);
    assert_eq!(why.to_string(), "not enough Mana");
    // ANCHOR_END: buttons
    assert_eq!(why.line().map(|line| line.number()), Some(55));

    world.apply(anna, Effect::Silenced)?;
    let why = world.can(anna, Ability::Fireball, boris).unwrap_err();
    assert_eq!((why.to_string().as_str(), why.effect()), ("blocked by Silenced", Some(Effect::Silenced.into())));
    let hero = world.get(anna).ok_or("gone")?;
    let costs: Vec<_> = hero.abilities().map(|grant| (grant.name(), grant.cost(Pool::Mana).floor())).collect();
    assert_eq!(costs, [("Hit", 0), ("Fireball", 15), ("Throw", 0), ("Shoot", 0)]);
    assert_eq!(world.targets(anna, Ability::Hit).collect::<Vec<_>>(), [boris]);
    Ok(())
}

#[test]
fn a_cast_bar_and_a_projectile() -> Outcome {
    let (mut world, anna, boris) = duel()?;
    world.place(boris, (10, 0))?;
    // ANCHOR: casting
    world.act(anna, Ability::Fireball, boris)?;
    (0..3).for_each(|_| world.tick());
    let cast = world.get(anna).and_then(|hero| hero.activation()).ok_or("not casting")?;
    assert_eq!((world.name(cast.ability()), cast.progress()), ("Fireball", 0.3));

    (0..11).for_each(|_| world.tick());
    let sprites: Vec<_> = world.flights().map(|flight| (flight.ability(), flight.place())).collect();
    assert_eq!(sprites, [(Ability::Fireball.into(), Some(Point::new(4, 0)))]);
    // ANCHOR_END: casting
    assert_eq!((cast.target(), cast.left(), cast.is_channel()), (Some(boris.actor()), Ticks::new(7), false));
    assert_eq!(world.flights().next().and_then(|flight| flight.heading()), Some(Point::new(1, 0)));
    Ok(())
}

#[test]
fn a_tooltip() -> Outcome {
    let (mut world, anna, _) = duel()?;
    // ANCHOR: explain
    world.make_in(Sword::default(), anna, Pile::Worn)?;
    world.apply(anna, Effect::Rage)?;

    let power = world.explain(anna, Stat::Power).ok_or("Anna has gone")?;
    assert_eq!(power.to_string(), "Power 18: base 10, +2 Sharp, +50% Rage");
    assert_eq!(power.terms().filter(|term| term.effect().is_gift()).count(), 1);
    // ANCHOR_END: explain
    Ok(())
}

#[test]
fn queries() -> Outcome {
    let (mut world, anna, boris) = duel()?;
    // ANCHOR: query
    let near = world.query().enemies_of(anna).unless(Tag::Burning).within(5, anna);
    assert_eq!(near.iter().collect::<Vec<_>>(), [boris]);

    let under_cursor = world.query().having(Tag::Hero).nearest((1.5, 0.5));
    assert_eq!(under_cursor, Some(boris.actor()));
    // ANCHOR_END: query
    assert_eq!(world.query().nearest((1, 0)), Some(anna.actor()), "a tie goes to the first made");

    assert_eq!(world.query().within(9, boris).first(), Some(anna.actor()));

    world.deal(boris, 1000)?;
    assert_eq!(world.query().enemies_of(anna).count(), 0);
    assert_eq!(world.query().enemies_of(anna).having(Tag::Fallen).count(), 1);

    let crowd: Result<Vec<_>, _> =
        (0..700).map(|n| world.make_at(Hero::default(), (100 + n * 37 % 50, n % 7))).collect();
    assert_eq!(world.query().within(60, (120, 0)).iter().collect::<Vec<_>>(), crowd?, "in the order made");
    Ok(())
}

#[test]
fn a_combat_log() -> Outcome {
    let (mut world, anna, boris) = duel()?;
    let mut log = Vec::new();
    // ANCHOR: journal
    world.act(anna, Ability::Fireball, boris)?;
    (0..25).for_each(|_| world.tick());

    for entry in world.journal().filter(|entry| entry.event() == Event::Damage && entry.happened()) {
        let cause = match entry.cause() {
            Cause::Ability(ability) => world.name(ability),
            Cause::Effect(effect) => world.name(effect),
            _ => "the game",
        };
        log.push(format!("{cause} deals {}", entry.amount()));
    }
    world.clear_journal();
    assert_eq!(log, ["Fireball deals 30", "Burning deals 2"]);
    // ANCHOR_END: journal

    world.set_pool(boris, Pool::Health, 4)?;
    world.act(anna, Ability::Hit, boris)?;
    let entries: Vec<_> = world.drain_journal().collect();
    let names: Vec<_> = entries.iter().map(|entry| world.name(entry.event())).collect();
    assert_eq!(names, ["Activate", "Commit", "Damage", "Resolved", "Finished", "Died"]);
    let blow = &entries[2];
    assert_eq!((blow.offered(), blow.amount(), blow.excess()), (10.into(), 4.into(), 6.into()));
    assert_eq!((blow.subject(), blow.credit()), (Some(boris.actor()), Some(anna.actor())));
    assert_eq!((blow.tags().collect::<Vec<_>>(), blow.pool()), (vec![Tag::Physical.into()], Some(Pool::Health.into())));
    assert_eq!(world.line_of(blow).map(|line| line.number()), Some(49));
    assert_eq!(entries[0].ability(), Some(Ability::Hit.into()));
    assert_eq!(world.journal().count(), 0);
    Ok(())
}

#[test]
fn an_entry_names_its_parent() -> Outcome {
    let (mut world, anna, _) = duel()?;
    world.raise(ledger_runtime::Raise::new(Event::Cheered).of(anna).amount(1))?;
    let entries: Vec<_> = world.journal().collect();
    assert_eq!(entries.iter().map(|entry| entry.parent()).collect::<Vec<_>>(), [None, Some(entries[0].number())]);
    Ok(())
}

#[test]
fn the_journal_counts_what_it_drops() -> Outcome {
    let mut world = rules::World::with_room(1, Room::for_actors(2).with_journal(3))?;
    let anna = world.make(Hero::default())?;
    (1..=5).try_for_each(|amount| world.deal(anna, amount))?;
    assert_eq!(world.journal().map(|entry| entry.amount()).collect::<Vec<_>>(), [3, 4, 5]);
    assert_eq!(world.journal_dropped(), 3);
    Ok(())
}

#[test]
fn names() -> Outcome {
    let (world, ..) = duel()?;
    assert_eq!(world.id::<AbilityId>("Fireball"), Some(Ability::Fireball.into()));
    assert_eq!(world.id::<AbilityId>("fireball"), None);
    assert_eq!(
        world.ids::<AbilityId>().map(|id| world.name(id)).collect::<Vec<_>>(),
        ["Hit", "Fireball", "Throw", "Shoot"]
    );
    Ok(())
}
