//! Grants, cooldowns, activations and flights.

use super::*;

/// What an actor can do and is doing. What its activation keeps follows, then a `Cooling` for each shared name,
/// and last, if the catalog has any `auto`, its `Autos`.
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

/// What was last found of all an actor's `auto` lines. This affects only speed.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Autos {
    /// Until this tick, the actor's timer running out changes nothing for them.
    pub(crate) cool_until: u64,
    /// The epoch in which they were all found stuck or cooling, or 0; and the bits of all that they await.
    pub(crate) idle_since: u64,
    pub(crate) awaited: u64,
}

/// What was last found of a grant's `auto` line. This affects only speed.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct AutoLine {
    /// The epoch in which it found no target, or failed a `requires`; or 0.
    pub(crate) stuck_since: u64,
    /// No grant of its ability is ready before this tick.
    pub(crate) cools_until: u64,
}

/// A running windup or channel. All but `serial` is logical.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Activation {
    pub(crate) phase: u16,
    /// Not 0 if a `before Commit` rule has set a channel's target, which is then checked only for having gone.
    pub(crate) redirected: u16,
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
    pub(crate) const IDLE: u16 = 0;
    pub(crate) const WINDUP: u16 = 1;
    pub(crate) const CHANNEL: u16 = 2;
    /// Within a moment only: a channel is being paid for, and can't be stopped.
    pub(crate) const PAYING: u16 = 3;
    /// The `ends` of a channel that runs until it is stopped.
    pub(crate) const ENDLESS: u64 = crate::state::layout::LAST_TICK;
}

/// A cooldown. All is logical but a counted one's `since`, and with none spent it is ready.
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
    ///
    /// A timed cooldown has no use for that. Under `time exact` it keeps its `Fractions` here.
    pub(crate) since: u64,
}

/// What rounding to ticks has left out of a timed `Cooling`, in millionths of a tick.
#[derive(Clone, Copy, Default)]
pub(crate) struct Fractions {
    pub(crate) due: i32,
    pub(crate) length: i32,
}

impl Fractions {
    #[inline]
    pub(crate) fn from_word(word: u64) -> Self {
        Self { due: word as i32, length: (word >> 32) as i32 }
    }

    #[inline]
    pub(crate) fn word(self) -> u64 {
        u64::from(self.length as u32) << 32 | u64::from(self.due as u32)
    }
}

/// A standing order. All but the last is logical.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct StandingRow {
    pub(crate) kind: u32,
    pub(crate) ability: u32,
    pub(crate) target: Actor,
    pub(crate) goal: Spot,
    /// No grant of its ability is ready before this tick.
    pub(crate) cools_until: u64,
}

impl StandingRow {
    pub(crate) const NONE: u32 = 0;
    pub(crate) const ACTING: u32 = 1;
    pub(crate) const GOING: u32 = 2;

    pub(crate) fn acting(ability: u32, target: Actor) -> Self {
        Self { kind: Self::ACTING, ability, target, goal: Spot::NOWHERE, cools_until: 0 }
    }

    pub(crate) fn going(goal: Spot) -> Self {
        Self { kind: Self::GOING, ability: 0, target: Actor::NONE, goal, cools_until: 0 }
    }
}

/// A grant. All but the links is logical. If the catalog has any `auto`, an `AutoLine` follows.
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
