//! The ids that index a model.

use std::ops::{Index, IndexMut};

use super::{Ability, Archetype, Effect, Head, Model, NameKind, NamedConstant, Pile, Pool, Property, Stat, Table, Tag};

/// An index into one of a model's vectors.
pub trait Id: Copy + Eq + Ord + std::hash::Hash + std::fmt::Debug + 'static {
    /// What the vector holds.
    type Entry: AsRef<Head> + 'static;
    /// Which vector it is.
    const SPACE: Space;
    /// The language's word for this kind.
    const WORD: &'static str = Self::SPACE.word();

    /// The id of the entry at `index`.
    fn from_index(index: usize) -> Self;
    /// Its position in the vector.
    fn index(self) -> usize;
    /// The vector.
    fn entries(model: &Model) -> &[Self::Entry];
    /// The vector, to change.
    fn entries_mut(model: &mut Model) -> &mut Vec<Self::Entry>;
}

macro_rules! indices {
    ($($(#[$doc:meta])* $id:ident;)*) => {$(
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub struct $id(pub u32);

        impl $id {
            /// Its position in the vector it indexes.
            pub const fn index(self) -> usize {
                self.0 as usize
            }
        }
    )*};
}

macro_rules! ids {
    ($($id:ident $space:ident $word:literal $field:ident $entry:ident;)*) => {
        /// A kind of id.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub enum Space {
            $(#[doc = concat!("[`", stringify!($id), "`].")] $space,)*
        }

        impl Space {
            /// Every kind.
            pub const ALL: &[Space] = &[$(Space::$space),*];

            /// The language's word for this kind.
            pub const fn word(self) -> &'static str {
                match self {
                    $(Space::$space => $word,)*
                }
            }
        }

        impl Space {
            /// The name of its id's type, here and in the runtime.
            pub const fn id_type(self) -> &'static str {
                match self {
                    $(Space::$space => stringify!($id),)*
                }
            }
        }

        impl Model {
            /// The heads of one kind, in id order.
            pub fn heads(&self, space: Space) -> Box<dyn Iterator<Item = &Head> + '_> {
                match space {
                    $(Space::$space => Box::new(self.$field.iter().map(AsRef::as_ref)),)*
                }
            }

            /// The head of the id of one kind that has this index.
            pub fn head_at(&self, space: Space, index: u32) -> &Head {
                match space {
                    $(Space::$space => self.head($id(index)),)*
                }
            }
        }

        $(
        indices! {
            #[doc = concat!("An index into [`Model::", stringify!($field), "`].")]
            $id;
        }

        impl Id for $id {
            type Entry = $entry;
            const SPACE: Space = Space::$space;

            fn from_index(index: usize) -> Self {
                Self(index as u32)
            }
            fn index(self) -> usize {
                self.0 as usize
            }
            fn entries(model: &Model) -> &[$entry] {
                &model.$field
            }
            fn entries_mut(model: &mut Model) -> &mut Vec<$entry> {
                &mut model.$field
            }
        }
        )*
    };
}

ids! {
    StatId Stat "stat" stats Stat;
    PoolId Pool "pool" pools Pool;
    LinkId Link "link" links Head;
    GlobalId Global "global link" globals Head;
    PropertyId Property "property" properties Property;
    PileId Pile "pile" piles Pile;
    FactId Fact "fact" facts Head;
    CommandId Command "command" commands Head;
    TableId Table "table" tables Table;
    StageId Stage "stage" stages Head;
    EventId Event "event" events Head;
    EffectId Effect "effect" effects Effect;
    AbilityId Ability "ability" abilities Ability;
    ArchetypeId Archetype "archetype" archetypes Archetype;
    TagId Tag "tag" tags Tag;
    StreamId Stream "stream" streams Head;
    CategoryId Category "category" categories Head;
    SharedCooldownId SharedCooldown "shared cooldown" shared_cooldowns Head;
    OnceId Once "once per line" onces Head;
    ConstantId Constant "constant" constants NamedConstant;
}

impl Space {
    /// Where the names of this kind are defined.
    pub const fn of(kind: NameKind) -> Self {
        match kind {
            NameKind::Archetype => Self::Archetype,
            NameKind::Ability => Self::Ability,
            NameKind::Effect => Self::Effect,
            NameKind::Tag => Self::Tag,
        }
    }
}

indices! {
    /// An index into the `locals` of the body, formula, aura, target or play it stands in.
    LocalId;
    /// An index into an effect's [`vars`](Effect::vars).
    VarId;
    /// An index into an ability's [`kept`](Ability::kept) lets.
    KeptId;
    /// An index into [`Model::tallies`].
    TallyId;
    /// An index into an ability's [`numbers`](Ability::numbers).
    NumberId;
    /// What the numbers of one name share, in whichever abilities. It indexes [`Model::number_keys`].
    NumberKey;
}

impl<I: Id> Index<I> for Model {
    type Output = I::Entry;

    fn index(&self, id: I) -> &I::Entry {
        &I::entries(self)[id.index()]
    }
}

impl<I: Id> IndexMut<I> for Model {
    fn index_mut(&mut self, id: I) -> &mut I::Entry {
        &mut I::entries_mut(self)[id.index()]
    }
}

macro_rules! headed {
    ($($entry:ident)*) => {$(
        impl AsRef<Head> for $entry {
            fn as_ref(&self) -> &Head {
                &self.head
            }
        }
    )*};
}

headed!(Stat Pool Property Pile Table Effect Ability Archetype Tag NamedConstant);

impl TagId {
    /// Held by an actor that has fallen.
    pub const FALLEN: Self = Self(0);
    /// Its time or count ran out.
    pub const END_EXPIRED: Self = Self(1);
    /// It was used up.
    pub const END_SPENT: Self = Self(2);
    /// It was taken off.
    pub const END_REMOVED: Self = Self(3);
    /// Its holder went.
    pub const END_GONE: Self = Self(4);
    /// The names of the tags that every model starts with, in id order.
    pub const BUILT_IN: [&'static str; 5] = ["Fallen", "End.Expired", "End.Spent", "End.Removed", "End.Gone"];

    /// Whether it is one of the four reasons for ending.
    pub fn is_end(self) -> bool {
        (Self::END_EXPIRED..=Self::END_GONE).contains(&self)
    }
}

impl CommandId {
    /// Away from the requester.
    pub const PUSH: Self = Self(0);
    /// Towards the requester.
    pub const PULL: Self = Self(1);
    /// The names of the commands that every model starts with, in id order.
    pub const BUILT_IN: [&'static str; 2] = ["Push", "Pull"];
}

impl StreamId {
    /// The stream of the draws that name none.
    pub const UNNAMED: Self = Self(0);
}

impl NumberKey {
    /// Each cooldown in time that terms reach.
    pub const COOLDOWN: Self = Self(0);
    /// The windup.
    pub const WINDUP: Self = Self(1);
    /// The `within` of the target, and the flight's `range`.
    pub const RANGE: Self = Self(2);
    /// The names of the keys that every model starts with, in order.
    pub const BUILT_IN: [&'static str; 3] = ["cooldown", "windup", "range"];
}
