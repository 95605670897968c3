//! What a game shows of a definition: its comment, its `meta` lines, and its numbers.

pub(crate) mod meta;
pub(crate) mod number;

use meta::Meta;

use super::{access::Reads, catalog::Catalog, world::World};
use crate::{catalog::tables::*, value::number::Number};

/// An ability, an effect or an archetype. Their ids and the generated enums convert into it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct DefinitionId {
    kind: NameKind,
    id: u32,
}

macro_rules! definitions {
    ($($kind:ident $id:ident)*) => {$(
        impl From<$id> for DefinitionId {
            #[inline]
            fn from(id: $id) -> Self {
                Self { kind: NameKind::$kind, id: id.0 }
            }
        }
    )*};
}

definitions!(Archetype ArchetypeId Ability AbilityId Effect EffectId);

/// # Showing a definition
///
/// These read the rules that the world runs now, so they follow a reload, and find what only a mod defines.
impl<C: Catalog, A: Reads<C>> World<C, A> {
    /// The comment above a definition. It is empty if there is none.
    pub fn comment(&self, definition: impl Into<DefinitionId>) -> &str {
        let (tables, DefinitionId { kind, id }) = (self.reading().tables(), definition.into());
        tables.text_of(kind, id).map_or("", |row| tables.name(row.comment))
    }

    /// A definition's `meta` line with this key: `world.meta(Ability::Fireball, "icon")`.
    pub fn meta(&self, definition: impl Into<DefinitionId>, key: &str) -> Option<Meta<'_>> {
        let (world, DefinitionId { kind, id }) = (self.reading(), definition.into());
        world.tables().meta(kind, id, key).map(|row| Meta { world, row })
    }

    /// All of a definition's `meta` lines, each key once: its own in the order written, then those it inherits.
    pub fn metas(&self, definition: impl Into<DefinitionId>) -> impl Iterator<Item = Meta<'_>> + Clone {
        let (world, DefinitionId { kind, id }) = (self.reading(), definition.into());
        let tables = world.tables();
        let holds = move |row: &&MetaRow| {
            tables.meta(kind, id, tables.name(row.key)).is_some_and(|first| core::ptr::eq(first, *row))
        };
        tables.metas_of(kind, id).filter(holds).map(move |row| Meta { world, row })
    }

    /// A stat as an archetype declares it, without making one: its `base`, or the default, within the stat's bounds.
    ///
    /// It is `None` if the rules no longer define either.
    pub fn archetype_base(&self, archetype: impl Into<ArchetypeId>, stat: impl Into<StatId>) -> Option<Number> {
        let world = self.reading();
        let (archetype, stat) = (world.defined(archetype.into())?, world.defined(stat.into())?);
        Some(Number::from_raw(world.kernel().declared_stat(archetype, stat)))
    }
}
