//! Names as values. Whatever its kind, one is stored as its id, with `u32::MAX` for none.

use super::*;
use crate::catalog::names::Row;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum NameKind {
    Archetype,
    Ability,
    Effect,
    Tag,
}

impl NameKind {
    /// In the order that a bare name is tried.
    pub const ALL: [Self; 4] = [Self::Archetype, Self::Ability, Self::Effect, Self::Tag];
}

/// What a query asks of an archetype, an ability or an effect. The rows are small, so that a pass over them is quick.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct DefinitionRow {
    /// The bits of its tags; for an archetype, with those of its `has` effects.
    pub bits: u64,
    /// Its name, as a tag.
    pub tag: TagId,
    /// The id of the definition that has this place in definition order, or `u32::MAX` after the last.
    pub in_order: u32,
}

impl Tables {
    /// The definitions of one kind, by id. Tags have no such rows.
    #[inline]
    pub fn definitions(&self, kind: NameKind) -> &[DefinitionRow] {
        let (archetypes, abilities) = (self.archetypes.len(), self.abilities.len());
        match kind {
            NameKind::Archetype => &self.definitions[..archetypes],
            NameKind::Ability => &self.definitions[archetypes..][..abilities],
            NameKind::Effect => &self.definitions[archetypes + abilities..],
            NameKind::Tag => &[],
        }
    }

    /// How a name value is written, unless it is none.
    pub fn name_of(&self, kind: NameKind, id: u32) -> Option<&str> {
        match kind {
            NameKind::Archetype => ArchetypeId(id).name(self),
            NameKind::Ability => AbilityId(id).name(self),
            NameKind::Effect => EffectId(id).name(self),
            NameKind::Tag => TagId(id).name(self),
        }
    }
}
