//! Conditions that must hold after every order and tick.

use super::cue::{Action, Cue};
use super::failure::{Failure, Miss};
use super::run::{Run, placed};
use crate::source::Span;

impl Run<'_> {
    /// The first `always` that is false now, and what it read.
    pub(super) fn false_invariant(&mut self) -> Option<(Span, Span, String)> {
        (0..self.invariants.len()).find_map(|place| {
            let (line, check) = self.invariants[place];
            let readings = self.ask(check).err()?;
            Some((line, check.span, self.told(&readings)))
        })
    }

    pub(super) fn broken_invariant(&mut self, cue: &Cue) -> Option<Miss> {
        let (line, condition, readings) = self.false_invariant()?;
        let miss = Miss { blames: Some(line), ..Miss::new(self.script.text(condition), readings) };
        let (step, place) = (self.script.text(cue.span), self.script.place(cue.span));
        Some(if line == cue.span { miss } else { miss.note(format!("it was broken by `{step}`, at {place}")) })
    }

    /// Asks them all, after a step that may have changed the world.
    pub(super) fn keep_invariants(&mut self, cue: &Cue) -> Result<(), Failure> {
        if matches!(cue.action, Action::Expect(_) | Action::Measure(..) | Action::Repeat { .. }) {
            return Ok(());
        }
        self.broken_invariant(cue).map_or(Ok(()), |miss| Err(placed(self.script, self.play, cue.span, miss)))
    }
}
