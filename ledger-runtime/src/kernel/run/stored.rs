//! Properties and vars of any kind, as the words that store them; and the reads that need no more than a line.

use crate::kernel::prelude::*;

impl<R: Fit> Kernel<'_, R> {
    /// A word of `who.PROPERTY`. Through none, it is unset.
    #[inline]
    pub fn property(&self, who: Actor, column: Column) -> u64 {
        self.state.column(who, column).unwrap_or_else(|| self.tables().blank[column as usize])
    }

    /// A word of `self.VAR`.
    #[inline]
    pub fn var_word(&self, frame: &Frame<'_>, var: Slot) -> u64 {
        self.state.word(self.state.slot_at(frame.instance, var))
    }

    /// `self.VAR`, of an actor.
    #[inline]
    pub fn var_actor(&self, frame: &Frame<'_>, var: Slot) -> Actor {
        self.living(Actor(self.var_word(frame, var)))
    }

    /// `set self.VAR`, to an actor or a name.
    pub fn set_var_word(&mut self, frame: &Frame<'_>, var: Slot, word: u64) {
        self.set_slots(frame.instance, var, [word]);
    }

    /// `now()`.
    #[inline]
    pub fn now(&self) -> f64 {
        millionths::from_count(self.clock())
    }

    /// `kept(who, PILE)`.
    pub fn is_in_pile(&self, who: Actor, pile: PileId) -> bool {
        self.keeper(who) != Actor::NONE && self.state.item(who.slot()).pile == pile.0
    }
}
