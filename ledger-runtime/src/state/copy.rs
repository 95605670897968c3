//! Copying and emptying the live part of a block.

#[cfg(feature = "alloc")]
use alloc::vec::Vec;

use super::{
    ACTORS_AT, State,
    layout::{
        Extent, Layout,
        Table::{self, *},
    },
    rows::Header,
};

/// What passes between the game and the world. These come after all the other lasting tables.
const UNSAVED: [Table; 5] = [Faults, Requests, Journal, Reasons, Forced];

/// How many words from a table's start may matter. Those after them are zero, or are never read.
#[cfg_attr(not(debug_assertions), inline(always))]
fn live_words((header, paused): (&Header, u32), layout: &Layout, table: Table) -> usize {
    let (extent, actors) = (layout.extent(table), u64::from(header.actors.high) + 1);
    let rows = match table {
        Places | Grid | AuraGrid if header.placed == 0 => 0,
        Timers if header.wheel_levels == 0 => 0,
        Wheel => u64::from(header.wheel_levels) * 256,
        Actors | Lives | Items | Doings | Standing | Bonds | Referrers | Pausers | Places | Timers => actors,
        ActorSets => actors.div_ceil(64),
        FlightSets => u64::from(header.flights.high) / 64 + 1,
        Instances => u64::from(header.instances.high) + 1,
        Grants => u64::from(header.grants.high) + 1,
        Flights => u64::from(header.flights.high) + 1,
        Marks => u64::from(header.marks.high) + 1,
        Paused => u64::from(paused) + 1,
        Following => header.following.into(),
        Covering => header.covering.into(),
        Woken => header.woken.into(),
        Faults => header.faults.written,
        Requests => header.requests.written,
        Journal => header.journal.written,
        Reasons => header.reasons.written,
        Forced => header.forced.into(),
        _ => extent.rows.into(),
    };
    rows.min(extent.rows.into()) as usize * extent.stride as usize
}

/// Gives each lasting table that the catalog uses, with its first word.
#[cfg_attr(not(debug_assertions), inline(always))]
fn each_with_width(layout: &Layout, mut visit: impl FnMut(Table, usize)) {
    Table::each_lasting(
        #[cfg_attr(not(debug_assertions), inline(always))]
        |table| {
            if let Extent { at, stride: 1.., .. } = layout.extent(table) {
                visit(table, at as usize);
            }
        },
    );
}

impl State<'_> {
    /// Becomes a copy of a block with the same layout, touching only what either has used.
    pub(crate) fn copy_from(&mut self, other: &State<'_>) {
        self.copy_tables::<true>(other);
    }

    /// The same, but for what no save holds. The two rooms may then differ in what a catalog can't ask for.
    #[cfg(feature = "alloc")]
    pub(crate) fn copy_saved_from(&mut self, other: &State<'_>) {
        self.copy_tables::<false>(other);
        self.take_unsaved_counts(&bytemuck::Zeroable::zeroed());
    }

    fn copy_tables<const ALL: bool>(&mut self, other: &State<'_>) {
        let (layout, theirs, from) = (self.layout, (other.header(), other.highest_paused()), other.words());
        self.overwrite(
            &from[..ACTORS_AT],
            #[cfg_attr(not(debug_assertions), inline(always))]
            |table, at| {
                if !ALL && UNSAVED.contains(&table) {
                    return None;
                }
                Some(&from[at..at + live_words(theirs, layout, table)])
            },
        );
    }

    /// The live part with no gaps: the header, and then each table's length and words.
    #[cfg(feature = "alloc")]
    pub(crate) fn pack(&self) -> Vec<u64> {
        let (ours, mut packed) = ((self.header(), self.highest_paused()), self.words()[..ACTORS_AT].to_vec());
        each_with_width(self.layout, |table, at| {
            let live = live_words(ours, self.layout, table);
            packed.push(live as u64);
            packed.extend(&self.words()[at..at + live]);
        });
        packed
    }

    /// Becomes what a block with the same layout was when it was packed.
    #[cfg(feature = "alloc")]
    pub(crate) fn unpack(&mut self, packed: &[u64]) {
        let (header, mut tables) = packed.split_at(ACTORS_AT);
        self.overwrite(header, |_, _| {
            let length = *tables.split_off_first()?;
            tables.split_off(..length as usize)
        });
    }

    /// Takes a header, and for each table the live words that `live_of` gives, if it gives any.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn overwrite<'w>(&mut self, header: &[u64], mut live_of: impl FnMut(Table, usize) -> Option<&'w [u64]>) {
        let (layout, ours, paused) = (self.layout, *self.header(), self.highest_paused());
        let words = self.words_mut();
        each_with_width(
            layout,
            #[cfg_attr(not(debug_assertions), inline(always))]
            |table, at| {
                let Some(live) = live_of(table, at) else { return };
                let stale = live_words((&ours, paused), layout, table);
                if !live.is_empty() {
                    words[at..at + live.len()].copy_from_slice(live);
                }
                if stale > live.len() {
                    words[at + live.len()..at + stale].fill(0);
                }
            },
        );
        words[..ACTORS_AT].copy_from_slice(header);
    }

    /// Takes over what waits for the game in another block with the same layout, which no save holds.
    #[cfg(feature = "alloc")]
    pub(crate) fn copy_unsaved_from(&mut self, other: &State<'_>) {
        for table in UNSAVED {
            let (at, words) = (self.at(table, 0), other.table(table));
            self.words_mut()[at..at + words.len()].copy_from_slice(words);
        }
        self.take_unsaved_counts(other.header());
    }

    #[cfg(feature = "alloc")]
    fn take_unsaved_counts(&mut self, &Header { faults, requests, journal, reasons, forced, .. }: &Header) {
        *self.header_mut() = Header { faults, requests, journal, reasons, forced, ..*self.header() };
    }

    /// Empties the world, touching only what it has used.
    pub(crate) fn reset(&mut self, seed: u64) {
        let (layout, header, paused) = (self.layout, *self.header(), self.highest_paused());
        Table::each_lasting(|table| {
            let at = self.at(table, 0);
            self.words_mut()[at..at + live_words((&header, paused), layout, table)].fill(0);
        });
        self.words_mut()[..ACTORS_AT].fill(0);
        self.begin(seed);
    }
}
