//! The value of a property or a var.

use crate::{
    catalog::tables::{AbilityId, ArchetypeId, EffectId, NameKind, TagId, ValueKind},
    state::State,
    value::{handle::Actor, number::Number, point::Point, spot::Spot},
};

/// What a property or a var holds. Numbers, points, actors and names convert into it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, serde::Serialize, serde::Deserialize)]
#[non_exhaustive]
pub enum Value {
    /// Nothing: a point, an actor or a name that has not been set, or an actor that has gone.
    #[default]
    None,
    /// A number.
    Number(Number),
    /// A tag.
    Tag(TagId),
    /// An archetype.
    Archetype(ArchetypeId),
    /// A point.
    Point(Point),
    /// An ability.
    Ability(AbilityId),
    /// An effect.
    Effect(EffectId),
    /// An actor, which only a var holds.
    Actor(Actor),
}

impl Value {
    /// The property or the var that starts at a word.
    pub(super) fn stored(state: &State<'_>, kind: ValueKind, at: usize) -> Self {
        match (kind, state.word(at) as u32) {
            (ValueKind::Number, _) => Self::Number(Number::from_stored(state.number(at))),
            (ValueKind::Point, _) => Spot::from_words(*state.chunk(at)).point().map_or(Self::None, Self::Point),
            (ValueKind::Actor, _) => state.living(Actor(state.word(at))).some().map_or(Self::None, Self::Actor),
            (ValueKind::Name(_), u32::MAX) | (ValueKind::Time | ValueKind::Condition, _) => Self::None,
            (ValueKind::Name(kind), id) => Self::name(kind, id),
        }
    }

    /// A name of any kind.
    #[doc(hidden)]
    pub fn name(kind: NameKind, id: u32) -> Self {
        match kind {
            NameKind::Archetype => Self::Archetype(ArchetypeId(id)),
            NameKind::Ability => Self::Ability(AbilityId(id)),
            NameKind::Effect => Self::Effect(EffectId(id)),
            NameKind::Tag => Self::Tag(TagId(id)),
        }
    }

    /// The number, if it is one.
    #[inline]
    pub const fn number(self) -> Option<Number> {
        if let Self::Number(number) = self { Some(number) } else { None }
    }

    /// The tag, if it is one.
    #[inline]
    pub const fn tag(self) -> Option<TagId> {
        if let Self::Tag(tag) = self { Some(tag) } else { None }
    }

    /// The archetype, if it is one.
    #[inline]
    pub const fn archetype(self) -> Option<ArchetypeId> {
        if let Self::Archetype(archetype) = self { Some(archetype) } else { None }
    }

    /// The ability, if it is one.
    #[inline]
    pub const fn ability(self) -> Option<AbilityId> {
        if let Self::Ability(ability) = self { Some(ability) } else { None }
    }

    /// The effect, if it is one.
    #[inline]
    pub const fn effect(self) -> Option<EffectId> {
        if let Self::Effect(effect) = self { Some(effect) } else { None }
    }

    /// The actor, if it is one.
    #[inline]
    pub const fn actor(self) -> Option<Actor> {
        if let Self::Actor(actor) = self { Some(actor) } else { None }
    }

    /// The point, if it is one.
    #[inline]
    pub const fn point(self) -> Option<Point> {
        if let Self::Point(point) = self { Some(point) } else { None }
    }
}

macro_rules! values_from {
    ($($variant:ident: $($source:ty)*;)*) => {$($(
        impl From<$source> for Value {
            #[inline]
            fn from(value: $source) -> Self {
                Self::$variant(value.into())
            }
        }
    )*)*};
}

values_from! {
    Number: Number i8 i16 i32 i64 isize u8 u16 u32 u64 usize f32 f64;
    Tag: TagId;
    Archetype: ArchetypeId;
    Ability: AbilityId;
    Effect: EffectId;
    Actor: Actor;
    Point: Point;
}

impl<A> From<super::handle::Handle<A>> for Value {
    #[inline]
    fn from(handle: super::handle::Handle<A>) -> Self {
        Self::Actor(handle.into())
    }
}

impl<X: Into<Number>, Y: Into<Number>> From<(X, Y)> for Value {
    fn from(point: (X, Y)) -> Self {
        Self::Point(point.into())
    }
}

impl<X: Into<Number>, Y: Into<Number>, Z: Into<Number>> From<(X, Y, Z)> for Value {
    fn from(point: (X, Y, Z)) -> Self {
        Self::Point(point.into())
    }
}
