//! Telling whether some orders can be given for ever, gaining each time, with no tick between them.

use ledger_runtime::{Actor, Order};

use super::gauges::{Gauge, Readings};
use super::walker::{Harm, Walker, actor_of};

/// The most orders in one lap.
pub(super) const LONGEST_LAP: usize = 8;

/// A loop that still gains after this many laps is taken to have no end.
pub(super) const PROOF: usize = 200;

/// Enough laps to go on while shrinking a loop that has been proved.
pub(super) const GLANCE: usize = 12;

impl Walker<'_> {
    /// Gives orders like a lap's, and gives those; or nothing if one is not legal, or faults. A loop may well break
    /// an `always` on its way, and is a loop all the same.
    pub fn lap(&mut self, lap: &[Order]) -> Option<Vec<Order>> {
        lap.iter()
            .map(|order| self.alike(order).filter(|order| !matches!(self.give(order), Some(Harm::Fault(..)))))
            .collect()
    }

    /// What each of so many laps raises at no cost, if anything.
    pub fn endless_gain(&mut self, lap: &[Order], laps: usize) -> Option<(Actor, Gauge)> {
        let actors: Vec<_> = lap.iter().filter_map(actor_of).collect();
        let (mut before, mut rising) = (Readings::of(&self.world()), None::<Vec<_>>);
        for _ in 0..laps {
            self.lap(lap)?;
            let now = Readings::of(&self.world());
            let mut gains = now.free_gains(&before, &self.world(), &actors);
            gains.retain(|gain| rising.as_ref().is_none_or(|rising| rising.contains(gain)));
            gains.first()?;
            (before, rising) = (now, Some(gains));
        }
        rising?.first().copied()
    }
}
