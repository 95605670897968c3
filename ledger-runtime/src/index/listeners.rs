//! Who can hear an event.
//!
//! A line that says `of holder` or `by holder` listens on its holder, and any other on the world. Most of the first kind
//! are found at once, through the holder's shelves (see `held`). Every other listener is *loose*, and is searched for:
//!
//! | Listener | Sign that there may be one | Found by |
//! |---|---|---|
//! | on a shelf | | reading the shelf |
//! | loose, on an actor | `ActorRow::hears` | walking the actor's instances |
//! | on the world | `Header::heard` | `Table::HeardBits`, then the effect's instances |
//! | on the world, as `of holder.owner` is | the same | following that path back from the party, at its turn |

use crate::{
    catalog::tables::*,
    state::{State, chain::Chain, layout::Table, rows::*},
    value::handle::Actor,
};

/// An actor with more instances than this keeps stale bits in `hears`, so that ending one doesn't walk them all.
const FEW_INSTANCES: usize = 32;

/// One hearing of one instance.
#[derive(Clone, Copy, PartialEq, Eq, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C)]
pub(crate) struct Listener {
    pub hearing: u32,
    pub instance: u32,
}

impl Listener {
    /// Comes after every listener.
    pub(crate) const LAST: Self = Self { hearing: u32::MAX, instance: 0 };
}

/// A listener's place in the running order.
pub(crate) type ListenerTurn = (u32, Actor, u64, u32);

impl<R: Tabled> State<'_, R> {
    /// Those of some hooks at which the subject, the credit or the world may have a loose listener.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn loose_hooks(&self, tables: &Tables, hooks: u32, [subject, credit]: [u32; 2]) -> u32 {
        let heard = tables.settings.heard.map(|heard| heard & hooks != 0);
        let mut listening = if heard[Side::World as usize] { self.header().heard } else { 0 };
        for (side, slot) in [(Side::Subject, subject), (Side::Credit, credit)] {
            listening |= if heard[side as usize] { self.actor(slot).hears[side as usize] } else { 0 };
        }
        listening & hooks
    }

    /// Enters an instance's loose listeners.
    pub(super) fn listen(&mut self, tables: &Tables, slot: u32, instance: u32, effect: &EffectRow) {
        let is_shelved = effect.shelf.is_some_and(|shelf| self.on_shelf(slot, shelf) == instance);
        for listener in &tables[effect.listeners] {
            if listener.side == Side::World {
                let count = self.at(Table::HeardCounts, listener.hook.0);
                let bits = self.at(Table::HeardBits, listener.hearing / 64);
                self.words_mut()[count] += 1;
                self.words_mut()[bits] |= 1 << (listener.hearing % 64);
                self.header_mut().heard |= listener.hook.bit();
            } else if !is_shelved {
                self.actor_mut(slot).hears[listener.side as usize] |= listener.hook.bit();
                self.instance_mut(instance).flags |= InstanceRow::LOOSE;
            }
        }
    }

    pub(super) fn stop_listening(&mut self, tables: &Tables, slot: u32, instance: u32, id: EffectId) {
        let effect = &tables[id];
        let was_last = effect.kin.is_some_and(|links| self.ends(self.kin(id.0, links)).first == 0);
        for listener in tables[effect.listeners].iter().filter(|listener| listener.side == Side::World) {
            let (count, bits) =
                (self.at(Table::HeardCounts, listener.hook.0), self.at(Table::HeardBits, listener.hearing / 64));
            self.words_mut()[count] -= 1;
            self.words_mut()[bits] &= !(u64::from(was_last) << (listener.hearing % 64));
            // A bit that stands for several hooks stays.
            let is_shared =
                listener.hook.event() > EventId::MOVE || listener.hook.bit() == Hook::before(EventId::COMMIT).bit();
            if self.word(count) == 0 && !is_shared {
                self.header_mut().heard &= !listener.hook.bit();
            }
        }
        let is_loose = self.instance(instance).is(InstanceRow::LOOSE);
        if is_loose && self.rows(self.instances_of(slot)).nth(FEW_INSTANCES).is_none() {
            let mut hears = [0; 3];
            self.each_loose_row(tables, slot, |_, listener| hears[listener.side as usize] |= listener.hook.bit());
            self.actor_mut(slot).hears = [hears[0], hears[1]];
        }
    }

    #[inline]
    fn each_loose_row(&self, tables: &Tables, slot: u32, mut visit: impl FnMut(u32, &ListenerRow)) {
        for instance in self.rows(self.instances_of(slot)) {
            let row = self.instance(instance);
            if row.is(InstanceRow::LOOSE) {
                tables[tables[row.effect_id()].listeners].iter().for_each(|listener| visit(instance, listener));
            }
        }
    }

    /// Gives every loose listener that could hear an event at a hook, in no order. A party that has gone is 0.
    ///
    /// With `by_paths`, a hearing that has a path is given once, with instance 0, in place of its listeners.
    #[inline]
    pub(crate) fn each_loose(
        &self,
        tables: &Tables,
        hook: Hook,
        parties: [u32; 2],
        by_paths: bool,
        mut visit: impl FnMut(Listener),
    ) {
        for (slot, side) in parties.into_iter().zip([Side::Subject, Side::Credit]) {
            if self.actor(slot).hears[side as usize] & hook.bit() != 0 {
                self.each_loose_row(tables, slot, |instance, listener| {
                    if listener.hook == hook && listener.side == side {
                        visit(Listener { hearing: listener.hearing, instance });
                    }
                });
            }
        }
        if tables.settings.heard[Side::World as usize] != 0 && self.word(self.at(Table::HeardCounts, hook.0)) != 0 {
            self.each_on_world(tables, tables.hooks[hook.0 as usize], by_paths, &mut visit);
        }
    }

    fn each_on_world(
        &self,
        tables: &Tables,
        hearings: Run<HearingRow>,
        by_paths: bool,
        visit: &mut impl FnMut(Listener),
    ) {
        let mut hearing = hearings.start;
        while hearing < hearings.end {
            let bits = self.word(self.at(Table::HeardBits, hearing / 64)) >> (hearing % 64);
            if bits & 1 == 0 {
                hearing += bits.trailing_zeros().min(64 - hearing % 64);
                continue;
            }
            if by_paths && tables.hearings[hearing as usize].path.is_some() {
                visit(Listener { hearing, instance: 0 });
            } else {
                self.each_of_hearing(tables, hearing, |instance| visit(Listener { hearing, instance }));
            }
            hearing += 1;
        }
    }

    /// Gives every instance of the effect of a hearing that listens on the world.
    pub(crate) fn each_of_hearing(&self, tables: &Tables, hearing: u32, visit: impl FnMut(u32)) {
        let effect = tables.hearings[hearing as usize].effect;
        tables[effect].kin.into_iter().flat_map(|links| self.rows(self.kin(effect.0, links))).for_each(visit);
    }

    /// Gives the instances of an effect whose path leads to an actor, given the steps still to be followed back.
    pub(crate) fn each_on_path(
        &self,
        tables: &Tables,
        (effect, from_source): (EffectId, bool),
        hops: &[Hop],
        slot: u32,
        visit: &mut dyn FnMut(u32),
    ) {
        let mut follow = |actors: Chain, earlier: &[Hop]| {
            self.rows(actors).for_each(|slot| self.each_on_path(tables, (effect, from_source), earlier, slot, visit));
        };
        match hops {
            [Hop::Link(link), earlier @ ..] => follow(self.referrers(*link, slot), earlier),
            [Hop::Keeper, earlier @ ..] => {
                (0..tables.shape.piles).for_each(|pile| follow(self.pile_of(slot, pile), earlier))
            }
            [Hop::None, ..] | [] if from_source => {
                self.rows(self.sourced_by(slot))
                    .filter(|&held| self.instance(held).effect_id() == effect)
                    .for_each(visit);
            }
            [Hop::None, ..] | [] => self.instances_named(tables, slot, effect).for_each(visit),
        }
    }

    /// Listeners hear by hearing, then the first-made holder, then the oldest instance. Under `order oldest` only the
    /// instance's age counts.
    pub(crate) fn turn_of(&self, tables: &Tables, listener: Listener) -> ListenerTurn {
        let (hearing, instance) = (listener.hearing, self.instance(listener.instance));
        match tables.hearings[hearing as usize].oldest_among {
            Some(first) => (first, Actor::NONE, instance.serial, hearing),
            None => (hearing, self.actor(instance.holder).handle, instance.serial, hearing),
        }
    }

    /// Whether an event about its holder would find each of an instance's listeners, once. Only tests ask.
    pub(crate) fn is_listening_once(&self, tables: &Tables, slot: u32, instance: u32) -> bool {
        tables[tables[self.instance(instance).effect_id()].listeners].iter().all(|listener| {
            let shelved = tables[tables.shelved_at[listener.hook.0 as usize]].iter();
            let mut times = shelved
                .filter(|row| (row.hearing, self.on_shelf(slot, row.shelf)) == (listener.hearing, instance))
                .count();
            let own = Listener { hearing: listener.hearing, instance };
            self.each_loose(tables, listener.hook, [slot; 2], false, |found| times += usize::from(found == own));
            times == 1
        })
    }
}
