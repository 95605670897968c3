//! Copying and emptying the live part of a block.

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
        let (layout, ours, theirs, from) = (self.layout, *self.header(), other.header(), other.words());
        let (ours, theirs) = ((&ours, self.highest_paused()), (theirs, other.highest_paused()));
        let words = self.words_mut();
        Table::each_lasting(
            #[cfg_attr(not(debug_assertions), inline(always))]
            |table| {
                if !ALL && UNSAVED.contains(&table) {
                    return;
                }
                let Extent { at, stride: 1.., .. } = layout.extent(table) else { return };
                let (at, stale, live) =
                    (at as usize, live_words(ours, layout, table), live_words(theirs, layout, table));
                if live != 0 {
                    words[at..at + live].copy_from_slice(&from[at..at + live]);
                }
                if stale > live {
                    words[at + live..at + stale].fill(0);
                }
            },
        );
        words[..ACTORS_AT].copy_from_slice(&from[..ACTORS_AT]);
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
