//! Where each table lies in the block.

use super::{room::Room, rows::*, shape::Shape};
use crate::value::handle::MOST_SLOTS;

macro_rules! tables {
    (lasting { $($lasting:ident,)* } empty_between_orders { $($passing:ident,)* }) => {
        /// The tables of a block, in order.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub(crate) enum Table { $($lasting,)* $($passing,)* }

        impl Table {
            const ALL: &[Self] = &[$(Self::$lasting,)* $(Self::$passing),*];

            /// Visits those that hold anything between orders. It is no loop, so that each visit folds for its table.
            #[cfg_attr(not(debug_assertions), inline(always))]
            pub(super) fn each_lasting(mut visit: impl FnMut(Self)) {
                $(visit(Self::$lasting);)*
            }
        }
    };
}

tables! {
    lasting {
        // By an actor's slot.
        Actors,
        Lives,
        Items,
        Doings,
        Standing,
        Bonds,
        Referrers,
        Pausers,
        Places,
        Timers,
        // By 64 slots.
        ActorSets,
        FlightSets,
        // Rows that are handed out.
        Instances,
        Grants,
        Flights,
        Marks,
        Paused,
        PauseHeader,
        // Sized by the catalog.
        Globals,
        Streams,
        Kin,
        HeardCounts,
        HeardBits,
        WatchStamps,
        Moves,
        // Buckets.
        Grid,
        AuraGrid,
        Wheel,
        // Queues of work left for settling.
        Following,
        Covering,
        Woken,
        // Rings that the game drains.
        Faults,
        Requests,
        Journal,
        Reasons,
        // The draws that the game has forced, in order.
        Forced,
    }
    empty_between_orders {
        Stale,
        Stirred,
        Counts,
        Fates,
        Scratch,
    }
}

pub(crate) const TABLES: usize = Table::Scratch as usize + 1;
/// The wheel has this many levels, of 256 buckets each.
pub(crate) const WHEEL_LEVELS: u32 = 6;
/// The clock stops here, so that whatever is due still fits the wheel.
pub(crate) const LAST_TICK: u64 = 1 << (8 * WHEEL_LEVELS - 1);
/// How deep bodies nest.
pub(crate) const MOST_DEPTH: usize = 64;

/// How many tags with no bit an event, or a chain, can hold beside those of one list.
pub(crate) const MOST_LOOSE_TAGS: usize = 32;
/// The scratch table starts with the running rules, and then the chain's carried tags that have no bit.
pub(crate) const SCRATCH_KEPT: u32 = (MOST_DEPTH + MOST_LOOSE_TAGS) as u32;

/// Once one actor in so many has changed, it is quicker for each aura to search again than to ask about each actor.
pub(crate) const STIRRED_SHARE: u32 = 4;
/// How many counts of actors are remembered while nothing moves.
pub(crate) const COUNTS_KEPT: u32 = 32;
const FAULTS_KEPT: u64 = 64;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Extent {
    pub(crate) at: u32,
    pub(crate) stride: u32,
    pub(crate) rows: u32,
}

/// The layout of a block, for one catalog's shape and one room.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Layout {
    extents: [Extent; TABLES],
    shape: Shape,
    room: Room,
    grid_side: u32,
}

#[cfg_attr(not(debug_assertions), inline(always))]
const fn only_if(needed: bool, words: u64) -> u64 {
    if needed { words } else { 0 }
}

const fn least(left: u64, right: u64) -> u64 {
    if left < right { left } else { right }
}

#[cfg_attr(not(debug_assertions), inline(always))]
const fn width<Row>() -> u64 {
    words_in::<Row>() as u64
}

impl Layout {
    /// The layout, unless the block would pass 2^32 words or hold more than a handle can name.
    pub const fn new(shape: &Shape, room: Room) -> Option<Self> {
        if room.actors() > MOST_SLOTS || room.flights() > MOST_SLOTS {
            return None;
        }
        let grid_side = (room.actors().isqrt() + 1).next_power_of_two();
        let mut extents = [Extent { at: 0, stride: 0, rows: 0 }; TABLES];
        let (mut table, mut at) = (0, width::<Header>());
        while table < TABLES {
            let (rows, stride) = (Table::ALL[table].rows(shape, room, grid_side), Table::ALL[table].stride(shape));
            let end = at.saturating_add(rows.saturating_mul(stride));
            if end > u32::MAX as u64 || rows > u32::MAX as u64 {
                return None;
            }
            extents[table] = Extent { at: at as u32, stride: stride as u32, rows: rows as u32 };
            (table, at) = (table + 1, end);
        }
        Some(Self { extents, shape: *shape, room, grid_side })
    }

    /// The length of the block.
    pub const fn words(&self) -> usize {
        let scratch = self.extent(Table::Scratch);
        scratch.at as usize + scratch.rows as usize
    }

    /// The room it was laid out for.
    #[inline]
    pub const fn room(&self) -> Room {
        self.room
    }

    #[inline]
    pub(crate) const fn shape(&self) -> &Shape {
        &self.shape
    }

    #[inline]
    pub(crate) const fn extent(&self, table: Table) -> Extent {
        self.extents[table as usize]
    }

    /// The grid has room for a square of this many cells a side, a power of two.
    #[inline]
    pub(crate) const fn grid_side(&self) -> u32 {
        self.grid_side
    }
}

impl Table {
    /// The words in each row. It is 0 for a table that the catalog doesn't need.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) const fn stride(self, shape: &Shape) -> u64 {
        let (auras, watched, kept) = (shape.auras > 0, shape.watches > 0, shape.kept as u64);
        match self {
            Self::Actors => ActorRow::words(shape),
            Self::Lives => width::<LifeRow>(),
            Self::Items => only_if(shape.piles > 0, width::<ItemRow>() + 2 * shape.piles as u64),
            Self::Doings => {
                let (shared, autos) =
                    (shape.shared as u64 * width::<Cooling>(), only_if(shape.autos != 0, width::<Autos>()));
                only_if(shape.abilities > 0, width::<DoingRow>() + kept + shared + autos)
            }
            Self::Standing => only_if(shape.paced, width::<StandingRow>()),
            Self::Bonds => only_if(shape.sourced || auras || watched || shape.once > 0, width::<BondRow>()),
            Self::Referrers => only_if(shape.links > 0, 1 + 2 * shape.links as u64),
            Self::Pausers => only_if(shape.pauses, width::<PauserRow>()),
            Self::Paused => {
                only_if(shape.pauses, width::<PausedRow>() + kept + (shape.live + shape.loose_carried) as u64)
            }
            Self::PauseHeader => only_if(shape.pauses, width::<PauseHeader>()),
            Self::Places => width::<PlaceRow>(),
            Self::Timers => width::<TimerRow>(),
            Self::ActorSets => SETS as u64,
            Self::FlightSets => shape.flies as u64,
            Self::Instances => width::<InstanceRow>() + shape.slots as u64,
            Self::Grants => {
                only_if(shape.abilities > 0, width::<GrantedRow>() + only_if(shape.autos != 0, width::<AutoLine>()))
            }
            Self::Flights => only_if(shape.flies, width::<FlightRow>() + kept),
            Self::Marks => only_if(auras || shape.flies || shape.pauses || shape.once > 0, width::<MarkRow>()),
            Self::Globals | Self::Streams | Self::Kin | Self::HeardCounts | Self::HeardBits | Self::WatchStamps => 1,
            Self::Grid | Self::Wheel | Self::Following | Self::Scratch => 1,
            Self::AuraGrid | Self::Covering | Self::Stirred => auras as u64,
            Self::Woken => (auras || shape.whens > 0) as u64,
            Self::Faults => width::<FaultRow>(),
            Self::Requests => width::<RequestRow>(),
            Self::Journal => width::<EntryRow>(),
            Self::Reasons => width::<ReasonRow>(),
            Self::Forced => width::<ForcedRow>(),
            Self::Moves => only_if(shape.awaited > 0, width::<MoveRow>()),
            Self::Stale => watched as u64,
            Self::Counts => only_if(watched, width::<CountRow>()),
            Self::Fates => width::<FateRow>(),
        }
    }

    const fn rows(self, shape: &Shape, room: Room, grid_side: u32) -> u64 {
        let (actors, flights) = (room.actors() as u64 + 1, room.flights() as u64 + 1);
        match self {
            Self::Actors | Self::Lives | Self::Items | Self::Doings | Self::Standing | Self::Bonds => actors,
            Self::Places | Self::Timers | Self::Following | Self::Covering | Self::Stale => actors,
            Self::Referrers | Self::Pausers => actors,
            Self::Paused => room.pauses() as u64 + 1,
            Self::PauseHeader => 1,
            Self::Stirred => actors / STIRRED_SHARE as u64 + 1,
            Self::Counts => COUNTS_KEPT as u64,
            Self::ActorSets => actors.div_ceil(64),
            Self::FlightSets => flights.div_ceil(64),
            Self::Instances | Self::Woken => room.effects() as u64 + 1,
            Self::Grants => room.grants() as u64 + 1,
            Self::Flights => flights,
            Self::Marks => room.marks() as u64 + 1,
            Self::Globals => shape.globals as u64,
            Self::Streams => shape.streams as u64,
            Self::Kin => shape.effects as u64,
            Self::HeardCounts => shape.hooks as u64,
            Self::HeardBits => shape.hearings.div_ceil(64) as u64,
            Self::WatchStamps => shape.watches as u64,
            Self::Moves => shape.awaited as u64,
            Self::Grid | Self::AuraGrid => grid_side as u64 * grid_side as u64,
            Self::Wheel => WHEEL_LEVELS as u64 * 256,
            Self::Faults => FAULTS_KEPT,
            Self::Requests => actors + 255,
            Self::Journal => room.journal() as u64,
            Self::Reasons => room.reasons() as u64,
            Self::Forced => room.forced() as u64,
            Self::Fates => 2 * actors,
            Self::Scratch => scratch_words(shape, room),
        }
    }
}

/// Enough for the kernel's own lists, and for a small world to nest its widest body to the full depth. A large world
/// gets a few full-width bodies and many ordinary ones; a chain that needs more is cut as too long.
const fn scratch_words(shape: &Shape, room: Room) -> u64 {
    let (actors, instances) = (room.actors() as u64 + 1, room.effects() as u64 + 1);
    let settings =
        5 * (shape.slots as u64 + shape.columns as u64) + shape.kept as u64 + shape.draws as u64 + shape.names as u64;
    let body = 64 + 2 * actors + instances.saturating_mul(shape.most_hearings as u64 + 1) + settings;
    let auras = only_if(shape.auras > 0, 5 * room.marks() as u64 + 4 * instances);
    let own = SCRATCH_KEPT as u64 + 6 * actors + 2 * room.flights() as u64 + 3 * instances + auras;
    let nested = least(body.saturating_mul(MOST_DEPTH as u64 + 2), body.saturating_mul(3).saturating_add(1 << 17));
    own.saturating_add(nested)
}
