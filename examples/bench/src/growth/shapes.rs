//! Worlds that are easy to make quadratic by mistake. Each time includes making the actors and destroying them.

use std::hint::black_box;

use ledger_runtime::{Actor, Apply, Make, Number, Room};

use super::Growth;
use crate::measure::timed;
use crate::sides::assert_no_fault;
use rules::{Archetype, Effect, Link, Pile, Pool, Stat, World};

mod rules {
    ledger_runtime::include_catalog!("shapes");
}

pub const ALL: &[Growth] = &[
    Growth::linear("link-stat", 500, link_stat),
    Growth::linear("source-stat", 500, source_stat),
    Growth::linear("listen-link", 500, listen_link),
    Growth::linear("aura-global", 1_000, aura_global),
    Growth::quadratic("auras-spot", 30, auras_spot),
    Growth::quadratic("count-stat", 70, count_stat),
    Growth::linear("auto-no-enemy", 500, |size| autos(size, Archetype::Brawler, 1, in_a_square)),
    Growth::linear("auto-no-range", 1_000, |size| autos(size, Archetype::Hunter, 2, in_a_square)),
    Growth::linear("one-spot-auto", 1_000, |size| autos(size, Archetype::Sentry, 2, |_, _| (0, 0))),
    Growth::linear("auto-spread", 500, |size| autos(size, Archetype::Sentry, 1, in_a_square)),
    Growth::linear("far-apart", 1_000, |size| autos(size, Archetype::Outpost, 1, |index, _| (index * 4_096, 0))),
    Growth::linear("lane", 10_000, |size| autos(size, Archetype::Sentry, 1, |index, _| (index * 2, 0))),
    Growth::linear("auto-summon", 500, auto_summon),
    Growth::linear("effects-one", 1_000, effects_one),
    Growth::linear("items-gifts", 1_000, items_gifts),
];

/// Everyone's `MaxHealth` before any term.
const HEALTH: i32 = 1_000_000;

/// Times some work on a world that has two sides, and then the destruction of the actors that are left, oldest first.
fn time_in(room: Room, work: impl Fn(&mut World, [Actor; 2])) -> f64 {
    let mut world = World::with_room(1, room).expect("there is memory");
    let teams = [(); 2].map(|()| make(&mut world, Make::new(Archetype::Side)));
    let time = timed(&mut || {
        work(&mut world, teams);
        for actor in world.actors().skip(teams.len()).collect::<Vec<_>>() {
            // An item has gone with its keeper.
            if world.alive(actor) {
                world.destroy(actor).expect("it is there");
            }
        }
    });
    assert_no_fault(&world);
    time
}

/// The default room for this many actors, with the sides and a few more.
fn room(actors: usize) -> Room {
    Room::for_actors(actors as u32 + 4)
}

fn make(world: &mut World, actor: Make<Archetype>) -> Actor {
    world.make(actor).expect("there is room")
}

#[track_caller]
fn assert_stat(world: &World, actor: Actor, stat: Stat, expected: i32) {
    assert_eq!(world.stat(actor, stat), Some(Number::from(expected)));
}

fn health_lost(world: &World) -> i64 {
    let healths = world.actors().filter_map(|actor| world.pool(actor, Pool::Health));
    healths.map(|health| i64::from(HEALTH) - health.floor()).sum()
}

fn write_save(world: &World) {
    black_box(postcard::to_allocvec(&world.save()).expect("there is memory"));
}

/// Each holder's `MaxHealth` reads another actor's `Power`, which is set. Then that actor is destroyed.
fn read_from_another(size: usize, make_holder: fn(&mut World, Actor) -> Actor) -> f64 {
    time_in(room(2 * size), |world, _| {
        let pair = |_| {
            let other = make(world, Make::new(Archetype::Body));
            (other, make_holder(world, other))
        };
        let pairs: Vec<_> = (0..size).map(pair).collect();
        pairs.iter().for_each(|&(other, _)| world.set_base(other, Stat::Power, 5).expect("it is there"));
        assert_stat(world, pairs[size - 1].1, Stat::MaxHealth, HEALTH + 5);
        pairs.iter().for_each(|&(other, _)| world.destroy(other).expect("it is there"));
    })
}

fn link_stat(size: usize) -> f64 {
    read_from_another(size, |world, owner| make(world, Make::new(Archetype::Pet).link(Link::Owner, owner)))
}

fn source_stat(size: usize) -> f64 {
    read_from_another(size, |world, source| {
        let holder = make(world, Make::new(Archetype::Body));
        world.apply(holder, Apply::new(Effect::Sponsored).by(source)).expect("there is room");
        holder
    })
}

fn listen_link(size: usize) -> f64 {
    time_in(room(2 * size), |world, _| {
        let stranger = make(world, Make::new(Archetype::Body));
        let owners: Vec<_> = (0..size).map(|_| make(world, Make::new(Archetype::Body))).collect();
        for &owner in &owners {
            make(world, Make::new(Archetype::Squire).link(Link::Owner, owner));
        }
        for owner in owners {
            world.deal(stranger, 1).expect("it is there");
            world.deal(owner, 1).expect("it is there");
        }
        assert_eq!(health_lost(world), 3 * size as i64);
    })
}

fn aura_global(size: usize) -> f64 {
    time_in(room(size), |world, [team, _]| {
        make(world, Make::new(Archetype::Singer).link(Link::Team, team));
        let allies: Vec<_> =
            (0..size).map(|_| make(world, Make::new(Archetype::Body).link(Link::Team, team))).collect();
        assert_stat(world, allies[size - 1], Stat::Power, 1);
        allies.into_iter().for_each(|ally| world.destroy(ally).expect("it is there"));
    })
}

fn auras_spot(size: usize) -> f64 {
    time_in(room(size).with_marks((2 * size * size) as u32), |world, [team, _]| {
        for _ in 0..size {
            let holder = Make::new(Archetype::Huddler).link(Link::Team, team);
            let holder = world.make_at(holder, (0, 0)).expect("there is room");
            assert_stat(world, holder, Stat::Power, 1);
        }
    })
}

fn count_stat(size: usize) -> f64 {
    time_in(room(size), |world, [team, _]| {
        let holders: Vec<_> =
            (0..size).map(|_| make(world, Make::new(Archetype::Mingler).link(Link::Team, team))).collect();
        assert_stat(world, holders[0], Stat::MaxHealth, HEALTH + size as i32);
    })
}

/// Each is 2 from the next.
fn in_a_square(index: i32, size: i32) -> (i32, i32) {
    (index % size.isqrt() * 2, index / size.isqrt() * 2)
}

/// Ten ticks of actors on `auto`, who join one side or two by turns. `place` is given an index and the size.
fn autos(size: usize, archetype: Archetype, sides: usize, place: fn(i32, i32) -> (i32, i32)) -> f64 {
    time_in(room(size), |world, teams| {
        for index in 0..size {
            let actor = Make::new(archetype).link(Link::Team, teams[index % sides]);
            world.make_at(actor, place(index as i32, size as i32)).expect("there is room");
        }
        (0..10).for_each(|_| world.tick());
        // Ten ticks are one cooldown, so each that has an enemy hits once.
        assert_eq!(health_lost(world), if sides == 1 { 0 } else { size as i64 });
    })
}

/// Each new actor has an `auto` too, and so joins those that are awake in the middle of their turns.
fn auto_summon(size: usize) -> f64 {
    time_in(room(2 * size), |world, teams| {
        (0..size).for_each(|_| _ = make(world, Make::new(Archetype::Summoner).link(Link::Team, teams[0])));
        (0..10).for_each(|_| world.tick());
        assert_eq!(world.actors().count(), teams.len() + 2 * size);
    })
}

fn effects_one(size: usize) -> f64 {
    time_in(room(1).with_effects(size as u32), |world, _| {
        let holder = make(world, Make::new(Archetype::Body));
        (0..size).for_each(|_| world.apply(holder, Effect::Layer).expect("there is room"));
        assert_stat(world, holder, Stat::MaxHealth, HEALTH + size as i32);
        write_save(world);
    })
}

fn items_gifts(size: usize) -> f64 {
    time_in(room(size), |world, _| {
        let keeper = make(world, Make::new(Archetype::Body));
        for _ in 0..size {
            world.make_in(Make::new(Archetype::Charm), keeper, Pile::Worn).expect("there is room");
        }
        world.shuffle(keeper, Pile::Worn).expect("it is there");
        assert_stat(world, keeper, Stat::MaxHealth, HEALTH + size as i32);
        write_save(world);
    })
}
