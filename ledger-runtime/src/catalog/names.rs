//! The names of ids.

use super::tables::Tables;
use crate::value::id::*;

/// An id of any kind, such as an [`AbilityId`].
///
/// Name it in a bound; it can't be implemented by hand.
pub trait Id: Row {}

impl<I: Row> Id for I {}

/// What makes an [`Id`].
pub trait Row: Copy {
    /// The id of a row.
    fn at(row: u32) -> Self;

    /// Its row.
    fn row(self) -> u32;

    /// How many rows its table has, with those that a reload has removed.
    fn rows(tables: &Tables) -> u32;

    /// Its name, if the catalog defines it or once did.
    fn name(self, tables: &Tables) -> Option<&str>;

    /// Whether the catalog defines it.
    fn is_defined(self, tables: &Tables) -> bool;
}

/// An id, or a variant of a generated enum.
pub trait Named: Copy {
    /// Its name, if the catalog defines it or once did.
    fn name_in(self, tables: &Tables) -> Option<&str>;
}

impl<I: Row> Named for I {
    fn name_in(self, tables: &Tables) -> Option<&str> {
        self.name(tables)
    }
}

/// The ids of one kind that the catalog defines.
pub(crate) fn defined<I: Row>(tables: &Tables) -> impl Iterator<Item = I> + Clone {
    (0..I::rows(tables)).map(I::at).filter(|id| id.is_defined(tables))
}

/// A row of `Tables::shared`.
#[derive(Clone, Copy)]
pub(crate) struct SharedId(pub u32);

/// A row of `Tables::once`.
#[derive(Clone, Copy)]
pub(crate) struct OnceId(pub u32);

macro_rules! rows {
    ($($id:ident in $table:ident,)*) => {$(
        impl Row for $id {
            #[inline]
            fn at(row: u32) -> Self {
                Self(row)
            }

            #[inline]
            fn row(self) -> u32 {
                self.0
            }

            #[inline]
            fn rows(tables: &Tables) -> u32 {
                tables.$table.len() as u32
            }

            fn name(self, tables: &Tables) -> Option<&str> {
                tables.$table.get(self.0 as usize).map(|row| tables.name(row.name))
            }

            #[inline]
            fn is_defined(self, tables: &Tables) -> bool {
                tables.$table.get(self.0 as usize).is_some_and(|row| !row.removed)
            }
        }
    )*};
}

rows! {
    StatId in stats,
    PoolId in pools,
    LinkId in links,
    GlobalId in globals,
    PropertyId in properties,
    PileId in piles,
    TagId in tags,
    EffectId in effects,
    VarId in vars,
    AbilityId in abilities,
    ArchetypeId in archetypes,
    EventId in events,
    FactId in facts,
    CommandId in commands,
    StreamId in streams,
    SharedId in shared,
    OnceId in once,
}
