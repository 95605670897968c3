//! The steps of a play, ready to run.

use ledger_runtime::internal::Spot;
use ledger_runtime::{AbilityId, ArchetypeId, FactId, Number, StreamId};

use super::condition::Check;
use super::expect::Expectation;
use super::sequel::Sequel;
use crate::load;
use crate::model::{self, Kind, LocalId};
use crate::source::Span;

pub(super) struct Prepared {
    pub cues: Vec<Cue>,
    /// The names and kinds of its measures, in the order first written.
    pub measures: Vec<(String, Kind)>,
    /// The number on its first `seed` line.
    pub first_seed: Option<u64>,
    /// How many draws its `force` steps list between them.
    pub forced: usize,
}

/// One step of a play, ready to run.
pub(super) struct Cue {
    pub span: Span,
    pub action: Action,
    pub sequel: Sequel,
}

pub(super) enum Action {
    Order(Order),
    Bot(Bot),
    Always(Check),
    Find(LocalId, Search),
    Tick(Value),
    Wait(Value),
    WaitUntil(Check, Value),
    Repeat {
        until: Option<Check>,
        count: Value,
        cues: Vec<Cue>,
    },
    Seed(u64),
    Fact(FactId, Value, About, Number),
    /// `joins` if a `force` of the same stream is right above it: it then adds to those draws, and doesn't replace them.
    Force {
        stream: StreamId,
        draws: Vec<f64>,
        joins: bool,
    },
    Replay(Option<usize>, u64),
    Measure(usize, Value),
    Save,
    Patch(Option<usize>),
    Label,
    Expect(Expectation),
}

/// What a game would order, and the world may refuse.
pub(super) enum Order {
    Make(LocalId, load::Script),
    Step { step: load::Script, by: Option<Value> },
    Game(GameOrder),
}

/// One that becomes a game's `Order` once its expressions are worked out.
pub(super) enum GameOrder {
    Act { act: Act, tried: bool },
    Report(LocalId, Option<Value>),
    Place(Vec<(Value, Spot)>),
    KeepActing(Value, AbilityId, Value),
    KeepGoing(Value, Spot),
    Halt(Value),
    Answer(Value, Vec<Pick>),
}

pub(super) struct Bot {
    pub actor: Value,
    pub score: Option<Value>,
    pub depth: u32,
}

pub(super) enum About {
    Actor(Value),
    Spot(Spot),
}

pub(super) enum Pick {
    Value(Value),
    Named(model::TagId),
    Nth(Value),
}

pub(super) enum Search {
    Newest(ArchetypeId),
    Flight,
    NthActor(u64),
    NthFlight(u64),
    Query(load::Script),
}

pub(super) struct Act {
    pub actor: Value,
    pub ability: AbilityId,
    pub target: Option<Value>,
    pub spot: Spot,
    pub through: Option<Value>,
}

/// An expression.
pub(super) struct Value {
    pub code: Code,
    pub kind: Kind,
    pub span: Span,
}

pub(super) enum Code {
    Constant(f64),
    /// A bare name, which still names an actor that has gone.
    Name(LocalId),
    Computed(load::Script),
}
