//! The marks that tie an aura to each actor that it has found.

use crate::kernel::prelude::*;

impl<R: Fit> Kernel<'_, R> {
    /// The order of auras: by the first-made holder, and then the oldest instance.
    #[inline]
    pub(crate) fn seniority(&self, instance: u32) -> (Actor, u64) {
        (self.frame_of(instance).holder, self.state.instance(instance).serial)
    }

    /// An aura's mark for an actor, if it has one.
    pub(super) fn mark_of(&self, instance: u32, line: u32, slot: u32) -> Option<u32> {
        let is_ours = |row: &MarkRow| row.instance == instance && row.line == line;
        self.state.rows(self.state.reaching(slot)).find(|&mark| is_ours(self.state.mark(mark)))
    }

    /// Gives an aura a mark for an actor that it had none for, if there is room.
    pub(super) fn mark_actor(&mut self, instance: u32, line: u32, actor: Actor) {
        let (aura, slot) = (&self.tables().auras[line as usize], actor.slot());
        if !self.state.has_room_for_mark() {
            return self.starve(aura.site);
        }
        let (state, found, reaching) =
            (&self.state, self.state.found_by(instance, aura.slots), self.state.reaching(slot));
        let newer_actor = state.next_in_order_made(
            found,
            slot,
            |mark| state.mark(mark).actor,
            |slot| self.mark_of(instance, line, slot),
        );
        let (seniority, mut junior, mut senior) = (self.seniority(instance), 0, state.ends(reaching).last);
        while senior != 0 && self.seniority(state.mark(senior).instance) > seniority {
            (junior, senior) = (senior, state.mark(senior).of_actor.previous);
        }
        let mark = self.state.add_mark(actor, instance, line, 0);
        self.state.insert_before(found, newer_actor, mark);
        self.state.insert_before(reaching, junior, mark);
        if self.decides_cover(instance, aura.effect, slot) {
            self.queue_cover(slot);
        }
    }

    pub(super) fn unmark(&mut self, mark: u32) {
        let MarkRow { actor, instance, line, .. } = *self.state.mark(mark);
        let aura = &self.tables().auras[line as usize];
        if self.decides_cover(instance, aura.effect, actor.slot()) {
            self.queue_actor(Table::Covering, actor.slot());
        }
        self.state.unlink(self.state.found_by(instance, aura.slots), mark);
        self.state.unlink(self.state.reaching(actor.slot()), mark);
        self.state.free_mark(mark);
    }

    /// Whether it matters to an actor that this aura reaches it: only the first of those that share an instance counts.
    #[inline]
    fn decides_cover(&self, instance: u32, effect: EffectId, slot: u32) -> bool {
        self.first_giver(slot, effect, self.state.instance(instance).source) == Some(instance)
            || self.state.header().starved != 0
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
            let MarkRow { instance, line, .. } = *self.state.mark(mark);
            if self.aura(instance, line).chooses != 0 {
                self.wake_aura(instance, line);
            }
            self.unmark(mark);
        }
    }
}
