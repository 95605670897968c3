//! What actors held and did over the course of some runs: effects, abilities, waste, and pools through time.

use std::collections::BTreeMap;

use ledger_runtime::internal::tables::Tables;
use ledger_runtime::internal::{Borrowed, Event};
use ledger_runtime::{AbilityId, ArchetypeId, EffectId, EventId, Number, Order, PoolId};
use serde::{Deserialize, Serialize};

use super::moments::Moments;
use crate::play::runner::Moment;

/// By archetype, and then by the name of an effect, an ability or a pool.
pub(super) type ByName<T> = BTreeMap<String, BTreeMap<String, T>>;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(super) struct Activity {
    /// Ticks in a second.
    pub rate: u32,
    pub by_tick: Samples,
    /// Of the runs that never ticked.
    pub by_order: Samples,
    pub uses: ByName<u64>,
    pub gains: ByName<Gains>,
}

/// What was seen in some looks at the world.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(super) struct Samples {
    /// How often an actor of each archetype was seen.
    pub seen: BTreeMap<String, u64>,
    pub held: ByName<Held>,
    /// By the tick or the order.
    pub levels: ByName<BTreeMap<u64, Level>>,
}

#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub(super) struct Held {
    pub seen: u64,
    pub stacks: u128,
}

/// In millionths.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub(super) struct Gains {
    pub landed: i128,
    pub wasted: i128,
}

#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub(super) struct Level {
    pub moments: Moments,
    /// The least and the most.
    pub ends: Option<[i64; 2]>,
}

/// Sums that come to the same in any order.
trait Sum: Default {
    fn take_in(&mut self, other: Self);
}

impl Sum for u64 {
    fn take_in(&mut self, other: Self) {
        *self = self.saturating_add(other);
    }
}

impl Sum for Held {
    fn take_in(&mut self, other: Self) {
        *self = Self { seen: self.seen.saturating_add(other.seen), stacks: self.stacks.saturating_add(other.stacks) };
    }
}

impl Sum for Gains {
    fn take_in(&mut self, other: Self) {
        (self.landed, self.wasted) =
            (self.landed.saturating_add(other.landed), self.wasted.saturating_add(other.wasted));
    }
}

impl Sum for Level {
    fn take_in(&mut self, other: Self) {
        self.moments.merge(other.moments);
        let ends = self.ends.into_iter().chain(other.ends);
        self.ends = ends.reduce(|ours, theirs| [ours[0].min(theirs[0]), ours[1].max(theirs[1])]);
    }
}

impl<K: Ord, T: Sum> Sum for BTreeMap<K, T> {
    fn take_in(&mut self, other: Self) {
        other.into_iter().for_each(|(key, value)| self.entry(key).or_default().take_in(value));
    }
}

impl Sum for Samples {
    fn take_in(&mut self, other: Self) {
        self.seen.take_in(other.seen);
        self.held.take_in(other.held);
        self.levels.take_in(other.levels);
    }
}

impl Activity {
    pub fn merge(&mut self, other: Self) {
        self.rate = self.rate.max(other.rate);
        self.by_tick.take_in(other.by_tick);
        self.by_order.take_in(other.by_order);
        self.uses.take_in(other.uses);
        self.gains.take_in(other.gains);
    }
}

/// Watches one run. It keeps ids, which [`Watcher::take_named`] turns into names.
#[derive(Default)]
pub(super) struct Watcher {
    has_ticked: bool,
    orders: u64,
    seen: BTreeMap<ArchetypeId, u64>,
    held: BTreeMap<(ArchetypeId, EffectId), Held>,
    levels: BTreeMap<(ArchetypeId, PoolId), BTreeMap<u64, Level>>,
    uses: BTreeMap<(ArchetypeId, AbilityId), u64>,
    gains: BTreeMap<(ArchetypeId, PoolId), Gains>,
}

/// Whether a timeline has a point here. The gaps double as time does, so one of any length is short, and runs of
/// different lengths have the same points.
fn is_charted(when: u64) -> bool {
    when.checked_ilog2().is_none_or(|digits| digits <= when.trailing_zeros() + 4)
}

impl Watcher {
    pub fn sees(&mut self, world: &Borrowed<'_>, moment: Moment<'_>) {
        match moment {
            Moment::Before(Order::Tick { .. }) if !std::mem::replace(&mut self.has_ticked, true) => {
                (self.seen, self.held, self.levels) = Default::default();
            }
            Moment::Before(Order::Act { .. } | Order::Answer { .. }) if !self.has_ticked => {}
            Moment::Before(Order::Tick { .. }) | Moment::End => {}
            _ => return,
        }
        let when = if self.has_ticked { world.reading_kernel().clock() } else { self.orders };
        self.orders += 1;
        for view in world.actors().filter_map(|actor| world.view(actor)) {
            let archetype = view.archetype();
            for pool in world.ids::<PoolId>().filter(|_| is_charted(when)) {
                let Some(value) = view.pool(pool).map(Number::millionths) else { continue };
                let mut level = Level { ends: Some([value; 2]), ..Level::default() };
                level.moments.add(value);
                self.levels.entry((archetype, pool)).or_default().entry(when).or_default().take_in(level);
            }
            // No time passes after the end.
            if moment != Moment::End {
                *self.seen.entry(archetype).or_default() += 1;
                for (place, effect) in view.effects().enumerate() {
                    let is_first = view.effects().take(place).all(|older| older.effect() != effect.effect());
                    let held = Held { seen: is_first.into(), stacks: effect.stacks().unsigned_abs().into() };
                    self.held.entry((archetype, effect.effect())).or_default().take_in(held);
                }
            }
        }
    }

    /// `subject` is the archetype of the event's.
    pub fn hears(&mut self, event: &Event<'_>, subject: ArchetypeId) {
        if event.kind == EventId::COMMIT {
            *self.uses.entry((subject, event.ability())).or_default() += 1;
        } else if [EventId::GAIN, EventId::HEAL].contains(&event.kind) {
            let [landed, wasted] = [event.amount, event.excess].map(|raw| Number::from_raw(raw).millionths().into());
            self.gains.entry((subject, event.pool)).or_default().take_in(Gains { landed, wasted });
        }
    }

    pub fn take_named(&mut self, tables: &Tables) -> Activity {
        let archetype =
            |id: ArchetypeId| tables.archetypes.get(id.0 as usize).map(|row| tables.name(row.name).to_owned());
        let pool = |id: PoolId| tables.pools.get(id.0 as usize).map(|row| tables.name(row.name));
        let ability = |id: AbilityId| tables.abilities.get(id.0 as usize).map(|row| tables.name(row.name));
        let samples = Samples {
            seen: std::mem::take(&mut self.seen)
                .into_iter()
                .filter_map(|(id, seen)| Some((archetype(id)?, seen)))
                .collect(),
            held: named(&mut self.held, archetype, |id| Some(tables.name(tables[id].name))),
            levels: named(&mut self.levels, archetype, pool),
        };
        let (by_tick, by_order) =
            if self.has_ticked { (samples, Samples::default()) } else { (Samples::default(), samples) };
        let (uses, gains) = (named(&mut self.uses, archetype, ability), named(&mut self.gains, archetype, pool));
        Activity { rate: tables.settings.rate, by_tick, by_order, uses, gains }
    }
}

fn named<'t, I, T>(
    by_id: &mut BTreeMap<(ArchetypeId, I), T>,
    archetype: impl Fn(ArchetypeId) -> Option<String>,
    name: impl Fn(I) -> Option<&'t str>,
) -> ByName<T> {
    let mut by_name = ByName::new();
    for ((of, id), value) in std::mem::take(by_id) {
        if let Some((archetype, name)) = archetype(of).zip(name(id)) {
            by_name.entry(archetype).or_default().insert(name.to_owned(), value);
        }
    }
    by_name
}
