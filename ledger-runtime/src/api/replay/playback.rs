//! Playing a recording back.

use core::fmt;

use super::{Recording, answers::Recorded, names::Finding};
use crate::{
    Actor, Dropped, FactId, LoadError, Order, Refused, Room, Space,
    api::{catalog::Catalog, world::World},
    catalog::tables::Tables,
    kernel::{AnyRules, Kernel},
    save::{CHECKSUM_VERSION, error::Drops, grown, room_after},
    state::layout::Layout,
};

/// A place in a recording, with the space as it then answered. It is not tied to a world, so plays use it too.
#[derive(Clone)]
pub struct Playhead<'r> {
    recording: &'r Recording,
    /// How many orders have begun.
    played: usize,
    space: Recorded<'r>,
    is_lent: bool,
}

impl<'r> Playhead<'r> {
    /// Replaces the world in a block with the recording's start.
    pub fn open(
        recording: &'r Recording,
        (block, layout, rules): (&mut [u64], &Layout, AnyRules<'_>),
        dropped: &mut dyn FnMut(Dropped<'_>),
    ) -> Result<Self, LoadError> {
        let (tape, tables) = (&recording.tape, rules.tables);
        let mut head = Self { recording, played: 0, space: Recorded::default(), is_lent: tape.opening.is_some() };
        let recorded = |name: &str| tape.facts.iter().position(|fact| **fact == *name).map(|id| FactId(id as u32));
        head.space.facts = tables.facts.iter().map(|fact| recorded(tables.name(fact.name))).collect();
        head.space.begin(tape.opening.as_deref().unwrap_or_default());
        let mut kernel = Kernel::acting(block, layout, rules);
        head.space().into_iter().for_each(|space| kernel.lend(space));
        tape.start.load(&mut kernel, dropped)?;
        for order in &tape.forced {
            _ = kernel.give_order(&recording.in_ids(order.clone(), tables));
        }
        Ok(head)
    }

    /// Goes on to the next order, and gives it in today's ids.
    pub fn advance(&mut self, tables: &Tables) -> Option<Order> {
        let step = self.recording.tape.steps.get(self.played)?;
        (self.played, self.is_lent) = (self.played + 1, step.answers.is_some());
        self.space.begin(step.answers.as_deref().unwrap_or_default());
        Some(step.order.as_deref().map_or(Order::tick(), |order| self.recording.in_ids(order.clone(), tables)))
    }

    /// The space for that order, if it had one.
    pub fn space(&mut self) -> Option<&mut dyn Space> {
        self.is_lent.then_some(&mut self.space)
    }

    /// The same, for reads.
    pub fn shown(&self) -> Option<&dyn Space> {
        self.is_lent.then_some(&self.space)
    }

    /// How many orders have begun.
    pub fn played(&self) -> usize {
        self.played
    }
}

impl Recording {
    fn in_ids(&self, mut order: Order, tables: &Tables) -> Order {
        order.renumber(&mut Finding { names: &self.tape.names, tables });
        order
    }

    /// Whether its space ever answered otherwise than the plane would have.
    #[doc(hidden)]
    pub fn needs_its_space(&self) -> bool {
        !self.tape.answers().all(|answer| answer.is_the_planes())
    }

    /// Starts to play it back, in a new world that runs these rules: `rules::Catalog`, or loaded ones.
    ///
    /// `dropped` is told of each thing in its starting save that the rules no longer have.
    pub fn replay<C: Catalog + Clone>(
        &self,
        catalog: C,
        dropped: impl FnMut(Dropped<'_>),
    ) -> Result<Replay<'_, C>, LoadError> {
        self.replay_in(catalog, self.room(), dropped)
    }

    /// The same with another room, such as `recording.room().with_journal(256)` for a replay that shows a log.
    pub fn replay_in<C: Catalog + Clone>(
        &self,
        catalog: C,
        room: Room,
        mut dropped: impl FnMut(Dropped<'_>),
    ) -> Result<Replay<'_, C>, LoadError> {
        let (world, head) = self.opening(room, catalog.tables(), |room| {
            let mut world =
                World::with_catalog(catalog.clone(), 0, room).map_err(|_| LoadError::NoRoom("its world"))?;
            let mut drops = Drops::default();
            let head = Playhead::open(self, world.access.parts(), &mut |thing| drops.note(thing))?;
            drops.tell(&mut dropped);
            Ok((world, head))
        })?;
        Ok(Replay { world, head, agreed: 0, has_checked_start: false })
    }

    /// Opens it in the room that it had. Under other rules that room grows as they ask, and to hold the save.
    #[doc(hidden)]
    pub fn opening<T>(
        &self,
        room: Room,
        tables: &Tables,
        mut open: impl FnMut(Room) -> Result<T, LoadError>,
    ) -> Result<T, LoadError> {
        let is_patched = tables.settings.digest != self.rules_hash();
        let mut room = if is_patched { room_after(room, tables) } else { room };
        loop {
            match open(room) {
                Ok(opened) => return Ok(opened),
                Err(error) => room = grown(room, &error).filter(|_| is_patched).ok_or(error)?,
            }
        }
    }
}

/// A [`Recording`] that is being played back.
pub struct Replay<'r, C: Catalog> {
    world: World<C>,
    head: Playhead<'r>,
    /// How many orders had been played at the last checksum that agreed.
    agreed: usize,
    has_checked_start: bool,
}

impl<'r, C: Catalog> Replay<'r, C> {
    /// Plays the next order, and gives it, or gives how it differed. There is none after the last.
    ///
    /// It can go on after a difference. If the starting world differs already, the first call says so and plays nothing.
    pub fn step(&mut self) -> Option<Result<Order, Divergence>> {
        let tape = &self.head.recording.tape;
        if !core::mem::replace(&mut self.has_checked_start, true) && self.differs_from(Some(tape.checksum)) {
            return Some(Err(Divergence { order: None, agreed: 0, refusals: None }));
        }
        let (index, (order, refused)) = (self.played(), self.step_anyway()?);
        let step = &tape.steps[index];
        let refusals = Some([step.refused, refused.err()]).filter(|[then, now]| then != now);
        if refusals.is_some() || self.differs_from(step.checksum) {
            return Some(Err(Divergence { order: Some(index), agreed: self.agreed, refusals }));
        }
        self.agreed = if step.checksum.is_some() { index + 1 } else { self.agreed };
        Some(Ok(order))
    }

    /// Plays the next order, and gives it with what came of it, comparing nothing.
    #[doc(hidden)]
    pub fn step_anyway(&mut self) -> Option<(Order, Result<Option<Actor>, Refused>)> {
        let order = self.head.advance(self.world.reading().tables())?;
        let outcome = match self.head.space() {
            Some(space) => self.world.lend(space).give(&order),
            None => self.world.give(&order),
        };
        Some((order, outcome))
    }

    fn differs_from(&self, checksum: Option<u64>) -> bool {
        self.compares_checksums() && checksum.is_some_and(|checksum| checksum != self.world.checksum())
    }

    /// Plays all that is left, and stops at the first difference.
    pub fn finish(&mut self) -> Result<(), Divergence> {
        core::iter::from_fn(|| self.step()).try_for_each(|step| step.map(drop))
    }

    /// How many orders it has played.
    pub fn played(&self) -> usize {
        self.head.played
    }

    /// Whether this version of Ledger makes checksums as the one that recorded it did. If not, only refusals are compared.
    pub fn compares_checksums(&self) -> bool {
        self.head.recording.tape.checksums == CHECKSUM_VERSION
    }

    /// The world, as far as it has been played.
    pub fn world(&self) -> &World<C> {
        &self.world
    }

    /// The same, to drain its journal, requests and faults. An order given to it makes the replay differ.
    pub fn world_mut(&mut self) -> &mut World<C> {
        &mut self.world
    }
}

impl<C: Catalog> fmt::Debug for Replay<'_, C> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_struct("Replay").field("played", &self.played()).finish_non_exhaustive()
    }
}

/// Where a replay is not as it was recorded. It displays with orders counted from 1, as `ledger replay` prints them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Divergence {
    order: Option<usize>,
    agreed: usize,
    /// Then and now, if they differ.
    refusals: Option<[Option<Refused>; 2]>,
}

impl Divergence {
    /// The place of the order that differs, from 0. There is none if the starting world does.
    pub fn order(&self) -> Option<usize> {
        self.order
    }

    /// How many orders are known to have gone as recorded. It is fewer than those before it only if checksums are sparse.
    pub fn agreed(&self) -> usize {
        self.agreed
    }
}

impl fmt::Display for Divergence {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Some(order) = self.order else { return formatter.write_str("the starting world differs") };
        let told = |refused: Option<Refused>| {
            fmt::from_fn(move |formatter| match refused {
                Some(refused) => write!(formatter, "refused {refused:?}"),
                None => formatter.write_str("done"),
            })
        };
        match self.refusals {
            Some([then, now]) => write!(formatter, "order {} was {}, and is now {}", order + 1, told(then), told(now)),
            None if self.agreed == order => write!(formatter, "order {} leaves a different world", order + 1),
            None => write!(formatter, "one of orders {} to {} leaves a different world", self.agreed + 1, order + 1),
        }
    }
}

impl core::error::Error for Divergence {}
