//! The turns of a body's loops. A loop over what was found must ask until it is given none, which frees its list.

use crate::kernel::{Found, prelude::*};

impl Found {
    /// The names in these words of the scratch stack.
    pub(crate) fn of_words(start: u32, end: u32) -> Self {
        Self { start, next: start, end, ..bytemuck::Zeroable::zeroed() }
    }
}

impl<R: Fit> Kernel<'_, R> {
    /// Takes one of the turns that a `repeat` has left.
    #[inline]
    pub fn next_turn(&mut self, left: &mut u64) -> bool {
        let Some(fewer) = left.checked_sub(1) else { return false };
        *left = fewer;
        self.turn()
    }

    /// The next actor found, or none.
    #[inline]
    pub fn next_actor(&mut self, found: &mut Found) -> Actor {
        self.next_found(found).unwrap_or(Actor::NONE)
    }

    /// The next name found, or none.
    pub fn next_name(&mut self, found: &mut Found) -> u64 {
        if found.next == found.end || self.is_spent() {
            self.top = found.start;
            return TagId::NONE.0.into();
        }
        (found.next, found.given) = (found.next + 1, found.given + 1);
        self.scratch(found.next - 1)
    }

    /// An empty list.
    #[inline]
    pub fn no_turns(&self) -> Found {
        Found::of_words(self.top, self.top)
    }

    /// How many turns a loop has begun.
    #[inline]
    pub fn turns_taken(&self, found: Found) -> f64 {
        found.index()
    }
}
