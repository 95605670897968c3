//! Auras finding their actors. Each actor found has a mark, from which `cover` puts the effect on.
//!
//! An aura searches again when its own query may have changed. When only some actors have, `stir` asks about those.

use bytemuck::{Pod, Zeroable};

use super::stir::Crossing;
use crate::kernel::{Asked, prelude::*, run::records::Records};

/// An instance with auras to see to. They sort in the order in which they take marks, which matters if there are too few.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Finder {
    holder: Actor,
    serial: u64,
    instance: u64,
}

impl<R: Fit> Kernel<'_, R> {
    #[inline]
    pub(super) fn aura(&self, instance: u32, line: u32) -> &AuraState {
        let at = self.state.slot_at(instance, self.tables().auras[line as usize].slots);
        bytemuck::must_cast_ref(self.state.chunk::<{ words_in::<AuraState>() }>(at))
    }

    #[inline]
    pub(super) fn aura_mut(&mut self, instance: u32, line: u32) -> &mut AuraState {
        let at = self.state.slot_at(instance, self.tables().auras[line as usize].slots);
        bytemuck::must_cast_mut(self.state.chunk_mut::<{ words_in::<AuraState>() }>(at))
    }

    #[inline]
    pub(crate) fn is_aura_due(&self, instance: u32, line: u32) -> bool {
        self.aura(instance, line).is_due != 0
    }

    /// Has an aura search again when the world settles.
    #[inline]
    pub(crate) fn wake_aura(&mut self, instance: u32, line: u32) {
        self.aura_mut(instance, line).is_due = 1;
        self.queue_instance(instance);
    }

    #[inline]
    pub(crate) fn lull_aura(&mut self, instance: u32, line: u32) {
        self.aura_mut(instance, line).is_due = 0;
    }

    #[inline]
    pub(super) fn finder(&self, instance: u32) -> Finder {
        let (holder, serial) = self.seniority(instance);
        Finder { holder, serial, instance: instance.into() }
    }

    /// Brings every aura's marks up to date.
    pub(crate) fn find_aura_actors(&mut self) {
        let start = self.top;
        let mut crossings = self.list_crossings();
        let first_finder = self.top;
        for place in 0..self.state.header().woken {
            if let Some(instance) = self.woken_instance(place)
                && !self.tables()[self.state.instance(instance).effect_id()].auras.is_empty()
            {
                self.push_record(self.finder(instance));
            }
        }
        let mut finders = self.sorted_from::<Finder>(first_finder);
        while let Some(finder) = finders.next(self) {
            let instance = finder.instance as u32;
            R::for_effect(
                self,
                self.state.instance(instance).effect_id(),
                #[cfg_attr(not(debug_assertions), inline(always))]
                |kernel, effect| {
                    for line in kernel.tables()[EffectId(effect)].auras.rows() {
                        kernel.update_marks(instance, line, finder, &mut crossings);
                    }
                },
            );
        }
        self.top = start;
    }

    /// Takes this aura's crossings, which are the first of those left.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn update_marks(&mut self, instance: u32, line: u32, finder: Finder, crossings: &mut Records<Crossing>) {
        let is_due = self.is_aura_due(instance, line);
        while let Some(crossing) = crossings.peek(self).filter(|next| next.finder == finder && next.line == line) {
            crossings.next(self);
            match crossing.mark() {
                _ if is_due => {}
                Some(mark) => self.unmark(mark),
                None => self.mark_actor(instance, line, crossing.actor),
            }
        }
        if is_due {
            self.lull_aura(instance, line);
            self.search_again(instance, line);
        }
    }

    /// Makes an aura's marks those of the actors that it finds now.
    ///
    /// Each actor that it has a mark for is noted as unfound, and the search takes the note off again. So an actor
    /// with no note is new, and one that is left with its note has left.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn search_again(&mut self, instance: u32, line: u32) {
        let start = self.top;
        let mut unfound = self.note_as_unfound(self.aura(instance, line).marks.first);
        self.asking(
            #[cfg_attr(not(debug_assertions), inline(always))]
            |kernel| {
                kernel.each_reached(
                    instance,
                    line,
                    #[cfg_attr(not(debug_assertions), inline(always))]
                    |kernel, slots| unfound -= kernel.note_as_found(slots),
                );
            },
        );
        // Marks are freed first, to make room for the new ones.
        if unfound != 0 {
            self.unmark_unfound(self.aura(instance, line).marks.first, unfound);
        }
        if self.top != start {
            self.mark_listed(instance, line, start);
        }
    }

    /// Goes through an aura's marks from the first, and gives how many there are.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn note_as_unfound(&mut self, mut mark: u32) -> u32 {
        let (bonds, marks) = self.bonds_and_marks();
        let mut count = 0;
        while mark != 0 {
            let row = &marks[mark as usize];
            bonds[row.actor.slot() as usize].is_unfound = 1;
            (mark, count) = (row.of_owner.next, count + 1);
        }
        count
    }

    /// Takes the note off each of these actors, and gives how many had one. The others are put on the stack.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn note_as_found(&mut self, slots: &[u32]) -> u32 {
        let (mut rest, mut known) = (slots.iter(), slots.len() as u32);
        loop {
            let (bonds, _) = self.bonds_and_marks();
            let is_new = |slot: &&u32| core::mem::take(&mut bonds[**slot as usize].is_unfound) == 0;
            let Some(&new) = rest.find(is_new) else { return known };
            self.push([self.state.actor(new).handle.0]);
            known -= 1;
        }
    }

    #[inline(never)]
    fn unmark_unfound(&mut self, mut mark: u32, unfound: u32) {
        for _ in 0..unfound {
            let (bonds, marks) = self.bonds_and_marks();
            while core::mem::take(&mut bonds[marks[mark as usize].actor.slot() as usize].is_unfound) == 0 {
                mark = marks[mark as usize].of_owner.next;
            }
            let next = marks[mark as usize].of_owner.next;
            self.unmark(core::mem::replace(&mut mark, next));
        }
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn bonds_and_marks(&mut self) -> (&mut [BondRow], &[MarkRow]) {
        let (bonds, marks) = self.state.two_tables(Table::Bonds, Table::Marks);
        (bytemuck::cast_slice_mut(bonds), bytemuck::cast_slice(marks))
    }

    /// Marks the actors that are on the stack from `start`, in the order made, and takes them off it.
    #[inline(never)]
    fn mark_listed(&mut self, instance: u32, line: u32, start: u32) {
        let mut actors = self.sorted_from::<u64>(start);
        while let Some(actor) = actors.next(self) {
            self.mark_actor(instance, line, Actor(actor));
        }
        self.top = start;
    }

    /// Gives the slots of the actors that an aura finds now, some at a time. `visit` may push one word for each.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn each_reached(&mut self, instance: u32, line: u32, mut visit: impl FnMut(&mut Self, &[u32])) {
        let (aura, frame) = (&self.tables().auras[line as usize], self.frame_of(instance));
        if self.state.actor(frame.holder.slot()).is(ActorRow::FALLEN) {
            return;
        }
        let query = self.query_of(&aura.search, &frame);
        let state = self.aura_mut(instance, line);
        (state.chooses, state.reach) = ((query.row.pick != Pick::All && !aura.sampled).into(), query.reach);
        if aura.follows_nearby() {
            let header = self.state.header_mut();
            header.farthest = millionths::max(header.farthest, millionths::max(query.reach, 1.0));
        }
        let has_code = aura.search.filter.is_some() || aura.search.rank.is_some();
        if query.row.pick == Pick::All && !has_code {
            return self.each_slot(&query, visit);
        }
        let mut ask = |kernel: &mut Kernel<'_, R>, asked: Asked, actor: Actor| {
            kernel.ask_search(&aura.search, &frame, asked, actor)
        };
        let found = self.list_ranked(&query, &mut if has_code { Some(&mut ask) } else { None });
        // What `visit` pushes lands only on words that have been read.
        self.top = found.start;
        (found.start..found.end).for_each(|index| visit(self, &[Actor(self.scratch(index)).slot()]));
    }

    /// Whether an aura that is followed, and is not due, has marks for just the actors that it would find now.
    pub(crate) fn is_aura_current(&mut self, instance: u32, line: u32) -> bool {
        let (aura, frame) = (&self.tables().auras[line as usize], self.frame_of(instance));
        let query = self.query_of(&aura.search, &frame);
        if query.row.pick != Pick::All || self.state.actor(frame.holder.slot()).is(ActorRow::FALLEN) {
            return true;
        }
        let (mut count, mut sum) = (0, 0u64);
        let mut ask = |kernel: &mut Kernel<'_, R>, asked: Asked, actor: Actor| {
            kernel.ask_search(&aura.search, &frame, asked, actor)
        };
        self.each_match(&query, Some(&mut ask), &mut |actor| (count, sum) = (count + 1, sum.wrapping_add(actor.0)));
        let marked =
            self.state.rows(self.state.found_by(instance, aura.slots)).map(|mark| self.state.mark(mark).actor.0);
        (count, sum) == (marked.clone().count(), marked.fold(0, u64::wrapping_add))
    }
}
