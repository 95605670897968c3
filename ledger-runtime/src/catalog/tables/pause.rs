//! The rows of bodies that pause.

use super::*;

/// A body with a `choose`, a `wait` or a `settle` in it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct PausingRow {
    /// Whose body it is. The other is `NONE`.
    pub effect: EffectId,
    pub ability: AbilityId,
    /// Its `HearingRow::rule`, if it is a rule's.
    pub rule: Option<u32>,
    /// For `Rules::run`: goes on from the segment that `Kernel::segment` gives.
    pub resume: Code,
    /// In the order written.
    pub pauses: Run<PauseRow>,
    pub site: Site,
}

/// One step that pauses.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct PauseRow {
    /// A row of `Tables::pausing`.
    pub body: u32,
    /// Its place among that body's pauses, from 1.
    pub segment: u32,
    /// The values that it keeps, in the order of their slots. Two may have one name.
    pub live: Run<KeptRow>,
    /// The lists of the loops around it, outermost first. A `choose` has its own options last.
    pub loops: Run<LoopRow>,
    pub site: Site,
}

/// The list of a paused loop: the turns that it has left, or what `distinct` draws have drawn so far.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct LoopRow {
    /// An actor or a name.
    pub kind: ValueKind,
    /// Whether such an actor still has its turn.
    pub finds_fallen: bool,
    pub finds_destroyed: bool,
}

impl Tables {
    /// The room that the catalog asks for.
    pub const fn room(&self) -> crate::Room {
        let room = crate::Room::from_counts(self.settings.room);
        if self.shape.pauses { room.with_pauses(self.settings.pauses) } else { room }
    }

    /// The most words that any pause keeps.
    pub fn pause_words(&self) -> u32 {
        let end = |kept: &KeptRow| kept.slot + if kept.kind == ValueKind::Point { 3 } else { 1 };
        self.pauses.iter().filter_map(|pause| self[pause.live].last()).map(end).max().unwrap_or(0)
    }
}
