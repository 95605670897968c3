//! Plays. Where a form says `NAME` of an actor that already exists, any path is taken (`world.boss`).

use super::{Assignment, Constant, Expr, Name, Node, Path, Step};
use crate::source::{FileId, Span};

/// One `.play` file.
#[derive(Clone, Debug)]
pub struct PlayFile {
    pub file: FileId,
    /// The paths of its `catalog` lines, as written but for any quotes.
    pub catalog: Vec<Node<String>>,
    /// Its own top-level `let`s.
    pub constants: Vec<Constant>,
    /// The steps of `setup`.
    pub setup: Vec<PlayStep>,
    pub plays: Vec<Play>,
}

/// `play "TITLE"`, and its steps.
#[derive(Clone, Debug)]
pub struct Play {
    pub span: Span,
    pub title: String,
    pub steps: Vec<PlayStep>,
}

pub type PlayStep = Node<PlayStepKind>;

/// An `at` is an `Expr` that is a `Point`, a `Path` or a `Query`.
#[derive(Clone, Debug)]
pub enum PlayStepKind {
    /// `seed N`; the parser takes a whole number, so that every `u64` can be written
    Seed(u64),
    /// `make NAME ARCHETYPE [at (X, Y) | in NAME.PILE] [with NAME = VALUE, …]`
    Make {
        name: Name,
        archetype: Name,
        at: Option<Expr>,
        pile: Option<Path>,
        with: Vec<Assignment>,
    },
    /// `find NAME ARCHETYPE|flight|QUERY`
    Find {
        name: Name,
        what: Sought,
    },
    /// `[try] act NAME ABILITY [at NAME|(X, Y)] [through NAME]`
    Act {
        tried: bool,
        actor: Path,
        ability: Name,
        at: Option<Expr>,
        through: Option<Path>,
    },
    /// `stop NAME [by NAME]`
    Stop {
        actor: Path,
        by: Option<Path>,
    },
    /// `report NAME meets NAME`
    ReportMeets {
        flight: Name,
        actor: Path,
    },
    /// `report NAME ends`
    ReportEnds {
        flight: Name,
    },
    /// `deal N to NAME [TAG…] [by NAME]`
    Deal {
        amount: Expr,
        to: Path,
        tags: Vec<Path>,
        by: Option<Path>,
    },
    /// `heal N to NAME [TAG…] [by NAME]`
    Heal {
        amount: Expr,
        to: Path,
        tags: Vec<Path>,
        by: Option<Path>,
    },
    /// `gain N POOL to NAME`
    Gain {
        amount: Expr,
        pool: Name,
        to: Path,
    },
    /// `lose N POOL from NAME`
    Lose {
        amount: Expr,
        pool: Name,
        from: Path,
    },
    /// `apply`, `remove`, `revive`, `raise`, `destroy`, `move` or `set`, spelled as in a catalog
    Step(Step),
    /// `place NAME at (X, Y), …`
    Place(Vec<(Path, Expr)>),
    /// `fact FACT NAME NAME|(X, Y) = N`
    Fact {
        fact: Name,
        first: Path,
        second: Expr,
        value: Expr,
    },
    /// `tick [N]`
    Tick(Option<Expr>),
    /// `wait TIME`
    Wait(Expr),
    /// `wait until COND within TIME`
    WaitUntil {
        condition: Expr,
        within: Expr,
    },
    Save,
    /// `patch PATH…`, which is never under a `repeat`
    Patch {
        paths: Vec<Node<String>>,
        /// Which of the file's catalogs that is, once it has been read. The one that `catalog` names is 0.
        catalog: Option<usize>,
    },
    /// `replay PATH [through N]`
    Replay {
        path: Node<String>,
        through: u64,
        /// Which of the file's recordings that is, once it has been read.
        recording: Option<usize>,
    },
    /// `row ID WORD…`; the parser has checked the id
    Row {
        id: Name,
        words: String,
    },
    /// `measure NAME = EXPR`
    Measure {
        name: Name,
        value: Expr,
    },
    /// `keep NAME ABILITY at NAME`
    KeepActing {
        actor: Path,
        ability: Name,
        at: Expr,
    },
    /// `keep NAME going to (X, Y)`
    KeepGoing {
        actor: Path,
        to: Expr,
    },
    /// `answer NAME [with PICK…]`
    Answer {
        actor: Path,
        picks: Vec<Expr>,
    },
    /// `bot NAME [maximizing EXPR [looking N]]`
    Bot {
        actor: Path,
        score: Option<Expr>,
        depth: Option<Expr>,
    },
    /// `always COND`
    Always(Expr),
    /// `halt NAME`
    Halt {
        actor: Path,
    },
    /// `force [STREAM] N…`
    Force {
        stream: Option<Name>,
        draws: Vec<Expr>,
    },
    /// `repeat COUNT`
    Repeat {
        count: Expr,
        body: Vec<PlayStep>,
    },
    /// `repeat until COND at most COUNT`
    RepeatUntil {
        condition: Expr,
        at_most: Expr,
        body: Vec<PlayStep>,
    },
    /// `expect … [from WORD: TEXT]`; any expectation may give an origin
    Expect {
        what: Expectation,
        origin: Option<Origin>,
    },
    /// A line already reported, and the names that it would have bound.
    Broken {
        binds: Vec<Name>,
    },
}

#[derive(Clone, Debug)]
pub enum Sought {
    Archetype(Name),
    Flight,
    /// `actor|flight N`
    Numbered {
        is_flight: bool,
        number: u64,
    },
    /// The `Expr` is a `Query`.
    Query(Expr),
}

/// The parser doesn't check the names of reasons and faults.
#[derive(Clone, Debug)]
pub enum Expectation {
    Done,
    /// `refused REASON`
    Refused(Name),
    /// `NAME has|lacks TAG`
    Has {
        actor: Path,
        tag: Path,
        has: bool,
    },
    /// `NAME alive|gone`
    Alive {
        actor: Path,
        alive: bool,
    },
    /// `NAME at (X, Y)`
    At {
        actor: Path,
        point: Expr,
    },
    /// `NAME can ABILITY [at …] [through NAME]`, or `cannot` with its `REASON`
    Can {
        actor: Path,
        ability: Name,
        at: Option<Expr>,
        through: Option<Path>,
        refusal: Option<Name>,
    },
    Event(Box<ExpectedEvent>),
    /// `request COMMAND NAME|(X, Y)`
    Request {
        command: Name,
        about: Expr,
    },
    /// `meta KEY of NAME for ACTOR = "TEXT"`
    Meta {
        key: Name,
        of: Name,
        actor: Path,
        text: String,
    },
    /// `fault FAULT`
    Fault(Name),
    /// `dropped [no] NAME`
    Dropped {
        name: Path,
        dropped: bool,
    },
    /// `COND [give or take D]`; with a tolerance, the condition is an `=`
    Condition {
        condition: Expr,
        tolerance: Option<Expr>,
    },
}

/// `[no|N] event EVENT [of NAME] [credited to NAME] [having TAG…] [amount N]`
#[derive(Clone, Debug)]
pub struct ExpectedEvent {
    /// `no` is `Some(0)`.
    pub count: Option<u64>,
    pub event: Name,
    pub of: Option<Path>,
    pub credited_to: Option<Path>,
    pub having: Vec<Path>,
    pub amount: Option<Expr>,
}

/// `from WORD: TEXT`
#[derive(Clone, Debug)]
pub struct Origin {
    pub span: Span,
    pub word: String,
    pub text: String,
}
