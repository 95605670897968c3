//! Copying and emptying the live part of a block.

use super::{
    ACTORS_AT, State,
    layout::{
        Extent, Layout,
        Table::{self, *},
    },
    rows::Header,
};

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
        _ => extent.rows.into(),
    };
    rows.min(extent.rows.into()) as usize * extent.stride as usize
}

impl State<'_> {
    /// Becomes a copy of a block with the same layout, touching only what either has used.
    pub(crate) fn copy_from(&mut self, other: &State<'_>) {
        let (layout, ours, theirs, from) = (self.layout, *self.header(), other.header(), other.words());
        let (ours, theirs) = ((&ours, self.highest_paused()), (theirs, other.highest_paused()));
        let words = self.words_mut();
        Table::each_lasting(
            #[cfg_attr(not(debug_assertions), inline(always))]
            |table| {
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
