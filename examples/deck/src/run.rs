//! One run up the stair: the world, and the reads and orders that the interface needs.

use std::borrow::Cow;

use ledger_runtime::{AbilityId, Actor, Aim, Choice, Entry, Handle, Refused, Value};

use crate::rules::actors::{Lamplighter, Monster};
use crate::rules::{Ability, Pile, Tag, View, World, views};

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
pub enum Order {
    Act(AbilityId, Aim),
    Answer(Value),
}

impl Order {
    pub fn end_turn() -> Self {
        Self::Act(Ability::EndTurn.into(), Aim::NONE)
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
            _ if self.choice().is_some() => Stage::Choosing,
            _ => Stage::Fighting,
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

    // ANCHOR: choice
    pub fn choice(&self) -> Option<Choice<'_>> {
        self.world.choice(self.hero)
    }

    /// What the player picks among: the options of a choice if one is open, and otherwise the hand.
    pub fn picks(&self) -> Vec<Value> {
        self.choice().map_or_else(|| self.hero().hand().map(Value::Actor).collect(), |open| open.options().collect())
    }

    /// A pick as a card to draw. One that is only an archetype so far is made in a copy of the world.
    pub fn shown(&self, pick: Value) -> Option<(Cow<'_, World>, Actor)> {
        match pick {
            Value::Actor(card) => Some((Cow::Borrowed(&self.world), card)),
            Value::Archetype(kind) => {
                let mut world = self.world.clone();
                let card = world.make_in(kind, self.hero, Pile::Offer).ok()?;
                Some((Cow::Owned(world), card))
            }
            _ => None,
        }
    }

    /// Gives an order, and returns all that came of it.
    pub fn give(&mut self, order: Order) -> Result<Vec<Entry>, Refused> {
        match order {
            Order::Act(ability, aim) => self.world.act(self.hero, ability, aim),
            Order::Answer(pick) => self.world.answer(self.hero, [pick]),
        }?;
        Ok(self.world.drain_journal().collect())
    }
    // ANCHOR_END: choice

    pub fn views(&self, actors: impl Iterator<Item = Actor>) -> Vec<View<'_>> {
        actors.filter_map(|actor| self.world.get(actor)).collect()
    }

    // ANCHOR: card
    /// The order that takes a pick, or why it would be refused.
    pub fn order(&self, pick: Value, target: Option<Actor>) -> Result<Order, String> {
        let (Value::Actor(card), None) = (pick, self.choice()) else { return Ok(Order::Answer(pick)) };
        let grant = self.hero().abilities().find(|grant| grant.item() == Some(card)).ok_or("it can't be played")?;
        let aim = Aim::at(target).through(card);
        self.world.can(self.hero, grant.ability(), aim).map_err(|denial| denial.to_string())?;
        Ok(Order::Act(grant.ability(), aim))
    }
    // ANCHOR_END: card

    // ANCHOR: forecast
    /// What would come of an order. It is tried on a copy of the world, so no formula is written twice.
    pub fn forecast(&self, order: Order) -> Vec<Entry> {
        Self { world: self.world.clone(), hero: self.hero }.give(order).unwrap_or_default()
    }
    // ANCHOR_END: forecast
}
