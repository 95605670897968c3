//! Finding an id by its name, through a sorted list on the world's scratch stack.

use crate::{
    catalog::{
        names::{OnceId, Row, SharedId, defined},
        tables::*,
    },
    save::label::Spelt,
    state::{State, layout::Table},
};

const ROW_BITS: u64 = u32::MAX as u64;

/// Each entry is the top half of a name's key and a row. Kinds are mixed, since a candidate's name is checked anyway.
pub(super) struct NameIndex {
    /// None if the names don't fit. The world is then so small that a save of it has few records to search for.
    entries: Option<core::ops::Range<usize>>,
}

impl NameIndex {
    pub fn build(state: &mut State<'_>, tables: &Tables) -> Self {
        fn entries<I: Row>(tables: &Tables) -> impl Iterator<Item = u64> {
            (0..I::rows(tables)).filter_map(|row| Some(I::at(row).name(tables)?.key() & !ROW_BITS | u64::from(row)))
        }
        let start = state.at(Table::Scratch, 0);
        let end = start + state.layout.extent(Table::Scratch).rows as usize;
        let (scratch, mut filled) = (&mut state.words_mut()[start..end], 0);
        macro_rules! enter {
            ($($id:ty),*) => {$(
                for entry in entries::<$id>(tables) {
                    let Some(word) = scratch.get_mut(filled) else { return Self { entries: None } };
                    (*word, filled) = (entry, filled + 1);
                }
            )*};
        }
        enter!(StatId, PoolId, LinkId, GlobalId, PropertyId, PileId, TagId, EffectId, AbilityId, ArchetypeId);
        enter!(StreamId, SharedId, OnceId);
        scratch[..filled].sort_unstable();
        Self { entries: Some(start..start + filled) }
    }

    pub fn find<I: Row>(&self, state: &State<'_>, tables: &Tables, name: &impl Spelt) -> Option<I> {
        let matches = |id: &I| id.is_defined(tables) && id.name(tables).is_some_and(|spelt| name.is(spelt));
        let Some(entries) = self.entries.clone() else { return defined(tables).find(matches) };
        let (entries, key) = (&state.words()[entries], name.key() & !ROW_BITS);
        entries[entries.partition_point(|&entry| entry < key)..]
            .iter()
            .take_while(|&&entry| entry & !ROW_BITS == key)
            .map(|&entry| I::at(entry as u32))
            .find(matches)
    }
}
