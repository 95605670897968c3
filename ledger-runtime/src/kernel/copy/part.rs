//! The pieces that logical state is made of.

use crate::kernel::prelude::*;

/// One piece of logical state. An `at` is the word of the block where a value starts.
///
/// The parts of a kind that has ids come in the order of those ids, which means nothing.
#[derive(Clone, Copy)]
pub(crate) enum Part {
    /// The clock, the seed and what else the header holds.
    World,
    Stream {
        stream: StreamId,
        given: u64,
    },
    /// An actor's handle, archetype and place.
    Actor {
        slot: u32,
    },
    Global {
        link: GlobalId,
        to: Actor,
    },
    /// A pile's items come in order, from the top.
    Item {
        keeper: Actor,
        pile: PileId,
        item: Actor,
    },

    /// The parts up to the next of these, or the first flight, are this actor's.
    About {
        slot: u32,
    },
    Base {
        stat: StatId,
        word: u64,
    },
    Property {
        property: PropertyId,
        at: usize,
    },
    Link {
        link: LinkId,
        to: Actor,
    },
    Pool {
        pool: PoolId,
        amount: f64,
        carry: f64,
    },
    Fallen {
        pool: PoolId,
    },
    Struck {
        line: u32,
        until: u64,
    },
    /// The mark of a `once`. Those of flights whose casters have gone come before any actor's.
    Once {
        line: u32,
        scope: u32,
        actor: Actor,
        until: u64,
    },
    KeepsActing {
        ability: AbilityId,
        target: Actor,
    },
    KeepsGoing {
        goal: Spot,
    },
    Patron {
        patron: Actor,
    },
    SharedCooldown {
        shared: u32,
        cooling: Cooling,
    },

    /// Oldest first. The parts up to `Grant` are this instance's.
    Instance {
        instance: u32,
    },
    Stacks {
        slot: Slot,
        stacks: f64,
    },
    Var {
        var: VarId,
        at: usize,
    },
    EventsLeft {
        slot: Slot,
        left: u64,
    },
    Born {
        slot: Slot,
        tick: u64,
    },
    /// `Header::serial` as it was last applied.
    Applied {
        slot: Slot,
        serial: u64,
    },
    Beat {
        ordinal: u32,
        slot: Slot,
        due: u64,
    },
    /// How many times a line has beaten, and what rounding has carried, where it keeps either.
    Beaten {
        ordinal: u32,
        count: f64,
        carry: f64,
    },
    /// A `when` line last found its condition true.
    Found {
        ordinal: u32,
        slot: Slot,
    },
    Reaches {
        ordinal: u32,
        effect: EffectId,
        actor: Actor,
    },

    /// Oldest first, each after the instance that makes it.
    Grant {
        grant: u32,
        cooling: Cooling,
    },
    /// It follows its grant, if it has one.
    Activation {
        slot: u32,
    },
    /// A row of `Tables::kept`, of the activation, the flight or the paused body just before.
    Kept {
        row: u32,
        at: usize,
    },

    /// In the order loosed.
    Flight {
        slot: u32,
    },
    Met {
        actor: Actor,
    },

    /// In the order paused. What its activation keeps follows, and then the parts below.
    Paused {
        row: u32,
    },
    /// One of its live names, in order.
    Live {
        kind: ValueKind,
        at: usize,
    },
    Carries {
        tag: TagId,
    },
    /// A turn that is left to the loop at this depth.
    Turn {
        depth: u32,
        kind: ValueKind,
        word: u64,
    },
    Offers {
        kind: ValueKind,
        word: u64,
    },
}
