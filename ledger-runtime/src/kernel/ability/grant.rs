//! Grants: adding and ending them, and choosing the one that an order uses.

use crate::kernel::{Readiness, prelude::*};
use crate::state::chain::Cursor;

impl<R: Fit> Kernel<'_, R> {
    /// An actor's grants, oldest first.
    pub(crate) fn grants_held(&self, slot: u32) -> impl Iterator<Item = u32> {
        self.state.has(Table::Grants).then(|| self.state.rows(self.state.grants_of(slot))).into_iter().flatten()
    }

    /// Adds a grant. There must be room.
    #[inline]
    pub(crate) fn grant(&mut self, slot: u32, grant: &GrantRow, flags: u16, instance: u32, source: Actor) {
        let flags = flags | if grant.auto { GrantedRow::AUTO } else { 0 };
        self.state.add_grant(slot, grant.ability.0 as u16, flags, instance, source);
        if grant.auto {
            self.state.actor_mut(slot).flags |= ActorRow::AUTO;
        }
        self.cooldowns_moved(slot);
    }

    /// Ends the grants that are picked. The caller then calls `stop_if_grant_ended`.
    pub(crate) fn end_grants(&mut self, slot: u32, pick: &dyn Fn(&GrantedRow) -> bool) {
        let mut grants = self.state.cursor(self.state.grants_of(slot));
        while let Some(grant) = grants.next(&self.state) {
            if pick(self.state.grant(grant)) {
                self.state.retire_grant(slot, grant);
            }
        }
    }

    #[inline]
    pub(crate) fn grant_source(&self, grant: u32) -> Actor {
        let row = self.state.grant(grant);
        if row.instance == 0 { row.source } else { self.state.instance(row.instance).source }
    }

    #[inline]
    pub(crate) fn granted(&self, grant: u32) -> AbilityId {
        AbilityId(self.state.grant(grant).ability.into())
    }

    /// The grant that an order would use: the oldest that is ready, or else the one that will be soonest.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn chosen_grant(&mut self, slot: u32, ability: AbilityId, through: Option<Actor>) -> Option<u32> {
        let mut grants = self.state.cursor(self.state.grants_of(slot));
        let first = self.next_grant(&mut grants, ability, through)?;
        if self.tables()[ability].cooldowns.is_empty() {
            return Some(first);
        }
        match self.next_grant(&mut { grants }, ability, through) {
            None => Some(first),
            Some(_) => Some(self.readiest_grant(slot, first, grants, through)),
        }
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn next_grant(&self, grants: &mut Cursor, ability: AbilityId, through: Option<Actor>) -> Option<u32> {
        loop {
            let grant = grants.next(&self.state)?;
            if self.granted(grant) == ability && through.is_none_or(|item| self.matches(item, self.grant_source(grant)))
            {
                return Some(grant);
            }
        }
    }

    #[inline(never)]
    fn readiest_grant(&mut self, slot: u32, first: u32, mut later: Cursor, through: Option<Actor>) -> u32 {
        let (ability, mut next, mut soonest) = (self.granted(first), Some(first), ((u64::MAX, u64::MAX), first));
        while let Some(grant) = next {
            let Readiness { charges, wait, events_left, .. } = self.readiness(slot, grant);
            if charges != 0 {
                return grant;
            }
            if (events_left, wait) < soonest.0 {
                soonest = ((events_left, wait), grant);
            }
            next = self.next_grant(&mut later, ability, through);
        }
        soonest.1
    }
}
