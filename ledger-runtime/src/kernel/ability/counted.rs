//! Cooldowns that count events.

use crate::kernel::{prelude::*, run::body::NO_STEP};

impl<R: Fit> Kernel<'_, R> {
    /// Counts an event against the cooldowns that wait for it.
    pub(crate) fn count_in_cooldowns(&mut self, event: &mut Event<'_>) {
        let (counted, bit) = (self.tables().settings.counted, Hook::after(event.kind).bit());
        for (party, side) in [(event.subject, Side::Subject), (event.credit, Side::Credit)] {
            if let Some(slot) = self.state.find(party).filter(|_| counted[side as usize] & bit != 0) {
                self.count_for(slot, side, event);
            }
        }
        if counted[Side::World as usize] & bit != 0 {
            let mut actors = self.members_in_order_made(Set::Counting);
            while let Some(slot) = self.next_word(&mut actors).map(|actor| Actor(actor).slot()) {
                let is_counting = self.count_for(slot, Side::World, event);
                self.state.put_in_set(Set::Counting, slot, is_counting);
            }
        }
    }

    /// Says whether any of the actor's cooldowns still counts on this side.
    fn count_for(&mut self, slot: u32, side: Side, event: &mut Event<'_>) -> bool {
        let (mut grants, mut is_counting) = (self.state.cursor(self.state.grants_of(slot)), false);
        while let Some(grant) = grants.next(&self.state) {
            is_counting |=
                self.count_against(self.state.grant_cooling_at(grant), &self.cast_through(slot, grant), side, event);
        }
        let holder = self.state.actor(slot).handle;
        for name in 0..self.tables().shape.shared {
            is_counting |= self.count_against(
                self.state.shared_cooling_at(slot, name),
                &Cast::between(holder, holder, holder),
                side,
                event,
            );
        }
        is_counting
    }

    fn count_against(&mut self, at: usize, cast: &Cast, side: Side, event: &mut Event<'_>) -> bool {
        let cooling = *self.state.cooling(at);
        let Some(counted) = self.counted(&cooling).filter(|counted| counted.side == side) else { return false };
        let site = core::mem::replace(&mut self.site, NO_STEP);
        let counts = (counted.first..=counted.last).contains(&event.kind)
            && cooling.since <= event.since
            && R::hear(self, counted.filter, &cast.frame(), event);
        self.site = site;
        if counts {
            *self.state.cooling_mut(at) = match (cooling.due, cooling.spent) {
                (2.., _) => Cooling { due: cooling.due - 1, ..cooling },
                (_, 2..) => Cooling { spent: cooling.spent - 1, due: cooling.length, ..cooling },
                _ => bytemuck::Zeroable::zeroed(),
            };
            self.cooldowns_moved(cast.caster.slot());
        }
        self.state.cooling(at).spent != 0
    }

    /// Whether a cooldown of the actor's counts the world's events.
    pub(crate) fn is_counting(&self, slot: u32) -> bool {
        let own = self.grants_held(slot).map(|grant| self.state.grant_cooling_at(grant));
        let shared = (0..self.tables().shape.shared).map(|name| self.state.shared_cooling_at(slot, name));
        own.chain(shared)
            .any(|at| self.counted(self.state.cooling(at)).is_some_and(|counted| counted.side == Side::World))
    }
}
