//! `raise … as NAME`: what the `before` rules made of an event, noted on the scratch stack for the step that raised it.
//!
//! The note is the amount, the target, whether it was prevented, and then each tag. A `raise` that did nothing leaves
//! none, which reads as 0, none and false.

use crate::kernel::{Found, prelude::*};

const FIRST_TAG: u32 = 3;

impl<R: Fit> Kernel<'_, R> {
    /// Notes an event that is over.
    pub fn note_answer(&mut self, event: &Event<'_>) {
        let amount = if event.prevented { 0.0 } else { millionths::round(event.amount).max(0.0) };
        self.push([amount.to_bits(), event.target().0, event.prevented.into()]);
        event.tags(self.tables()).for_each(|tag| _ = self.push([tag.0.into()]));
    }

    /// One of the first words of the note that starts where this empty list does.
    pub fn answer_word(&self, note: Found, at: u32) -> u64 {
        if note.start + at < self.top { self.scratch(note.start + at) } else { 0 }
    }

    /// `has(NAME, TAG)`.
    pub fn answer_has(&self, note: Found, tag: TagId) -> bool {
        (note.start + FIRST_TAG..self.top).any(|at| self.scratch(at) == u64::from(tag.0))
    }

    /// Takes the note off the stack.
    pub fn end_answer(&mut self, note: Found) {
        self.top = note.start;
    }
}
