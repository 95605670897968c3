//! Random orders for the catalog that uses every form. It needs no allocator, so the proof of that plays it too.

use ledger_runtime::{
    AbilityId, Actor, Aim, Apply, ArchetypeId, Catalog, Change, EffectId, Id, Make, Point, PoolId, Raise, Refused,
    Remove, TagId, Targeting, World,
};

use super::rules::{
    self, Ability, Archetype, Effect, Event, Global, Link, Pile, Pool, Property, Stat, Tag, Var,
    actors::{Adept, Captain, Fighter, Ogre, Side, Sword},
};

/// The every-form catalog, compiled or loaded.
pub trait EveryForm: Catalog<Names = rules::Catalog> {}

impl<C: Catalog<Names = rules::Catalog>> EveryForm for C {}

/// Makes two sides, each with a captain, a fighter who wears a sword, an adept and an ogre.
pub fn muster(world: &mut World<impl EveryForm>) -> Result<(), Refused> {
    for x in [-3, 3] {
        let team = Some(world.make(Side::default())?.into());
        world.make_at(Captain { team, ..Captain::default() }, (x * 2, 0))?;
        let fighter = world.make_at(Fighter { team, ..Fighter::default() }, (x, 1))?;
        world.make_in(Sword::default(), fighter, Pile::Worn)?;
        world.make_at(Adept { team, ..Adept::default() }, (x, 3))?;
        world.make_at(Ogre { team, ..Ogre::default() }, (x, -2))?;
    }
    Ok(())
}

/// Gives one order, which depends only on this number and on what the world holds.
pub fn give(world: &mut World<impl EveryForm>, number: u64) -> Result<(), Refused> {
    let dice = &mut Dice(number);
    let (Some(who), Some(other), Some(anyone)) = (dice.unit(world), dice.unit(world), dice.pick(world.actors())) else {
        return muster(world);
    };
    if let Some(answered) = answer(world, dice) {
        return answered;
    }
    match dice.below(20) {
        0..=4 => {
            (0..=dice.below(3)).for_each(|_| world.tick());
            Ok(())
        }
        5..=10 => act(world, dice, who),
        11..=13 => effect(world, dice, who, other),
        14 | 15 => change(world, dice, who, other),
        16 => arrange(world, dice, who, anyone),
        17 => set(world, dice, who, anyone),
        _ => direct(world, dice, who, other),
    }
}

/// Now and then, answers an open choice with some of its options, which may be too few or too many.
fn answer(world: &mut World<impl EveryForm>, dice: &mut Dice) -> Option<Result<(), Refused>> {
    let choice = dice.pick(world.choices()).filter(|_| dice.below(4) == 0)?;
    let mut options = choice.options().skip(dice.below(2) as usize);
    let picks: [_; 3] = core::array::from_fn(|_| options.next());
    let (chooser, count) = (choice.chooser(), choice.fewest() + dice.below(2) as usize);
    drop(options);
    Some(world.answer(chooser, picks.into_iter().flatten().take(count)))
}

fn act(world: &mut World<impl EveryForm>, dice: &mut Dice, who: Actor) -> Result<(), Refused> {
    let grant = world.get(who).and_then(|view| dice.pick(view.abilities())).ok_or(Refused::NotGranted)?;
    let (ability, item) = (grant.ability(), grant.item());
    let aim = match grant.targeting() {
        Targeting::Point => Aim::at(dice.point()),
        _ => Aim::at(dice.pick(world.targets(who, ability)).or_else(|| dice.unit(world))),
    };
    let aim = item.map_or(aim, |item| aim.through(item));
    let foreseen = world.can(who, ability, aim).map_err(Refused::from);
    assert_eq!(world.act(who, ability, aim), foreseen, "`can` should give the answer that `act` does");
    foreseen
}

fn effect(world: &mut World<impl EveryForm>, dice: &mut Dice, who: Actor, other: Actor) -> Result<(), Refused> {
    let effect: EffectId = dice.id(world);
    match dice.below(12) {
        0 => world.remove(who, dice.id::<TagId>(world)),
        1 => world.remove(who, Remove::new(Tag::Curse).up_to(1).stacks(2).given_by(other)),
        2 => world.apply(who, Apply::new(Effect::Burning).by(other).adding(Var::BurningDose, 0.75)),
        3 => world.apply(who, Apply::new(effect).stacks(dice.below(6) as i32 - 2)),
        4..=7 => world.apply(who, Apply::new(effect).by(other).lasting(dice.below(40))),
        _ => world.apply(who, effect),
    }
}

fn change(world: &mut World<impl EveryForm>, dice: &mut Dice, who: Actor, other: Actor) -> Result<(), Refused> {
    let (amount, pool) = (dice.below(60_000) as f64 / 1000.0, dice.id::<PoolId>(world));
    match dice.below(8) {
        0 => world.heal(who, Change::of(amount).by(other)),
        1 => world.gain(who, pool, amount),
        2 => world.lose(who, pool, Change::of(amount).tagged(Tag::Curse)),
        3 | 4 => world.revive(dice.pick(world.query().having(Tag::Fallen).iter()).unwrap_or(who), amount),
        5 => world.deal(who, Change::of(amount).tagged(dice.id::<TagId>(world))),
        _ => world.deal(who, Change::of(amount).tagged(Tag::Physical).tagged(Tag::Attack).by(other)),
    }
}

fn arrange(world: &mut World<impl EveryForm>, dice: &mut Dice, who: Actor, anyone: Actor) -> Result<(), Refused> {
    let pile = Pile::all()[dice.below(3) as usize];
    let side = world.get(who).and_then(|view| view.team()).unwrap_or(anyone);
    match dice.below(9) {
        0 | 1 => world.make_at(Make::new(dice.id::<ArchetypeId>(world)).link(Link::Team, side), dice.point()).map(drop),
        2 => world.make_in([Archetype::Sword, Archetype::Lamp][dice.below(2) as usize], who, pile).map(drop),
        3 => world.destroy(anyone),
        4 => world.move_to(anyone, who, pile),
        5 => world.move_to_top(anyone, who, pile),
        6 => world.shuffle(who, pile),
        7 => world.place(anyone, dice.point()),
        _ => {
            world.place_all([(who, dice.point()), (anyone, dice.point().with_z(1))]);
            Ok(())
        }
    }
}

fn set(world: &mut World<impl EveryForm>, dice: &mut Dice, who: Actor, anyone: Actor) -> Result<(), Refused> {
    let number = dice.below(400) as f64 / 4.0;
    match dice.below(9) {
        0 => world.set_base(who, Stat::MaxHealth, number),
        1 => world.set_base(anyone, Stat::all()[dice.below(Stat::all().len() as u64) as usize], number / 10.0 - 1.0),
        2 => world.set_pool(who, Pool::Mana, number),
        3 => world.set_link(who, Link::Pet, anyone),
        4 => world.set_link(who, Link::Team, dice.pick(world.all::<Side>()).map_or(anyone, Actor::from)),
        5 => world.set_global(Global::Boss, anyone),
        6 => world.set_property(who, Property::Rank, number),
        7 => world.set_property(who, Property::Home, dice.point()),
        _ => world.set_property(who, Property::Element, Tag::Cold),
    }
}

fn direct(world: &mut World<impl EveryForm>, dice: &mut Dice, who: Actor, other: Actor) -> Result<(), Refused> {
    let flight = dice.pick(world.flights().filter(|flight| flight.is_moved_by_game())).map(|flight| flight.flight());
    match (dice.below(12), flight) {
        (0..=2, Some(flight)) => world.report_meeting(flight, other),
        (3, Some(flight)) => world.end_flight_at(flight, dice.point()),
        (4, _) => world.stop_by(who, other),
        (5, _) => world.keep_acting(who, Ability::Strike, other),
        (6, _) => world.keep_going(who, dice.point()),
        (7, _) => world.halt(who),
        (8, _) => world.act(who, dice.id::<AbilityId>(world), other),
        (9, _) => world.raise(Raise::new(Event::Shouted).of(who).by(other).tagged(Tag::Loud).amount(dice.below(8))),
        _ => world.raise(Event::RoundStarted),
    }
}

/// SplitMix64.
pub struct Dice(pub u64);

impl Dice {
    pub fn below(&mut self, bound: u64) -> u64 {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let bits = (self.0 ^ (self.0 >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let bits = (bits ^ (bits >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
        (bits ^ (bits >> 31)) % bound.max(1)
    }

    fn pick<T>(&mut self, mut items: impl Iterator<Item = T> + Clone) -> Option<T> {
        let count = items.clone().count();
        items.nth(self.below(count as u64) as usize)
    }

    fn unit(&mut self, world: &World<impl EveryForm>) -> Option<Actor> {
        self.pick(world.actors().filter(|&actor| world.has(actor, Tag::Unit)))
    }

    fn id<I: Id>(&mut self, world: &World<impl EveryForm>) -> I {
        self.pick(world.ids()).expect("the catalog has ids of every kind")
    }

    fn point(&mut self) -> Point {
        Point::new(self.below(160) as f64 / 10.0 - 8.0, self.below(100) as f64 / 10.0 - 5.0)
    }
}
