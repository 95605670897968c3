//! The lowered code: a small tree in which every decision has been made.
//!
//! The docs give each node as Rust, with `k` the kernel, `f` the frame and `e` the event.
//! Operands are worked out left to right. Each local has its own [`Local`].

use ledger_runtime::internal::tables::{NameKind, QueryId, QueryRow, Site, Tag, TagList};

use super::op::{Form, Op};
pub use crate::model::op::Type;

/// The code of a whole catalog, for each method of `Rules`.
#[derive(Clone, Debug, Default)]
pub struct Program {
    /// Each gives a [`Type::Bool`].
    pub hear: Vec<Function>,
    /// None has a value.
    pub run: Vec<Function>,
    /// Each gives a [`Type::Word`].
    pub value: Vec<Function>,
    /// Each gives an [`Expr::Query`].
    pub query: Vec<Function>,
}

/// `{ if !GUARD { return false } STEPS; VALUE }`.
#[derive(Clone, Debug)]
pub struct Function {
    /// The `Code`s of its method that run it. Together, a method's functions have each of `0..n` once.
    pub codes: Vec<u32>,
    /// The definition it is from: `effect Burning`.
    pub owner: String,
    /// The line it is from.
    pub site: Site,
    /// Indexed by [`Local`].
    pub locals: Vec<Variable>,
    /// Only in `hear`.
    pub guard: Option<Expr>,
    /// In order.
    pub steps: Vec<Stmt>,
    /// What it gives.
    pub value: Option<Expr>,
}

/// An index into [`Function::locals`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Local(pub u32);

/// What is known of a [`Local`].
#[derive(Clone, Debug)]
pub struct Variable {
    /// Content's name for it, or a word for a temporary. It need not be unique, nor a Rust identifier.
    pub name: String,
    /// What it holds.
    pub holds: Type,
    /// Whether any [`Expr::Local`] reads it.
    pub read: bool,
    /// Whether a [`Stmt::Set`] or a [`Callee::Turns`](super::op::Callee::Turns) changes it.
    pub changes: bool,
}

/// A statement.
#[derive(Clone, Debug)]
pub enum Stmt {
    /// `let LOCAL = EXPR;`, in scope to the end of its list.
    Let(Local, Expr),
    /// `EXPR;`, dropping what it gives.
    Do(Expr),
    /// `if EXPR { … } else if EXPR { … } else { … }`, with at least one branch.
    If(Vec<(Expr, Vec<Stmt>)>, Vec<Stmt>),
    /// `LOCAL = EXPR;`.
    Set(Local, Expr),
    /// `loop { … }`.
    Loop(Vec<Stmt>),
    /// `break;`, out of the innermost loop.
    Break,
    /// `'body: { … }`: steps that may pause.
    Pausing(Vec<Stmt>),
    /// `break 'body;`.
    Pause,
}

/// An expression, or an argument of a call.
#[derive(Clone, Debug)]
pub enum Expr {
    /// A value known now.
    Constant(Constant),
    /// A local.
    Local(Local),
    /// One of a play's names, which holds an actor. A catalog has none.
    Name(u32),
    /// `f.holder`.
    Holder,
    /// One of the function's own parameters, passed on.
    Context(Context),
    /// A call with all its arguments, spelled as its row says. An argument may itself need
    /// `&mut k`.
    Call(Op, Vec<Expr>),
    /// A struct, a variant or a slice, only ever as an argument.
    Build(Form, Vec<Expr>),
    /// `&EXPR`, only ever as an argument.
    Borrow(Box<Expr>),
    /// `!EXPR`.
    Not(Box<Expr>),
    /// `A && B && …`, of two or more.
    And(Vec<Expr>),
    /// `A || B || …`, of two or more.
    Or(Vec<Expr>),
    /// `A == B`, of two ids.
    Equal(Box<Expr>, Box<Expr>),
    /// `if A { B } else { C }`, which gives this type.
    If(Type, Box<[Expr; 3]>),
    /// `{ …; EXPR }`.
    Block(Vec<Stmt>, Box<Expr>),
    /// `EXPR.0` of a name.
    IdNumber(Box<Expr>),
    /// A value of this type as a `u64`: `to_bits()`, `u64::from(bool)`, an actor's `.0`, `u64::from(id.0)`, or for a
    /// spot `words()[INDEX]`.
    ToWord(Type, Box<Expr>, usize),
    /// The reverse, from one word or a spot's three.
    FromWords(Type, Vec<Expr>),
    /// A `Criteria`; only as the value of a function of [`Program::query`].
    Query(Box<LoweredQuery>),
    /// `{ let q = QUERY; k.METHOD(&q, ASK) }`.
    Search(Box<Search>),
    /// `k.METHOD(QUERY, TAGS, ASK)`.
    NameSearch(Box<NameSearch>),
}

/// A value known when the catalog is compiled.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Constant {
    /// A finite `f64`.
    Number(f64),
    /// A `bool`.
    Bool(bool),
    /// A `u32`: a column, a slot or a row.
    Index(u32),
    /// A `u64`.
    Word(u64),
    /// A `NameKind`.
    NameKind(NameKind),
    /// `NAME(NUMBER)`, where the name is a type in `tables`: `StatId`, `Site`. `u32::MAX` is its `NONE`.
    Id(&'static str, u32),
    /// `Actor::NONE`.
    Nobody,
    /// A `Spot`. Only a play has any but `Spot::NOWHERE`.
    Spot([f64; 3]),
    /// A `Tag`.
    Tag(Tag),
    /// A `TagList`.
    Tags(TagList),
    /// `With::NONE`.
    NoWith,
}

/// A parameter of the function.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Context {
    /// `f`.
    Frame,
    /// `e`; only in `hear`.
    Event,
    /// The `Code` it was called with; only in `hear`.
    Code,
}

/// `{ let mut q = k.query(f, ID); q.CLAUSE = EXPR; …; q }`.
#[derive(Clone, Debug)]
pub struct LoweredQuery {
    /// What is fixed about it.
    pub row: Row,
    /// What is computed, in order.
    pub clauses: Vec<(Clause, Expr)>,
}

/// Where the fixed part of a query is.
#[derive(Clone, Copy, Debug)]
pub enum Row {
    /// In the catalog's tables.
    Listed(QueryId),
    /// Here, for `k.query_like`. A catalog has none.
    Own(QueryRow),
}

/// A field of the kernel's `Criteria`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs, reason = "each is the field of the same name")]
pub enum Clause {
    Of,
    Side,
    Keeper,
    Reach,
    Centre,
    Except,
    Count,
    Spread,
    Toward,
    Hop,
    Start,
}

impl Clause {
    /// Every one, in the order declared.
    pub const ALL: [Self; 11] = {
        use Clause::*;
        [Of, Side, Keeper, Reach, Centre, Except, Count, Spread, Toward, Hop, Start]
    };

    /// The field's name.
    pub fn name(self) -> &'static str {
        ["of", "side", "keeper", "reach", "centre", "except", "count", "spread", "toward", "hop", "start"]
            [self as usize]
    }
}

/// A query that is run.
///
/// ASK is `None` if it has no filter, rank or addend, and otherwise
/// `Some(&mut |k, asked, IT| match asked { Asked::Filter => f64::from(FILTER), Asked::Rank => RANK, Asked::Addend => ADDEND })`.
/// The kernel never asks for one that is missing.
#[derive(Clone, Debug)]
pub struct Search {
    /// What is done with it.
    pub method: Method,
    /// The query.
    pub query: LoweredQuery,
    /// The candidate.
    pub it: Local,
    /// A [`Type::Bool`].
    pub filter: Option<Expr>,
    /// A [`Type::Number`].
    pub rank: Option<Expr>,
    /// A [`Type::Number`].
    pub addend: Option<Expr>,
}

/// A query over names that is run. Its ASK is as a [`Search`]'s, but is given a word, and has a filter if it has anything.
#[derive(Clone, Debug)]
pub struct NameSearch {
    /// What is done with it. `First` gives a word.
    pub method: Method,
    /// The `NameQuery`, and a family's tags.
    pub arguments: [Expr; 2],
    /// The candidate.
    pub it: Local,
    /// A [`Type::Bool`].
    pub filter: Option<Expr>,
    /// A [`Type::Number`].
    pub rank: Option<Expr>,
    /// A [`Type::Number`].
    pub addend: Option<Expr>,
}

/// The kernel's ways to run a query.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Method {
    /// Gives a number.
    Count,
    /// Gives a number.
    Sum,
    /// Gives an actor.
    First,
    /// Gives a [`Type::Found`].
    Gather,
}

impl Method {
    /// The kernel's method.
    pub fn name(self) -> &'static str {
        ["count", "sum", "first", "gather"][self as usize]
    }

    /// Its method for names.
    pub fn name_for_names(self) -> &'static str {
        ["count_names", "sum_names", "first_name", "gather_names"][self as usize]
    }
}
