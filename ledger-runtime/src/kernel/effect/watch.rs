//! Telling what is followed that something it reads has moved.
//!
//! Stats are worked out again at once, so a read never finds one stale. Auras and `when` lines wait for settling.

use crate::{kernel::prelude::*, state::chain::Chain};

impl<R: Fit> Kernel<'_, R> {
    /// Something of this actor's has moved. The slot is 0 for something of the world's.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn touch(&mut self, watches: Run<WatchRow>, slot: u32) {
        if !watches.is_empty() {
            self.wake(watches, slot);
            self.refresh(self.tables());
        }
    }

    /// The first half of `touch`, for when several things move together.
    #[inline]
    pub(crate) fn wake(&mut self, watches: Run<WatchRow>, slot: u32) {
        for watch in watches.rows() {
            match self.tables().watches[watch as usize] {
                WatchRow { wakes: Wakes::Awaited(bit), .. } => self.note_move(bit, slot),
                WatchRow { reach: Reach::Holder, hops: [Hop::None, ..], effect, .. }
                    if self.state.actor(slot).may_hold(effect) == 0 => {}
                _ => self.wake_along(watch, 0, slot),
            }
        }
    }

    /// `touch`, for `WorldWatches::presence`.
    #[inline]
    pub(crate) fn touch_presence(&mut self, slot: u32) {
        self.state.header_mut().note_recasting();
        self.touch(self.tables().world_watches.presence, slot);
    }

    /// `wake`, for the same.
    #[inline]
    pub(crate) fn wake_presence(&mut self, slot: u32) {
        self.state.header_mut().note_recasting();
        self.wake(self.tables().world_watches.presence, slot);
    }

    /// Follows a watch's path back from an actor, of which this many hops have been.
    fn wake_along(&mut self, row: u32, followed: usize, slot: u32) {
        let tables = self.tables();
        let watch = &tables.watches[row as usize];
        match watch.hops.get(followed) {
            Some(Hop::Link(link)) => self.wake_through(row, followed, self.state.referrers(*link, slot)),
            Some(Hop::Keeper) => (0..tables.shape.piles)
                .for_each(|pile| self.wake_through(row, followed, self.state.pile_of(slot, pile))),
            Some(Hop::None) | None => self.wake_from(row, slot),
        }
    }

    fn wake_through(&mut self, row: u32, followed: usize, actors: Chain) {
        // A whole side may link to one actor, and only a few of them hold the effect.
        let instances = self.kin_of(self.tables().watches[row as usize].effect);
        let has_fewer_instances = {
            let mut instances = instances.into_iter().flat_map(|instances| self.state.rows(instances));
            self.state.rows(actors).any(|_| instances.next().is_none())
        };
        if has_fewer_instances {
            return self.wake_every_instance(row);
        }
        let mut actors = self.state.cursor(actors);
        while let Some(slot) = actors.next(&self.state) {
            self.wake_along(row, followed + 1, slot);
        }
    }

    /// Wakes the instances whose path starts at this actor.
    fn wake_from(&mut self, row: u32, slot: u32) {
        let watch = &self.tables().watches[row as usize];
        match (watch.reach, watch.wakes) {
            (Reach::Holder, _) if self.state.actor(slot).may_hold(watch.effect) == 0 => {}
            (Reach::Holder, Wakes::Stat(stat)) => self.make_stale(slot, stat),
            (Reach::Holder, _) if self.state.actor(slot).may_hold(watch.effect) == 1 => {
                let only = self.state.instances_named(self.tables(), slot, watch.effect).next();
                only.into_iter().for_each(|instance| self.wake_line(instance, watch.wakes));
            }
            (Reach::Holder, _) => self.wake_among(self.state.instances_of(slot), watch),
            (Reach::Source, _) => self.wake_among(self.state.sourced_by(slot), watch),
            (Reach::Global(global), _) if self.global(global).slot() != slot => {}
            (Reach::Found, Wakes::Aura(line)) if slot != 0 => {
                if self.kin_of(watch.effect).is_some_and(|instances| self.state.ends(instances).first != 0) {
                    self.stir(slot, Stir::for_line(line));
                }
            }
            (Reach::Global(_) | Reach::Anyone | Reach::Found, _) => self.wake_every_instance(row),
        }
    }

    /// All the instances of an effect, if it keeps a list of them.
    #[inline]
    pub(crate) fn kin_of(&self, effect: EffectId) -> Option<Chain> {
        self.tables()[effect].kin.map(|links| self.state.kin(effect.0, links))
    }

    fn wake_every_instance(&mut self, row: u32) {
        let watch = &self.tables().watches[row as usize];
        if let Some(instances) = self.kin_of(watch.effect).filter(|_| self.is_first_waking(row)) {
            self.wake_among(instances, watch);
        }
    }

    pub(crate) fn wake_among(&mut self, instances: Chain, watch: &WatchRow) {
        let mut instances = self.state.cursor(instances);
        while let Some(instance) = instances.next(&self.state) {
            if self.state.instance(instance).effect_id() == watch.effect {
                self.wake_line(instance, watch.wakes);
            }
        }
    }

    /// A watch on anyone wakes all its effect's instances, which is worth doing only once between refreshes.
    fn is_first_waking(&mut self, watch: u32) -> bool {
        let (at, stamp) = (self.state.at(Table::WatchStamps, watch), self.state.header().refreshes + 1);
        core::mem::replace(&mut self.state.words_mut()[at], stamp) != stamp
    }

    fn wake_line(&mut self, instance: u32, wakes: Wakes) {
        let holder = self.state.instance(instance).holder;
        match wakes {
            Wakes::Stat(stat) => self.make_stale(holder, stat),
            Wakes::Aura(line) => self.wake_aura(instance, line),
            Wakes::Whens => self.queue_instance(instance),
            Wakes::Cover => self.queue_cover(holder),
            Wakes::Awaited(bit) => self.note_move(bit, holder),
        }
    }

    fn make_stale(&mut self, slot: u32, stat: StatId) {
        let stale = &mut self.state.bond_mut(slot).stale;
        let was_fresh = *stale == 0;
        *stale |= 1 << (stat.0 % 64);
        if was_fresh {
            let length = self.state.header().stale;
            self.state.header_mut().stale += 1;
            self.state.set_word(self.state.at(Table::Stale, length), slot.into());
        }
    }

    /// Works out every stale stat, each after all that it reads.
    #[inline]
    pub(crate) fn refresh(&mut self, tables: &Tables) {
        if tables.shape.watches != 0 {
            if self.state.header().stale != 0 {
                self.remembering_counts(Self::refresh_stale);
            }
            self.state.header_mut().refreshes += 1;
        }
    }

    fn refresh_stale(&mut self) {
        let tables = self.tables();
        let stale_actor = |state: &State<'_, R>, index: u32| state.word(state.at(Table::Stale, index)) as u32;
        for &stat in tables.dependents.iter() {
            // Whoever joins the queue meanwhile is stale only in stats that come later.
            for index in 0..self.state.header().stale {
                let slot = stale_actor(&self.state, index);
                if self.state.bond(slot).stale >> (stat.0 % 64) & 1 != 0 {
                    self.recompute(tables, slot, stat);
                }
            }
        }
        for index in 0..core::mem::take(&mut self.state.header_mut().stale) {
            self.state.bond_mut(stale_actor(&self.state, index)).stale = 0;
        }
    }

    /// Wakes an instance's followed auras and `when` lines.
    pub(crate) fn wake_own_lines(&mut self, instance: u32, effect: &EffectRow) {
        let tables = self.tables();
        for line in effect.auras.rows().filter(|&line| !tables.auras[line as usize].sampled) {
            self.wake_aura(instance, line);
        }
        if tables[effect.whens].iter().any(|when| !when.sampled) {
            self.queue_instance(instance);
        }
    }
}
