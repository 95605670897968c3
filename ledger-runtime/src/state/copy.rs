//! Copying and emptying the live part of a block.

use super::{
    ACTORS_AT, Shaped, State,
    layout::Table::{self, *},
};

impl<R: Shaped> State<'_, R> {
    /// How many words from a table's start may matter. Those after them are zero, or are never read.
    fn live_words(&self, table: Table) -> usize {
        let (header, extent) = (self.header(), self.layout.extent(table));
        let actors = u64::from(header.actors.high) + 1;
        let rows = match table {
            Places | Grid | AuraGrid if header.placed == 0 => 0,
            Timers | Wheel if header.timed == 0 => 0,
            Actors | Lives | Items | Doings | Standing | Bonds | Referrers | Places | Timers => actors,
            ActorSets => actors.div_ceil(64),
            FlightSets => u64::from(header.flights.high) / 64 + 1,
            Instances => u64::from(header.instances.high) + 1,
            Grants => u64::from(header.grants.high) + 1,
            Flights => u64::from(header.flights.high) + 1,
            Marks => u64::from(header.marks.high) + 1,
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

    /// Becomes a copy of a block with the same layout, touching only what either has used.
    pub(crate) fn copy_from(&mut self, other: &State<'_, R>) {
        for &table in Table::LASTING {
            let (at, ours, theirs) = (self.at(table, 0), self.live_words(table), other.live_words(table));
            let words = self.words_mut();
            words[at..at + theirs].copy_from_slice(&other.words()[at..at + theirs]);
            words[at + theirs..at + ours.max(theirs)].fill(0);
        }
        self.words_mut()[..ACTORS_AT].copy_from_slice(&other.words()[..ACTORS_AT]);
    }

    /// Empties the world, touching only what it has used.
    pub(crate) fn reset(&mut self, seed: u64) {
        for &table in Table::LASTING {
            let (at, live) = (self.at(table, 0), self.live_words(table));
            self.words_mut()[at..at + live].fill(0);
        }
        self.words_mut()[..ACTORS_AT].fill(0);
        self.begin(seed);
    }
}
