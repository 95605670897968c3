//! The rows of effects and their lines.
//!
//! Each line that needs state owns some of its instance's slots. No two lines of an effect share one.

use super::*;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Lasts {
    ForEver,
    Time(Amount),
    /// `left` holds how many events are still to come.
    Events {
        count: Amount,
        left: Slot,
    },
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Stacks {
    pub slot: Slot,
    pub limit: Option<Amount>,
    pub signed: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Again {
    Refreshes,
    Extends,
    Keeps,
    Separate(Option<Amount>),
    Longest,
    Restarts,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct EffectRow {
    pub name: Name,
    pub removed: bool,
    /// Its place in definition order.
    pub rank: u32,
    /// With its own name.
    pub tags: TagList,
    /// Those of its tags that have watches.
    pub watched_tags: Run<TagId>,
    /// What reads its instances through `stacks` or `value`.
    pub watches: Run<WatchRow>,
    pub lasts: Lasts,
    pub stacks: Option<Stacks>,
    pub again: Again,
    pub per_source: bool,
    pub prevents_death: bool,
    pub ends_on_fall: bool,
    /// Whether it blocks `Activate`, and what it blocks stays blocked until it ends.
    pub bars_acting: bool,
    pub vars: Run<VarRow>,
    pub terms: Run<TermRow>,
    pub tunings: Run<TuningRow>,
    pub grants: Run<GrantRow>,
    pub beats: Run<BeatRow>,
    pub whens: Run<WhenRow>,
    pub auras: Run<AuraRow>,
    pub falls: Run<FallRow>,
    pub listeners: Run<ListenerRow>,
    /// These three are for `Rules::run`.
    pub starts: Run<Code>,
    pub expires: Run<Code>,
    pub endings: Run<EndingRow>,
    /// Whether its instances use any slot.
    pub has_slots: bool,
    /// When it came on, if it reads `self.age`.
    pub born: Option<Slot>,
    /// When it was last applied, if it has an override or lasts a count of events.
    pub applied: Option<Slot>,
    /// The holder of the aura that put it on, if any aura can.
    pub giver: Option<Slot>,
    /// Its links among the effect's instances, if it has a `Side::World` hearing or any aura, or a watch that wakes
    /// it has `Reach::Anyone`.
    pub kin: Option<Slot>,
    /// Its links among the instances of its source, if a watch that wakes it has `Reach::Source`. Always slot 0.
    pub sourced: Option<Slot>,
    /// Its shelf, if it has one: the place in each actor's row that holds the actor's oldest instance of it.
    pub shelf: Option<u32>,
}

impl EffectRow {
    /// An effect with no lines.
    pub const EMPTY: Self = Self {
        name: Run::EMPTY,
        removed: false,
        rank: 0,
        tags: TagList::EMPTY,
        watched_tags: Run::EMPTY,
        watches: Run::EMPTY,
        lasts: Lasts::ForEver,
        stacks: None,
        again: Again::Refreshes,
        per_source: false,
        prevents_death: false,
        ends_on_fall: false,
        bars_acting: false,
        vars: Run::EMPTY,
        terms: Run::EMPTY,
        tunings: Run::EMPTY,
        grants: Run::EMPTY,
        beats: Run::EMPTY,
        whens: Run::EMPTY,
        auras: Run::EMPTY,
        falls: Run::EMPTY,
        listeners: Run::EMPTY,
        starts: Run::EMPTY,
        expires: Run::EMPTY,
        endings: Run::EMPTY,
        has_slots: false,
        born: None,
        applied: None,
        giver: None,
        kin: None,
        sourced: None,
        shelf: None,
    };
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct VarRow {
    pub name: Name,
    pub removed: bool,
    /// A removed var may lie outside its effect's run.
    pub effect: EffectId,
    pub kind: ValueKind,
    pub slot: Slot,
    /// Its first word in a new instance.
    pub initial: u64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TermKind {
    Add,
    /// Its amount is the share: 0.2 for `+ 20%`.
    Percent,
    Factor,
    Override,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Category {
    None,
    Strongest(u32),
    Largest(u32),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct TermRow {
    pub stat: StatId,
    pub kind: TermKind,
    pub amount: Amount,
    pub when: Option<Code>,
    pub category: Category,
    pub site: Site,
}

/// What a beat does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Beat {
    /// `every TIME`, with its steps for `Rules::run`.
    Steps(Code),
    /// Asks this row of `Tables::whens`.
    When(u32),
    /// Samples this row of `Tables::auras`.
    Aura(u32),
}

/// A line with `every`. An effect's are in line order.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct BeatRow {
    pub period: Amount,
    /// The tick of the next beat.
    pub due: Slot,
    /// The number of the last beat, if its steps ask `beat()`.
    pub count: Option<Slot>,
    /// What rounding added to or took from the last period, under `time exact`.
    pub carry: Option<Slot>,
    pub beat: Beat,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct WhenRow {
    pub condition: Code,
    pub steps: Code,
    pub sampled: bool,
    /// What it last found.
    pub found: Slot,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct AuraRow {
    pub effect: EffectId,
    pub search: Search,
    pub sampled: bool,
    /// Whether its `within` is measured from the holder, and nothing else in the query reads a place. The kernel
    /// follows such an aura's places by itself, so it has no watch on them.
    pub local: bool,
    /// The first of three slots: its marks, whether it is due to be worked out, and its reach.
    pub slots: Slot,
    pub site: Site,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct FallRow {
    pub pool: PoolId,
    pub event: EventId,
    pub dies: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct EndingRow {
    /// A bit for each reason it runs for: `1 << id` of the `End.` tag.
    pub reasons: u8,
    pub steps: Code,
}

/// A point in an event's course at which something can hear it. Each event has four numbers, and uses three.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Hook(pub u32);

impl Hook {
    /// For a change, an `Apply`, a `Commit` or a declared event.
    #[inline]
    pub const fn before(event: EventId) -> Self {
        Self(4 * event.0)
    }

    /// For a change, an `Apply` or an `Activate`.
    #[inline]
    pub const fn block(event: EventId) -> Self {
        Self(4 * event.0 + 1)
    }

    #[inline]
    pub const fn after(event: EventId) -> Self {
        Self(4 * event.0 + 2)
    }

    #[inline]
    pub const fn event(self) -> EventId {
        EventId(self.0 / 4)
    }

    /// How many hooks a catalog with this many events has.
    pub const fn count(events: u32) -> u32 {
        4 * events
    }

    /// Its bit in a mask of hooks. There are too few bits, so the declared events share the last, and `before Commit`
    /// shares with the blocks of `Cost`.
    #[inline]
    pub const fn bit(self) -> u32 {
        const FIRST_BLOCK: u32 = EventId::APPLY.0 + 1;
        const FIRST_AFTER: u32 = FIRST_BLOCK + EventId::ACTIVATE.0 + 1;
        let event = self.event().0;
        1 << match self.0 % 4 {
            _ if event > EventId::MOVE.0 => 31,
            0 if event > EventId::APPLY.0 => FIRST_BLOCK + EventId::COST.0,
            0 => event,
            1 => FIRST_BLOCK + event,
            _ => FIRST_AFTER + event,
        }
    }
}

/// Where a filter listens. The kernel has matched that clause before the filter's code runs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Side {
    /// It says `of holder`, or it is a block.
    Subject,
    /// It says `by holder`, and not `of holder`.
    Credit,
    World,
}

/// A rule, a block, an `each … removes`, an `ends on` or a counted lifetime, at one hook.
///
/// A line about `Change` has a row for each kind of change it hears.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct HearingRow {
    pub effect: EffectId,
    /// The same for all the rows of one line, and for no others.
    pub rule: u32,
    pub side: Side,
    /// Whether it is a leaf: nothing that it does can raise an event or run another body.
    pub is_leaf: bool,
    /// Whether it says `repeating`, and so hears what it causes.
    pub repeats: bool,
    /// For a rule that says `order oldest`: the first of the rows that run by the age of their instances, as it does.
    pub oldest_among: Option<u32>,
    /// For a line on the world whose filter names the subject or the credit by a path: how to find its listeners.
    pub path: Option<ListenerPath>,
    pub site: Site,
}

/// A path such as `holder.owner` or `source`, to be followed back from the actor that it must lead to.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct ListenerPath {
    /// Which party that actor is.
    pub party: Side,
    /// The path's steps, last first.
    pub hops: [Hop; 3],
    /// Whether it starts at `source`, and not at `holder`.
    pub from_source: bool,
}

/// A hearing that listens on the subject or the credit, of an effect that has a shelf.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct ShelvedRow {
    pub hearing: u32,
    pub shelf: u32,
}

/// A listener that each instance of an effect has. An effect's are sorted by `hearing`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct ListenerRow {
    pub hearing: u32,
    pub hook: Hook,
    pub side: Side,
}
