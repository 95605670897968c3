//! What a load tells the game.

use core::{convert::Infallible, fmt};

use super::record::VERSION;
use crate::value::handle::Actor;

/// Why a save didn't open, or a reload failed. `E` is the error of the serde format.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum LoadError<E = Infallible> {
    /// It doesn't start as a save does.
    NotASave,
    /// A later version of Ledger wrote it.
    #[non_exhaustive]
    Newer {
        /// Its format.
        version: u32,
    },
    /// The serde format couldn't read it: it is cut short, or garbled.
    Unreadable(E),
    /// Its records don't add up to its checksum.
    #[non_exhaustive]
    Corrupted {
        /// The checksum of the records that it has.
        checksum: u64,
    },
    /// Its checksum is right, but no world could be as it says. The text says what is wrong.
    Invalid(&'static str),
    /// It needs more room than this world has. The text says for what.
    NoRoom(&'static str),
    /// The rules of a reload have none of the archetypes of the world's own, so every actor would be lost. A mod has
    /// probably been loaded without the game's content.
    Unrelated,
}

impl<E: fmt::Display> fmt::Display for LoadError<E> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::NotASave => formatter.write_str("this is not a Ledger save"),
            Self::Newer { version } => {
                write!(formatter, "the save is in format {version}, and this version of Ledger reads up to {VERSION}")
            }
            Self::Unreadable(error) => write!(formatter, "the save is cut short or garbled: {error}"),
            Self::Corrupted { .. } => formatter.write_str("the save is corrupted: its checksum doesn't match"),
            Self::Invalid(problem) => write!(formatter, "the save describes an impossible world: {problem}"),
            Self::NoRoom(wanted) => write!(formatter, "the world has too little room for {wanted}"),
            Self::Unrelated => formatter.write_str(
                "the new rules have none of the game's archetypes, so every actor would be lost: \
                 load a mod after the game's own content, as `Loader::add_compiled` gives it",
            ),
        }
    }
}

impl<E: fmt::Debug + fmt::Display> core::error::Error for LoadError<E> {}

/// What is wrong with a stream of records.
#[derive(Clone, Copy)]
pub(super) enum Flaw {
    Invalid(&'static str),
    NoRoom(&'static str),
}

impl<E> From<Flaw> for LoadError<E> {
    fn from(flaw: Flaw) -> Self {
        match flaw {
            Flaw::Invalid(problem) => Self::Invalid(problem),
            Flaw::NoRoom(wanted) => Self::NoRoom(wanted),
        }
    }
}

/// Something in a save, or in a world being reloaded, that the rules no longer have a place for.
///
/// Each one is told, so an effect that ten actors held is told ten times. It displays as `effect Burning of Actor#7`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Dropped<'a> {
    pub(crate) kind: DroppedKind,
    pub(crate) name: &'a str,
    pub(crate) actor: Option<Actor>,
}

impl<'a> Dropped<'a> {
    /// What kind of thing it was.
    pub fn kind(&self) -> DroppedKind {
        self.kind
    }

    /// Its name.
    pub fn name(&self) -> &'a str {
        self.name
    }

    /// The actor that had it or was it, unless it was the world's.
    pub fn actor(&self) -> Option<Actor> {
        self.actor
    }
}

impl fmt::Display for Dropped<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{} {}", self.kind, self.name)?;
        self.actor.map_or(Ok(()), |actor| write!(formatter, " of {actor:?}"))
    }
}

/// What has been dropped so far. It is told only once the load has succeeded.
#[cfg(feature = "alloc")]
#[derive(Default)]
pub(crate) struct Drops(alloc::vec::Vec<(DroppedKind, alloc::string::String, Option<Actor>)>);

#[cfg(feature = "alloc")]
impl Drops {
    pub fn note(&mut self, dropped: Dropped<'_>) {
        self.0.push((dropped.kind, dropped.name.into(), dropped.actor));
    }

    pub fn tell(self, dropped: &mut dyn FnMut(Dropped<'_>)) {
        self.0.iter().for_each(|(kind, name, actor)| dropped(Dropped { kind: *kind, name, actor: *actor }));
    }
}

macro_rules! kinds {
    ($($(#[$doc:meta])* $kind:ident $text:literal,)*) => {
        /// What kind of thing was [`Dropped`].
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #[non_exhaustive]
        pub enum DroppedKind {
            $($(#[$doc])* $kind,)*
        }

        impl fmt::Display for DroppedKind {
            fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
                formatter.pad(match self {
                    $(Self::$kind => $text,)*
                })
            }
        }
    };
}

kinds! {
    /// An actor of this archetype, with all that it held.
    Actor "archetype",
    /// A base that had been set.
    Stat "stat",
    /// A pool.
    Pool "pool",
    /// A link, an actor's or the world's.
    Link "link",
    /// A property that had been set.
    Property "property",
    /// An item's place in this pile. The item is still in the world, with no place and no keeper.
    Pile "pile",
    /// An instance of this effect.
    Effect "effect",
    /// A var.
    Var "var",
    /// A grant of this ability.
    Ability "ability",
    /// A running cooldown: this ability's, or one shared under this name.
    Cooldown "cooldown",
    /// A windup or a channel of this ability.
    Activation "activation",
    /// A flight of this ability. The actor is its caster.
    Flight "flight",
    /// A standing order: to use this ability, or `going`.
    Order "standing order",
    /// The tag or the archetype that a property or a kept value named.
    Value "value",
    /// How far this stream of draws had got.
    Stream "stream",
    /// What a line of this effect or ability kept: a beat, what a `when` found, an aura's actors or a `once per` mark.
    Line "a line of",
    /// A body of this effect or ability that had paused, with its choice if it had one open.
    Body "a paused body of",
    /// The source of an instance of this effect, which an import has left behind. The instance goes on without one.
    Source "the source of",
}
