//! The steps that let time pass.

use ledger_runtime::internal::millionths;

use super::condition::Check;
use super::cue::{Cue, Value};
use super::failure::Miss;
use super::run::{Run, too_long};
use super::words;

impl Run<'_> {
    pub(super) fn wait(&mut self, cue: &Cue, mut ticks: u64) -> Result<(), Miss> {
        if ticks > self.ticks_left {
            return Err(too_long("ticks"));
        }
        while ticks > 0 {
            ticks -= self.tick(cue, ticks)?;
        }
        Ok(())
    }

    pub(super) fn wait_until(&mut self, cue: &Cue, condition: &Check, within: &Value) -> Result<(), Miss> {
        let ticks = millionths::ticks(self.number(within));
        let mut left = ticks;
        while left > 0 {
            if self.holds(condition) {
                return Ok(());
            }
            left -= self.tick(cue, if condition.reads_only_casting { left } else { 1 })?;
        }
        self.ask(condition).map_err(|readings| {
            let waited = words::time(millionths::from_count(ticks), self.scene.tables());
            let expected = format!("{} within {}", self.script.text(condition.span), self.script.text(within.span));
            Miss::new(expected, format!("{} after {waited}", self.told(&readings)))
        })
    }

    /// Runs at least one tick, as `Scene::tick` does, and gives how many.
    fn tick(&mut self, cue: &Cue, most: u64) -> Result<u64, Miss> {
        if self.ticks_left == 0 {
            return Err(too_long("ticks"));
        }
        let ticks = self.scene.tick(if self.invariants.is_empty() { most.min(self.ticks_left) } else { 1 });
        self.ticks_left -= ticks;
        let outcome = self.no_stray_fault(cue).and_then(|()| self.broken_invariant(cue).map_or(Ok(ticks), Err));
        outcome.map_err(|miss| miss.note(format!("it came in tick {}", self.scene.reading().clock())))
    }
}
