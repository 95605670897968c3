//! Following a name in a save through the catalog's renamings.

use super::label::{Spelt, name_key};
use crate::catalog::{
    names::{OnceId, Row, SharedId, defined},
    tables::*,
};

/// An id that a save gives by name.
pub trait Renamable: Row {
    /// The renamings that reach it.
    const BY: &'static [Renamed];
}

macro_rules! renamable {
    ($($id:ty: $($kind:ident)*,)*) => {$(
        impl Renamable for $id {
            const BY: &'static [Renamed] = &[$(Renamed::$kind),*];
        }
    )*};
}

renamable! {
    StatId: Stat,
    PoolId: Pool,
    LinkId: Link,
    GlobalId: Link,
    PropertyId: Property,
    PileId: Pile,
    StreamId: Stream,
    TagId: Tag Effect Ability Archetype,
    SharedId: Cooldown,
    EffectId: Effect,
    AbilityId: Ability,
    ArchetypeId: Archetype,
    OnceId: ,
    EventId: ,
    FactId: ,
}

/// What a name has been renamed to, as one of these kinds.
pub(crate) fn new_names<'t>(
    tables: &'t Tables,
    kinds: &'static [Renamed],
    old: &impl Spelt,
) -> impl Iterator<Item = &'t str> {
    let beginning = old.text().as_bytes();
    tables.renamings[tables.renamings.partition_point(|row| &tables[row.old] < beginning)..]
        .iter()
        .take_while(move |row| tables[row.old].starts_with(beginning))
        .filter(move |row| kinds.contains(&row.kind) && old.is(tables.name(row.old)))
        .map(|row| tables.name(row.new))
}

/// The id that has this name, or had it before a renaming.
pub fn find_renamed<I: Renamable>(tables: &Tables, name: &str) -> Option<I> {
    let find = |name: &str| defined::<I>(tables).find(|id| id.name(tables) == Some(name));
    find(name).or_else(|| new_names(tables, I::BY, &name).find_map(find))
}

/// A digest of a name in a line, which is the same before and after any renaming.
pub(super) fn lasting_key(tables: &Tables, name: &impl Spelt) -> u64 {
    new_names(tables, &[Renamed::Word], name).next().map_or_else(|| name.key(), name_key)
}
