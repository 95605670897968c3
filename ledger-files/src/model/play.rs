//! Plays, resolved against their catalog's model.
//!
//! A play has no holder, so none of its expressions reads `holder`, `source`, `credit`, `target`, `self` or `event`.
//! Its names are locals. One that is named again by a later `make` or `find` keeps its id.

use ledger_runtime::{FaultKind, Refused};

use super::{
    AbilityId, ArchetypeId, CommandId, Event, Expr, FactId, Initial, Local, LocalId, PileOf, ResolvedQuery, Step,
};
use super::{Kind, NameKind, StreamId, TagId, TagTest};
use crate::source::Span;

/// A `.play` file.
#[derive(Clone, Debug, Default)]
pub struct PlayFile {
    /// In the order written.
    pub plays: Vec<Play>,
    /// Its own constants, each with its amount unless it is a name. The steps have them written out.
    pub constants: Vec<(String, Option<ConstantValue>)>,
}

/// The value of a constant that is a number or a time.
#[derive(Clone, Copy, Debug)]
pub struct ConstantValue {
    /// In millionths, of a tick if it is a time.
    pub value: f64,
    /// Which of the two it is.
    pub kind: Kind,
    /// Whether it was written with `%`.
    pub is_percent: bool,
}

/// One play, which starts a new world.
#[derive(Clone, Debug)]
pub struct Play {
    /// The `play` line.
    pub span: Span,
    /// Without its quotes.
    pub title: String,
    /// Its names, and the `it`s of its queries; indexed by [`LocalId`].
    pub locals: Vec<Local>,
    /// The file's `setup` steps, then its own. One line is one step.
    pub steps: Vec<PlayStep>,
    /// How many of `steps` are the setup's.
    pub setup_steps: usize,
}

/// One line of a play.
#[derive(Clone, Debug)]
pub struct PlayStep {
    /// Its line, without those under it.
    pub span: Span,
    /// What it does.
    pub kind: PlayStepKind,
}

/// `(X, Y)`, in millionths.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Spot {
    /// Across.
    pub x: f64,
    /// Along.
    pub y: f64,
}

/// What a line of a play does.
#[derive(Clone, Debug)]
pub enum PlayStepKind {
    /// `seed N`.
    Seed(u64),
    /// `make NAME ARCHETYPE [at (X, Y) | in NAME.PILE] [with NAME = VALUE, …]`.
    Make {
        /// Names the actor.
        name: LocalId,
        /// What is made.
        archetype: ArchetypeId,
        /// Where it stands.
        at: Option<Spot>,
        /// The pile it is put in; never together with `at`.
        pile: Option<PileOf>,
        /// Each names something different.
        with: Vec<Initial>,
    },
    /// `find NAME …`.
    Find(LocalId, Sought),
    /// `[try] act …`.
    Act {
        /// The order.
        order: Act,
        /// A refusal doesn't fail the play.
        tried: bool,
    },
    /// `deal`, `heal`, `gain`, `lose`, `stop`, `apply`, `remove`, `revive`, `raise`, `destroy`, `move` or `set`, given
    /// by the game.
    Order {
        /// What is ordered.
        step: Step,
        /// The `by NAME` of `deal`, `heal`, `gain`, `lose` and `stop`.
        by: Option<Expr>,
    },
    /// `report NAME meets NAME`, or with no actor `report NAME ends`.
    Report {
        /// A local of [`Kind::Flight`](super::Kind::Flight).
        flight: LocalId,
        /// The actor met.
        meets: Option<Expr>,
    },
    /// `place NAME at (X, Y), …`, as one moment.
    Place(Vec<(Expr, Spot)>),
    /// `keep NAME ABILITY at NAME`.
    KeepActing {
        /// Who is ordered.
        actor: Expr,
        /// What it keeps using.
        ability: AbilityId,
        /// An actor.
        target: Expr,
    },
    /// `keep NAME going to (X, Y)`.
    KeepGoing(Expr, Spot),
    /// `answer NAME [with PICK…]`.
    Answer(Expr, Vec<Pick>),
    /// `bot NAME [maximizing EXPR [looking N]]`.
    Bot {
        /// Who is ordered.
        actor: Expr,
        /// A number, a time or a condition.
        score: Option<Expr>,
        /// How many orders it looks ahead: 1 if unsaid.
        depth: u32,
    },
    /// `always COND`.
    Always(Expr),
    /// `halt NAME`.
    Halt(Expr),
    /// `fact FACT NAME NAME|(X, Y) = N`.
    Fact {
        /// The question.
        fact: FactId,
        /// The actor that it is about.
        first: Expr,
        /// The other actor, or the point.
        second: About,
        /// The answer.
        value: f64,
    },
    /// `force [STREAM] N…`: each at least 0 and below 1, in millionths and not rounded.
    Force(StreamId, Vec<f64>),
    /// `tick [N]`: a COUNT, 1 if unsaid.
    Tick(Expr),
    /// `wait TIME`.
    Wait(Expr),
    /// `wait until COND within TIME`.
    WaitUntil {
        /// A condition.
        condition: Expr,
        /// A time.
        within: Expr,
    },
    /// `save`.
    Save,
    /// `patch PATH…`. The steps after it have the ids of this one of the file's catalogs, of which `catalog` names the
    /// first. If the compiler had no files to read it is `None`, and those steps are left out.
    Patch(Option<usize>),
    /// `replay PATH [through N]`.
    Replay {
        /// Which of the file's recordings it is, or `None` if the compiler had no files to read.
        recording: Option<usize>,
        /// How many of its orders are played.
        through: u64,
    },
    /// `row ID WORD…`, which is only a label; this is its id.
    Row(String),
    /// `measure NAME = EXPR`.
    Measure {
        /// What the report calls it.
        name: String,
        /// A number, a time or a condition.
        value: Expr,
    },
    /// `repeat COUNT`, or `repeat until COND at most COUNT`.
    Repeat {
        /// Asked before each turn.
        until: Option<Expr>,
        /// How many turns, or how many at most.
        count: Expr,
        /// Run each turn.
        steps: Vec<PlayStep>,
    },
    /// `expect …`.
    Expect(Expect),
}

/// `NAME|(X, Y)`, in a fact or a request.
#[derive(Clone, Debug)]
pub enum About {
    /// An actor.
    Actor(Expr),
    /// A point.
    Spot(Spot),
}

/// One of an `answer`'s picks.
#[derive(Clone, Debug)]
pub enum Pick {
    /// An actor, or any other value that a path gives.
    Value(Expr),
    /// The option that is spelled so, whichever kind of name the choice is among.
    Named(TagId),
    /// The option at this place, from 1.
    Nth(Expr),
}

/// What a `find` looks for.
#[derive(Clone, Debug)]
pub enum Sought {
    /// The newest actor of an archetype.
    Archetype(ArchetypeId),
    /// The newest flight.
    Flight,
    /// The actor that was made at this count, from 1.
    NthActor(u64),
    /// The flight that was loosed at this count.
    NthFlight(u64),
    /// The first actor that a query finds.
    Query(Box<ResolvedQuery>),
}

/// `NAME ABILITY [at NAME|(X, Y)] [through NAME]`.
#[derive(Clone, Debug)]
pub struct Act {
    /// The caster.
    pub actor: Expr,
    /// The ability.
    pub ability: AbilityId,
    /// What it is aimed at.
    pub at: PlayAim,
    /// The item whose grant is used.
    pub through: Option<Expr>,
}

/// What a play aims an order at.
#[derive(Clone, Debug)]
pub enum PlayAim {
    /// Nothing.
    None,
    /// An actor.
    Actor(Expr),
    /// A point.
    Spot(Spot),
}

/// Why a play expects an order to be refused. It is both if a tag has a refusal's name, and then either will do.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Reason {
    /// The refusal that it names.
    pub refused: Option<Refused>,
    /// The tag after a `requires … else`.
    pub tag: Option<TagId>,
}

/// What an `expect` asks.
#[derive(Clone, Debug)]
pub enum Expect {
    /// The last order was carried out.
    Done,
    /// The last order was refused.
    Refused(Reason),
    /// `NAME has|lacks TAG`.
    Has {
        /// The actor.
        actor: Expr,
        /// The tag.
        tag: TagId,
        /// `has`, not `lacks`.
        has: bool,
    },
    /// `NAME alive|gone`.
    Alive {
        /// An actor, or a [`Node::Local`](super::Node::Local) of [`Kind::Flight`](super::Kind::Flight).
        actor: Expr,
        /// `alive`, not `gone`.
        alive: bool,
    },
    /// `NAME at (X, Y)`, of an actor or, as in `Alive`, a flight.
    At(Expr, Spot),
    /// `NAME can ABILITY …`, or with a refusal `NAME cannot ABILITY … REASON`.
    Can(Act, Option<Reason>),
    /// `[no|N] event …`.
    Event(ExpectedEvent),
    /// `request COMMAND NAME|(X, Y)`.
    Request(CommandId, About),
    /// `fault FAULT`.
    Fault(FaultKind),
    /// `meta KEY of NAME for ACTOR = "TEXT"`.
    Meta {
        /// The definition, which has the key.
        of: (NameKind, u32),
        /// The key.
        key: String,
        /// Whom it is filled in for.
        actor: Expr,
        /// What it must then say.
        text: String,
    },
    /// `dropped [no] NAME`.
    Dropped {
        /// A definition's, before or after the patch.
        name: String,
        /// It doesn't say `no`.
        dropped: bool,
    },
    /// `COND [from WORD: TEXT]`. A comparison is a [`Node::Compare`](super::Node::Compare) even of two constants.
    Condition {
        /// What must be true.
        condition: Expr,
        /// Where the expected number comes from: `content: 100 - 10`.
        origin: Option<String>,
    },
    /// `A = B give or take D [from WORD: TEXT]`: three numbers or three times.
    Near {
        /// A.
        got: Expr,
        /// B.
        expected: Expr,
        /// D; the edge is included.
        tolerance: Expr,
        /// Where the expected number comes from.
        origin: Option<String>,
    },
}

/// `expect [no|N] event EVENT [of NAME] [credited to NAME] [having TAG…] [amount N]`.
#[derive(Clone, Debug)]
pub struct ExpectedEvent {
    /// Exactly this many (`no` is 0); `None` is at least one.
    pub count: Option<u64>,
    /// The event.
    pub event: Event,
    /// Its subject. A bare name still names an actor that has gone.
    pub of: Option<Expr>,
    /// Who it is credited to.
    pub credit: Option<Expr>,
    /// Asked of its tags.
    pub tags: TagTest,
    /// What landed.
    pub amount: Option<Expr>,
}

macro_rules! named {
    ($kind:ident: $($variant:ident)*) => { &[$((stringify!($variant), $kind::$variant)),*] };
}

/// The refusals that a play can name, each as it spells it.
pub const REFUSALS: &[(&str, Refused)] = named!(
    Refused: Gone NotGranted Blocked Busy OnCooldown CantPay BadTarget OutOfReach Unmet NoRoom AlreadyMet NoPlace
    Choosing NoChoice BadChoice
);

/// Likewise the faults.
pub const FAULTS: &[(&str, FaultKind)] = named!(FaultKind: Overflow DivideByZero NoRoom NoPlace ChainTooLong Unsettled);
