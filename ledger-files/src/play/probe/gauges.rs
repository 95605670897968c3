//! The pools and stats that a loop might raise or spend.

use ledger_runtime::internal::Borrowed;
use ledger_runtime::{Actor, Number, PoolId, StatId};

/// A pool with a higher max than this is as good as endless.
const ENDLESS: i32 = 1_000_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Gauge {
    Pool(PoolId),
    Stat(StatId),
}

/// Every gauge of every actor that is not in a pile, in order.
#[derive(Clone)]
pub(super) struct Readings(pub Vec<((Actor, Gauge), Number)>);

impl Gauge {
    pub fn name<'w>(self, world: &'w Borrowed<'_>) -> &'w str {
        match self {
            Self::Pool(pool) => world.name(pool),
            Self::Stat(stat) => world.name(stat),
        }
    }

    fn has_no_end(self, world: &Borrowed<'_>, actor: Actor) -> bool {
        match self {
            Self::Pool(pool) => {
                world.view(actor).and_then(|view| view.pool_max(pool)).is_none_or(|max| max >= Number::from(ENDLESS))
            }
            // A tally counts what was done, so any loop raises it.
            Self::Stat(stat) => !world.reading_kernel().tables()[stat].tallied,
        }
    }
}

impl Readings {
    pub fn of(world: &Borrowed<'_>) -> Self {
        let mut readings = Vec::new();
        for view in world.actors().filter_map(|actor| world.view(actor)).filter(|view| view.keeper().is_none()) {
            let pools = world.ids().filter_map(|pool: PoolId| Some((Gauge::Pool(pool), view.pool(pool)?)));
            let stats = world.ids().map(|stat: StatId| (Gauge::Stat(stat), view.stat(stat)));
            readings.extend(pools.chain(stats).map(|(gauge, value)| ((view.actor(), gauge), value)));
        }
        readings.sort_unstable_by_key(|&(of, _)| of);
        Self(readings)
    }

    pub fn get(&self, of: (Actor, Gauge)) -> Option<Number> {
        self.0.binary_search_by_key(&of, |&(of, _)| of).ok().map(|place| self.0[place].1)
    }

    /// The gauges with no end that these actors and their allies have raised since then, unless they have lowered any.
    pub fn free_gains(&self, before: &Self, world: &Borrowed<'_>, actors: &[Actor]) -> Vec<(Actor, Gauge)> {
        let is_theirs = |actor: Actor| actors.iter().any(|&one| one == actor || world.are_allies(one, actor));
        let mut gains = Vec::new();
        for &((actor, gauge), was) in &before.0 {
            match self.get((actor, gauge)) {
                Some(now) if now == was || !is_theirs(actor) => {}
                Some(now) if now < was => return Vec::new(),
                Some(_) if gauge.has_no_end(world, actor) => gains.push((actor, gauge)),
                _ => {}
            }
        }
        gains
    }
}
