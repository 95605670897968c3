//! Settling, and the queues of what is left for it.

use crate::kernel::{prelude::*, run::scratch::Snapshot};

/// How many rounds running may move something, with no actor falling or going.
const MOST_ROUNDS: u32 = 16;

impl Header {
    /// In `starved`: an aura has gone without in this settling, or did in the last.
    pub(crate) const STARVING: u64 = 1;
    pub(crate) const STARVED: u64 = 2;

    fn length_of(&mut self, queue: Table) -> &mut u32 {
        match queue {
            Table::Following => &mut self.following,
            Table::Covering => &mut self.covering,
            _ => &mut self.woken,
        }
    }
}

fn flag_of(queue: Table) -> u16 {
    if queue == Table::Following { ActorRow::FOLLOWING } else { ActorRow::COVERING }
}

impl<R: Fit> Kernel<'_, R> {
    /// Whether a moment that leaves nothing new to do needs no settling.
    #[inline]
    pub(crate) fn is_settled(&self) -> bool {
        self.state.header().unsettled == 0
    }

    /// Ends a moment.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn settle(&mut self) {
        self.do_what_is_left();
        if self.may_any_go_on() {
            self.go_on_after_settling();
        }
    }

    /// All of settling but the bodies that wait for it.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn do_what_is_left(&mut self) {
        match self.state.header().unsettled {
            0 => {}
            Header::ENDED => self.free_what_ended(),
            _ => self.settle_in_rounds(),
        }
    }

    fn free_what_ended(&mut self) {
        self.state.header_mut().unsettled = 0;
        self.state.free_ended_instances();
    }

    /// Ends a moment of a tick, and begins the next.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn next_moment(&mut self) {
        self.settle();
        self.begin_moment();
    }

    #[inline(never)]
    fn settle_in_rounds(&mut self) {
        (self.site, self.muted) = (Site::NONE, false);
        let mut calm = 0;
        while self.has_work() && calm < MOST_ROUNDS {
            let fated = self.meet_fates();
            let mut moved = self.state.header().following != 0 && self.follow_maxes(false);
            if self.has_lines_to_ask() {
                if self.state.has(Table::Covering) {
                    self.find_aura_actors();
                    moved |= self.state.header().covering != 0 && self.cover_actors();
                }
                moved |= self.run_whens();
            }
            calm = if fated || self.state.header().fates.first != 0 { 0 } else { calm + u32::from(moved) };
        }
        if self.has_work() {
            self.give_up();
        }
        self.state.free_ended();
        let header = self.state.header_mut();
        header.starved = if header.starved == Header::STARVING { Header::STARVED } else { 0 };
        if header.starved != 0 {
            self.wake_all_followed();
        }
        self.state.header_mut().unsettled = if self.has_work() { Header::WORK } else { 0 };
    }

    fn has_work(&self) -> bool {
        let header = self.state.header();
        header.fates.first != 0 || header.following != 0 || self.has_lines_to_ask()
    }

    /// Whether any aura or `when` line may have something to do.
    #[inline]
    fn has_lines_to_ask(&self) -> bool {
        let header = self.state.header();
        self.state.has(Table::Woken) && (header.covering != 0 || header.woken != 0 || header.stirs != Stir::NONE)
    }

    /// Step 1 of settling. Says whether any actor fell or went.
    fn meet_fates(&mut self) -> bool {
        let any = self.state.header().fates.first != 0;
        match any {
            true if self.tables().settings.deaths_together => self.meet_fates_together(),
            true => self.meet_fates_in_turn(),
            false => {}
        }
        any
    }

    /// Clamps pools, and leaves auras and `when` lines for the next moment.
    #[cold]
    fn give_up(&mut self) {
        self.fault_at(FaultKind::Unsettled, Site::NONE);
        let mut calm = 0;
        while calm < MOST_ROUNDS && (self.state.header().following != 0 || self.state.header().fates.first != 0) {
            calm = if self.meet_fates() { 0 } else { calm + 1 };
            self.follow_maxes(true);
        }
        while self.meet_fates() {}
        // The queues outlast this settling, so they must hold nothing whose row is about to be freed.
        for queue in [Table::Following, Table::Covering] {
            let mut actors = self.take_queued_actors(queue);
            while let Some(actor) = self.next_word(&mut actors) {
                self.enqueue(queue, actor);
            }
        }
        let tables = self.tables();
        for place in 0..self.state.header().woken {
            let Some(instance) = self.woken_instance(place) else { continue };
            let lines = tables[self.state.instance(instance).effect_id()].auras.rows();
            lines.filter(|&line| tables.auras[line as usize].sampled).for_each(|line| self.lull_aura(instance, line));
        }
        self.keep_woken(|_, _, _| true);
        self.wake_stirred_auras();
    }

    #[inline]
    fn enqueue(&mut self, queue: Table, word: u64) {
        let header = self.state.header_mut();
        header.unsettled |= Header::WORK;
        let length = header.length_of(queue);
        *length += 1;
        let row = *length - 1;
        self.state.set_word(self.state.at(queue, row), word);
    }

    /// Puts an actor in `Table::Following` or `Table::Covering`, unless it is there.
    #[inline]
    pub(crate) fn queue_actor(&mut self, queue: Table, slot: u32) {
        let actor = self.state.actor_mut(slot);
        if !actor.is(flag_of(queue)) {
            actor.flags |= flag_of(queue);
            let handle = actor.handle;
            self.enqueue(queue, handle.0);
        }
    }

    /// Empties a queue, and gives those of its actors that are still here, in the order made. Their flags stay set.
    pub(crate) fn take_queued_actors(&mut self, queue: Table) -> Snapshot {
        let length = core::mem::take(self.state.header_mut().length_of(queue));
        self.snapshot(|state, list| {
            list.extend(
                (0..length)
                    .map(|row| state.word(state.at(queue, row)))
                    .filter(|&actor| state.find(Actor(actor)).is_some()),
            );
            list.sort_by_key(|actor| actor);
        })
    }

    /// Has an instance's auras that are due, and its `when` lines, seen to when the world settles.
    #[inline]
    pub(crate) fn queue_instance(&mut self, instance: u32) {
        let row = self.state.instance_mut(instance);
        if !row.is(InstanceRow::WOKEN) {
            row.flags |= InstanceRow::WOKEN;
            self.enqueue(Table::Woken, instance.into());
        }
    }

    /// The instance at a place in that queue, unless it has ended.
    #[inline]
    pub(crate) fn woken_instance(&self, place: u32) -> Option<u32> {
        let instance = self.state.word(self.state.at(Table::Woken, place)) as u32;
        (!self.state.instance(instance).is(InstanceRow::ENDED)).then_some(instance)
    }

    /// Takes out of that queue all but the instances that have not ended and are picked.
    pub(crate) fn keep_woken(&mut self, pick: impl Fn(&Self, u32, &EffectRow) -> bool) {
        for row in 0..core::mem::take(&mut self.state.header_mut().woken) {
            let instance = self.state.word(self.state.at(Table::Woken, row)) as u32;
            self.state.instance_mut(instance).flags &= !InstanceRow::WOKEN;
            let held = self.state.instance(instance);
            if !held.is(InstanceRow::ENDED) && pick(self, instance, &self.tables()[held.effect_id()]) {
                self.queue_instance(instance);
            }
        }
    }

    /// Queues a fall (row `2 * slot`) or a going (the next).
    pub(crate) fn queue_fate(&mut self, row: u32, credit: Actor, fall: u32) {
        let fate = self.state.fate_mut(row);
        (fate.credit, fate.fall) = (credit, fall.into());
        self.state.append(self.state.fates(), row);
        self.state.header_mut().unsettled |= Header::WORK;
    }

    /// Has every followed aura and `when` line, and every aura instance, seen to when the world next settles.
    pub(crate) fn wake_all_followed(&mut self) {
        self.wake_stirred_auras();
        let mut actors = self.state.cursor(self.state.made());
        while let Some(slot) = actors.next(&self.state) {
            self.queue_cover(slot);
            let mut instances = self.state.cursor(self.state.instances_of(slot));
            while let Some(instance) = instances.next(&self.state) {
                let row = *self.state.instance(instance);
                self.wake_own_lines(instance, &self.tables()[row.effect_id()]);
                if row.is(InstanceRow::AURA) && self.state.has(Table::Covering) {
                    self.queue_actor(Table::Covering, slot);
                }
            }
        }
    }
}
