//! The block of words that is a world, and its rows. It knows no rule.
//!
//! Row 0 of every table is no one's, so 0 ends a list and a zeroed row is empty.

pub(crate) mod chain;
mod copy;
pub(crate) mod layout;
mod pauses;
pub(crate) mod room;
pub(crate) mod rows;
pub(crate) mod shape;
mod slots;

use core::marker::PhantomData;

use layout::{Layout, Table};
use rows::*;
use shape::Shape;

use crate::value::handle::Actor;

/// A block, lent for reading or for acting.
enum Words<'a> {
    Shared(&'a [u64]),
    Unique(&'a mut [u64]),
}

/// Says whether the widths of rows are known when the code is compiled.
pub trait Shaped: 'static {
    /// The shape, if it is a constant.
    const SHAPE: Option<&'static Shape>;
}

/// Stands for any catalog: all that is known of it is read as the code runs.
pub struct Any;

impl Shaped for Any {
    const SHAPE: Option<&'static Shape> = None;
}

/// A block seen through its layout.
///
/// One type serves reads and orders, so that each expression is compiled once. The compiler keeps steps and draws out
/// of all that a read can run, which is why a shared block is never asked to change.
pub(crate) struct State<'a, R = Any> {
    words: Words<'a>,
    pub(crate) layout: &'a Layout,
    shaped: PhantomData<R>,
}

/// The word at which the actors' table starts.
const ACTORS_AT: usize = words_in::<Header>();

/// The places of the bits that are set, lowest first.
#[inline]
pub(crate) fn set_bits(mut bits: u64) -> impl Iterator<Item = u32> {
    core::iter::from_fn(move || {
        let lowest = (bits != 0).then(|| bits.trailing_zeros());
        bits &= bits.wrapping_sub(1);
        lowest
    })
}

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

/// The same, for the last words of a row. Ask only if the catalog has any `auto`.
macro_rules! row_end_access {
    ($($end:ident in $table:ident: $get:ident, $get_mut:ident;)*) => {$(
        #[cfg_attr(not(debug_assertions), inline(always))]
        pub(crate) fn $get(&self, row: u32) -> &$end {
            let at = self.at(Table::$table, row + 1) - words_in::<$end>();
            bytemuck::must_cast_ref(self.chunk::<{ words_in::<$end>() }>(at))
        }

        #[cfg_attr(not(debug_assertions), inline(always))]
        pub(crate) fn $get_mut(&mut self, row: u32) -> &mut $end {
            let at = self.at(Table::$table, row + 1) - words_in::<$end>();
            bytemuck::must_cast_mut(self.chunk_mut::<{ words_in::<$end>() }>(at))
        }
    )*};
}

impl<'a, R: Shaped> State<'a, R> {
    #[inline]
    pub(crate) fn reading(block: &'a [u64], layout: &'a Layout) -> Self {
        Self::new(Words::Shared(block), layout)
    }

    #[inline]
    fn new(words: Words<'a>, layout: &'a Layout) -> Self {
        Self { words, layout, shaped: PhantomData }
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

    /// The same block, through a copy of the reference to it.
    ///
    /// The optimizer must assume that a write to the block may change the kernel, so it would read the reference again,
    /// and test it, before each of several writes. It keeps a copy in registers.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn for_writing(&mut self) -> State<'_, R> {
        let layout = self.layout;
        State::acting(self.words_mut(), layout)
    }

    /// The same block, for code that is compiled for another fit of the same catalog.
    #[inline]
    pub(crate) fn refitted<S: Shaped>(&mut self) -> State<'_, S> {
        match &mut self.words {
            Words::Shared(words) => State::reading(words, self.layout),
            Words::Unique(words) => State::acting(words, self.layout),
        }
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn shape(&self) -> &'a Shape {
        match R::SHAPE {
            Some(shape) => shape,
            None => self.layout.shape(),
        }
    }

    /// The scratch table, and all the rest for reading.
    #[inline]
    pub(crate) fn split_scratch(&mut self) -> (State<'_, R>, &mut [u64]) {
        let (layout, at) = (self.layout, self.at(Table::Scratch, 0));
        let (rest, scratch) = self.words_mut().split_at_mut(at);
        (State::reading(rest, layout), scratch)
    }

    /// The word at which a row starts.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn at(&self, table: Table, row: u32) -> usize {
        let first = if let Table::Actors = table { ACTORS_AT } else { self.layout.extent(table).at as usize };
        first + row as usize * self.stride(table) as usize
    }

    /// The words in a row.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn stride(&self, table: Table) -> u32 {
        match (R::SHAPE, table) {
            (Some(shape), _) => table.stride(shape) as u32,
            (None, Table::Timers | Table::Places | Table::Lives | Table::ActorSets | Table::Wheel | Table::Scratch) => {
                table.stride(self.shape()) as u32
            }
            (None, _) => self.layout.extent(table).stride,
        }
    }

    /// All the words of a table.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn table(&self, table: Table) -> &[u64] {
        &self.words()[self.at(table, 0)..][..self.layout.extent(table).rows as usize * self.stride(table) as usize]
    }

    /// Whether the catalog needs this table at all.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn has(&self, table: Table) -> bool {
        self.stride(table) != 0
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
        let (at, stride) = (self.at(table, row), self.stride(table) as usize);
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

    /// The time since a tick. What has been imported may be older than the clock, and its tick has then wrapped round.
    #[inline]
    pub(crate) fn ticks_since(&self, tick: u64) -> u64 {
        self.header().clock.wrapping_sub(tick)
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
        ReasonRow in Reasons: reason, reason_mut;
        MoveRow in Moves: last_move, last_move_mut;
        ForcedRow in Forced: forced, forced_mut;
    }

    row_end_access! {
        Autos in Doings: autos, autos_mut;
        AutoLine in Grants: auto_line, auto_line_mut;
    }

    /// The slot of an actor that is still in the world. Any handle may be asked about, even another world's.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn find(&self, actor: Actor) -> Option<u32> {
        let slot = actor.slot();
        // Row 0 holds a handle that no actor has, so `Actor::NONE` needs no test of its own.
        (slot <= self.layout.room().actors() && self.actor(slot).handle == actor).then_some(slot)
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

    /// An actor's row and its columns, found with one check of bounds.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn actor_and_columns(&mut self, slot: u32) -> (&ActorRow, &mut [u64]) {
        let (at, stride) = (self.at(Table::Actors, slot), self.stride(Table::Actors) as usize);
        let row = self.words_mut()[at..at + stride].split_first_chunk_mut::<{ words_in::<ActorRow>() }>();
        let (actor, columns) = row.expect("a row starts with its fixed part");
        (bytemuck::must_cast_ref(actor), columns)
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
        self.doing_kept_at(slot) + self.shape().kept as usize + shared as usize * words_in::<Cooling>()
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
