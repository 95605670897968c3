//! What the reader keeps on the world's scratch table, since it has no allocator. No body runs until it is done with it.
//!
//! ```text
//! | pairs: a word for each row of Tables::wordings | names, sorted | notes, about one definition or one actor … |
//! ```

use core::ops::Range;

use super::Read;
use crate::{
    catalog::{
        names::{OnceId, Row, SharedId, defined},
        tables::*,
    },
    save::{error::Flaw, label::Spelt, room::WORKSPACE},
    state::{State, layout::Table},
};

const ROW_BITS: u64 = u32::MAX as u64;

/// Its ranges are of the words of the block.
pub(super) struct Desk {
    pairs: Range<usize>,
    /// Each entry is the top half of a name's key and a row. Kinds are mixed, since a candidate's name is checked anyway.
    ///
    /// None if they don't fit. The world is then so small that a save of it has few records to search for.
    names: Option<Range<usize>>,
    notes: Range<usize>,
    end: usize,
}

impl Desk {
    pub fn new(state: &mut State<'_>, tables: &Tables) -> Self {
        let start = state.at(Table::Scratch, 0);
        let end = start + state.layout.extent(Table::Scratch).rows as usize;
        let pairs = start..end.min(start + tables.wordings.len());
        state.words_mut()[pairs.clone()].fill(0);
        let half_of_the_rest = &mut state.words_mut()[pairs.end..pairs.end.midpoint(end)];
        let names = index_names(half_of_the_rest, tables).map(|count| pairs.end..pairs.end + count);
        let notes = names.as_ref().map_or(pairs.end, |names| names.end);
        Self { pairs, names, notes: notes..notes, end }
    }

    pub fn find<I: Row>(&self, state: &State<'_>, tables: &Tables, name: &impl Spelt) -> Option<I> {
        let matches = |id: &I| id.is_defined(tables) && id.name(tables).is_some_and(|spelt| name.is(spelt));
        let Some(entries) = self.names.clone() else { return defined(tables).find(matches) };
        let (entries, key) = (&state.words()[entries], name.key() & !ROW_BITS);
        entries[entries.partition_point(|&entry| entry < key)..]
            .iter()
            .take_while(|&&entry| entry & !ROW_BITS == key)
            .map(|&entry| I::at(entry as u32))
            .find(matches)
    }

    /// It fails if the pairs have left no room, so whoever has pushed a note may rely on there being all of those.
    pub fn push<const N: usize>(&mut self, state: &mut State<'_>, note: [u64; N]) -> Read {
        if self.end - self.notes.end < N {
            return Err(Flaw::NoRoom(WORKSPACE));
        }
        *state.chunk_mut(self.notes.end) = note;
        self.notes.end += N;
        Ok(())
    }

    pub fn notes<'s>(&self, state: &'s mut State<'_>) -> &'s mut [u64] {
        &mut state.words_mut()[self.notes.clone()]
    }

    pub fn clear(&mut self) {
        self.notes.end = self.notes.start;
    }

    pub fn pair(&self, state: &State<'_>, row: u32) -> u64 {
        state.words()[self.pairs.clone()].get(row as usize).copied().unwrap_or(0)
    }

    pub fn pairs_and_notes<'s>(&self, state: &'s mut State<'_>) -> (&'s mut [u64], &'s mut [u64]) {
        let (before, notes) = state.words_mut()[..self.notes.end].split_at_mut(self.notes.start);
        (&mut before[self.pairs.clone()], notes)
    }
}

/// Lists every name that a save may give, and says how many there are if they fit.
fn index_names(entries: &mut [u64], tables: &Tables) -> Option<usize> {
    fn entries_of<I: Row>(tables: &Tables) -> impl Iterator<Item = u64> {
        (0..I::rows(tables)).filter_map(|row| Some(I::at(row).name(tables)?.key() & !ROW_BITS | u64::from(row)))
    }
    let mut filled = 0;
    macro_rules! enter {
        ($($id:ty),*) => {$(
            for entry in entries_of::<$id>(tables) {
                *entries.get_mut(filled)? = entry;
                filled += 1;
            }
        )*};
    }
    enter!(StatId, PoolId, LinkId, GlobalId, PropertyId, PileId, TagId, EffectId, AbilityId, ArchetypeId);
    enter!(StreamId, SharedId, OnceId);
    entries[..filled].sort_unstable();
    Some(filled)
}
