//! Noting the rules that change or prevent an event, in a world whose room asks for reasons.

use crate::kernel::prelude::*;

impl Event<'_> {
    /// What its `before` rules work on, and a digest of all else that they can change.
    #[cold]
    pub(super) fn amount_and_form(&self) -> (f64, u32) {
        let amount = if self.kind == EventId::APPLY { self.stretch } else { self.amount };
        let words = [self.tags.listed.mask, self.tags.loose.len() as u64, self.target().0].into_iter();
        let portions = self.portions.iter().map(|portion| portion.amount.to_bits());
        let words = words.chain(self.target_spot().words()).chain(portions);
        let digest =
            words.fold(0, |digest: u64, word| (digest.rotate_left(29) ^ word).wrapping_mul(0x9e37_79b9_7f4a_7c15));
        (amount, (digest >> 32) as u32)
    }
}

impl<R: Fit> Kernel<'_, R> {
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn keeps_reasons(&self) -> bool {
        self.watched && self.state.layout.room().reasons() != 0
    }

    /// A block or a `before` rule has run. It is a reason only if it has made a difference.
    #[cold]
    pub(super) fn note_rule(&mut self, hearing: &HearingRow, holder: Actor, event: &Event<'_>) {
        let Some(row) = self.running_entry() else { return };
        let (entry, (amount, form)) = (self.state.entry_mut(row), event.amount_and_form());
        let was = (entry.so_far, entry.form);
        if entry.event == event.kind.0 && entry.happened == 0 && (event.prevented || was != (amount, form)) {
            (entry.so_far, entry.form) = (amount, form);
            let amounts = [was.0, if event.prevented { 0.0 } else { amount }];
            self.write_reason(row, (hearing.effect, hearing.site), holder, amounts, event.prevented);
        }
    }

    /// The instance of a `prevents death` has cut the running change short.
    #[cold]
    pub(super) fn note_guard(&mut self, guard: u32, landed: f64) {
        let Some(row) = self.running_entry() else { return };
        let (effect, holder) = (self.state.instance(guard).effect_id(), self.frame_of(guard).holder);
        self.write_reason(row, (effect, Site::NONE), holder, [self.state.entry(row).so_far, landed], false);
    }

    fn write_reason(
        &mut self,
        entry_row: u32,
        (EffectId(effect), Site(site)): (EffectId, Site),
        holder: Actor,
        [before, after]: [f64; 2],
        prevented: bool,
    ) {
        let (rows, entry) = (self.state.layout.room().reasons(), self.entry - 1);
        let row = self.state.header_mut().reasons.write(rows);
        *self.state.reason_mut(row) =
            ReasonRow { entry, effect, site, holder, before, after, prevented: prevented.into() };
        self.state.entry_mut(entry_row).reasons += 1;
    }
}
