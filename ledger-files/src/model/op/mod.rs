//! The operations of the kernel, and what is known of each.
//!
//! `table.rs` has a row for each. The resolver reads a function's arguments by its row, the analysis folds what the rows
//! say they do, and both back ends call the method that the row names. So a new function is a row, a kernel method and
//! a spelling in the table of forms.

mod table;

use ledger_runtime::internal::millionths;
pub(crate) use table::operations;

use super::{Kind, NameKind};

/// What an operation takes or gives, or a local of the lowered code holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Type {
    /// `()`.
    Nothing,
    /// `f64`.
    Number,
    /// `f64`.
    Time,
    /// `f64`: numbers or times, as long as all of one call's are alike.
    Quantity,
    /// `bool`.
    Bool,
    /// `Actor`.
    Actor,
    /// `Spot`.
    Spot,
    /// `End`: a point, with the actor that stands there if it is one's.
    End,
    /// The id of a name of this kind, which may be `NONE`.
    Name(NameKind),
    /// `Tag`: a tag with its bit.
    Tag,
    /// `u64`: a value as it is stored.
    Word,
    /// `Found`.
    Found,
    /// `Draws`.
    Draws,
    /// `With`.
    With,
    /// `Result<(), Refusal>`, which is dropped.
    Outcome,

    /// The running code's frame, which content doesn't write.
    Frame,
    /// The event being heard, likewise.
    Event,
    /// The code that the function was called with, likewise.
    Code,
    /// The kind of the name that comes next, likewise.
    KindOfNext,

    /// A name of any kind, as a `u32`.
    AnyName,
    /// A fact's name.
    Fact,
    /// A pile's name.
    Pile,
    /// A stream's name, which may be left out.
    Stream,
    /// A tag, which may be left out.
    OptionalTag,
    /// A number, which is 0 if it is left out.
    OptionalNumber,
    /// The actor after `from`, which may be left out.
    Giver,
    /// The effect of `EFFECT.VAR`.
    VarOwner,
    /// The slot of that var.
    Var,

    /// Any other id, a column or a slot.
    Id,
    /// A struct or an enum, passed by value.
    Built,
    /// A struct, passed by reference.
    Borrowed,
    /// A slice.
    List,
}

impl Type {
    const TAG: Self = Self::Name(NameKind::Tag);
    const ARCHETYPE: Self = Self::Name(NameKind::Archetype);
    const ABILITY: Self = Self::Name(NameKind::Ability);
    const EFFECT: Self = Self::Name(NameKind::Effect);

    /// How lowered code holds a value of this kind.
    pub fn of(kind: Kind) -> Self {
        match kind {
            Kind::Number | Kind::Time => Self::Number,
            Kind::Condition => Self::Bool,
            Kind::Actor | Kind::Flight => Self::Actor,
            Kind::Point => Self::Spot,
            Kind::Name(kind) => Self::Name(kind),
        }
    }

    /// The kind of expression that content writes for it, if there is just one.
    pub fn kind(self) -> Option<Kind> {
        Some(match self {
            Self::Number | Self::OptionalNumber => Kind::Number,
            Self::Time => Kind::Time,
            Self::Bool => Kind::Condition,
            Self::Actor | Self::Giver => Kind::Actor,
            Self::Spot | Self::End => Kind::Point,
            Self::Name(kind) => Kind::Name(kind),
            Self::Tag | Self::OptionalTag => Kind::TAG,
            _ => return None,
        })
    }
}

/// How a call is spelled.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Callee {
    /// `k.NAME(…)`, on `&self`.
    Kernel,
    /// `k.NAME(…)`, on `&mut self`.
    KernelMut,
    /// `k.NAME(&mut LOCAL)`: the next turn of a loop.
    Turns,
    /// `millionths::NAME(…)`.
    Maths,
    /// `e.NAME`.
    EventField,
    /// `e.NAME(…)`.
    EventMethod,
}

/// One thing that an operation does.
#[derive(Clone, Copy, Debug)]
pub enum Does {
    /// It reads this of the actor it is given first, and the world is told when that moves.
    Reads(Watched),
    /// It reads something that can move without the world being told, which these words name.
    Samples(&'static str),
    /// It draws from a stream.
    Draws,
    /// It may raise a fault.
    Faults,
    /// It may raise an event or run a body.
    Raises,
    /// It pauses its body.
    Pauses,
    /// It reads only its arguments, and this works it out when they are constants.
    Folds(fn(&[f64]) -> f64),
}

/// What a followed read depends on. Where that needs an id, the call names it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs, reason = "each is what the language calls by that name")]
pub enum Watched {
    Stat,
    Base,
    Pool,
    Link,
    Global,
    Property,
    Tag,
    Instances,
    Keeper,
    Place,
    Busy,
    /// Whether the actor is in the world, and as what.
    Presence,
    /// The `radius` stat, of anyone.
    Radius,
    /// The `sight` stat, of anyone.
    Sight,
}

/// One operation.
#[derive(Clone, Copy, Debug)]
pub struct Row {
    /// The function that content calls it by, if any.
    pub function: Option<&'static str>,
    /// What it is called on.
    pub callee: Callee,
    /// Its name in Rust.
    pub method: &'static str,
    /// Its arguments in Rust, in order. Content writes them in the same order.
    pub takes: &'static [Type],
    /// Its result.
    pub gives: Type,
    /// All that it does beside giving that.
    pub does: &'static [Does],
}

macro_rules! rows {
    ($($op:ident $($function:literal)? = $callee:ident::$method:ident($($takes:ident),*) -> $gives:ident $does:expr;)*) => {
        /// An operation of the kernel.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum Op {
            $(#[doc = concat!("`", stringify!($method), "`.")] $op,)*
        }

        static ROWS: &[(Op, Row)] = {
            use Does::*;
            use Watched::*;
            &[$((Op::$op, Row {
                function: [$(Some($function),)? None][0],
                callee: Callee::$callee,
                method: stringify!($method),
                takes: &[$(Type::$takes),*],
                gives: Type::$gives,
                does: &$does,
            })),*]
        };
    };
}

operations!(rows);

impl Op {
    /// All that is known of it.
    pub fn row(self) -> &'static Row {
        &ROWS[self as usize].1
    }

    /// The operation that content calls by this name.
    pub fn function(name: &str) -> Option<Self> {
        ROWS.iter().find(|(_, row)| row.function == Some(name)).map(|(op, _)| *op)
    }

    /// What works it out, if it reads only its arguments.
    pub fn folder(self) -> Option<fn(&[f64]) -> f64> {
        self.row().does.iter().find_map(|does| if let Does::Folds(fold) = does { Some(*fold) } else { None })
    }
}
