//! The world of one play, with the play standing in for the game.

use std::cell::Cell;

use ledger_runtime::internal::tables::Tables;
use ledger_runtime::internal::{
    Activating, AnyRules, Borrowed, Frame, Kernel, Layout, Playhead, Rules, Spot, checksum, find_renamed, grown,
    room_after, transfer,
};
use ledger_runtime::{Actor, LoadError, Number, Order, Recording, Refused, Room, Space, StreamId};

use super::cue::{About, Act, Code, Value};
use super::failure::Miss;
use super::patch::Losses;
use super::space::{Answers, Subject};
use super::witness::{Moment, Witness};
use super::words::Names;
use crate::model::Local;

thread_local! {
    /// A batch makes a world for each run. Emptying the last one is quicker than zeroing a whole block.
    static SPARE: Cell<Option<(Layout, Vec<u64>)>> = const { Cell::new(None) };
}

pub(super) struct Scene<'a> {
    rules: &'a dyn Rules,
    layout: Layout,
    block: Vec<u64>,
    locals: &'a [Local],
    /// The handle that each of the play's names holds.
    pub held: Vec<u64>,
    pub space: Answers<'a>,
    pub witness: Witness<'a>,
}

/// A scene's world and space, as they once were.
#[derive(Clone)]
pub(super) struct Position<'a> {
    packed: Box<[u64]>,
    space: Answers<'a>,
}

#[cfg(feature = "report")]
impl Position<'_> {
    pub fn bytes(&self) -> usize {
        size_of_val(&*self.packed)
    }
}

/// The kernel, for the length of one order or read, with the play's names.
pub(super) struct Call<'c, 'k> {
    pub kernel: &'c mut Kernel<'k>,
    pub held: &'c [u64],
}

impl<'a> Scene<'a> {
    /// Its world has room for this many forced draws.
    pub fn new(rules: &'a dyn Rules, locals: &'a [Local], seed: u64, forced: usize) -> Result<Self, Miss> {
        let tables = rules.tables();
        let layout = Layout::new(&tables.shape, forcing(tables.room(), forced)).ok_or_else(too_big)?;
        let spare = SPARE.take().filter(|(of, _)| *of == layout);
        let block = spare.map_or_else(|| zeroed(&layout), |(_, block)| Ok(block))?;
        let witness = Witness { sequel: None, caused: Default::default(), spectator: None };
        let held = vec![Actor::NONE.0; locals.len()];
        let mut scene = Self { rules, layout, block, locals, held, space: Answers::default(), witness };
        scene.call(|call| call.kernel.begin_again(seed));
        Ok(scene)
    }

    /// Leaves its block for this thread's next scene.
    #[cfg(feature = "report")]
    pub fn spare(self) {
        SPARE.set(Some((self.layout, self.block)));
    }

    pub fn tables(&self) -> &'a Tables {
        self.rules.tables()
    }

    pub fn call<T>(&mut self, with: impl FnOnce(&mut Call<'_, '_>) -> T) -> T {
        let mut kernel = Kernel::acting(&mut self.block, &self.layout, AnyRules::from_dyn(self.rules));
        if self.witness.is_needed() {
            kernel.observe(&mut self.witness);
        }
        if !self.space.is_the_plane() {
            kernel.lend(&mut self.space);
        }
        let outcome = with(&mut Call { kernel: &mut kernel, held: &self.held });
        let mut faults = Vec::new();
        while let Some(fault) = kernel.next_fault() {
            faults.push(fault);
        }
        faults.into_iter().for_each(|(kind, site)| self.witness.caused.fault(kind, site));
        outcome
    }

    pub fn reading(&self) -> Kernel<'_> {
        Kernel::reading(&self.block, &self.layout, AnyRules::from_dyn(self.rules))
    }

    /// Its world, with every read that a game has.
    pub fn world(&self) -> Borrowed<'_> {
        let space = Some(&self.space as &dyn Space).filter(|_| !self.space.is_the_plane());
        Borrowed::borrowing(&self.block, &self.layout, self.rules, space)
    }

    /// An order is about to be given. After a `replay`, this gives the one that the recording has in its place.
    pub fn order_begins(&mut self) -> Option<Order> {
        self.space.playhead.as_mut()?.advance(self.rules.tables())
    }

    /// Gives an order that has begun.
    pub fn give(&mut self, order: &Order) -> Result<Option<Actor>, Refused> {
        self.show_order(order);
        self.call(|call| call.kernel.give_order(order))
    }

    /// Runs one tick, and more up to `most` for as long as there is no fault and `Kernel::casting` stays the same.
    /// It gives how many it has run, which is one if anything must see each.
    pub fn tick(&mut self, most: u64) -> u64 {
        let most = if self.witness.is_needed() || self.space.playhead.is_some() { 1 } else { most };
        self.order_begins();
        self.show_order(&Order::tick());
        self.call(|Call { kernel, .. }| {
            let before = (kernel.casting(), kernel.faults_raised());
            let is_last = |_: &u64| {
                kernel.tick();
                (kernel.casting(), kernel.faults_raised()) != before
            };
            (1..=most).find(is_last).unwrap_or(most)
        })
    }

    fn show_order(&mut self, order: &Order) {
        if self.witness.spectator.is_some() && matches!(order, Order::Tick { .. }) {
            let clock = self.reading().clock() + 1;
            self.witness.tell(|spectator| spectator.tick_begins(clock));
        }
        self.show(Moment::Before(order));
    }

    pub fn show(&mut self, moment: Moment<'_>) {
        if let Some(spectator) = self.witness.spectator.take() {
            let names = Names { locals: self.locals, held: &self.held, tables: self.tables() };
            spectator.sees(&self.world(), &names, moment);
            self.witness.spectator = Some(spectator);
        }
    }

    pub fn position(&self) -> Position<'a> {
        Position { packed: self.reading().pack().into(), space: self.space.clone() }
    }

    /// Goes back to a position that it had under the same rules.
    pub fn restore(&mut self, position: &Position<'a>) {
        Kernel::acting(&mut self.block, &self.layout, AnyRules::from_dyn(self.rules)).unpack(&position.packed);
        self.space.clone_from(&position.space);
    }

    /// The actors that the play has named, and those names.
    #[cfg(feature = "report")]
    pub fn named(&self) -> impl Iterator<Item = (Actor, String)> {
        let actors = self.locals.iter().zip(&self.held).filter(|(local, _)| local.kind == crate::model::Kind::Actor);
        actors.filter_map(|(local, &held)| Some((Actor(held).some()?, local.name.to_string())))
    }

    pub fn cue_ends(&mut self) {
        self.show(Moment::AfterStep);
        let names = Names { locals: self.locals, held: &self.held, tables: self.rules.tables() };
        self.witness.tell(|spectator| spectator.cue_ends(&names));
    }

    /// An actor, as the play would call it.
    pub fn name(&self, actor: Actor) -> String {
        let names = Names { locals: self.locals, held: &self.held, tables: self.tables() };
        names.actor(actor, self.reading().archetype_of(actor))
    }

    pub fn checksum(&self) -> u64 {
        checksum(&self.reading())
    }

    /// Saves the world and loads it into a new one, where the play goes on.
    pub fn reload(&mut self) -> Result<(), Miss> {
        let mut block = zeroed(&self.layout)?;
        let mut into = Kernel::acting(&mut block, &self.layout, AnyRules::from_dyn(self.rules));
        let mut dropped = Vec::new();
        let loaded = transfer(&self.reading(), &mut into, &mut |lost| dropped.push(lost.to_string()));
        let expected = "the world to load as it was saved";
        loaded.map_err(|error| Miss::new(expected, error.to_string()))?;
        if !dropped.is_empty() {
            return Err(Miss::new(expected, dropped.join("; ")));
        }
        carry_forced(&self.reading(), &mut into);
        self.block = block;
        Ok(())
    }

    /// Saves the world and opens it under other rules, where the play goes on.
    pub fn open_under(&mut self, rules: &'a dyn Rules) -> Result<Losses, Miss> {
        let mut room = room_after(self.layout.room(), rules.tables());
        let (layout, block, losses) = loop {
            let layout = Layout::new(&rules.tables().shape, room).ok_or_else(too_big)?;
            let (mut block, mut losses) = (zeroed(&layout)?, Losses::new());
            let from = Kernel::reading(&self.block, &self.layout, AnyRules::from_dyn(self.rules));
            let mut into = Kernel::acting(&mut block, &layout, AnyRules::from_dyn(rules));
            into.observe(&mut self.witness);
            into.lend(&mut self.space);
            let opened = transfer(&from, &mut into, &mut |lost| {
                losses.entry(lost.name().to_owned()).or_default().insert(lost.kind().to_string());
            });
            carry_forced(&from, &mut into);
            let Err(error) = opened else { break (layout, block, losses) };
            room =
                grown(room, &error).ok_or_else(|| Miss::new("the world to open under the patch", error.to_string()))?;
        };
        (self.rules, self.layout, self.block) = (rules, layout, block);
        // Takes the faults of opening out of the world, so that the next step isn't blamed for them.
        self.call(|_| ());
        Ok(losses)
    }

    /// Goes on in the world that a recording starts from, and in its space.
    pub fn open_recording(&mut self, recording: &'a Recording) -> Result<(), Miss> {
        let (rules, forced) = (self.rules, self.layout.room().forced() as usize);
        let opened = recording.opening(forcing(recording.room(), forced), rules.tables(), |room| {
            let layout = Layout::new(&rules.tables().shape, room).ok_or(LoadError::NoRoom("its world"))?;
            let mut block = zeroed(&layout).map_err(|_| LoadError::NoRoom("its world"))?;
            let playhead = Playhead::open(recording, (&mut block, &layout, AnyRules::from_dyn(rules)), &mut |_| {})?;
            Ok((layout, block, Some(playhead)))
        });
        (self.layout, self.block, self.space.playhead) =
            opened.map_err(|error| Miss::new("the recording to open", error.to_string()))?;
        self.held.fill(Actor::NONE.0);
        let world = self.world();
        let cast: Vec<_> = world.actors().filter_map(|actor| Some((actor, world.view(actor)?.archetype()))).collect();
        self.witness.tell(|spectator| cast.into_iter().for_each(|(actor, archetype)| spectator.made(actor, archetype)));
        Ok(())
    }
}

fn forcing(room: Room, draws: usize) -> Room {
    room.with_forced(room.forced().max(draws.try_into().unwrap_or(u32::MAX)))
}

/// Forced draws are the game's, so no save holds them.
fn carry_forced(from: &Kernel<'_>, into: &mut Kernel<'_>) {
    let streams: std::collections::BTreeSet<_> = from.forced().map(|(stream, _)| stream).collect();
    for old in streams {
        let draws: Vec<_> = from.forced().filter(|&(stream, _)| stream == old).map(|(_, draw)| draw).collect();
        let new: Option<StreamId> = find_renamed(into.tables(), from.tables().name(from.tables()[old].name));
        _ = new.map(|new| into.force(new, draws.into_iter()));
    }
}

fn too_big() -> Miss {
    Miss::new("a world with the catalog's room", "not enough memory for it").note("lower the numbers after `room`")
}

/// Pages that a play never touches are never committed, so a large room costs little.
fn zeroed(layout: &Layout) -> Result<Vec<u64>, Miss> {
    bytemuck::try_zeroed_vec(layout.words()).map_err(|()| too_big())
}

impl Call<'_, '_> {
    /// A value's bits: a number's, 0 or 1, a handle or an id.
    pub fn bits(&mut self, value: &Value) -> u64 {
        match &value.code {
            Code::Constant(number) => number.to_bits(),
            Code::Name(name) => self.held[name.index()],
            Code::Computed(code) => code.run(self.kernel, &Frame::game(Actor::NONE), self.held),
        }
    }

    pub fn number(&mut self, value: &Value) -> f64 {
        f64::from_bits(self.bits(value))
    }

    pub fn actor(&mut self, value: &Value) -> Actor {
        Actor(self.bits(value))
    }

    pub fn optional(&mut self, value: &Option<Value>) -> Option<Actor> {
        value.as_ref().map(|value| self.actor(value))
    }

    pub fn subject(&mut self, about: &About) -> Subject {
        match about {
            About::Actor(actor) => Subject::Actor(self.actor(actor)),
            About::Spot(Spot([x, y, _])) => Subject::Point([*x, *y].map(Number::from_raw)),
        }
    }

    pub fn activating(&mut self, act: &Act) -> Activating {
        let caster = self.actor(&act.actor);
        let target = self.optional(&act.target).unwrap_or(Actor::NONE);
        let (spot, through) = (act.spot, self.optional(&act.through));
        Activating { caster, ability: act.ability, target, spot, through, free: false }
    }
}
