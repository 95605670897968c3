//! The rows of the block.
//!
//! A field marked *logical* is what a save holds. Every other field is an index, a cache or a link, which the
//! functions that add rows and `Kernel::rebuild` work out.

use bytemuck::{Pod, Zeroable};

use super::chain::{Ends, Links};
use crate::value::{
    handle::{Actor, Flight},
    spot::Spot,
};

pub(crate) const fn words_in<Row>() -> usize {
    size_of::<Row>() / size_of::<u64>()
}

/// The word of a field within its row.
macro_rules! word_of {
    ($row:ty, $field:ident) => {
        core::mem::offset_of!($row, $field) / size_of::<u64>()
    };
}
pub(crate) use word_of;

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
    /// A cooldown of its may be counting the world's events.
    Counting,
}

pub(crate) const SETS: usize = Set::Counting as usize + 1;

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
    /// Goes up as an effect is applied or ends. It only orders things, so a save may number afresh, provided that it
    /// is no less than any `InstanceRow::serial`, `applied` slot or `Cooling::since`.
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
    /// Not 0 once any actor has had a place, or a timer. Until then a copy leaves those tables out.
    pub(crate) placed: u32,
    pub(crate) timed: u32,
    /// Not 0 if an actor has joined `Set::Auto` since the tick last looked.
    pub(crate) auto_woken: u32,
    /// How many times the cells of the grid of places have been halved, and when that is next thought about.
    pub(crate) halvings: u32,
    pub(crate) changes_until_fitting: u32,

    /// Logical: not 0 if an aura has gone without for want of room. It tries again at each moment, with no new fault.
    pub(crate) starved: u64,
    /// Which round of working out stale stats this is.
    pub(crate) refreshes: u64,
    /// No radius, and no local aura's reach, has been greater than these.
    pub(crate) widest: f64,
    pub(crate) farthest: f64,
    /// No local aura is changed by a move that stays closer than this to its holder.
    pub(crate) innermost: f64,

    pub(crate) faults: Ring,
    pub(crate) requests: Ring,
    pub(crate) journal: Ring,
}

/// An actor's hot part. Its columns follow, then its ears.
///
/// Of the columns, bases, pools, drift's carry (whole millionths times the rate), links and properties are logical.
/// A link may hold an actor that has gone, which reads as none.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct ActorRow {
    /// Logical.
    pub(crate) handle: Actor,
    /// The `Hook::bit`s at which it may have a listener, as the subject and as the credit.
    pub(crate) hears: [u32; 2],
    /// Its oldest instance that has terms.
    pub(crate) termed: u32,
    /// Logical.
    pub(crate) archetype: u16,
    /// `FALLEN` is logical.
    pub(crate) flags: u16,
    pub(crate) tags: u64,
    /// Sixteen counters of its instances, by effect id. One that reaches 15 stays there.
    pub(crate) held: u64,
    /// Its instances, oldest first.
    pub(crate) instances: Ends,
}

impl ActorRow {
    pub(crate) const FALLEN: u16 = 1;
    /// It goes when the world settles.
    pub(crate) const DESTROYED: u16 = 1 << 1;
    /// It has a `PlaceRow`.
    pub(crate) const PLACED: u16 = 1 << 2;
    pub(crate) const PILED: u16 = 1 << 3;
    /// It has more listeners than its row holds.
    pub(crate) const SPILT: u16 = 1 << 4;
    /// A link has held it.
    pub(crate) const LINKED: u16 = 1 << 5;
    /// It is in the queue of that name.
    pub(crate) const FOLLOWING: u16 = 1 << 6;
    pub(crate) const COVERING: u16 = 1 << 7;
    /// Its fall waits to be raised.
    pub(crate) const FALLING: u16 = 1 << 8;
    /// It may have an auto ability.
    pub(crate) const AUTO: u16 = 1 << 9;
    /// It holds a local aura that is followed.
    pub(crate) const RADIANT: u16 = 1 << 10;
    /// With none of these, its pools take a change with no further question.
    pub(crate) const UNUSUAL: u16 = Self::FALLEN | Self::DESTROYED | Self::FOLLOWING;

    #[inline]
    pub(crate) fn is(&self, flags: u16) -> bool {
        self.flags & flags != 0
    }
}

#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct LifeRow {
    pub(crate) made: Links,
    /// Logical, while it is fallen: the pool it fell at.
    pub(crate) fell_at: u32,
    pub(crate) next_ended: u32,
}

#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct PlaceRow {
    /// Logical.
    pub(crate) spot: Spot,
    pub(crate) cell: Links,
}

#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct TimerRow {
    /// A tick no later than the first at which the actor has anything due, or 0.
    pub(crate) due: u64,
    pub(crate) bucket: Links,
}

/// An actor as an item. Two words follow for each of its own piles: the ends of the pile, and its size.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct ItemRow {
    /// Logical, with its place in the pile: the slot of its keeper, and the pile.
    pub(crate) keeper: u32,
    pub(crate) pile: u32,
    pub(crate) pile_links: Links,
}

/// What an actor can do and is doing. What its activation keeps follows, then a `Cooling` for each shared name.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct DoingRow {
    /// Oldest first.
    pub(crate) grants: Ends,
    /// Logical: who its abilities are credited to, if not itself. It may have gone.
    pub(crate) patron: Actor,
    /// Logical.
    pub(crate) activation: Activation,
}

/// A running windup or channel. All but `serial` is logical.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Activation {
    pub(crate) phase: u32,
    pub(crate) ability: u32,
    /// Its row of the grants; 0 for a `free` channel.
    pub(crate) grant: u32,
    /// Tells it from a later one within a moment. It may be 0 between orders.
    pub(crate) serial: u32,
    pub(crate) source: Actor,
    pub(crate) credit: Actor,
    pub(crate) target: Actor,
    pub(crate) spot: Spot,
    /// The ticks at which this phase began and ends, and of a channel's next pulse.
    pub(crate) began: u64,
    pub(crate) ends: u64,
    pub(crate) pulse: u64,
}

impl Activation {
    pub(crate) const IDLE: u32 = 0;
    pub(crate) const WINDUP: u32 = 1;
    pub(crate) const CHANNEL: u32 = 2;
    /// Within a moment only: a channel is being paid for, and can't be stopped.
    pub(crate) const PAYING: u32 = 3;
}

/// A cooldown. All but `since` is logical, and all zero is ready.
#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Cooling {
    /// The charges that were out at `due`'s last setting. Those that time has since given back are not yet taken off.
    pub(crate) spent: u32,
    /// The row of `Tables::cooldowns` that started it.
    pub(crate) line: u32,
    /// The tick at which the next charge comes back; or, if that line is counted, the events still to come.
    pub(crate) due: u64,
    /// The ticks or events that each further charge takes. At least 1.
    pub(crate) length: u64,
    /// The serial as it started, so that it doesn't count the event it started in. It may be 0 between orders.
    pub(crate) since: u64,
}

/// A standing order. All is logical.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct StandingRow {
    pub(crate) kind: u32,
    pub(crate) ability: u32,
    pub(crate) target: Actor,
    pub(crate) goal: Spot,
}

impl StandingRow {
    pub(crate) const NONE: u32 = 0;
    pub(crate) const ACTING: u32 = 1;
    pub(crate) const GOING: u32 = 2;
}

/// What ties an actor to the effects of others.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct BondRow {
    /// The marks of the auras that reach it, and of the `once per` lines that have struck it.
    pub(crate) reached: Ends,
    pub(crate) struck: Ends,
    /// The instances that watch it as their source.
    pub(crate) sourced: Ends,
    /// A bit, by id modulo 64, for each of its stats that must be worked out again.
    pub(crate) stale: u64,
    pub(crate) aura_cell: Links,
    /// How many of its instances have a local aura that is followed, and the oldest of them.
    pub(crate) local_auras: u32,
    pub(crate) first_local_aura: u32,
}

/// A fall (row `2 * slot`) or a going (the next) that waits for the world to settle.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct FateRow {
    pub(crate) queue: Links,
    pub(crate) credit: Actor,
    /// A fall's row of `Tables::falls`.
    pub(crate) fall: u64,
}

/// An instance of an effect. Its slots follow.
///
/// Of the slots these are logical: vars, stacks (a number), the events left of a counted lifetime (0 if it has a timed
/// end instead), each beat's due tick, what each `when` found (0 or 1), `born` (a tick), the order of `applied` within
/// the holder, and `giver`.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct InstanceRow {
    /// Logical.
    pub(crate) effect: u16,
    /// `GIFT` and `AURA` are logical.
    pub(crate) flags: u16,
    /// Logical: a slot.
    pub(crate) holder: u32,
    pub(crate) held: Links,
    /// Logical, and either may have gone.
    pub(crate) credit: Actor,
    pub(crate) source: Actor,
    /// Logical: the tick in which it expires, or 0.
    pub(crate) ends: u64,
    /// `Header::serial` as it came on.
    pub(crate) serial: u64,
    pub(crate) next_termed: u32,
    pub(crate) next_ended: u32,
}

impl InstanceRow {
    /// Its source is the item that gives it.
    pub(crate) const GIFT: u16 = 1;
    /// An aura put it on.
    pub(crate) const AURA: u16 = 1 << 1;
    pub(crate) const ENDED: u16 = 1 << 2;
    /// It is in the queue of that name.
    pub(crate) const WOKEN: u16 = 1 << 3;
    /// It is in its source's `BondRow::sourced`.
    pub(crate) const SOURCED: u16 = 1 << 4;

    #[inline]
    pub(crate) fn is(&self, flags: u16) -> bool {
        self.flags & flags != 0
    }
}

/// A grant. All but the links is logical.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct GrantedRow {
    pub(crate) ability: u16,
    pub(crate) flags: u16,
    /// The instance that grants it, whose source it has; or 0.
    pub(crate) instance: u32,
    pub(crate) held: Links,
    /// Its source if no instance grants it: the item, the maker's source, or the holder.
    pub(crate) source: Actor,
    pub(crate) cooling: Cooling,
}

impl GrantedRow {
    pub(crate) const AUTO: u16 = 1;
    /// Its source is the item that gives it.
    pub(crate) const GIFT: u16 = 1 << 1;
    pub(crate) const ENDED: u16 = 1 << 2;
}

/// A flight. What it keeps follows. All but the links is logical, and any of its actors may have gone.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct FlightRow {
    pub(crate) handle: Flight,
    pub(crate) loosed: Links,
    pub(crate) ability: u32,
    pub(crate) flags: u32,
    pub(crate) caster: Actor,
    pub(crate) source: Actor,
    pub(crate) credit: Actor,
    pub(crate) side: Actor,
    pub(crate) target: Actor,
    /// The tick it was loosed in.
    pub(crate) began: u64,
    /// Where it was loosed, and where it is. Both are nowhere if its caster had no place.
    pub(crate) origin: Spot,
    pub(crate) spot: Spot,
    /// The way it was loosed, of length 1 (not in millionths).
    pub(crate) heading: Spot,
    /// A second; these three are 0 if the game moves it.
    pub(crate) speed: f64,
    pub(crate) range: f64,
    pub(crate) width: f64,
    /// How many more actors it may fly on past.
    pub(crate) pierce: u64,
    /// The marks of the actors it has met, in that order.
    pub(crate) met: Ends,
}

impl FlightRow {
    /// It has turned, and follows its caster.
    pub(crate) const RETURNING: u32 = 1;
}

/// An actor met by a flight, reached by an aura, or struck `once per`. All but the links is logical.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct MarkRow {
    /// Only a flight's may have gone.
    pub(crate) actor: Actor,
    /// An aura's instance.
    pub(crate) instance: u32,
    /// A row of `Tables::auras`, or of `Tables::once`.
    pub(crate) line: u32,
    /// Among a flight's marks, or an aura's, which are in the order their actors were made.
    pub(crate) of_owner: Links,
    /// Among the actor's, in no order that matters.
    pub(crate) of_actor: Links,
    /// The tick from which a `once per` line may land again.
    pub(crate) until: u64,
}

#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct FaultRow {
    /// A place in `FaultKind::ALL`.
    pub(crate) kind: u32,
    pub(crate) site: u32,
    pub(crate) tick: u64,
}

#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct RequestRow {
    pub(crate) command: u64,
    pub(crate) subject: Actor,
    pub(crate) requester: Actor,
    pub(crate) amount: f64,
}

/// An event in the journal. Entries are numbered as their events begin, so a parent comes before its children.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct EntryRow {
    /// One more than the number of the entry during which it began, or 0.
    pub(crate) parent: u64,
    pub(crate) tick: u64,
    pub(crate) event: u32,
    /// `PoolId::NONE` unless it is a change.
    pub(crate) pool: u32,
    /// The step that caused it, or `Site::NONE`.
    pub(crate) site: u32,
    /// Not 0 once it has landed or been raised, so 0 if it was prevented.
    pub(crate) happened: u32,
    /// The effect or the ability whose body caused it, or `NONE`.
    pub(crate) effect: u32,
    pub(crate) ability: u32,
    pub(crate) subject: Actor,
    pub(crate) credit: Actor,
    pub(crate) dealer: Actor,
    pub(crate) target: Actor,
    /// The amount before any rule, and what landed.
    pub(crate) offered: f64,
    pub(crate) amount: f64,
    pub(crate) excess: f64,
    pub(crate) absorbed: f64,
    /// The effect of an `Apply` or a `Remove`, or `NONE`.
    pub(crate) about: u32,
    /// Its tags: the first few that are in no list and have no bit (then `NONE`), a run of `Tables::tag_ids`, and bits.
    pub(crate) more_tags: [u32; 5],
    pub(crate) listed_tags: [u32; 2],
    pub(crate) tags: u64,
}
