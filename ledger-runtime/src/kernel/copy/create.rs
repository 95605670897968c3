//! `create copy of`.

use super::part::Part;
use super::walk::{Walker, walk_actor};
use crate::kernel::{Birthplace, With, actor::life::Berth, effect::instance::Giving, prelude::*};

/// The instances that a copy doesn't take.
const NOT_ITS_OWN: u16 = InstanceRow::GIFT | InstanceRow::AURA;

impl<R: Fit> Kernel<'_, R> {
    /// `create copy of`. It happens whole, or gives none.
    pub fn create_copy(
        &mut self,
        frame: &Frame<'_>,
        original: Actor,
        at: Birthplace,
        patron: Option<Actor>,
        with: With,
    ) -> Actor {
        let tables = self.tables();
        let admitted = self.state.find(original).and_then(|from| {
            let (state, archetype) = (&self.state, self.state.actor(from).archetype_id());
            let held = state.rows(state.instances_of(from)).map(|instance| state.instance(instance));
            let own = held.filter(|row| !row.is(NOT_ITS_OWN)).map(|row| tables[row.effect_id()].grant_count());
            let granted = tables[archetype].grants.rows().len() as u64;
            let needs = own.fold([0, granted], |[instances, grants], more| [instances + 1, grants + more]);
            Some((from, archetype, self.admit_birth(frame, &tables[archetype], needs, at)?))
        });
        let Some((from, archetype, (copy, at))) = admitted else {
            self.end_with(with);
            return Actor::NONE;
        };
        let slot = copy.slot();
        // As the game's actors do, it starts on no side.
        self.add_actor(&Frame::game(Actor::NONE), copy, archetype, With::NONE);
        self.unindex_links(slot);
        let birth = Some(Birth { frame, at, patron, with });
        let mut copier = Copier { kernel: self, original, copy, birth, instance: None };
        walk_actor(&mut copier, from);
        copier.close();
        let is_fallen = self.state.actor(slot).is(ActorRow::FALLEN);

        for pool in 0..tables.pools.len() as u32 {
            self.follow_max(slot, PoolId(pool));
        }
        self.give_gifts_if_piled(slot);
        self.announce_of(EventId::CREATE, copy, frame, &TagList::EMPTY);
        if is_fallen && self.is_dead(slot) {
            self.mark_destroyed(slot, self.credit(frame));
        }
        copy
    }

    /// Whether it has fallen at a pool that it `dies` at.
    fn is_dead(&self, slot: u32) -> bool {
        let line = self.fall_line(slot, PoolId(self.state.life(slot).fell_at));
        self.state.actor(slot).is(ActorRow::FALLEN) && line.is_some_and(|line| self.tables().falls[line as usize].dies)
    }
}

/// The clauses of the step.
struct Birth<'f> {
    frame: &'f Frame<'f>,
    at: Berth,
    patron: Option<Actor>,
    with: With,
}

/// Writes each part of the original into the copy. No body runs meanwhile.
struct Copier<'k, 'a, R> {
    kernel: &'k mut Kernel<'a, R>,
    original: Actor,
    copy: Actor,
    /// Until the copy has its columns, and is brought into the world.
    birth: Option<Birth<'k>>,
    /// The copy's instance that parts are now about, unless the original's is left out.
    instance: Option<u32>,
}

impl<R: Fit> Copier<'_, '_, R> {
    fn set_column(&mut self, column: Column, word: u64) {
        let state = &mut self.kernel.state;
        state.set_word(state.column_at(self.copy.slot(), column), word);
    }

    fn set_slot(&mut self, slot: Slot, word: u64) {
        let state = &mut self.kernel.state;
        self.instance.into_iter().for_each(|instance| state.set_word(state.slot_at(instance, slot), word));
    }

    fn copy_value(&mut self, kind: ValueKind, from: usize, to: usize) {
        let words = if kind == ValueKind::Point { 3 } else { 1 };
        self.kernel.state.words_mut().copy_within(from..from + words, to);
    }

    fn pool(&mut self, pool: &PoolRow, amount: f64, carry: f64) {
        if let Max::Stat { seen, .. } = pool.max {
            let state = &self.kernel.state;
            self.set_column(seen, state.word(state.column_at(self.original.slot(), seen)));
        }
        if let Drift::Fixed { carry: column, .. } | Drift::Stat { carry: column, .. } = pool.drift {
            self.set_column(column, carry.to_bits());
            self.kernel.state.put_in_set(Set::Drifting, self.copy.slot(), true);
        }
        self.set_column(pool.column, amount.to_bits());
    }

    /// Has the world take notice of what has been written: the columns, or the latest instance.
    fn close(&mut self) {
        let (kernel, slot) = (&mut *self.kernel, self.copy.slot());
        if let Some(Birth { frame, at, patron, with }) = self.birth.take() {
            kernel.assign(with, kernel.state.column_at(slot, 0));
            kernel.end_with(with);
            kernel.index_links(slot);
            (0..kernel.tables().stats.len() as u32).for_each(|stat| kernel.cache_stat(slot, StatId(stat)));
            kernel.enter_world(frame, self.copy, at, patron);
        }
        self.instance.take().into_iter().for_each(|instance| kernel.instance_moved(instance));
    }

    fn instance(&mut self, from: u32) {
        self.close();
        let (row, slot) = (*self.kernel.state.instance(from), self.copy.slot());
        if row.is(NOT_ITS_OWN) {
            return;
        }
        let [source, credit] =
            [row.source, row.credit].map(|party| if party == self.original { self.copy } else { party });
        // What this works out is written over, so it must not draw or raise a fault.
        let giving = Giving::new(row.effect_id(), source, credit);
        let instance = self.kernel.asking(|kernel| kernel.come_on(slot, &giving));
        // The copy has no turn in the tick that it is made in.
        let ends = if row.ends == 0 { 0 } else { row.ends.max(self.kernel.clock() + 1) };
        let new = self.kernel.state.instance_mut(instance);
        (new.ends, new.flags) = (ends, new.flags & !InstanceRow::TIMED | row.flags & InstanceRow::TIMED);
        if ends != 0 {
            self.kernel.state.wake_by(slot, ends);
        }
        self.instance = Some(instance);
    }

    fn effect(&self) -> Option<(u32, EffectId)> {
        self.instance.map(|instance| (instance, self.kernel.state.instance(instance).effect_id()))
    }

    fn beat(&mut self, ordinal: u32, slot: Slot, due: u64) {
        let (Some((instance, effect)), tables) = (self.effect(), self.kernel.tables()) else { return };
        if due <= self.kernel.clock() {
            // The original's is this tick's, and the copy keeps in step with it.
            return self.kernel.start_beat(instance, &tables[tables[effect].beats][ordinal as usize]);
        }
        self.set_slot(slot, due);
        self.kernel.state.wake_by(self.copy.slot(), due);
    }
}

impl<'a, R: Fit> Walker<'a, R> for Copier<'_, 'a, R> {
    fn kernel(&self) -> &Kernel<'a, R> {
        self.kernel
    }

    #[inline(never)]
    fn take(&mut self, part: Part) {
        let (tables, slot) = (self.kernel.tables(), self.copy.slot());
        match part {
            Part::Base { stat, word } => self.set_column(tables[stat].base, word),
            Part::Property { property, at } => {
                self.copy_value(tables[property].kind, at, self.kernel.state.column_at(slot, tables[property].column));
            }
            Part::Link { link, to } => self.set_column(tables[link].column, to.0),
            Part::Pool { pool, amount, carry } => self.pool(&tables[pool], amount, carry),
            Part::Fallen { pool } => {
                let row = self.kernel.state.actor_mut(slot);
                (row.flags, row.tags) = (row.flags | ActorRow::FALLEN, row.tags | tables.tag(TagId::FALLEN).mask);
                self.kernel.state.life_mut(slot).fell_at = pool.0;
            }

            Part::Instance { instance } => self.instance(instance),
            Part::Stacks { slot, stacks } => self.set_slot(slot, stacks.to_bits()),
            Part::Var { var, at } => {
                let to = self.instance.map(|instance| self.kernel.state.slot_at(instance, tables[var].slot));
                to.into_iter().for_each(|to| self.copy_value(tables[var].kind, at, to));
            }
            Part::EventsLeft { slot, left: word } | Part::Born { slot, tick: word } => self.set_slot(slot, word),
            Part::Applied { slot, serial } => self.set_slot(slot, serial),
            Part::Beat { ordinal, slot, due } => self.beat(ordinal, slot, due),
            Part::Beaten { ordinal, count, carry } => {
                let Some((_, effect)) = self.effect() else { return };
                let beat = &tables[tables[effect].beats][ordinal as usize];
                for (slot, number) in [(beat.count, count), (beat.carry, carry)] {
                    slot.into_iter().for_each(|slot| self.set_slot(slot, number.to_bits()));
                }
            }
            Part::Found { slot, .. } => self.set_slot(slot, 1),

            // Its auras find their own actors, its grants are new, and it is doing nothing.
            Part::Reaches { .. } | Part::Grant { .. } | Part::SharedCooldown { .. } | Part::Struck { .. } => {}
            Part::Activation { .. } | Part::Kept { .. } | Part::KeepsActing { .. } | Part::KeepsGoing { .. } => {}
            Part::About { .. } | Part::Patron { .. } | Part::Once { .. } => {}
            // These are no actor's.
            Part::World | Part::Stream { .. } | Part::Actor { .. } | Part::Global { .. } | Part::Item { .. } => {}
            Part::Flight { .. } | Part::Met { .. } | Part::Paused { .. } | Part::Live { .. } => {}
            Part::Carries { .. } | Part::Turn { .. } | Part::Offers { .. } => {}
        }
    }
}
