//! Stopping a windup or a channel before its time.

use crate::kernel::prelude::*;

impl<R: Fit> Kernel<'_, R> {
    /// `stop`.
    pub fn stop(&mut self, frame: &Frame<'_>, who: Actor) {
        if let Some(slot) = self.aim(frame, who) {
            self.stop_slot(slot, frame);
        }
    }

    pub(crate) fn stop_slot(&mut self, slot: u32, by: &Frame<'_>) {
        let mut note = self.rare.starting;
        while note != 0 {
            if self.scratch(note) == self.state.actor(slot).handle.0 {
                self.set_scratch(note, Actor::NONE.0);
            }
            note = self.scratch(note + 1) as u32;
        }
        self.stop_lasting(slot, by);
    }

    fn can_be_stopped(&self, slot: u32) -> bool {
        self.state.is_busy(slot) && self.state.doing(slot).activation.phase != Activation::PAYING
    }

    pub(super) fn stop_lasting(&mut self, slot: u32, by: &Frame<'_>) {
        if self.can_be_stopped(slot) {
            let cast = self.doing(slot).cast;
            self.set_phase(slot, Activation::IDLE);
            self.raise_stopped(&cast, TagId::END_REMOVED, by);
        }
    }

    fn has_lost_grant(&self, slot: u32) -> bool {
        self.can_be_stopped(slot)
            && self.state.grant(self.state.doing(slot).activation.grant).flags & GrantedRow::ENDED != 0
    }

    pub(crate) fn stop_if_grant_ended(&mut self, slot: u32) {
        if self.has_lost_grant(slot) {
            self.stop_lasting(slot, &Frame::game(Actor::NONE));
        }
    }

    /// The same, where nothing may be raised.
    pub(crate) fn idle_if_grant_ended(&mut self, slot: u32) {
        if self.has_lost_grant(slot) {
            self.set_phase(slot, Activation::IDLE);
        }
    }

    /// Stops a windup or a channel that a new instance would block.
    pub(crate) fn stop_if_blocked_by(&mut self, instance: u32) {
        let (tables, frame, row) = (self.tables(), self.frame_of(instance), *self.state.instance(instance));
        if !self.can_be_stopped(row.holder) || row.is(InstanceRow::ENDED) {
            return;
        }
        let cast = self.doing(row.holder).cast;
        let mut event = self.ability_event(EventId::ACTIVATE, &cast);
        let mut blocks = tables[tables[row.effect_id()].listeners]
            .iter()
            .filter(|listener| listener.hook == Hook::block(EventId::ACTIVATE));
        if self.asking(|kernel| blocks.any(|listener| R::hear(kernel, Code(listener.hearing), &frame, &mut event))) {
            self.stop_lasting(row.holder, &frame);
        }
    }
}
