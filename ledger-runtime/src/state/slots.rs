//! Handing out rows, and taking them back once the world has settled.

use super::{Shaped, State, layout::Table, rows::*};
use crate::value::handle::{Actor, Flight, LAST_BIRTH};

impl<R: Shaped> State<'_, R> {
    /// Readies a block that is all zero.
    pub(crate) fn begin(&mut self, seed: u64) {
        self.header_mut().seed = seed;
        // Its slot is not 0, so no handle finds this row.
        self.actor_mut(0).handle = Actor(u64::MAX);
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn set_at(&self, set: Set, slot: u32) -> usize {
        self.at(Table::ActorSets, slot / 64) + set as usize
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn in_set(&self, set: Set, slot: u32) -> bool {
        self.word(self.set_at(set, slot)) >> (slot % 64) & 1 != 0
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn put_in_set(&mut self, set: Set, slot: u32, member: bool) {
        if self.in_set(set, slot) != member {
            let at = self.set_at(set, slot);
            self.words_mut()[at] ^= 1 << (slot % 64);
            let size = &mut self.header_mut().set_sizes[set as usize];
            *size = if member { *size + 1 } else { *size - 1 };
        }
    }

    /// Takes some members of a group of 64 slots out of a set.
    #[inline]
    pub(crate) fn take_from_set(&mut self, set: Set, group: u32, members: u64) {
        let at = self.set_at(set, group * 64);
        self.words_mut()[at] &= !members;
        self.header_mut().set_sizes[set as usize] -= members.count_ones();
    }

    #[inline]
    pub(crate) fn set_is_empty(&self, set: Set) -> bool {
        self.header().set_sizes[set as usize] == 0
    }

    /// A bit for each member of a set among 64 slots.
    #[inline]
    pub(crate) fn members_among(&self, set: Set, group: u32) -> u64 {
        self.word(self.set_at(set, group * 64))
    }

    /// The lowest member of a set above this slot.
    #[inline]
    pub(crate) fn next_in_set(&self, set: Set, after: u32) -> Option<u32> {
        let mut slot = after + 1;
        while slot <= self.header().actors.high {
            match self.word(self.set_at(set, slot)) >> (slot % 64) {
                0 => slot = (slot | 63) + 1,
                bits => return Some(slot + bits.trailing_zeros()),
            }
        }
        None
    }

    /// The lowest slot from `from` up whose bit is clear, in the first word of each row of a table of sets.
    fn lowest_free(&self, sets: Table, from: u32) -> u32 {
        let mut slot = from.max(1);
        loop {
            match !self.word(self.at(sets, slot / 64)) >> (slot % 64) {
                0 => slot = (slot | 63) + 1,
                bits => return slot + bits.trailing_zeros(),
            }
        }
    }

    /// Whether this many more actors, instances and grants fit.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn has_room(&self, actors: u32, instances: u64, grants: u64) -> bool {
        let (header, room) = (self.header(), self.layout.room());
        (actors == 0 || header.actors.used + actors <= room.actors() && header.births < LAST_BIRTH)
            && u64::from(header.instances.used) + instances <= u64::from(room.effects())
            && u64::from(header.grants.used) + grants <= u64::from(room.grants())
    }

    pub(crate) fn has_room_for_flights(&self, flights: u64) -> bool {
        let header = self.header();
        u64::from(header.flights.used) + flights <= u64::from(self.layout.room().flights())
            && header.flight_births + flights <= LAST_BIRTH
    }

    pub(crate) fn has_room_for_mark(&self) -> bool {
        self.header().marks.used < self.layout.room().marks()
    }

    /// The handle that the next actor gets. There must be room for one.
    pub(crate) fn next_actor(&self) -> Actor {
        Actor::new(self.header().births + 1, self.lowest_free(Table::ActorSets, self.header().actors.free))
    }

    pub(crate) fn next_flight(&self) -> Flight {
        Flight::new(self.header().flight_births + 1, self.lowest_free(Table::FlightSets, self.header().flights.free))
    }

    /// Adds an actor as the newest, with zeroed columns. Its slot must be free, and within the room.
    pub(crate) fn add_actor(&mut self, handle: Actor, archetype: u16) {
        let slot = handle.slot();
        let header = self.header_mut();
        header.births = header.births.max(handle.birth());
        header.actors.take(slot);
        self.put_in_set(Set::Taken, slot, true);
        let row = self.actor_mut(slot);
        (row.handle, row.archetype) = (handle, archetype);
        self.append(self.made(), slot);
    }

    /// Adds a flight as the newest, otherwise zeroed. Its slot must be free, and within the room.
    pub(crate) fn add_flight(&mut self, handle: Flight) {
        let slot = handle.slot();
        let header = self.header_mut();
        header.flight_births = header.flight_births.max(handle.birth());
        header.flights.take(slot);
        let at = self.at(Table::FlightSets, slot / 64);
        self.words_mut()[at] |= 1 << (slot % 64);
        self.clear(Table::Flights, slot);
        self.flight_mut(slot).handle = handle;
        self.append(self.loosed(), slot);
    }

    /// The slot of a flight that has not ended. Any handle may be asked about.
    pub(crate) fn find_flight(&self, flight: Flight) -> Option<u32> {
        let slot = flight.slot();
        (slot != 0 && slot <= self.header().flights.high && self.flight(slot).handle == flight).then_some(slot)
    }

    /// Adds an instance as its holder's newest, with the next serial and zeroed slots. There must be room.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn add_instance(&mut self, holder: u32, effect: u16, flags: u16, source: Actor, credit: Actor) -> u32 {
        let state = &mut self.for_writing();
        let free = state.header().instances.free;
        let next_free = state.instance(free).held.previous;
        let header = state.header_mut();
        header.serial += 1;
        let (serial, row) = (header.serial, header.instances.pop(next_free));
        *state.instance_mut(row) =
            InstanceRow { effect, flags, holder, credit, source, serial, ..bytemuck::Zeroable::zeroed() };
        for slot in 0..state.shape().slots {
            state.set_word(state.slot_at(row, slot), 0);
        }
        state.append(state.instances_of(holder), row);
        row
    }

    /// Adds a grant as its holder's newest, ready. There must be room.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn add_grant(&mut self, holder: u32, ability: u16, flags: u16, instance: u32, source: Actor) -> u32 {
        let state = &mut self.for_writing();
        let next_free = state.grant(state.header().grants.free).held.previous;
        let row = state.header_mut().grants.pop(next_free);
        *state.grant_mut(row) = GrantedRow { ability, flags, instance, source, ..bytemuck::Zeroable::zeroed() };
        if state.shape().autos != 0 {
            *state.auto_line_mut(row) = bytemuck::Zeroable::zeroed();
        }
        state.append(state.grants_of(holder), row);
        row
    }

    /// Adds a mark, in no list yet. There must be room.
    pub(crate) fn add_mark(&mut self, actor: Actor, instance: u32, line: u32, until: u64) -> u32 {
        let next_free = self.mark(self.header().marks.free).instance;
        let row = self.header_mut().marks.pop(next_free);
        *self.mark_mut(row) = MarkRow { actor, instance, line, until, ..bytemuck::Zeroable::zeroed() };
        row
    }

    /// Frees a mark that is in no list any more.
    pub(crate) fn free_mark(&mut self, mark: u32) {
        self.mark_mut(mark).instance = self.header_mut().marks.push(mark);
    }

    /// Takes an instance off its holder. Its row can be read until the world has settled.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn retire_instance(&mut self, holder: u32, instance: u32) {
        let state = &mut self.for_writing();
        state.unlink(state.instances_of(holder), instance);
        let header = state.header_mut();
        (header.serial, header.unsettled) = (header.serial + 1, header.unsettled | Header::ENDED);
        let next_ended = core::mem::replace(&mut header.instances.ended, instance);
        let row = state.instance_mut(instance);
        (row.flags, row.held.previous) = (row.flags | InstanceRow::ENDED, next_ended);
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn retire_grant(&mut self, holder: u32, grant: u32) {
        let state = &mut self.for_writing();
        state.unlink(state.grants_of(holder), grant);
        let header = state.header_mut();
        header.unsettled |= Header::WORK;
        let next_ended = core::mem::replace(&mut header.grants.ended, grant);
        let row = state.grant_mut(grant);
        (row.flags, row.held.previous) = (row.flags | GrantedRow::ENDED, next_ended);
    }

    pub(crate) fn retire_flight(&mut self, slot: u32) {
        self.unlink(self.loosed(), slot);
        let header = self.header_mut();
        header.unsettled |= Header::WORK;
        let next_ended = core::mem::replace(&mut header.flights.ended, slot);
        let row = self.flight_mut(slot);
        (row.handle, row.loosed.previous) = (Flight::NONE, next_ended);
    }

    /// Takes an actor out of the world. Nothing may hold its slot any more but the queues.
    pub(crate) fn retire_actor(&mut self, slot: u32) {
        self.unlink(self.made(), slot);
        for set in [Set::Drifting, Set::Auto, Set::Standing, Set::Acting, Set::Counting] {
            self.put_in_set(set, slot, false);
        }
        for table in [Table::Actors, Table::Lives, Table::Items, Table::Doings, Table::Standing, Table::Bonds] {
            self.clear(table, slot);
        }
        self.life_mut(slot).next_ended = core::mem::replace(&mut self.header_mut().actors.ended, slot);
    }

    #[inline]
    pub(crate) fn free_ended_instances(&mut self) {
        let mut ended = core::mem::take(&mut self.header_mut().instances.ended);
        while ended != 0 {
            let next_free = self.header_mut().instances.push(ended);
            ended = core::mem::replace(&mut self.instance_mut(ended).held.previous, next_free);
        }
    }

    /// Gives back the room of all that has ended.
    pub(crate) fn free_ended(&mut self) {
        self.free_ended_instances();
        let mut ended = core::mem::take(&mut self.header_mut().grants.ended);
        while ended != 0 {
            let next_free = self.header_mut().grants.push(ended);
            ended = core::mem::replace(&mut self.grant_mut(ended).held.previous, next_free);
        }
        let mut ended = core::mem::take(&mut self.header_mut().flights.ended);
        while ended != 0 {
            let mut met = self.take_all(self.met_by(ended));
            while let Some(mark) = met.next(self) {
                self.free_mark(mark);
            }
            let at = self.at(Table::FlightSets, ended / 64);
            self.words_mut()[at] &= !(1 << (ended % 64));
            self.header_mut().flights.give_back(ended);
            ended = self.flight(ended).loosed.previous;
        }
        let mut ended = core::mem::take(&mut self.header_mut().actors.ended);
        while ended != 0 {
            self.put_in_set(Set::Taken, ended, false);
            self.header_mut().actors.give_back(ended);
            ended = core::mem::take(&mut self.life_mut(ended).next_ended);
        }
    }
}

impl Header {
    /// In `unsettled`: some instance has ended.
    pub(crate) const ENDED: u32 = 1;
    /// In `unsettled`: there may be more to do than that.
    pub(crate) const WORK: u32 = 2;
}

impl Usage {
    /// Hands out the first free row, given the one after it, or else a new one.
    #[inline]
    pub(super) fn pop(&mut self, next_free: u32) -> u32 {
        self.used += 1;
        if self.free == 0 {
            self.high += 1;
            return self.high;
        }
        core::mem::replace(&mut self.free, next_free)
    }

    /// Makes a row the first free one, and gives the one after it.
    #[inline]
    pub(super) fn push(&mut self, row: u32) -> u32 {
        self.used -= 1;
        core::mem::replace(&mut self.free, row)
    }

    fn take(&mut self, slot: u32) {
        (self.used, self.high) = (self.used + 1, self.high.max(slot));
        // With no gaps below the highest, the search for the lowest can start above it.
        self.free =
            if self.used == self.high { self.high + 1 } else { self.free.max(1) + u32::from(self.free == slot) };
    }

    fn give_back(&mut self, slot: u32) {
        (self.used, self.free) = (self.used - 1, self.free.min(slot));
    }
}

impl Ring {
    /// The row that holds the record of this number.
    #[inline]
    pub(crate) fn row(number: u64, rows: u32) -> u32 {
        // Dividing would take as long as all the rest of an append.
        if rows.is_power_of_two() { number as u32 & (rows - 1) } else { (number % u64::from(rows)) as u32 }
    }

    /// The row for one more record, which takes the oldest's if all are in use.
    #[inline]
    pub(crate) fn write(&mut self, rows: u32) -> u32 {
        if self.written - self.oldest == u64::from(rows) {
            (self.oldest, self.dropped) = (self.oldest + 1, self.dropped + 1);
        }
        self.written += 1;
        Self::row(self.written - 1, rows)
    }

    /// Takes the oldest record, and gives its row.
    #[inline]
    pub(crate) fn drain(&mut self, rows: u32) -> Option<u32> {
        (self.oldest < self.written).then(|| {
            self.oldest += 1;
            Self::row(self.oldest - 1, rows)
        })
    }
}
