//! Falling and reviving.

use crate::kernel::prelude::*;

impl<R: Fit> Kernel<'_, R> {
    /// The row of `Tables::falls` by which an actor falls at this pool: its newest instance's.
    pub(crate) fn fall_line(&self, slot: u32, pool: PoolId) -> Option<u32> {
        let (tables, state) = (self.tables(), &self.state);
        let lines = state
            .rows(state.instances_of(slot))
            .flat_map(|instance| tables[state.instance(instance).effect_id()].falls.rows());
        lines.filter(|&line| tables.falls[line as usize].pool == pool).last()
    }

    /// Whether it has fallen, and this is a pool that it fell at.
    #[inline]
    pub(crate) fn is_down_at(&self, slot: u32, pool: PoolId) -> bool {
        self.state.actor(slot).is(ActorRow::FALLEN) && self.fell_at(slot, pool)
    }

    fn fell_at(&self, slot: u32, pool: PoolId) -> bool {
        self.state.life(slot).fell_at == pool.0
            || (self.state.pool(slot, &self.tables()[pool]) == 0.0 && self.fall_line(slot, pool).is_some())
    }

    /// A pool has come to 0 from above.
    #[cold]
    pub(crate) fn fall(&mut self, slot: u32, pool: PoolId, credit: Actor) {
        let (tables, actor) = (self.tables(), *self.state.actor(slot));
        let Some(line) = self.fall_line(slot, pool).filter(|_| !actor.is(ActorRow::DESTROYED)) else { return };
        if actor.is(ActorRow::FALLING) {
            self.state.unlink(self.state.fates(), 2 * slot);
        }
        self.queue_fate(2 * slot, credit, line);
        let row = self.state.actor_mut(slot);
        (row.flags, row.tags) =
            (row.flags | ActorRow::FALLEN | ActorRow::FALLING, row.tags | tables.tag(TagId::FALLEN).mask);
        if actor.is(ActorRow::FALLEN) {
            return;
        }
        self.state.life_mut(slot).fell_at = pool.0;
        self.fallen_moved(slot);
        self.end_standing_orders_at(actor.handle);
        self.stop_slot(slot, &Frame::game(credit));
    }

    fn fallen_moved(&mut self, slot: u32) {
        let (tables, is_fallen) = (self.tables(), self.state.actor(slot).is(ActorRow::FALLEN));
        let mut instances = self.state.cursor(self.state.instances_of(slot));
        while let Some(instance) = instances.next(&self.state) {
            for line in tables[self.state.instance(instance).effect_id()].auras.rows() {
                if is_fallen {
                    self.put_out_aura(instance, line);
                } else if !tables.auras[line as usize].sampled {
                    self.wake_aura(instance, line);
                }
            }
        }
        self.wake(tables[TagId::FALLEN].watches, slot);
        self.wake(tables.world_watches.presence, slot);
        self.refresh(tables);
    }

    /// Raises a fall's event, as the world settles.
    pub(crate) fn raise_fall(&mut self, slot: u32, line: u32, credit: Actor) {
        let (tables, by) = (self.tables(), Frame::game(credit));
        let fall = &tables.falls[line as usize];
        self.state.actor_mut(slot).flags &= !ActorRow::FALLING;
        self.announce_of(fall.event, self.state.actor(slot).handle, &by, &TagList::EMPTY);
        self.end_each(slot, TagId::END_REMOVED, &by, &|row| {
            tables[row.effect_id()].ends_on_fall && !row.is(InstanceRow::AURA)
        });
        if fall.dies && self.state.actor(slot).is(ActorRow::FALLEN) {
            self.mark_destroyed(slot, credit);
            self.state.unlink(self.state.fates(), 2 * slot + 1);
            self.go(slot, credit);
        }
    }

    /// `revive`.
    pub fn revive(&mut self, frame: &Frame<'_>, who: Actor, at: f64) {
        let tables = self.tables();
        let Some(slot) = self.aim_at_whole(frame, who).filter(|&slot| self.state.actor(slot).is(ActorRow::FALLEN))
        else {
            return;
        };
        self.state.actor_mut(slot).flags &= !ActorRow::FALLEN;
        self.state.drop_tag_bits(tables, slot, tables.tag(TagId::FALLEN).mask);
        self.fallen_moved(slot);
        self.state.header_mut().rearranged = 1;
        self.wake_auto(slot);
        let mut event = Event::new(self, EventId::REVIVE, who, frame, &TagList::EMPTY);
        for (id, pool) in (0..).map(PoolId).zip(tables.pools.iter()) {
            if self.state.has_pool(slot, pool) && self.fell_at(slot, id) {
                event.amount =
                    self.fit_to_pool(slot, pool, millionths::max(at, if pool.whole { millionths::ONE } else { 1.0 }));
                self.note_max(slot, pool);
                self.store_pool(slot, pool, event.amount);
            }
        }
        self.state.life_mut(slot).fell_at = 0;
        self.announce(&mut event);
    }
}
