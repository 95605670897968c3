//! `search`: one node of a card game's AI. Copy a position, play a card, end the turn and read the score.

use std::hint::black_box;

use ledger_runtime::{Actor, Aim, Apply, Make, Room};

use crate::inputs::input;
use crate::measure::{Side, Totals, Trial, Workload};
use crate::sides::{assert_no_fault, ledger_sides_in};
use rules::{Ability, Archetype, Effect, Link, Pile, Pool, Stat, World};

mod rules {
    ledger_runtime::include_catalog!("search");
}

const POSITIONS: usize = 8;
const CARDS: usize = 30;
const MONSTERS: usize = 3;
const NODES: usize = 4_000;

pub fn workloads() -> Vec<Workload> {
    let tight = Room::for_actors(40).with_effects(24).with_grants(24).with_flights(0).with_marks(0);
    let workload = |(name, room)| {
        let ours = ledger_sides_in(room, "content/search.ledger", Ledger::new);
        Workload::game(name, NODES, 15.0, Side::new("plain", Plain::new), ours)
    };
    [("search", World::ROOM), ("search-tight", tight)].map(workload).into()
}

#[derive(Clone, Copy, Default, PartialEq)]
enum Card {
    #[default]
    Jab,
    Brace,
    Crush,
    Lunge,
    Wave,
}

/// A position's cards: 5 in the hand, 20 to draw and 5 discarded.
fn deck(position: usize) -> [Card; CARDS] {
    let kinds = [Card::Jab, Card::Brace, Card::Crush, Card::Lunge, Card::Wave];
    std::array::from_fn(|index| kinds[input((position * 100 + index) as u64) as usize % kinds.len()])
}

/// A monster's Health and Bite.
fn monster(position: usize, index: usize) -> (i32, i32) {
    (10 + (input((7_000 + position * 10 + index) as u64) % 35) as i32, 5 + 2 * index as i32)
}

/// The position, the card in its hand and the monster aimed at.
fn choice(node: u64) -> (usize, usize, usize) {
    let drawn = input(node) as usize;
    (node as usize / 16 % POSITIONS, drawn % 5, (drawn >> 8) % MONSTERS)
}

#[derive(Clone, Copy, Default)]
struct Cards {
    cards: [Card; 31],
    len: u8,
}

impl Cards {
    fn of(cards: impl IntoIterator<Item = Card>) -> Self {
        let mut pile = Self::default();
        cards.into_iter().for_each(|card| pile.push(card));
        pile
    }

    fn push(&mut self, card: Card) {
        self.cards[usize::from(self.len)] = card;
        self.len += 1;
    }

    fn pop(&mut self) -> Option<Card> {
        self.len = self.len.checked_sub(1)?;
        Some(self.cards[usize::from(self.len)])
    }

    fn as_slice(&self) -> &[Card] {
        &self.cards[..usize::from(self.len)]
    }

    fn remove(&mut self, at: usize) {
        self.cards.copy_within(at + 1..usize::from(self.len), at);
        self.len -= 1;
    }
}

#[derive(Clone, Copy, Default)]
struct Fighter {
    health: i32,
    block: i32,
    bite: i32,
    might: i32,
    weak: i32,
    exposed: i32,
    plated: i32,
    fervour: bool,
    ring: bool,
    coat: bool,
    scales: bool,
}

impl Fighter {
    fn hurt(&mut self, amount: i32) {
        if self.health > 0 {
            let blocked = amount.min(self.block);
            self.block -= blocked;
            self.health = (self.health - (amount - blocked)).max(0);
        }
    }

    fn attack(&mut self, target: &mut Self, base: i32) {
        let amount = base + self.might + i32::from(self.ring);
        target.hurt(amount * if self.weak > 0 { 3 } else { 4 } * if target.exposed > 0 { 3 } else { 2 } / 8);
        if target.scales {
            self.hurt(3);
        }
    }

    fn brace(&mut self, base: i32) {
        self.block += base + if self.coat { 2 } else { 0 };
    }

    fn end_turn(&mut self) {
        self.block += self.plated;
        self.might += if self.fervour { 2 } else { 0 };
        self.weak = (self.weak - 1).max(0);
        self.exposed = (self.exposed - 1).max(0);
    }
}

#[derive(Clone, Copy)]
struct Fight {
    hero: Fighter,
    monsters: [Fighter; MONSTERS],
    energy: i32,
    draw: Cards,
    hand: Cards,
    discard: Cards,
}

impl Fight {
    fn draw(&mut self, cards: usize) {
        for _ in 0..cards {
            if self.hand.len < 10
                && let Some(card) = self.draw.pop()
            {
                self.hand.push(card);
            }
        }
    }

    #[inline(never)]
    fn play(&mut self, at: usize, target: usize) -> Option<()> {
        let card = *self.hand.as_slice().get(at)?;
        let price = if matches!(card, Card::Crush | Card::Wave) { 2 } else { 1 };
        let (hero, target) = (&mut self.hero, self.monsters.get_mut(target)?);
        if hero.health == 0 || self.energy < price || (card != Card::Brace && target.health == 0) {
            return None;
        }
        self.energy -= price;
        match card {
            Card::Jab => hero.attack(target, 6),
            Card::Brace => hero.brace(5),
            Card::Crush => {
                hero.attack(target, 8);
                target.exposed += 2;
            }
            Card::Lunge => {
                hero.attack(target, 9);
                self.draw(1);
            }
            Card::Wave => {
                hero.attack(target, 5);
                hero.brace(5);
                target.weak += 2;
                self.draw(1);
            }
        }
        self.hand.remove(at);
        self.discard.push(card);
        Some(())
    }

    #[inline(never)]
    fn end_turn(&mut self) {
        self.hand.as_slice().iter().for_each(|&card| self.discard.push(card));
        self.hand.len = 0;
        self.hero.end_turn();
        for monster in self.monsters.iter_mut().filter(|it| it.health > 0) {
            monster.block = 0;
            if self.hero.health > 0 {
                monster.attack(&mut self.hero, monster.bite);
            }
            monster.end_turn();
        }
        (self.hero.block, self.energy) = (0, 3);
        self.draw(5);
    }

    #[inline(never)]
    fn score(&self) -> i64 {
        let threat: i32 = self.monsters.iter().map(|it| it.health + 2 * it.might - 3 * it.weak - it.exposed).sum();
        (3 * self.hero.health + i32::from(self.hand.len) - threat).into()
    }
}

pub struct Plain {
    positions: Vec<Fight>,
    trial: Fight,
    node: u64,
    scores: i64,
}

impl Plain {
    pub fn new() -> Self {
        let position = |position: usize| {
            let deck = deck(position);
            let relics = Fighter { ring: true, coat: true, scales: true, ..Fighter::default() };
            Fight {
                hero: Fighter { health: 70, might: 2, plated: 3, ..relics },
                monsters: std::array::from_fn(|index| {
                    let (health, bite) = monster(position, index);
                    Fighter { health, bite, fervour: index == 0, exposed: i32::from(index == 1), ..Fighter::default() }
                }),
                energy: 3,
                hand: Cards::of(deck[..5].iter().copied()),
                draw: Cards::of(deck[5..25].iter().rev().copied()),
                discard: Cards::of(deck[25..].iter().copied()),
            }
        };
        Self { positions: (0..POSITIONS).map(position).collect(), trial: position(0), node: 0, scores: 0 }
    }
}

impl Trial for Plain {
    fn run(&mut self) {
        for _ in 0..NODES {
            let (position, card, target) = choice(self.node);
            *black_box(&mut self.trial) = self.positions[position];
            self.trial.play(card, target).unwrap();
            self.trial.end_turn();
            self.scores += self.trial.score();
            self.node += 1;
        }
    }

    fn totals(&self) -> Totals {
        vec![("scores", self.scores as f64)]
    }
}

struct Position {
    world: World,
    hero: Actor,
    monsters: [Actor; MONSTERS],
    hand: Vec<(Actor, Ability)>,
}

impl Position {
    fn new(position: usize, mut world: World) -> Self {
        let [ours, theirs] = [(); 2].map(|()| world.make(Make::new(Archetype::Side)).unwrap());
        let hero = world.make(Make::new(Archetype::Hero).link(Link::Team, ours)).unwrap();
        let monsters = std::array::from_fn(|index| {
            let (health, bite) = monster(position, index);
            let monster = rules::actors::Monster {
                max_health: Some(health.into()),
                bite: Some(bite.into()),
                team: Some(theirs),
                ..Default::default()
            };
            Actor::from(world.make(monster).unwrap())
        });
        for relic in [Archetype::Ring, Archetype::Coat, Archetype::Scales] {
            world.make_in(Make::new(relic), hero, Pile::Relics).unwrap();
        }
        world.apply(hero, Apply::new(Effect::Might).stacks(2)).unwrap();
        world.apply(hero, Apply::new(Effect::Plated).stacks(3)).unwrap();
        world.apply(monsters[0], Effect::Fervour).unwrap();
        world.apply(monsters[1], Effect::Exposed).unwrap();
        let cards = deck(position).into_iter().enumerate().map(|(index, card)| {
            let (archetype, ability) = match card {
                Card::Jab => (Archetype::Jab, Ability::Jab),
                Card::Brace => (Archetype::Brace, Ability::Brace),
                Card::Crush => (Archetype::Crush, Ability::Crush),
                Card::Lunge => (Archetype::Lunge, Ability::Lunge),
                Card::Wave => (Archetype::Wave, Ability::Wave),
            };
            let pile = match index {
                0..5 => Pile::Hand,
                5..25 => Pile::Draw,
                _ => Pile::Discard,
            };
            (world.make_in(Make::new(archetype), hero, pile).unwrap(), ability)
        });
        let mut hand: Vec<_> = cards.collect();
        hand.truncate(5);
        Self { world, hero, monsters, hand }
    }
}

pub struct Ledger {
    positions: Vec<Position>,
    trial: World,
    node: u64,
    scores: i64,
}

impl Ledger {
    pub fn new(empty: World) -> Self {
        let positions = (0..POSITIONS).map(|position| Position::new(position, empty.clone())).collect();
        Self { positions, trial: empty, node: 0, scores: 0 }
    }
}

#[inline(never)]
fn copy(world: &mut World, position: &Position) {
    world.copy_from(&position.world).unwrap();
}

#[inline(never)]
fn play(world: &mut World, position: &Position, card: usize, target: usize) {
    let (card, ability) = position.hand[card];
    let aim = if ability == Ability::Brace { Aim::at(()) } else { Aim::at(position.monsters[target]) };
    world.act(position.hero, ability, aim.through(card)).unwrap();
}

#[inline(never)]
fn end_turn(world: &mut World, position: &Position) {
    world.act(position.hero, Ability::EndTurn, ()).unwrap();
}

#[inline(never)]
fn score(world: &World, position: &Position) -> i64 {
    let threat = position.monsters.iter().map(|&monster| {
        let monster = world.view(monster).unwrap();
        monster.pool(Pool::Health).unwrap().floor() + 2 * monster.stat(Stat::Power).floor()
            - 3 * monster.stacks(Effect::Weak)
            - monster.stacks(Effect::Exposed)
    });
    let hero = world.view(position.hero).unwrap();
    3 * hero.pool(Pool::Health).unwrap().floor() + hero.pile(Pile::Hand).len() as i64 - threat.sum::<i64>()
}

impl Trial for Ledger {
    fn run(&mut self) {
        for _ in 0..NODES {
            let (position, card, target) = choice(self.node);
            let position = &self.positions[position];
            copy(&mut self.trial, position);
            play(&mut self.trial, position, card, target);
            end_turn(&mut self.trial, position);
            self.scores += score(&self.trial, position);
            self.node += 1;
        }
    }

    fn totals(&self) -> Totals {
        assert_no_fault(&self.trial);
        vec![("scores", self.scores as f64)]
    }
}
