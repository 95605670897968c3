//! The rows of abilities and their lines.

use super::*;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Aim {
    None,
    Actor(Search),
    Point { within: Option<Amount> },
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct AbilityRow {
    pub name: Name,
    pub removed: bool,
    pub site: Site,
    /// With its own name.
    pub tags: TagList,
    pub aim: Aim,
    pub requires: Run<RequiresRow>,
    pub costs: Run<CostRow>,
    pub cooldowns: Run<CooldownRow>,
    pub windup: Option<Amount>,
    pub channel: Option<Channel>,
    pub flies: Option<Flies>,
    /// These three are for `Rules::run`.
    pub start: Option<Code>,
    pub steps: Option<Code>,
    pub end: Option<Code>,
    pub kept: Run<KeptRow>,
    pub numbers: Run<NumberRow>,
    /// What its `target` and `requires` read, if an `auto` line may wait on them.
    pub aim_awaits: Option<Awaits>,
    /// What its reach reads, if a standing order may wait on that.
    pub reach_awaits: Option<Awaits>,
}

impl AbilityRow {
    /// An ability with no lines.
    pub const EMPTY: Self = Self {
        name: Run::EMPTY,
        removed: false,
        site: Site::NONE,
        tags: TagList::EMPTY,
        aim: Aim::None,
        requires: Run::EMPTY,
        costs: Run::EMPTY,
        cooldowns: Run::EMPTY,
        windup: None,
        channel: None,
        flies: None,
        start: None,
        steps: None,
        end: None,
        kept: Run::EMPTY,
        numbers: Run::EMPTY,
        aim_awaits: None,
        reach_awaits: None,
    };
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct RequiresRow {
    pub condition: Code,
    /// The tag after `else`, or `NONE`.
    pub reason: TagId,
    pub site: Site,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct CostRow {
    pub pool: PoolId,
    pub amount: Amount,
    /// The actor after `from`, for `Rules::value`.
    pub payer: Option<Code>,
    /// Where `paid` finds it, if any step asks.
    pub paid: Option<Slot>,
    pub each_beat: bool,
    pub site: Site,
}

/// The filter of a tally, or of a cooldown that counts events.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Counted {
    /// The events it hears are `first..=last`, which is more than one only for `Change`.
    pub first: EventId,
    pub last: EventId,
    pub side: Side,
    /// For `Rules::hear`. It runs nothing, and only says whether the filter passed.
    pub filter: Code,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct CooldownRow {
    pub ability: AbilityId,
    /// A time, or a count if it is `counted`.
    pub length: Amount,
    pub counted: Option<Counted>,
    pub charges: Amount,
    /// A row of `Tables::shared`.
    pub shared: Option<u32>,
    pub from_activate: bool,
    /// For `kept by item`, the row of `Tables::shared` under which an item keeps it.
    pub kept_by_item: Option<u32>,
    pub site: Site,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Channel {
    /// None if it runs until it is stopped.
    pub length: Option<Amount>,
    pub period: Amount,
    /// Where the activation keeps the number of its beat, if anything asks `beat()`.
    pub beat: Option<Slot>,
    /// Where it keeps what rounding added to or took from the last period, under `time exact`.
    pub carry: Option<Slot>,
}

/// How the plane moves a flight.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Course {
    pub speed: Amount,
    pub range: Amount,
    pub width: Amount,
    pub homing: bool,
    pub returning: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Fan {
    pub count: Amount,
    pub degrees: Amount,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Flies {
    /// None if the game moves it.
    pub course: Option<Course>,
    pub fan: Option<Fan>,
    /// The top of the range for `pierce all`.
    pub pierce: Amount,
    pub meets: QueryId,
    pub beats: Run<FlightBeatRow>,
}

/// An ability's `every`. Its slots are among those that each flight keeps.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct FlightBeatRow {
    pub period: Amount,
    /// For `Rules::run`.
    pub steps: Code,
    /// The flight's age at its next beat, as a time; 0 until that is worked out.
    pub due: Slot,
    /// The number of the last beat, if the steps ask `beat()`.
    pub count: Option<Slot>,
    /// What rounding added to or took from the last period, under `time exact`.
    pub carry: Option<Slot>,
}

/// A `number` line. An ability's cooldown, windup and range have a row each too, so that a game can explain them.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct NumberRow {
    pub name: Name,
    pub ability: AbilityId,
    /// The same for all numbers of one name.
    pub key: u32,
    pub base: Amount,
    pub is_time: bool,
}

/// An effect's term on a number of the abilities that have a tag.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct TuningRow {
    pub key: u32,
    pub tag: Tag,
    /// A row of `Tables::terms`, whose stat is `NONE`.
    pub term: u32,
}

/// Where a kept value comes from.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Kept {
    /// A `let` or an `as` of the ability's `start`, or what a cost paid.
    Written,
    /// A stat that a flight's steps or `end` read from `holder`, as it was when the flight was loosed.
    HolderStat(StatId),
    SourceStat(StatId),
    /// Likewise a row of `Tables::numbers`.
    Number(u32),
    /// A count or a time of the kernel's own, which starts at 0.
    Zeroed,
    /// What tells this activation from any other, for `once`.
    Activation,
}

/// A value that an activation keeps for its later steps, pulses and flights.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct KeptRow {
    /// What a save calls it, unique in its ability: `might`, `paid Energy`, `holder.Power`.
    pub name: Name,
    pub kind: ValueKind,
    pub slot: Slot,
    pub from: Kept,
}
