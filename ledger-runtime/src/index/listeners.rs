//! Who can hear an event. `of holder` and `by holder` lines listen in their holder's row, and the rest on the world.

use crate::{
    catalog::tables::*,
    state::{State, layout::Table, rows::*},
    value::handle::Actor,
};

/// An actor with more instances than this keeps stale bits in `hears`, so that ending one doesn't walk them all.
const FEW_INSTANCES: usize = 32;

/// One hearing of one instance. An actor's row holds its own in running order, and then zeros.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Ear(pub u64);

impl Ear {
    /// Sorts after every ear.
    pub(crate) const LAST: Self = Self(u64::MAX);

    #[inline]
    fn new(hearing: u32, side: Side, instance: u32) -> Self {
        Self(u64::from(hearing) << 33 | u64::from(side == Side::Credit) << 32 | u64::from(instance))
    }

    #[inline]
    pub(crate) fn hearing(self) -> u32 {
        (self.0 >> 33) as u32
    }

    /// Whether it comes after these hearings. Taking 1 off sends the zero that ends a row past them all.
    #[inline]
    pub(crate) fn is_past(self, hearings: Run<HearingRow>) -> bool {
        self.0.wrapping_sub(1) >= u64::from(hearings.end) << 33
    }

    #[inline]
    pub(crate) fn instance(self) -> u32 {
        self.0 as u32
    }

    #[inline]
    pub(crate) fn is_on(self, side: Side) -> bool {
        (self.0 >> 32 & 1 != 0) == (side == Side::Credit)
    }
}

/// A walk over the ears in an actor's row. It is good until an instance comes on or ends.
#[derive(Clone, Copy)]
pub(crate) struct RowEars {
    at: usize,
    end: usize,
}

impl RowEars {
    /// The next that listens on this side for one of these hearings, or `Ear::LAST`.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn next(&mut self, state: &State<'_, impl Tabled>, hearings: Run<HearingRow>, side: Side) -> Ear {
        while self.at < self.end {
            let ear = Ear(state.word(self.at));
            self.at += 1;
            if ear.is_past(hearings) {
                break;
            }
            if ear.hearing() >= hearings.start && ear.is_on(side) {
                return ear;
            }
        }
        Ear::LAST
    }
}

impl<R: Tabled> State<'_, R> {
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn row_ears(&self, tables: &Tables, slot: u32) -> RowEars {
        let at = self.column_at(slot, tables.shape.columns);
        RowEars { at, end: at + tables.shape.ears as usize }
    }

    /// The same, past those that come before these hearings.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn row_ears_from(&self, tables: &Tables, slot: u32, hearings: Run<HearingRow>) -> RowEars {
        let RowEars { at, end } = self.row_ears(tables, slot);
        let (ears, first) = (&self.words()[at..end], u64::from(hearings.start) << 33);
        RowEars { at: at + ears.iter().position(|ear| ear.wrapping_sub(1) >= first).unwrap_or(ears.len()), end }
    }

    fn ears_mut(&mut self, tables: &Tables, slot: u32) -> &mut [u64] {
        let RowEars { at, end } = self.row_ears(tables, slot);
        &mut self.words_mut()[at..end]
    }

    pub(super) fn listen(&mut self, tables: &Tables, slot: u32, instance: u32, effect: &EffectRow) {
        for ear in &tables[effect.ears] {
            if ear.side != Side::World {
                self.listen_in_row(tables, slot, instance, ear);
                continue;
            }
            let (count, bits) = (self.at(Table::HeardCounts, ear.hook.0), self.at(Table::HeardBits, ear.hearing / 64));
            self.words_mut()[count] += 1;
            self.words_mut()[bits] |= 1 << (ear.hearing % 64);
            self.header_mut().heard |= ear.hook.bit();
        }
    }

    fn listen_in_row(&mut self, tables: &Tables, slot: u32, instance: u32, ear: &EarRow) {
        let actor = self.actor_mut(slot);
        actor.hears[ear.side as usize] |= ear.hook.bit();
        let spilt = actor.is(ActorRow::SPILT);
        let ears = self.ears_mut(tables, slot);
        if spilt || ears.last() != Some(&0) {
            self.actor_mut(slot).flags |= ActorRow::SPILT;
            return;
        }
        let place = ears.iter().take_while(|&&held| held != 0 && Ear(held).hearing() <= ear.hearing).count();
        ears.copy_within(place..ears.len() - 1, place + 1);
        ears[place] = Ear::new(ear.hearing, ear.side, instance).0;
    }

    pub(super) fn stop_listening(&mut self, tables: &Tables, slot: u32, instance: u32, id: EffectId) {
        let effect = &tables[id];
        let was_last = effect.kin.is_some_and(|links| self.ends(self.kin(id.0, links)).first == 0);
        for ear in tables[effect.ears].iter().filter(|ear| ear.side == Side::World) {
            let (count, bits) = (self.at(Table::HeardCounts, ear.hook.0), self.at(Table::HeardBits, ear.hearing / 64));
            self.words_mut()[count] -= 1;
            self.words_mut()[bits] &= !(u64::from(was_last) << (ear.hearing % 64));
            // The last bit stands for many hooks, so it stays.
            if self.word(count) == 0 && ear.hook.0 < 31 {
                self.header_mut().heard &= !ear.hook.bit();
            }
        }
        if tables[effect.ears].iter().any(|ear| ear.side != Side::World) {
            self.take_ears_from_row(tables, slot, instance);
        }
    }

    fn take_ears_from_row(&mut self, tables: &Tables, slot: u32, ended: u32) {
        if self.rows(self.instances_of(slot)).nth(FEW_INSTANCES).is_some() {
            let (ears, mut kept) = (self.ears_mut(tables, slot), 0);
            for place in 0..ears.len() {
                let ear = core::mem::take(&mut ears[place]);
                if Ear(ear).instance() != ended {
                    (ears[kept], kept) = (ear, kept + 1);
                }
            }
            return;
        }
        self.ears_mut(tables, slot).fill(0);
        let actor = self.actor_mut(slot);
        (actor.hears, actor.flags) = ([0; 2], actor.flags & !ActorRow::SPILT);
        let mut instances = self.cursor(self.instances_of(slot));
        while let Some(instance) = instances.next(self) {
            let ears = &tables[tables[self.instance(instance).effect_id()].ears];
            for ear in ears.iter().filter(|ear| ear.side != Side::World) {
                self.listen_in_row(tables, slot, instance, ear);
            }
        }
    }

    /// Gives every ear that could hear an event at a hook, in no order.
    pub(crate) fn each_ear(&self, tables: &Tables, hook: Hook, parties: [Actor; 2], visit: &mut impl FnMut(Ear)) {
        let hearings = tables.hooks[hook.0 as usize];
        for (party, side) in parties.into_iter().zip([Side::Subject, Side::Credit]) {
            match self.find(party).filter(|&slot| self.actor(slot).hears[side as usize] & hook.bit() != 0) {
                None => {}
                Some(slot) if self.actor(slot).is(ActorRow::SPILT) => {
                    self.each_held_ear(tables, slot, hook, side, visit)
                }
                Some(slot) => {
                    let mut ears = self.row_ears(tables, slot);
                    core::iter::repeat_with(|| ears.next(self, hearings, side))
                        .take_while(|&ear| ear != Ear::LAST)
                        .for_each(&mut *visit);
                }
            }
        }
        if self.word(self.at(Table::HeardCounts, hook.0)) != 0 {
            self.each_world_ear(tables, hearings, visit);
        }
    }

    fn each_held_ear(&self, tables: &Tables, slot: u32, hook: Hook, side: Side, visit: &mut impl FnMut(Ear)) {
        for instance in self.rows(self.instances_of(slot)) {
            for ear in &tables[tables[self.instance(instance).effect_id()].ears] {
                if ear.hook == hook && ear.side == side {
                    visit(Ear::new(ear.hearing, side, instance));
                }
            }
        }
    }

    fn each_world_ear(&self, tables: &Tables, hearings: Run<HearingRow>, visit: &mut impl FnMut(Ear)) {
        let mut hearing = hearings.start;
        while hearing < hearings.end {
            let bits = self.word(self.at(Table::HeardBits, hearing / 64)) >> (hearing % 64);
            if bits & 1 == 0 {
                hearing += bits.trailing_zeros().min(64 - hearing % 64);
                continue;
            }
            let effect = tables.hearings[hearing as usize].effect;
            if let Some(links) = tables[effect].kin {
                self.rows(self.kin(effect.0, links))
                    .for_each(|instance| visit(Ear::new(hearing, Side::World, instance)));
            }
            hearing += 1;
        }
    }

    /// The order in which ears hear: by hearing, then the first-made holder, then the oldest instance.
    pub(crate) fn turn_of(&self, ear: Ear) -> (u32, Actor, u64) {
        let instance = self.instance(ear.instance());
        (ear.hearing(), self.actor(instance.holder).handle, instance.serial)
    }
}
