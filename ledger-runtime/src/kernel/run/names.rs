//! Names as values: what can be read of a definition, given its id. Any id may be `NONE`.

use crate::kernel::prelude::*;

impl<R: Fit> Kernel<'_, R> {
    /// A tag that is known only as the game runs, with its bit.
    #[inline]
    pub fn tag_with_bit(&self, tag: TagId) -> Tag {
        self.tables().tag(tag)
    }

    /// The tag that a definition's name is.
    #[inline]
    pub fn own_tag(&self, kind: NameKind, name: u32) -> TagId {
        self.tables().definitions(kind).get(name as usize).map_or(TagId::NONE, |row| row.tag)
    }

    /// `has(NAME, TAG)`. A tag has only itself.
    pub fn name_has(&self, kind: NameKind, name: u32, tag: Tag) -> bool {
        let tables = self.tables();
        let has_effect = |effect: &EffectId| tables.lists(&tables[*effect].tags, tag);
        match kind {
            _ if name == TagId::NONE.0 => false,
            NameKind::Tag => name == tag.id.0,
            NameKind::Ability => tables.lists(&tables[AbilityId(name)].tags, tag),
            NameKind::Effect => has_effect(&EffectId(name)),
            NameKind::Archetype => {
                let archetype = &tables[ArchetypeId(name)];
                tables.lists(&archetype.tags, tag) || tables[archetype.has].iter().any(has_effect)
            }
        }
    }

    /// `ARCHETYPE.STAT`.
    pub fn declared_stat(&self, archetype: ArchetypeId, stat: StatId) -> f64 {
        let row = &self.tables()[stat];
        if archetype == ArchetypeId::NONE {
            return row.default;
        }
        let base = millionths::clamp(f64::from_bits(self.declared(archetype, row.base)), row.min, row.max);
        if row.whole { millionths::floor(base) } else { base }
    }

    /// `ARCHETYPE.PROPERTY`, of a number or a name.
    pub fn declared_property(&self, archetype: ArchetypeId, property: PropertyId) -> u64 {
        self.declared(archetype, self.tables()[property].column)
    }

    fn declared(&self, archetype: ArchetypeId, column: Column) -> u64 {
        let tables = self.tables();
        let presets = tables.archetypes.get(archetype.0 as usize).map_or(&[][..], |row| &tables[row.presets]);
        presets
            .iter()
            .find(|preset| preset.column == column)
            .map_or(tables.blank[column as usize], |preset| preset.word)
    }

    /// Where a tag is in a list, counting from 1; or one past its end.
    #[inline]
    pub fn position(&self, tag: TagId, list: &[TagId]) -> f64 {
        millionths::from_count(1 + list.iter().take_while(|&&listed| listed != tag).count() as u64)
    }

    /// `event.ability`.
    #[inline]
    pub fn event_ability(&self, event: &Event<'_>) -> AbilityId {
        if let crate::kernel::Cause::Ability(ability) = event.cause() { ability } else { AbilityId::NONE }
    }
}
