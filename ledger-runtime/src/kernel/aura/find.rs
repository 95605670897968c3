//! Auras finding their actors. Each actor found has a mark, from which `cover` puts the effect on.

use crate::kernel::{Asked, prelude::*, run::scratch::Snapshot};

/// An aura's second slot holds these flags, and its third the reach that it last had.
pub(crate) const DUE: u64 = 1;
/// It takes only some of those it reaches, so a move within its reach may change whom.
pub(crate) const CHOOSES: u64 = 2;

impl<R: Fit> Kernel<'_, R> {
    pub(crate) fn aura_flags_at(&self, instance: u32, line: u32) -> usize {
        self.state.slot_at(instance, self.tables().auras[line as usize].slots + 1)
    }

    pub(crate) fn is_aura_due(&self, instance: u32, line: u32) -> bool {
        self.state.word(self.aura_flags_at(instance, line)) & DUE != 0
    }

    /// Has an aura find its actors when the world settles.
    pub(crate) fn wake_aura(&mut self, instance: u32, line: u32) {
        let flags = self.aura_flags_at(instance, line);
        self.state.words_mut()[flags] |= DUE;
        self.queue_instance(instance);
    }

    pub(crate) fn lull_aura(&mut self, instance: u32, line: u32) {
        let flags = self.aura_flags_at(instance, line);
        self.state.words_mut()[flags] &= !DUE;
    }

    /// Has every aura that is due find its actors.
    pub(crate) fn find_aura_actors(&mut self) {
        let (tables, mut instances) = (self.tables(), self.woken_instances());
        while let Some(instance) = self.next_word(&mut instances).map(|word| word as u32) {
            for line in tables[self.state.instance(instance).effect_id()].auras.rows() {
                if self.is_aura_due(instance, line) {
                    self.lull_aura(instance, line);
                    let found = self.asking(|kernel| kernel.list_reached(instance, line));
                    self.mark_found(instance, line, found);
                }
            }
        }
    }

    /// The actors that an aura finds now, in the order made.
    fn list_reached(&mut self, instance: u32, line: u32) -> Snapshot {
        let (aura, frame) = (&self.tables().auras[line as usize], self.frame_of(instance));
        if self.state.actor(frame.holder.slot()).is(ActorRow::FALLEN) {
            return Snapshot::new(self.top, self.top);
        }
        let query = self.query_of(&aura.search, &frame);
        if aura.follows_nearby() {
            let flags = if query.row.pick == Pick::All && query.row.area == Area::Within { 0 } else { CHOOSES };
            *self.state.chunk_mut(self.aura_flags_at(instance, line)) = [flags, query.reach.to_bits()];
            // A few millionths less cover the rounding of distances.
            let (header, inner) = (self.state.header_mut(), if flags == CHOOSES { 0.0 } else { query.reach - 4.0 });
            header.innermost = if header.farthest == 0.0 { inner } else { millionths::min(header.innermost, inner) };
            header.farthest = millionths::max(header.farthest, query.reach).max(1.0);
        }
        let mut ask = |kernel: &mut Kernel<'_, R>, asked: Asked, actor: Actor| {
            kernel.ask_search(&aura.search, &frame, asked, actor)
        };
        let has_code = aura.search.filter.is_some() || aura.search.rank.is_some();
        let found = self.list(&query, &mut if has_code { Some(&mut ask) } else { None });
        self.records::<1>(found.start).1.as_flattened_mut().sort_unstable();
        found
    }

    /// Makes an aura's marks those of the actors found.
    fn mark_found(&mut self, instance: u32, line: u32, mut found: Snapshot) {
        let aura = &self.tables().auras[line as usize];
        let chain = self.state.found_by(instance, aura.slots);
        // Both are in the order made. Marks are freed first, to make room for the new ones.
        let (mut marks, mut index) = (self.state.cursor(chain), found.start);
        while let Some(mark) = marks.next(&self.state) {
            let marked = self.state.mark(mark).actor.0;
            while index < found.end && self.scratch(index) < marked {
                index += 1;
            }
            if index < found.end && self.scratch(index) == marked {
                index += 1;
            } else {
                self.unmark(mark);
            }
        }
        let mut next = self.state.ends(chain).first;
        while let Some(actor) = self.next_word(&mut found).map(Actor) {
            if next != 0 && self.state.mark(next).actor == actor {
                next = self.state.mark(next).of_owner.next;
            } else if self.state.has_room_for_mark() {
                let mark = self.state.add_mark(actor, instance, line, 0);
                self.state.insert_before(chain, next, mark);
                self.state.append(self.state.reaching(actor.slot()), mark);
                self.queue_cover(actor.slot());
            } else {
                self.starve(aura.site);
            }
        }
    }

    fn unmark(&mut self, mark: u32) {
        let MarkRow { actor, instance, line, .. } = *self.state.mark(mark);
        self.queue_cover(actor.slot());
        self.state.unlink(self.state.found_by(instance, self.tables().auras[line as usize].slots), mark);
        self.state.unlink(self.state.reaching(actor.slot()), mark);
        self.state.free_mark(mark);
    }

    /// An aura's holder has fallen, or its effect has ended.
    pub(crate) fn put_out_aura(&mut self, instance: u32, line: u32) {
        let mut marks = self.state.cursor(self.state.found_by(instance, self.tables().auras[line as usize].slots));
        while let Some(mark) = marks.next(&self.state) {
            self.unmark(mark);
        }
    }

    /// An aura's source or credit may have changed, and with it that of what it puts on.
    pub(crate) fn cover_found_again(&mut self, instance: u32, line: u32) {
        let mut marks = self.state.cursor(self.state.found_by(instance, self.tables().auras[line as usize].slots));
        while let Some(mark) = marks.next(&self.state) {
            self.queue_cover(self.state.mark(mark).actor.slot());
        }
    }

    /// An actor that auras reach is going.
    pub(crate) fn leave_auras(&mut self, slot: u32) {
        let mut marks = self.state.cursor(self.state.reaching(slot));
        while let Some(mark) = marks.next(&self.state) {
            self.unmark(mark);
        }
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
