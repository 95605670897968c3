//! The value of a property or a var.

use crate::{
    catalog::tables::{ArchetypeId, TagId, ValueKind},
    state::State,
    value::{number::Number, point::Point, spot::Spot},
};

/// What a property or a var holds. Numbers, tags, archetypes and points convert into it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Value {
    /// Nothing: a tag, an archetype or a point that has not been set.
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
}

impl Value {
    /// The property or the var that starts at a word.
    pub(super) fn stored(state: &State<'_>, kind: ValueKind, at: usize) -> Self {
        match (kind, state.word(at) as u32) {
            (ValueKind::Number, _) => Self::Number(Number::from_stored(state.number(at))),
            (ValueKind::Point, _) => Spot::from_words(*state.chunk(at)).point().map_or(Self::None, Self::Point),
            (ValueKind::Tag, id) if id != TagId::NONE.0 => Self::Tag(TagId(id)),
            (ValueKind::Archetype, id) if id != ArchetypeId::NONE.0 => Self::Archetype(ArchetypeId(id)),
            _ => Self::None,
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
    Point: Point;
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
