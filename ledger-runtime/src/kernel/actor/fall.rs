//! Falling and reviving.

use bytemuck::{Pod, Zeroable};

use crate::kernel::prelude::*;

/// A fall or a going that has waited for the world to settle.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Fate {
    actor: Actor,
    credit: Actor,
    /// A fall's row of `Tables::falls`, or `GOING`.
    line: u64,
}

impl Fate {
    const GOING: u64 = u64::MAX;

    fn fall(self) -> Option<u32> {
        self.line.try_into().ok()
    }
}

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
        self.wake_presence(slot);
        self.refresh(tables);
    }

    /// Step 1 of settling: falls raise their events and destroyed actors go, in the order they happened.
    pub(crate) fn meet_fates_in_turn(&mut self) {
        while let row @ 1.. = self.state.header().fates.first {
            let fate = self.take_fate(row);
            match fate.fall() {
                Some(line) => {
                    self.raise_fall(fate, line);
                    self.go_if_dead(fate, line);
                }
                None => self.go(fate.actor.slot(), fate.credit),
            }
        }
    }

    /// The same under `deaths together`: the falls that wait all come first, and those that they cause are left waiting.
    pub(crate) fn meet_fates_together(&mut self) {
        let (start, mut waiting) = (self.top, self.state.cursor(self.state.fates()));
        while let Some(row) = waiting.next(&self.state) {
            let fate = self.fate_in(row);
            if self.push_record(fate) && fate.fall().is_some() {
                self.take_fate(row);
            }
        }
        // One that has been revived and has fallen again has only its later fall.
        let is_latest = |kernel: &Self, fate: Fate| !kernel.state.actor(fate.actor.slot()).is(ActorRow::FALLING);
        let (mut falls, mut goings) = (self.walk_from::<Fate>(start), self.walk_from::<Fate>(start));
        while let Some(fate) = falls.next(self) {
            if let Some(line) = fate.fall().filter(|_| is_latest(self, fate)) {
                self.raise_fall(fate, line);
            }
        }
        while !goings.is_empty() {
            while let Some(fate) = goings.next(self) {
                match fate.fall() {
                    _ if !self.alive(fate.actor) => {}
                    Some(line) if is_latest(self, fate) => self.go_if_dead(fate, line),
                    Some(_) => {}
                    None => self.go_now(fate),
                }
            }
            self.top = start;
            let mut waiting = self.state.cursor(self.state.fates());
            while let Some(fate) = waiting.next(&self.state).map(|row| self.fate_in(row)) {
                if fate.fall().is_none() {
                    self.push_record(fate);
                }
            }
            goings = self.walk_from(start);
        }
    }

    fn fate_in(&self, row: u32) -> Fate {
        let FateRow { credit, fall, .. } = *self.state.fate(row);
        Fate {
            actor: self.state.actor(row / 2).handle,
            credit,
            line: if row.is_multiple_of(2) { fall } else { Fate::GOING },
        }
    }

    fn take_fate(&mut self, row: u32) -> Fate {
        let fate = self.fate_in(row);
        self.state.unlink(self.state.fates(), row);
        if fate.fall().is_some() {
            self.state.actor_mut(row / 2).flags &= !ActorRow::FALLING;
        }
        fate
    }

    fn raise_fall(&mut self, Fate { actor, credit, .. }: Fate, line: u32) {
        let (tables, by) = (self.tables(), Frame::game(credit));
        self.announce_of(tables.falls[line as usize].event, actor, &by, &TagList::EMPTY);
        self.end_each(actor.slot(), TagId::END_REMOVED, &by, &|row| {
            tables[row.effect_id()].ends_on_fall && !row.is(InstanceRow::AURA)
        });
    }

    fn go_if_dead(&mut self, fate: Fate, line: u32) {
        if self.tables().falls[line as usize].dies && self.state.actor(fate.actor.slot()).is(ActorRow::FALLEN) {
            self.mark_destroyed(fate.actor.slot(), fate.credit);
            self.go_now(fate);
        }
    }

    /// A destroyed actor goes, ahead of its turn.
    fn go_now(&mut self, Fate { actor, credit, .. }: Fate) {
        self.state.unlink(self.state.fates(), 2 * actor.slot() + 1);
        self.go(actor.slot(), credit);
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
        self.state.header_mut().note_rearranging();
        self.wake_abilities(slot);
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
