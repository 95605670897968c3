//! Actors that have changed in a way that auras ask about. As the world settles, the auras are asked about just those.

use bytemuck::{Pod, Zeroable};

use super::find::Finder;
use crate::index::{
    grid::Grid,
    nearby::{Batch, Layers},
};
use crate::kernel::{Asked, prelude::*, run::records::Records};
use crate::state::layout::STIRRED_SHARE;

/// An actor that an aura has come to find, or no longer finds. An aura's leavers sort first, to make room.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Crossing {
    pub finder: Finder,
    pub line: u32,
    /// The mark of one that leaves, or `ENTERS`.
    mark: u32,
    pub actor: Actor,
}

impl Crossing {
    const ENTERS: u32 = u32::MAX;

    pub fn mark(&self) -> Option<u32> {
        (self.mark != Self::ENTERS).then_some(self.mark)
    }
}

impl<'a, R: Fit> Kernel<'a, R> {
    #[inline]
    pub(crate) fn stir(&mut self, slot: u32, stir: Stir) {
        let header = self.state.header_mut();
        header.stirs.add(stir);
        if !header.stirs.has(Stir::UNLISTED) {
            self.list_as_stirred(slot, stir);
        }
    }

    fn list_as_stirred(&mut self, slot: u32, stir: Stir) {
        let is_listed = self.state.bond(slot).stirs != Stir::NONE;
        let header = self.state.header_mut();
        header.unsettled |= Header::WORK;
        if !is_listed {
            let place = header.stirred;
            if place > header.actors.used / STIRRED_SHARE {
                return header.stirs.add(Stir::UNLISTED);
            }
            header.stirred += 1;
            self.state.set_word(self.state.at(Table::Stirred, place), slot.into());
        }
        self.state.bond_mut(slot).stirs.add(stir);
    }

    /// An actor has moved, or its radius has changed.
    #[inline]
    pub(crate) fn stir_by_move(&mut self, slot: u32) {
        // Until some local aura has searched, every one of them is due.
        if self.state.header().farthest != 0.0 {
            self.stir(slot, Stir::MOVED);
            if self.state.holds_local_aura(slot) && !self.state.header().stirs.has(Stir::UNLISTED) {
                self.each_local_aura(slot, Self::wake_aura);
            }
        }
    }

    /// This many actors are about to move. Says whether `stir_by_move` need not be told of each.
    #[inline]
    pub(crate) fn stir_all_by_moves(&mut self, moves: usize) -> bool {
        if !self.state.has(Table::Stirred) {
            return true;
        }
        let header = self.state.header_mut();
        let are_many = moves > (header.actors.used / STIRRED_SHARE) as usize;
        if are_many {
            header.unsettled |= Header::WORK;
            header.stirs.add(Stir::MOVED);
            header.stirs.add(Stir::UNLISTED);
        }
        are_many
    }

    fn each_local_aura(&mut self, holder: u32, mut visit: impl FnMut(&mut Self, u32, u32)) {
        let (tables, bond) = (self.tables(), self.state.bond(holder));
        let (mut instance, mut left) = (bond.first_local_aura, bond.local_auras);
        while left != 0 {
            let InstanceRow { effect, held, .. } = *self.state.instance(instance);
            let lines = tables[EffectId(effect.into())].auras.rows();
            let mut lines = lines.filter(|&line| tables.auras[line as usize].follows_nearby()).peekable();
            left -= u32::from(lines.peek().is_some());
            lines.for_each(|line| visit(self, instance, line));
            instance = held.next;
        }
    }

    fn is_concerned(&self, line: u32, stirs: Stir) -> bool {
        let aura = &self.tables().auras[line as usize];
        !aura.sampled && (stirs.has(Stir::for_line(line)) || aura.local && stirs.has(Stir::MOVED))
    }

    /// Every followed aura line, with its watch on the actors that it may find.
    fn followed_auras(&self) -> impl Iterator<Item = (u32, &'a WatchRow)> + use<'a, R> {
        let tables = self.tables();
        tables[tables.world_watches.presence].iter().filter_map(|watch| match (watch.reach, watch.wakes) {
            (Reach::Found, Wakes::Aura(line)) => Some((line, watch)),
            _ => None,
        })
    }

    /// Empties the queue, and gives each actor in it with what has changed. One that has gone has nothing.
    fn each_stirred(&mut self, mut visit: impl FnMut(&mut Self, u32, Stir)) {
        self.state.header_mut().stirs = Stir::NONE;
        for place in 0..core::mem::take(&mut self.state.header_mut().stirred) {
            let slot = self.state.word(self.state.at(Table::Stirred, place)) as u32;
            let stirs = core::mem::replace(&mut self.state.bond_mut(slot).stirs, Stir::NONE);
            if stirs != Stir::NONE {
                visit(self, slot, stirs);
            }
        }
    }

    /// Empties the queue by having every aura that it concerns search again.
    pub(crate) fn wake_stirred_auras(&mut self) {
        let stirs = self.state.header().stirs;
        if !self.state.has(Table::Stirred) || stirs == Stir::NONE {
            return;
        }
        self.each_stirred(|_, _, _| {});
        for (line, watch) in self.followed_auras() {
            if let Some(instances) = self.kin_of(watch.effect).filter(|_| self.is_concerned(line, stirs)) {
                self.wake_among(instances, watch);
            }
        }
    }

    /// Empties the queue, and lists what it comes to for the auras that are not due.
    pub(super) fn list_crossings(&mut self) -> Records<Crossing> {
        let (start, header) = (self.top, self.state.header());
        // An aura that has gone without marks lacks some for actors that have not changed.
        if header.stirs.has(Stir::UNLISTED) || header.starved != 0 {
            self.wake_stirred_auras();
        }
        if self.state.header().stirs != Stir::NONE {
            self.asking(|kernel| kernel.each_stirred(|kernel, slot, stirs| kernel.ask_auras_about(slot, stirs, start)));
        }
        self.sorted_from(start)
    }

    /// `start` is where the crossings begin on the stack.
    fn ask_auras_about(&mut self, slot: u32, stirs: Stir, start: u32) {
        let mut marks = self.state.cursor(self.state.reaching(slot));
        while let Some(mark) = marks.next(&self.state) {
            let MarkRow { instance, line, .. } = *self.state.mark(mark);
            self.aura_mut(instance, line).is_asked = 1;
            if self.is_concerned(line, stirs) {
                self.ask_aura(instance, line, slot, Some(mark), start);
            }
        }
        self.each_aura_in_reach(slot, stirs, |kernel, instance, line| {
            if kernel.aura(instance, line).is_asked == 0 {
                kernel.ask_aura(instance, line, slot, None, start);
            }
        });
        let mut marks = self.state.cursor(self.state.reaching(slot));
        while let Some(mark) = marks.next(&self.state) {
            let MarkRow { instance, line, .. } = *self.state.mark(mark);
            self.aura_mut(instance, line).is_asked = 0;
        }
    }

    /// Gives each aura that these changes concern and that may find the actor.
    fn each_aura_in_reach(&mut self, slot: u32, stirs: Stir, mut visit: impl FnMut(&mut Self, u32, u32)) {
        let (tables, mut any_is_local) = (self.tables(), false);
        for (line, watch) in self.followed_auras() {
            let Some(instances) = self.kin_of(watch.effect).filter(|_| self.is_concerned(line, stirs)) else {
                continue;
            };
            let (mut instances, is_local) = (self.state.cursor(instances), tables.auras[line as usize].local);
            any_is_local |= is_local;
            while !is_local && let Some(instance) = instances.next(&self.state) {
                visit(self, instance, line);
            }
        }
        let (spot, slack) = (self.state.spot(slot), self.slack());
        if !any_is_local || !spot.is_somewhere() {
            return;
        }
        let farthest = self.state.header().farthest + slack;
        let (mut holders, batch) =
            (self.state.nearby(tables, Grid::AuraHolders, Layers::Only(0), spot, farthest), &mut Batch::new());
        while let Some(holders) = holders.next(&self.state, batch) {
            for &holder in &*holders {
                // A few millionths less cover the rounding of distances.
                let gap = (self.state.place(holder).spot - spot).length() - slack - 4.0;
                self.each_local_aura(holder, |kernel, instance, line| {
                    let is_in_reach = millionths::min(gap, millionths::MAX) <= kernel.aura(instance, line).reach;
                    if is_in_reach && kernel.is_concerned(line, stirs) {
                        visit(kernel, instance, line);
                    }
                });
            }
        }
    }

    /// Lists a crossing if an aura's query disagrees with whether it has a mark for the actor.
    fn ask_aura(&mut self, instance: u32, line: u32, slot: u32, mark: Option<u32>, start: u32) {
        let (search, frame) = (&self.tables().auras[line as usize].search, self.frame_of(instance));
        if self.is_aura_due(instance, line) || self.state.actor(frame.holder.slot()).is(ActorRow::FALLEN) {
            return;
        }
        let query = self.query_of(search, &frame);
        let actor = self.state.actor(slot).handle;
        let passes = self.admits(&query, slot)
            && self.in_area(&query, query.reach, slot).is_some()
            && (search.filter.is_none() || self.ask_search(search, &frame, Asked::Filter, actor) != 0.0);
        let is_stack_full = (self.top - start) / words_in::<Crossing>() as u32 >= self.state.layout.room().marks();
        match query.row.pick {
            _ if !passes && mark.is_none() => {}
            Pick::All if passes && mark.is_some() => {}
            Pick::All if !is_stack_full => {
                let finder = self.finder(instance);
                self.push_record(Crossing { finder, line, mark: mark.unwrap_or(Crossing::ENTERS), actor });
                self.queue_instance(instance);
            }
            // One that takes only some of those that pass may now take others.
            _ => self.wake_aura(instance, line),
        }
    }
}
