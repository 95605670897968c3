//! One run up the stair: the world, and the reads and orders that the interface needs.

use ledger_runtime::{AbilityId, Actor, Aim, Entry, Handle, Refused};

use crate::rules::actors::{Lamplighter, Monster};
use crate::rules::{Ability, Tag, View, World, views};

pub struct Run {
    pub world: World,
    pub hero: Handle<Lamplighter>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stage {
    Choosing,
    Fighting,
    Won,
    Lost,
}

/// Something that the hero may be told to do.
#[derive(Clone, Copy)]
pub struct Order {
    ability: AbilityId,
    aim: Aim,
}

impl Order {
    pub fn end_turn() -> Self {
        Self { ability: Ability::EndTurn.into(), aim: Aim::NONE }
    }

    pub fn take(offer: Actor) -> Self {
        Self { ability: Ability::Take.into(), aim: Aim::at(offer) }
    }
}

pub fn empty_world(seed: u64) -> World {
    World::with_room(seed, World::ROOM.with_journal(512)).expect("so small a room fits in memory")
}

impl Run {
    pub fn new(seed: u64) -> Self {
        let mut world = empty_world(seed);
        let hero = world.make(Lamplighter::default()).expect("an empty world has room for the hero");
        Self { world, hero }
    }

    pub fn hero(&self) -> views::Lamplighter<'_> {
        self.world.get(self.hero).expect("the hero falls, but never goes")
    }

    pub fn stage(&self) -> Stage {
        match self.hero() {
            hero if hero.has(Tag::Fallen) => Stage::Lost,
            hero if hero.has(Tag::Victorious) => Stage::Won,
            hero if hero.has(Tag::InFight) => Stage::Fighting,
            _ => Stage::Choosing,
        }
    }

    /// This floor's monsters, with those that have fallen.
    pub fn monsters(&self) -> impl Iterator<Item = views::Monster<'_>> {
        self.world.all::<Monster>().filter_map(|monster| self.world.get(monster))
    }

    /// The monsters that are still standing.
    pub fn targets(&self) -> Vec<Actor> {
        self.world.query().enemies_of(self.hero).iter().collect()
    }

    /// What the player picks among: the hand in a fight, and otherwise what is on offer.
    pub fn choices(&self) -> Vec<View<'_>> {
        self.views(if self.stage() == Stage::Fighting { self.hero().hand() } else { self.hero().offer() })
    }

    pub fn views(&self, actors: impl Iterator<Item = Actor>) -> Vec<View<'_>> {
        actors.filter_map(|actor| self.world.get(actor)).collect()
    }

    // ANCHOR: card
    /// The order that plays a card, or why it would be refused.
    pub fn play(&self, card: Actor, target: Option<Actor>) -> Result<Order, String> {
        let grant = self.hero().abilities().find(|grant| grant.item() == Some(card)).ok_or("it can't be played")?;
        let order = Order { ability: grant.ability(), aim: Aim::at(target).through(card) };
        self.world.can(self.hero, order.ability, order.aim).map_err(|denial| denial.to_string())?;
        Ok(order)
    }
    // ANCHOR_END: card

    /// Gives an order, and returns all that came of it.
    pub fn give(&mut self, order: Order) -> Result<Vec<Entry>, Refused> {
        self.world.act(self.hero, order.ability, order.aim)?;
        Ok(self.world.drain_journal().collect())
    }

    // ANCHOR: forecast
    /// What would come of an order. It is tried on a copy of the world, so no formula is written twice.
    pub fn forecast(&self, order: Order) -> Vec<Entry> {
        Self { world: self.world.clone(), hero: self.hero }.give(order).unwrap_or_default()
    }
    // ANCHOR_END: forecast
}
