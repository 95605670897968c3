//! The top level of a catalog's file.

use std::sync::Arc;

use super::{AbilityLine, ArchetypeLine, EffectLine, Expr, Filter, Name, Node, Path, SheetUse, Step, TableLine};
use crate::source::{FileId, Span};
use crate::syntax::Lost;

/// One `.ledger` file.
#[derive(Clone, Debug)]
pub struct CatalogFile {
    pub file: FileId,
    pub package: Option<Package>,
    pub items: Vec<Item>,
    /// How many statements it has, towards the catalog's limit.
    pub lines: usize,
    /// How many words, numbers and symbols it has, towards the catalog's limit.
    pub words: usize,
    /// The lines that errors kept out of `items`.
    pub lost: Lost,
}

/// `package NAME [after NAME…]`
#[derive(Clone, Debug)]
pub struct Package {
    pub name: Name,
    pub after: Vec<Name>,
}

#[derive(Clone, Debug)]
pub enum Item {
    Declaration(Declaration),
    Define(AnyDefinition),
    /// `extend effect|ability|archetype|table NAME`
    Extend(AnyDefinition),
    /// `replace effect|ability|archetype|table NAME`
    Replace(AnyDefinition),
    Template(Template),
    /// `replace template …`
    ReplaceTemplate(Template),
    /// `use NAME(ARG, …)`
    Use(TemplateUse),
    UseSheet(SheetUse),
    Renamed(Renaming),
    Constant(Constant),
    /// `replace let NAME = N`
    ReplaceConstant(Constant),
}

/// `let NAME = N`, at the top level
#[derive(Clone, Debug)]
pub struct Constant {
    pub span: Span,
    /// The comment right above it, without its marks.
    pub doc: Option<Arc<str>>,
    pub name: Name,
    /// An `Error` if its line was refused.
    pub value: Expr,
}

/// `renamed KIND OLD to NEW`
#[derive(Clone, Debug)]
pub struct Renaming {
    pub span: Span,
    pub kind: RenamedKind,
    /// A var's is `EFFECT.VAR`; a stat's may be `FAMILY.TAG`; any other's is one name.
    pub old: Path,
    pub new: Path,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum RenamedKind {
    Stat,
    Pool,
    Link,
    Property,
    Pile,
    Tally,
    Stream,
    Tag,
    Event,
    /// A shared one.
    Cooldown,
    Effect,
    Ability,
    Archetype,
    Var,
}

impl RenamedKind {
    /// Each kind, with the word for it.
    pub const ALL: [(&'static str, Self); 14] = [
        ("stat", Self::Stat),
        ("pool", Self::Pool),
        ("link", Self::Link),
        ("property", Self::Property),
        ("pile", Self::Pile),
        ("tally", Self::Tally),
        ("stream", Self::Stream),
        ("tag", Self::Tag),
        ("event", Self::Event),
        ("cooldown", Self::Cooldown),
        ("effect", Self::Effect),
        ("ability", Self::Ability),
        ("archetype", Self::Archetype),
        ("var", Self::Var),
    ];

    pub fn word(self) -> &'static str {
        Self::ALL[self as usize].0
    }
}

#[derive(Clone, Debug)]
pub struct Declaration {
    pub span: Span,
    /// The comment right above it, without its marks.
    pub doc: Option<Arc<str>>,
    /// Its line has an error, so clauses may be missing. Its names are still declared.
    pub broken: bool,
    pub kind: DeclarationKind,
}

#[derive(Clone, Debug)]
pub enum DeclarationKind {
    Rate(Expr),
    Room(Box<Room>),
    Stat(Box<Stat>),
    Pool(Box<Pool>),
    /// `damage POOL`
    Damage(Name),
    /// `tags NAME… [carried]`, or `types NAME… [carried]`
    Tags {
        types: bool,
        names: Vec<Name>,
        carried: Option<Span>,
    },
    /// `stages NAME… [before|after STAGE]`
    Stages {
        names: Vec<Name>,
        beside: Option<Beside>,
    },
    Events(Vec<Name>),
    /// `link NAME [global]`
    Link {
        name: Name,
        global: Option<Span>,
    },
    Allegiance(Name),
    /// `property NAME number|point|tag|archetype|ability|effect`
    Property {
        name: Name,
        holds: ValueKind,
    },
    /// `pile NAME [up to N] [gives] [open]`
    Pile {
        name: Name,
        up_to: Option<Expr>,
        gives: Option<Span>,
        open: Option<Span>,
    },
    Tally(Box<Tally>),
    Fact(Name),
    Command(Name),
    TiesDrawn,
    TimeExact,
    DeathsTogether,
    SummonsCredited,
    Radius(Path),
    Sight(Path),
    Pace(Path),
}

/// `room [actors N] [effects N] [flights N] [grants N] [marks N] [pauses N]`
#[derive(Clone, Debug, Default)]
pub struct Room {
    pub actors: Option<Expr>,
    pub effects: Option<Expr>,
    pub flights: Option<Expr>,
    pub grants: Option<Expr>,
    pub marks: Option<Expr>,
    pub pauses: Option<Expr>,
}

/// `tally NAME counts|sums FILTER [until FILTER]`
#[derive(Clone, Debug)]
pub struct Tally {
    pub name: Name,
    /// `sums`, not `counts`.
    pub sums: bool,
    pub filter: Box<Filter>,
    pub until: Option<Box<Filter>>,
}

/// `stat NAME [by TAG…] [default N] [min N] [max N] [whole] [fraction]`
#[derive(Clone, Debug)]
pub struct Stat {
    pub name: Name,
    pub by: Vec<Name>,
    pub default: Option<Expr>,
    pub min: Option<Expr>,
    pub max: Option<Expr>,
    pub whole: Option<Span>,
    pub fraction: Option<Span>,
}

/// `pool NAME [max STAT|N] [drift STAT|N] [keeping share|missing] [whole]`. A stat is a `Path` expression.
#[derive(Clone, Debug)]
pub struct Pool {
    pub name: Name,
    pub max: Option<Expr>,
    pub drift: Option<Expr>,
    pub keeping: Option<Node<Keeping>>,
    pub whole: Option<Span>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Keeping {
    Share,
    Missing,
}

/// `before|after STAGE`
#[derive(Clone, Debug)]
pub struct Beside {
    pub before: bool,
    pub stage: Name,
}

/// What a property or a var holds. No property holds an `Actor`, and a var holds a `Number` by saying nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ValueKind {
    Number,
    Point,
    Actor,
    Name(NameKind),
}

/// The kinds of name that are values.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum NameKind {
    Tag,
    Archetype,
    Ability,
    Effect,
}

/// A heading and the lines under it.
#[derive(Clone, Debug)]
pub struct Definition<L> {
    /// The heading.
    pub span: Span,
    /// The heading and all under it.
    pub extent: Span,
    /// The comment right above it, without its marks.
    pub doc: Option<Arc<str>>,
    pub name: Name,
    /// `from TEMPLATE(ARG, …)`. Always `None` after expansion.
    pub template: Option<TemplateUse>,
    /// `from ARCHETYPE`, which only an archetype has. Expansion leaves it alone.
    pub parent: Option<Name>,
    /// `of ability|effect|tag`, which only a table has.
    pub of: Option<Node<NameKind>>,
    pub lines: Vec<Node<L>>,
    /// Lines are missing, because of an error already reported: don't complain of what it lacks.
    pub broken: bool,
}

pub type Effect = Definition<EffectLine>;
pub type Ability = Definition<AbilityLine>;
pub type Archetype = Definition<ArchetypeLine>;
pub type Table = Definition<TableLine>;

#[derive(Clone, Debug)]
pub enum AnyDefinition {
    Effect(Effect),
    Ability(Ability),
    Archetype(Archetype),
    Table(Table),
}

/// `template [effect|ability|archetype|steps|value] NAME(PARAM, …)`
#[derive(Clone, Debug)]
pub struct Template {
    /// The heading.
    pub span: Span,
    /// The heading and all under it.
    pub extent: Span,
    /// How many statements are under the heading.
    pub lines: usize,
    pub doc: Option<Arc<str>>,
    pub name: Name,
    pub params: Vec<Name>,
    /// Those of its last parameters. Each may use the parameters before its own.
    pub defaults: Vec<Expr>,
    pub body: TemplateBody,
    /// Its heading has an error, so its uses can't be checked or written out.
    pub broken: bool,
}

impl Template {
    /// The parameters that have no default.
    pub fn required(&self) -> &[Name] {
        &self.params[..self.params.len().saturating_sub(self.defaults.len())]
    }
}

#[derive(Clone, Debug)]
pub enum TemplateBody {
    /// The lines of one effect, ability or archetype. The definition has the template's name.
    Typed(AnyDefinition),
    Steps(Vec<Step>),
    Value(Expr),
    /// A name in these may hold `{PARAM}`.
    Definitions(Vec<Item>),
}

/// `NAME(ARG, …)`
#[derive(Clone, Debug)]
pub struct TemplateUse {
    pub span: Span,
    pub name: Name,
    pub args: Vec<Expr>,
}
