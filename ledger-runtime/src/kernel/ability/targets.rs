//! Listing the actors that an order to act would be admitted at.

use arrayvec::ArrayVec;

use crate::kernel::{Activating, ability::admit::Check, prelude::*};

/// A read has no scratch stack, so it finds this many at a time.
const BATCH: usize = 16;

/// How far such a listing has come.
#[derive(Clone)]
pub struct Targets {
    /// Those found and not yet given, the first made last.
    found: ArrayVec<Actor, BATCH>,
    /// The last actor looked at, or none once all have been.
    after: Option<Actor>,
}

impl Targets {
    #[inline]
    pub(crate) fn new() -> Self {
        Self { found: ArrayVec::new(), after: Some(Actor::NONE) }
    }

    /// The next target, in the order made. `find_more` must call [`Kernel::find_targets`].
    #[inline]
    pub(crate) fn next(&mut self, mut find_more: impl FnMut(&mut Self)) -> Option<Actor> {
        while self.found.is_empty() && self.after.is_some() {
            find_more(self);
        }
        self.found.pop()
    }

    /// Keeps an actor if it is among the first made of those offered.
    #[inline]
    fn offer(&mut self, actor: Actor) {
        if self.found.last().is_none_or(|&last| last < actor) {
            _ = self.found.try_push(actor);
        } else {
            self.found.truncate(BATCH - 1);
            self.found.insert(self.found.partition_point(|&found| found < actor), actor);
        }
    }
}

impl<R: Fit> Kernel<'_, R> {
    /// Looks at the next batch of actors. `how` is none for an order that the rules don't define.
    pub(crate) fn find_targets(&mut self, how: Option<&Activating>, targets: &mut Targets) {
        let (Some(after), Some(mut used)) = (targets.after.take(), how.and_then(|how| self.use_for(how).ok())) else {
            return;
        };
        R::for_ability(
            self,
            used.cast.ability,
            #[cfg_attr(not(debug_assertions), inline(always))]
            |kernel, id| kernel.list_of_right_kind(AbilityId(id), &used.cast, after, targets),
        );
        targets.after = targets.found.get(BATCH - 1).copied();
        let candidates = targets.found.take();
        for &target in candidates.iter().rev() {
            self.aim_cast(&mut used.cast, target, Spot::NOWHERE);
            match self.check(&used, Check::AsOrdered).map_err(|refusal| refusal.reason) {
                Ok(()) => targets.found.push(target),
                // No target can make a difference to these.
                Err(Refused::Busy | Refused::OnCooldown) => return targets.after = None,
                Err(_) => {}
            }
        }
    }

    /// Lists the next actors that an ability's `target` doesn't bar by their side, tags or pile.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn list_of_right_kind(&mut self, id: AbilityId, cast: &Cast, after: Actor, targets: &mut Targets) {
        let query = match &self.tables()[id].aim {
            Aim::Actor(search) => Some(self.query_of(search, &cast.frame())),
            Aim::None | Aim::Point { .. } => None,
        };
        let state = &self.state;
        let (list, is_in_order_made) = match &query {
            None => (Some(state.made()), true),
            Some(query) => match query.row.pile {
                Some(pile) => (state.find(query.keeper).map(|keeper| state.pile_of(keeper, pile.0)), false),
                None => (self.crowd(query.row.noun, query.side).map(|crowd| crowd.list), true),
            },
        };
        let Some(list) = list else { return };
        let is_resumed = is_in_order_made && after != Actor::NONE;
        let mut slot = if is_resumed { state.links(list, after.slot()).next } else { state.ends(list).first };
        while slot != 0 && !(is_in_order_made && targets.found.is_full()) {
            let actor = state.actor(slot).handle;
            let is_admitted = if let Some(query) = &query { self.admits(query, slot) } else { true };
            if actor > after && is_admitted {
                targets.offer(actor);
            }
            slot = state.links(list, slot).next;
        }
    }
}
