//! The ids of what a catalog defines. Each is a row of one of its tables.

macro_rules! ids {
    ($($(#[$doc:meta])* $name:ident,)*) => {$(
        $(#[$doc])*
        ///
        /// The generated enum of the same kind converts into it, and compares with it. It serializes as its number, which
        /// means the same only to a program with the same rules.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, serde::Serialize, serde::Deserialize)]
        #[serde(transparent)]
        pub struct $name(#[doc(hidden)] pub u32);

        impl $name {
            /// No id: an unset property, or a column that doesn't apply.
            #[doc(hidden)]
            pub const NONE: Self = Self(u32::MAX);
        }
    )*};
}

ids! {
    /// A stat.
    StatId,
    /// A pool.
    PoolId,
    /// A link that every actor has.
    LinkId,
    /// A link that the world has.
    GlobalId,
    /// A property.
    PropertyId,
    /// A pile.
    PileId,
    /// A tag, which may be the name of an effect, an ability or an archetype.
    TagId,
    /// An effect.
    EffectId,
    /// A var of an effect.
    VarId,
    /// An ability.
    AbilityId,
    /// An archetype.
    ArchetypeId,
    /// An event, built in or declared.
    EventId,
    /// A fact that the game answers.
    FactId,
    /// A command that content requests of the game.
    CommandId,
    /// A stream of random draws.
    StreamId,
}

impl TagId {
    /// `Fallen`.
    pub const FALLEN: Self = Self(0);
    /// `End.Expired`: its time or count ran out.
    pub const END_EXPIRED: Self = Self(1);
    /// `End.Spent`: it was used up.
    pub const END_SPENT: Self = Self(2);
    /// `End.Removed`: it was taken off or stopped.
    pub const END_REMOVED: Self = Self(3);
    /// `End.Gone`: its holder went.
    pub const END_GONE: Self = Self(4);
}

impl CommandId {
    /// `Push`.
    pub const PUSH: Self = Self(0);
    /// `Pull`.
    pub const PULL: Self = Self(1);
}

impl StreamId {
    /// The stream of draws that name none.
    pub const UNNAMED: Self = Self(0);
}

macro_rules! built_in_events {
    ($($id:literal $constant:ident $name:literal,)*) => {
        impl EventId {
            $(#[doc = concat!("`", $name, "`.")] pub const $constant: Self = Self($id);)*

            /// The names of the built-in events, by id. Declared events follow them.
            #[doc(hidden)]
            pub const BUILT_IN: &[&str] = &[$($name),*];
        }
    };
}

built_in_events! {
    0 DAMAGE "Damage",
    1 HEAL "Heal",
    2 GAIN "Gain",
    3 LOSS "Loss",
    4 COST "Cost",
    5 APPLY "Apply",
    6 ACTIVATE "Activate",
    7 REMOVE "Remove",
    8 COMMIT "Commit",
    9 PULSE "Pulse",
    10 CONTACT "Contact",
    11 RESOLVED "Resolved",
    12 FINISHED "Finished",
    13 STOPPED "Stopped",
    14 CREATE "Create",
    15 DESTROY "Destroy",
    16 REVIVE "Revive",
    17 MOVE "Move",
}

impl EventId {
    /// Whether it is a kind of `Change`.
    #[inline]
    pub const fn is_change(self) -> bool {
        self.0 <= Self::COST.0
    }
}
