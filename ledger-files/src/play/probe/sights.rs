//! What a probe has seen, so that it can tell which positions show something new.

use std::collections::{BTreeMap, BTreeSet};

use ledger_runtime::internal::Borrowed;
use ledger_runtime::{AbilityId, ArchetypeId, EffectId, Number, PileId};

use super::gauges::{Gauge, Readings};

/// Thousands of cards make millions of pairs, so no more are noted after this many sights.
const MOST_SIGHTS: usize = 1 << 18;

/// Something that is somewhere in a position.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Piece {
    Item(ArchetypeId, PileId),
    Effect(EffectId),
}

#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Sight {
    /// One ability right after another.
    Sequence(Option<AbilityId>, AbilityId),
    /// A gauge with this many binary digits, and this sign.
    Size(Gauge, i64),
    /// Two pieces at once, the lesser first. It leads the search to collect cards that have not yet met.
    Together(Piece, Piece),
}

#[derive(Default)]
pub(super) struct Sights {
    seen: BTreeSet<Sight>,
    /// The least and the most that each gauge has been at the end of a walk.
    records: BTreeMap<Gauge, (Number, Number)>,
    /// Those of the position that was last looked at.
    pieces: BTreeSet<Piece>,
}

fn pieces(world: &Borrowed<'_>) -> BTreeSet<Piece> {
    let mut pieces = BTreeSet::new();
    for view in world.actors().filter_map(|actor| world.view(actor)) {
        pieces.extend(view.kept_in().map(|pile| Piece::Item(view.archetype(), pile)));
        pieces.extend(view.effects().map(|held| Piece::Effect(held.effect())));
    }
    pieces
}

impl Sights {
    /// A walk begins at a position that is known.
    pub fn start_from(&mut self, world: &Borrowed<'_>) {
        self.pieces = pieces(world);
    }

    pub fn has_followed(&self, before: Option<AbilityId>, ability: AbilityId) -> bool {
        self.seen.contains(&Sight::Sequence(before, ability))
    }

    /// Whether a walk has ended with a gauge further out than any before. Going on from there lets a count that
    /// moves by one at a time get further than one walk can take it.
    pub fn sets_a_record(&mut self, readings: &Readings) -> bool {
        let mut is_record = false;
        for &((_, gauge), value) in &readings.0 {
            let (least, most) = self.records.entry(gauge).or_insert((value, value));
            is_record |= value < *least || value > *most;
            (*least, *most) = (value.min(*least), value.max(*most));
        }
        is_record
    }

    /// Notes a walk's next position, and says whether anything in it is new. `used` is of its last two orders.
    pub fn look_at(&mut self, world: &Borrowed<'_>, readings: &Readings, used: [Option<AbilityId>; 2]) -> bool {
        let (known, now) = (self.seen.len(), pieces(world));
        self.seen.extend(used[1].map(|ability| Sight::Sequence(used[0], ability)));
        self.seen.extend(readings.0.iter().map(|&((_, gauge), value)| {
            let value = value.millionths();
            Sight::Size(gauge, i64::from(value.unsigned_abs().checked_ilog2().unwrap_or(0)) * value.signum())
        }));
        let pairs = (now.difference(&self.pieces))
            .flat_map(|&new| now.iter().map(move |&other| Sight::Together(new.min(other), new.max(other))));
        self.seen.extend(pairs.take(MOST_SIGHTS.saturating_sub(known)));
        self.pieces = now;
        self.seen.len() > known
    }
}
