//! Recordings: a starting save, the orders given since, and what the space answered.

mod answers;
pub(crate) mod names;
pub(crate) mod playback;

use alloc::{boxed::Box, vec, vec::Vec};

use serde::{Deserialize, Deserializer, Serialize, Serializer};

use self::{
    answers::{Answer, Known, Listening},
    names::{Names, Naming},
};
use super::{
    access::{Acting, Acts, Lending, Reads},
    catalog::Catalog,
    preview::Unchanged,
    world::World,
};
use crate::{
    Actor, Order, Refused, Room, SavedWorld,
    kernel::{Kernel, Lent},
    save::{CHECKSUM_VERSION, Wrapper},
    state::State,
};

const WRAPPER: Wrapper = Wrapper { magic: "ledger recording", version: 1 };

/// A game as it was played, for a replay or a bug report. It serializes in any serde format.
///
/// It holds a save, each order given through it, the answers of any [`Space`](crate::Space) that was lent, and checksums.
/// So it plays back without the game. It names content by name, so it also plays under other rules, and then tells where
/// they first make a difference.
#[doc = example!(
    "let mut recording = Recording::new(&world);"
    "recording.give(&mut world, &Order::act(anna, Ability::Shoot, boris))?;"
    "recording.give(&mut world, &Order::tick())?;"
    "let file = postcard::to_allocvec(&recording)?;"
    ""
    "let recording: Recording = postcard::from_bytes(&file)?;"
    "let mut replay = recording.replay(rules::Catalog, |lost| println!(\"{lost}\"))?;"
    "replay.finish()?;"
    "assert_eq!(replay.world().checksum(), world.checksum());"
)]
#[derive(Clone)]
pub struct Recording {
    tape: Tape,
    /// What the space has last answered to each question.
    known: Known,
    period: usize,
}

/// Format 1. It may never change: a later format is another type beside it.
#[derive(Clone, Serialize, Deserialize)]
struct Tape {
    rules_hash: u64,
    /// The `CHECKSUM_VERSION` of its checksums.
    checksums: u32,
    /// Actors, effects, flights, grants, marks, paused bodies and forced draws.
    room: [u32; 7],
    start: SavedWorld,
    /// The orders that force the draws which were waiting, and what the space answers as the save opens.
    forced: Vec<Order>,
    opening: Option<Vec<Answer>>,
    checksum: u64,
    /// In an order, an id is a place in `names`. In an answer, a fact's is a place in `facts`.
    names: Names,
    facts: Vec<Box<str>>,
    steps: Vec<Step>,
}

#[derive(Clone, Serialize, Deserialize)]
struct Step {
    /// Boxed, since most are ticks and the largest order is large.
    order: Option<Box<Order>>,
    /// None if no space was lent.
    answers: Option<Vec<Answer>>,
    refused: Option<Refused>,
    checksum: Option<u64>,
}

impl Recording {
    /// Starts a recording from a world as it is. A game with a space of its own passes `&world.show(&level)`.
    pub fn new<C: Catalog>(world: &World<C, impl Reads<C>>) -> Self {
        let (reading, room, mut names) = (world.reading(), world.room(), Names::default());
        let (tables, start, mut known) = (reading.tables(), SavedWorld::from(world.save()), Known::default());
        let kernel = reading.kernel();
        let forced = world.ids().filter_map(|stream| {
            let mut draws = kernel.forced().filter(|&(of, _)| of == stream).map(|(_, draw)| draw).peekable();
            let mut order = draws.peek().is_some().then(|| Order::force_in(stream, draws))?;
            order.renumber(&mut Naming { names: &mut names, tables });
            Some(order)
        });
        let forced = forced.collect();
        let opening = reading.space.map(|space| {
            let (mut space, mut block) = (Unchanged(space), vec![0; reading.layout.words()]);
            let mut listening = Listening::new(&mut space, &mut known);
            let mut copy =
                Kernel::new(State::acting(&mut block, reading.layout), reading.rules, Lent::Given(&mut listening));
            _ = start.load(&mut copy, &mut |_| {});
            listening.answers()
        });
        let tape = Tape {
            rules_hash: world.rules_hash(),
            checksums: CHECKSUM_VERSION,
            room: [
                room.actors(),
                room.effects(),
                room.flights(),
                room.grants(),
                room.marks(),
                room.pauses(),
                room.forced(),
            ],
            start,
            forced,
            opening,
            checksum: world.checksum(),
            names,
            facts: tables.facts.iter().map(|fact| tables.name(fact.name).into()).collect(),
            steps: Vec::new(),
        };
        Self { tape, known, period: 1 }
    }

    /// Takes a checksum after only one order in so many, for a large world that gets many orders each tick.
    ///
    /// A difference is then found at the next checksum, up to that many orders after it began.
    #[must_use]
    pub fn checking_every(self, orders: usize) -> Self {
        Self { period: orders.max(1), ..self }
    }

    /// Gives the world an order, as [`World::give`] does, and records it, even if it is refused.
    ///
    /// The world must get no order any other way. After a load, a reload or an import, start a new recording.
    pub fn give<C: Catalog>(
        &mut self,
        world: &mut World<C, impl Acts<C>>,
        order: &Order,
    ) -> Result<Option<Actor>, Refused> {
        let (outcome, answers) = match world.access.acting() {
            Acting { owned, space: Lent::Given(space) } => {
                let mut listening = Listening::new(space, &mut self.known);
                (
                    World::<C, _>::through(Lending { owned, space: &mut listening }).give(order),
                    Some(listening.answers()),
                )
            }
            Acting { .. } => (world.give(order), None),
        };
        let mut order = (*order != Order::tick()).then(|| Box::new(order.clone()));
        let mut naming = Naming { names: &mut self.tape.names, tables: world.reading().tables() };
        order.iter_mut().for_each(|order| order.renumber(&mut naming));
        let checksum = (self.len() + 1).is_multiple_of(self.period).then(|| world.checksum());
        self.tape.steps.push(Step { order, answers, refused: outcome.err(), checksum });
        outcome
    }

    /// How many orders it holds.
    pub fn len(&self) -> usize {
        self.tape.steps.len()
    }

    /// Whether it holds none.
    pub fn is_empty(&self) -> bool {
        self.tape.steps.is_empty()
    }

    /// Keeps only the first orders, for a game that has undone the rest with [`World::copy_from`].
    pub fn truncate(&mut self, orders: usize) {
        self.tape.steps.truncate(orders);
        self.known = self.tape.known();
    }

    /// The [`rules_hash`](World::rules_hash) of the rules that it was played under.
    pub fn rules_hash(&self) -> u64 {
        self.tape.rules_hash
    }

    /// The room of the world that it was played in, without a journal.
    pub fn room(&self) -> Room {
        let [actors, effects, flights, grants, marks, pauses, forced] = self.tape.room;
        Room::from_counts([actors, effects, flights, grants, marks]).with_pauses(pauses).with_forced(forced)
    }
}

impl Tape {
    fn answers(&self) -> impl Iterator<Item = &Answer> {
        self.opening.iter().chain(self.steps.iter().flat_map(|step| &step.answers)).flatten()
    }

    fn known(&self) -> Known {
        let mut known = Known::default();
        self.answers().for_each(|answer| known.learn(answer));
        known
    }
}

impl core::fmt::Debug for Recording {
    fn fmt(&self, formatter: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
        formatter.debug_struct("Recording").field("orders", &self.len()).finish_non_exhaustive()
    }
}

impl Serialize for Recording {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        WRAPPER.write(&self.tape, serializer)
    }
}

impl<'de> Deserialize<'de> for Recording {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        WRAPPER.read(deserializer).map(|tape: Tape| Self { known: tape.known(), tape, period: 1 })
    }
}
