//! What there is one of in a world.

use super::*;

/// The sets of actors, a bit for each slot.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Set {
    /// Its slot is in use, or is waiting for the world to settle.
    Taken,
    /// A pool of its may move at the next drift.
    Drifting,
    /// It may be able to use an auto ability.
    Auto,
    /// It has a standing order.
    Standing,
    /// Its standing order may be able to act: it is not known to be busy, fallen or cooling.
    Acting,
    /// A cooldown of its may be counting the world's events.
    Counting,
    /// It is in the second layer of the grid.
    SecondLayer,
}

impl Set {
    #[inline]
    pub(crate) const fn bit(self) -> u32 {
        1 << self as u32
    }
}

pub(crate) const SETS: usize = Set::SecondLayer as usize + 1;

/// The use of a table whose rows are handed out.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Usage {
    /// The rows in use, with those that have ended and wait for the world to settle.
    pub(crate) used: u32,
    /// The highest row ever used.
    pub(crate) high: u32,
    /// The first of a list of free rows; or, where the lowest is handed out, a row below which none is free.
    pub(crate) free: u32,
    /// The first of a list of rows that have ended.
    pub(crate) ended: u32,
}

/// The sides that have any member.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Sides {
    /// How many are in each layer of the grid.
    pub(crate) in_layer: [u32; 2],
    /// The exclusive or of their slots: with two sides, either one's slot gives the other's.
    pub(crate) slots_xor: u32,
}

/// What a query counted, for those on one side.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct CountRow {
    pub(crate) side: Actor,
    pub(crate) query: u32,
    pub(crate) count: u32,
}

/// When something that an ability awaits last moved.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct MoveRow {
    /// The epoch of its last move that was heeded.
    pub(crate) last: u64,
    /// The side of the first actor to await it.
    pub(crate) side: Actor,
    /// Not 0 if anyone has awaited its moves off that side, and on it.
    pub(crate) heeded: [u32; 2],
}

/// A ring of records, numbered from 0 in the order written.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Ring {
    pub(crate) written: u64,
    /// The number of the oldest that is neither drained nor written over.
    pub(crate) oldest: u64,
    pub(crate) dropped: u64,
}

#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Header {
    /// Goes up as an effect is applied or ends. Logical: it orders instances, and is no less than any
    /// `InstanceRow::serial`, `applied` slot or `Cooling::since`.
    pub(crate) serial: u64,
    /// Not 0 if settling has anything to do.
    pub(crate) unsettled: u32,
    /// The `Hook::bit`s of the hooks at which an instance listens on the world.
    pub(crate) heard: u32,
    /// Logical.
    pub(crate) clock: u64,
    /// Logical.
    pub(crate) seed: u64,
    /// Logical: how many actors, and how many flights, there have ever been.
    pub(crate) births: u64,
    pub(crate) flight_births: u64,

    pub(crate) actors: Usage,
    pub(crate) instances: Usage,
    pub(crate) grants: Usage,
    pub(crate) flights: Usage,
    pub(crate) marks: Usage,

    /// The actors in the order made, the flights in the order loosed, and the falls and goings that wait.
    pub(crate) made: Ends,
    pub(crate) loosed: Ends,
    pub(crate) fates: Ends,

    pub(crate) set_sizes: [u32; SETS],
    /// The lengths of the queues.
    pub(crate) following: u32,
    pub(crate) covering: u32,
    pub(crate) woken: u32,
    pub(crate) stale: u32,
    pub(crate) stirred: u32,
    /// All the `Stir`s since auras last found their actors.
    pub(crate) stirs: Stir,
    /// 0 unless counts are being remembered; then one more than the rows of `Table::Counts` in use.
    pub(crate) counts: u32,
    pub(crate) sides: Sides,
    /// Not 0 once any actor has had a place. Until then a copy leaves those tables out.
    pub(crate) placed: u32,
    /// How many levels of the wheel have ever held a timer. A copy leaves out the rest.
    pub(crate) wheel_levels: u32,
    /// The `Set::bit` of `Auto` and of `Acting`, if an actor has joined it since the tick last looked.
    pub(crate) joined: u32,
    /// How many times the cells of the grid of places have been halved, and when that is next thought about.
    pub(crate) halvings: u32,
    pub(crate) changes_until_fitting: u32,

    /// Goes up as something is found that holds until the world moves. See `kernel::ability::idle`.
    pub(crate) epoch: u64,
    /// The last epoch in which an actor came, moved, changed sides or was revived.
    pub(crate) rearranged: u64,
    /// The epoch that began when an actor last came, fell, was revived, went, or changed its side, pile or archetype.
    pub(crate) recast: u64,
    /// The last epoch in any row of `Table::Moves`.
    pub(crate) last_move: u64,
    /// The epoch in which every `auto` line was found stuck or cooling, or 0.
    pub(crate) autos_idle_since: u64,
    /// The epoch in which no standing order needed to walk, or 0; and the bits of all that their reaches read.
    pub(crate) still_since: u64,
    pub(crate) still_awaits: u64,

    /// Logical: not 0 if an aura has gone without for want of room. It tries again at each moment, with no new fault.
    pub(crate) starved: u64,
    /// Which round of working out stale stats this is.
    pub(crate) refreshes: u64,
    /// No radius, and no local aura's reach, has been greater than these.
    pub(crate) widest: f64,
    pub(crate) farthest: f64,

    pub(crate) faults: Ring,
    pub(crate) requests: Ring,
    pub(crate) journal: Ring,
    pub(crate) reasons: Ring,

    /// How many rows of `Table::Forced` are in use.
    pub(crate) forced: u32,
    /// Not 0 in the copy that a preview plays on, while the preview picks each draw.
    pub(crate) on_trial: u32,
}

impl Header {
    #[inline]
    pub(crate) fn note_rearranging(&mut self) {
        self.rearranged = self.epoch;
    }

    #[inline]
    pub(crate) fn note_recasting(&mut self) {
        self.recast = self.next_epoch();
    }

    /// Begins an epoch, in which nothing has moved yet. It is never 0.
    #[inline]
    pub(crate) fn next_epoch(&mut self) -> u64 {
        self.epoch += 1;
        self.epoch
    }
}
