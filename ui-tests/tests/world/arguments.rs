//! No argument makes a call panic, and a refused one changes nothing.

use ledger_runtime::*;

use crate::orders::{Dice, give};
use crate::rules::actors::Fighter;
use crate::rules::{self, Ability, Archetype, Effect, Event, Link, Pile, Pool, Property, Stat, Tag, Var};
use crate::{Outcome, content};

fn fighter(world: &rules::World) -> Actor {
    world.all::<Fighter>().next().expect("a fight starts with some").into()
}

#[test]
fn a_world_can_be_shared_between_threads() {
    fn shareable<T: Send + Sync>() {}
    shareable::<rules::World>();
    shareable::<World<ledger_files::Loaded<rules::Catalog>>>();
    shareable::<(Handle<Fighter>, Entry, Fault, Request)>();
}

#[test]
fn an_id_of_another_catalog_is_undefined() {
    let mut world = content::fight(1, 0);
    let (anna, before) = (fighter(&world), world.checksum());
    for id in [5000, u32::MAX] {
        let orders = [
            world.make(ArchetypeId(id)).map(drop),
            world.make(Make::new(Archetype::Imp).base(StatId(id), 1)).map(drop),
            world.make_in(Archetype::Card, anna, PileId(id)).map(drop),
            world.act(anna, AbilityId(id), ()),
            world.keep_acting(anna, AbilityId(id), anna),
            world.deal(anna, Change::of(1).tagged(TagId(id))),
            world.gain(anna, PoolId(id), 1),
            world.apply(anna, EffectId(id)),
            world.apply(anna, Apply::new(Effect::Burning).with(VarId(id), 1)),
            world.remove(anna, TagId(id)),
            world.raise(EventId(id)),
            world.move_to(anna, anna, PileId(id)),
            world.shuffle(anna, PileId(id)),
            world.set_base(anna, StatId(id), 1),
            world.set_pool(anna, PoolId(id), 1),
            world.set_link(anna, LinkId(id), anna),
            world.set_global(GlobalId(id), anna),
            world.set_property(anna, PropertyId(id), 1),
            world.set_property(anna, Property::Element, TagId(id)),
        ];
        assert_eq!(orders, [Err(Refused::Undefined); 19]);

        let view = world.get(anna).expect("she is alive");
        assert_eq!((view.stat(StatId(id)), view.base(StatId(id)), view.stacks(EffectId(id))), (0.into(), 0.into(), 0));
        assert_eq!((view.pool(PoolId(id)), view.pool_max(PoolId(id)), view.link(LinkId(id))), (None, None, None));
        assert_eq!((view.property(PropertyId(id)), view.pile(PileId(id)).len()), (Value::None, 0));
        assert!(!view.has(TagId(id)) && view.ability(AbilityId(id)).is_none());
        assert!(view.effects().all(|effect| !effect.has(TagId(id)) && effect.var(VarId(id)) == Value::None));
        assert_eq!((world.global(GlobalId(id)), world.name(TagId(id))), (None, ""));
        assert_eq!(world.can(anna, AbilityId(id), ()).map_err(Refused::from), Err(Refused::Undefined));
        assert_eq!(world.explain(anna, StatId(id)).map(|stat| stat.terms().count()), Some(0));
        assert_eq!(world.query().in_pile(anna, PileId(id)).count() + world.query().having(TagId(id)).count(), 0);
    }
    assert_eq!(world.checksum(), before);
}

#[test]
fn a_clause_that_makes_no_sense_is_refused() {
    let mut world = content::fight(1, 0);
    let (anna, before) = (fighter(&world), world.checksum());
    let undefined = [
        world.deal(anna, Change::of(1).tagged(Tag::Fire).tagged(Tag::Cold)),
        world.apply(anna, Apply::new(Effect::Barrier).with(Var::BurningDose, 1)),
        world.apply(anna, Apply::new(Effect::Anchored).adding(Var::AnchoredSpot, 1)),
        world.raise(Event::Damage),
        world.set_property(anna, Property::Rank, Tag::Fire),
    ];
    assert_eq!(undefined, [Err(Refused::Undefined); 5]);
    let too_many = [
        world.deal(anna, (0..9).fold(Change::of(1), |change, _| change.tagged(Tag::Loud))),
        world.make((0..17).fold(Make::new(Archetype::Imp), |make, n| make.base(Stat::Power, n))).map(drop),
    ];
    assert_eq!((too_many, world.checksum()), ([Err(Refused::NoRoom); 2], before));
}

#[test]
fn a_handle_of_another_world_reaches_no_one() -> Outcome {
    let mut world = content::fight(1, 40);
    let anna = fighter(&world);
    for bits in [0, 1, 1 << 24, (1 << 24) - 1, 999 << 24 | 2, u64::MAX, u64::MAX - 1] {
        let (stranger, flight): (Actor, Flight) = serde_json::from_str(&format!("[{bits}, {bits}]"))?;
        let before = world.checksum();
        let orders = [
            world.deal(stranger, 1),
            world.heal(stranger, 1),
            world.lose(stranger, Pool::Mana, 1),
            world.revive(stranger, 1),
            world.apply(stranger, Effect::Giant),
            world.remove(stranger, Tag::Curse),
            world.act(stranger, Ability::Draw, ()),
            world.stop(stranger),
            world.halt(stranger),
            world.keep_going(stranger, (0, 0)),
            world.destroy(stranger),
            world.place(stranger, (0, 0)),
            world.move_to(anna, stranger, Pile::Deck),
            world.move_to(stranger, anna, Pile::Deck),
            world.shuffle(stranger, Pile::Deck),
            world.make_in(Archetype::Card, stranger, Pile::Deck).map(drop),
            world.set_base(stranger, Stat::Power, 1),
            world.raise(Raise::new(Event::Shouted).of(stranger)),
            world.report_meeting(flight, anna),
            world.end_flight(flight),
        ];
        assert_eq!((orders, world.checksum()), ([Err(Refused::Gone); 20], before), "{bits}");
        assert!(world.get(stranger).is_none() && world.flight(flight).is_none());
        assert!(!world.sees(stranger, anna) && world.distance(anna, stranger).is_none());
        assert_eq!(world.query().enemies_of(stranger).count() + world.query().within(99, stranger).count(), 0);

        // As a mere party to an order, it is someone who has gone.
        _ = world.deal(anna, Change::of(1).by(stranger));
        _ = world.apply(anna, Apply::new(Effect::Dread).by(stranger));
        _ = world.set_link(anna, Link::Pet, stranger);
        _ = world.make(Make::new(Archetype::Card).link(Link::Team, stranger));
        survives_a_save(&world)?;
    }
    Ok(())
}

fn survives_a_save(world: &rules::World) -> Outcome {
    let mut other = rules::World::new(0);
    other.load(content::json(world), |dropped| panic!("dropped {dropped}"))?;
    assert_eq!(world.audit(), Ok(()));
    assert!(other.checksum() == world.checksum(), "{}", content::difference(world, &other));
    Ok(())
}

#[test]
fn any_number_will_do() -> Outcome {
    let extremes = [f64::NAN, f64::INFINITY, f64::NEG_INFINITY, 1e300, -0.0, 1e-300, 0.000_001, -1.0, 3_999_999_999.5];
    for seed in 0..6 {
        let (mut world, mut dice) = (content::fight(seed, 30), Dice(seed));
        for turn in 0..120 {
            let actors: Vec<_> = world.actors().collect();
            let who = actors[dice.below(actors.len() as u64) as usize];
            let [number, other] = [0; 2].map(|_| extremes[dice.below(9) as usize]);
            let stat = Stat::all()[dice.below(Stat::all().len() as u64) as usize];
            _ = match dice.below(10) {
                0 => world.deal(who, number),
                1 => world.gain(who, Pool::Gold, number).and(world.set_pool(who, Pool::Mana, other)),
                2 => world.revive(who, number),
                3 => world.place(who, (number, other, number)),
                4 => world.act(who, Ability::Bolt, (number, other)),
                5 => world.keep_going(who, (number, other)),
                6 => world.apply(who, Apply::new(Effect::Burning).lasting(u64::MAX).adding(Var::BurningDose, number)),
                7 => world.apply(who, Apply::new(Effect::Favour).stacks([i32::MIN, i32::MAX][turn % 2])),
                _ => world.set_base(who, stat, number),
            };
            assert!(world.query().within(number, (other, other)).count() <= world.actors().count());
            _ = give(&mut world, dice.below(u64::MAX));
            world.tick();
            if turn % 10 == 0 {
                survives_a_save(&world)?;
            }
        }
    }
    Ok(())
}

#[test]
fn a_room_may_be_empty_but_not_endless() -> Outcome {
    let mut world = rules::World::with_room(1, Room::for_actors(0))?;
    assert_eq!(world.make(Archetype::Side), Err(Refused::NoRoom));
    world.tick();
    world.load(content::json(&world), |_| {})?;
    assert_eq!(world.clock(), Ticks::new(1));

    assert_eq!(rules::World::with_room(1, Room::for_actors(u32::MAX)).err(), Some(RoomError::TooLarge));
    let short = rules::World::in_block(vec![0; 10].leak(), 1, rules::World::ROOM);
    assert!(
        matches!(short, Err(RoomError::ShortBlock { needed, .. }) if needed == rules::World::words(rules::World::ROOM))
    );
    Ok(())
}
