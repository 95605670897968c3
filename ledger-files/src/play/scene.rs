//! The world of one play, with the play standing in for the game.

use std::collections::BTreeMap;

use ledger_runtime::internal::tables::Tables;
use ledger_runtime::internal::{
    Activating, AnyRules, Frame, Kernel, Layout, Rules, Spot, checksum, grown, room_after, transfer,
};
use ledger_runtime::{Actor, FactId, Number, Party, Point, Request, Space};

use super::failure::Miss;
use super::patch::Losses;
use super::script::{About, Act, Code, Value};
use super::witness::Witness;
use super::words::Names;
use crate::model::Local;

pub(super) struct Scene<'a> {
    rules: &'a dyn Rules,
    layout: Layout,
    block: Vec<u64>,
    locals: &'a [Local],
    /// The handle that each of the play's names holds.
    pub held: Vec<u64>,
    pub facts: Facts,
    pub witness: Witness<'a>,
}

/// The answers that a play has given. All else is the plane's.
#[derive(Default)]
pub(super) struct Facts(pub BTreeMap<(FactId, Subject, Subject), Number>);

impl Space for Facts {
    fn fact_about(&self, fact: FactId, first: Party, second: Party) -> Number {
        let [first, second] = [first, second].map(|party| match (party.actor(), party.point()) {
            (None, Some(point)) => Subject::at(point),
            (actor, _) => Subject::Actor(actor.unwrap_or(Actor::NONE)),
        });
        self.0.get(&(fact, first, second)).copied().unwrap_or_default()
    }
}

/// What a fact or a request is about.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Subject {
    Actor(Actor),
    Point([Number; 2]),
}

impl Subject {
    fn at(point: Point) -> Self {
        Self::Point([point.x(), point.y()])
    }

    pub fn of(request: &Request) -> Self {
        request.point().map_or(Self::Actor(request.subject()), Self::at)
    }
}

/// The kernel, for the length of one order or read, with the play's names.
pub(super) struct Call<'c, 'k> {
    pub kernel: &'c mut Kernel<'k>,
    pub held: &'c [u64],
}

impl<'a> Scene<'a> {
    pub fn new(rules: &'a dyn Rules, locals: &'a [Local], seed: u64) -> Result<Self, Miss> {
        let tables = rules.tables();
        let layout = Layout::new(&tables.shape, tables.room()).ok_or_else(too_big)?;
        let block = zeroed(&layout)?;
        let witness = Witness { sequel: None, caused: Default::default(), forced: BTreeMap::new(), spectator: None };
        let held = vec![Actor::NONE.0; locals.len()];
        let mut scene = Self { rules, layout, block, locals, held, facts: Facts::default(), witness };
        scene.call(|call| call.kernel.begin(seed));
        Ok(scene)
    }

    pub fn tables(&self) -> &'a Tables {
        self.rules.tables()
    }

    pub fn call<T>(&mut self, with: impl FnOnce(&mut Call<'_, '_>) -> T) -> T {
        let mut kernel = Kernel::acting(&mut self.block, &self.layout, AnyRules::from_dyn(self.rules));
        if self.witness.is_needed() {
            kernel.observe(&mut self.witness);
        }
        if !self.facts.0.is_empty() {
            kernel.lend(&mut self.facts);
        }
        let outcome = with(&mut Call { kernel: &mut kernel, held: &self.held });
        let faults: Vec<_> = std::iter::from_fn(|| kernel.next_fault()).collect();
        faults.into_iter().for_each(|(kind, site)| self.witness.caused.fault(kind, site));
        outcome
    }

    pub fn reading(&self) -> Kernel<'_> {
        Kernel::reading(&self.block, &self.layout, AnyRules::from_dyn(self.rules))
    }

    pub fn tick(&mut self) {
        if self.witness.spectator.is_some() {
            let clock = self.reading().clock() + 1;
            self.witness.tell(|spectator| spectator.tick_begins(clock));
        }
        self.call(|call| call.kernel.tick());
    }

    pub fn cue_ends(&mut self) {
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
            into.lend(&mut self.facts);
            let opened = transfer(&from, &mut into, &mut |lost| {
                losses.entry(lost.name().to_owned()).or_default().insert(lost.kind().to_string());
            });
            let Err(error) = opened else { break (layout, block, losses) };
            room =
                grown(room, &error).ok_or_else(|| Miss::new("the world to open under the patch", error.to_string()))?;
        };
        (self.rules, self.layout, self.block) = (rules, layout, block);
        // Takes the faults of opening out of the world, so that the next step isn't blamed for them.
        self.call(|_| ());
        Ok(losses)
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
