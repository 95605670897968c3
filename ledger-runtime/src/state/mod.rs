//! The block of words that is a world, and its rows. It knows no rule.
//!
//! Row 0 of every table is no one's, so 0 ends a list and a zeroed row is empty.

pub(crate) mod chain;
mod copy;
pub(crate) mod layout;
pub(crate) mod room;
pub(crate) mod rows;
pub(crate) mod shape;
mod slots;

use layout::{Extent, Layout, Table};
use rows::*;

use crate::value::handle::Actor;

/// A block, lent for reading or for acting.
enum Words<'a> {
    Shared(&'a [u64]),
    Unique(&'a mut [u64]),
}

/// A block seen through its layout.
///
/// One type serves reads and orders, so that each expression is compiled once. The compiler keeps steps and draws out
/// of all that a read can run, which is why a shared block is never asked to change.
pub(crate) struct State<'a> {
    words: Words<'a>,
    pub(crate) layout: &'a Layout,
    /// Copies of the layout's, which save the hottest paths a load.
    actor_stride: u32,
    actor_rows: u32,
    instance_stride: u32,
}

/// The word at which the actors' table starts.
const ACTORS_AT: usize = words_in::<Header>();

macro_rules! row_access {
    ($($row:ident in $table:ident: $get:ident, $get_mut:ident;)*) => {$(
        #[cfg_attr(not(debug_assertions), inline(always))]
        pub(crate) fn $get(&self, row: u32) -> &$row {
            bytemuck::must_cast_ref(self.chunk::<{ words_in::<$row>() }>(self.at(Table::$table, row)))
        }

        #[cfg_attr(not(debug_assertions), inline(always))]
        pub(crate) fn $get_mut(&mut self, row: u32) -> &mut $row {
            bytemuck::must_cast_mut(self.chunk_mut::<{ words_in::<$row>() }>(self.at(Table::$table, row)))
        }
    )*};
}

impl<'a> State<'a> {
    #[inline]
    pub(crate) fn reading(block: &'a [u64], layout: &'a Layout) -> Self {
        Self::new(Words::Shared(block), layout)
    }

    #[inline]
    fn new(words: Words<'a>, layout: &'a Layout) -> Self {
        let Extent { stride, rows, .. } = layout.extent(Table::Actors);
        Self {
            words,
            layout,
            actor_stride: stride,
            actor_rows: rows,
            instance_stride: layout.extent(Table::Instances).stride,
        }
    }

    #[inline]
    pub(crate) fn acting(block: &'a mut [u64], layout: &'a Layout) -> Self {
        Self::new(Words::Unique(block), layout)
    }

    #[inline]
    pub(crate) fn is_reading(&self) -> bool {
        matches!(self.words, Words::Shared(_))
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn words(&self) -> &[u64] {
        match &self.words {
            Words::Shared(words) => words,
            Words::Unique(words) => words,
        }
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn words_mut(&mut self) -> &mut [u64] {
        match &mut self.words {
            Words::Unique(words) => words,
            Words::Shared(_) => unreachable!("a read ran a step"),
        }
    }

    /// The same block as a local, which can stay in registers, and whose widths are constants if the shape is.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn shaped(&mut self, shape: &shape::Shape) -> State<'_> {
        let (layout, actor_rows, actor_stride) = (self.layout, self.actor_rows, layout::actor_words(shape) as u32);
        let instance_stride = words_in::<InstanceRow>() as u32 + shape.slots;
        State { words: Words::Unique(self.words_mut()), layout, actor_stride, actor_rows, instance_stride }
    }

    /// The scratch table, and all the rest for reading.
    #[inline]
    pub(crate) fn split_scratch(&mut self) -> (State<'_>, &mut [u64]) {
        let (layout, at) = (self.layout, self.at(Table::Scratch, 0));
        let (rest, scratch) = self.words_mut().split_at_mut(at);
        (State::reading(rest, layout), scratch)
    }

    /// The word at which a row starts.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn at(&self, table: Table, row: u32) -> usize {
        if let Table::Actors = table {
            return ACTORS_AT + row as usize * self.actor_stride as usize;
        }
        self.layout.extent(table).at as usize + row as usize * self.stride(table) as usize
    }

    /// The words in a row. Where no catalog changes it, it is a constant.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn stride(&self, table: Table) -> u32 {
        match table {
            Table::Timers => words_in::<TimerRow>() as u32,
            Table::Places => words_in::<PlaceRow>() as u32,
            Table::Lives => words_in::<LifeRow>() as u32,
            Table::ActorSets => SETS as u32,
            Table::Instances => self.instance_stride,
            Table::Wheel | Table::Grid | Table::Scratch => 1,
            _ => self.layout.extent(table).stride,
        }
    }

    /// All the words of a table.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn table(&self, table: Table) -> &[u64] {
        &self.words()[self.at(table, 0)..][..self.layout.extent(table).rows as usize * self.stride(table) as usize]
    }

    /// Whether the catalog needs this table at all.
    #[inline]
    pub(crate) fn has(&self, table: Table) -> bool {
        self.layout.extent(table).stride != 0
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn word(&self, at: usize) -> u64 {
        self.words()[at]
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn set_word(&mut self, at: usize, word: u64) {
        self.words_mut()[at] = word;
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn number(&self, at: usize) -> f64 {
        f64::from_bits(self.word(at))
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn set_number(&mut self, at: usize, number: f64) {
        self.set_word(at, number.to_bits());
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn chunk<const N: usize>(&self, at: usize) -> &[u64; N] {
        self.words()[at..at + N].as_array().expect("the range has this length")
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn chunk_mut<const N: usize>(&mut self, at: usize) -> &mut [u64; N] {
        self.words_mut()[at..at + N].as_mut_array().expect("the range has this length")
    }

    /// Zeroes a whole row, with the words that follow its fixed part.
    #[inline]
    pub(crate) fn clear(&mut self, table: Table, row: u32) {
        let (at, stride) = (self.at(table, row), self.layout.extent(table).stride as usize);
        self.words_mut()[at..at + stride].fill(0);
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn header(&self) -> &Header {
        bytemuck::must_cast_ref(self.chunk::<ACTORS_AT>(0))
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn header_mut(&mut self) -> &mut Header {
        bytemuck::must_cast_mut(self.chunk_mut::<ACTORS_AT>(0))
    }

    row_access! {
        ActorRow in Actors: actor, actor_mut;
        LifeRow in Lives: life, life_mut;
        PlaceRow in Places: place, place_mut;
        TimerRow in Timers: timer, timer_mut;
        ItemRow in Items: item, item_mut;
        DoingRow in Doings: doing, doing_mut;
        StandingRow in Standing: standing, standing_mut;
        BondRow in Bonds: bond, bond_mut;
        FateRow in Fates: fate, fate_mut;
        InstanceRow in Instances: instance, instance_mut;
        GrantedRow in Grants: grant, grant_mut;
        FlightRow in Flights: flight, flight_mut;
        MarkRow in Marks: mark, mark_mut;
        FaultRow in Faults: fault, fault_mut;
        RequestRow in Requests: request, request_mut;
        EntryRow in Journal: entry, entry_mut;
    }

    /// The slot of an actor that is still in the world. Any handle may be asked about, even another world's.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn find(&self, actor: Actor) -> Option<u32> {
        let slot = actor.slot();
        // Row 0 holds a handle that no actor has, so `Actor::NONE` needs no test of its own.
        (slot < self.actor_rows && self.actor(slot).handle == actor).then_some(slot)
    }

    /// As `find`, but it checks the bounds of the whole row, so that the reads which follow need not.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn find_whole(&self, actor: Actor) -> Option<u32> {
        let slot = actor.slot();
        if self.at(Table::Actors, slot) + self.actor_stride as usize > self.words().len() {
            None
        } else {
            self.find(actor)
        }
    }

    /// The actor, or none if it has gone.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn living(&self, actor: Actor) -> Actor {
        if self.find(actor).is_some() { actor } else { Actor::NONE }
    }

    /// What one of an actor's columns holds, unless it has gone.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn column(&self, actor: Actor, column: u32) -> Option<u64> {
        Some(self.word(self.column_at(self.find(actor)?, column)))
    }

    /// The word of one of an actor's columns.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn column_at(&self, slot: u32, column: u32) -> usize {
        self.at(Table::Actors, slot) + words_in::<ActorRow>() + column as usize
    }

    /// The word of one of an instance's slots.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn slot_at(&self, instance: u32, slot: u32) -> usize {
        self.at(Table::Instances, instance) + words_in::<InstanceRow>() + slot as usize
    }

    /// The first word of what an actor's activation keeps.
    pub(crate) fn doing_kept_at(&self, slot: u32) -> usize {
        self.at(Table::Doings, slot) + words_in::<DoingRow>()
    }

    /// The first word of what a flight keeps.
    pub(crate) fn flight_kept_at(&self, slot: u32) -> usize {
        self.at(Table::Flights, slot) + words_in::<FlightRow>()
    }

    /// The first word of an actor's `Cooling` under a shared name.
    pub(crate) fn shared_cooling_at(&self, slot: u32, shared: u32) -> usize {
        self.doing_kept_at(slot) + self.layout.shape().kept as usize + shared as usize * words_in::<Cooling>()
    }

    /// The first word of a grant's own `Cooling`.
    pub(crate) fn grant_cooling_at(&self, grant: u32) -> usize {
        self.at(Table::Grants, grant) + word_of!(GrantedRow, cooling)
    }

    pub(crate) fn cooling(&self, at: usize) -> &Cooling {
        bytemuck::must_cast_ref(self.chunk::<{ words_in::<Cooling>() }>(at))
    }

    pub(crate) fn cooling_mut(&mut self, at: usize) -> &mut Cooling {
        bytemuck::must_cast_mut(self.chunk_mut::<{ words_in::<Cooling>() }>(at))
    }

    /// The word that holds a global link.
    pub(crate) fn global_at(&self, global: u32) -> usize {
        self.at(Table::Globals, global)
    }

    /// The word that holds how many draws a stream has given.
    pub(crate) fn stream_at(&self, stream: u32) -> usize {
        self.at(Table::Streams, stream)
    }
}
