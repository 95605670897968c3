//! The rows and the lists of paused bodies. Ask for any of them only if the catalog has a body that pauses.

use super::{Shaped, State, chain::Chain, layout::Table, rows::*};

impl<R: Shaped> State<'_, R> {
    #[inline]
    pub(crate) fn pause_header(&self) -> &PauseHeader {
        bytemuck::must_cast_ref(self.chunk::<{ words_in::<PauseHeader>() }>(self.at(Table::PauseHeader, 0)))
    }

    #[inline]
    pub(crate) fn pause_header_mut(&mut self) -> &mut PauseHeader {
        bytemuck::must_cast_mut(self.chunk_mut::<{ words_in::<PauseHeader>() }>(self.at(Table::PauseHeader, 0)))
    }

    #[inline]
    pub(crate) fn paused(&self, row: u32) -> &PausedRow {
        bytemuck::must_cast_ref(self.chunk::<{ words_in::<PausedRow>() }>(self.at(Table::Paused, row)))
    }

    #[inline]
    pub(crate) fn paused_mut(&mut self, row: u32) -> &mut PausedRow {
        bytemuck::must_cast_mut(self.chunk_mut::<{ words_in::<PausedRow>() }>(self.at(Table::Paused, row)))
    }

    /// The first word of what a paused body's activation keeps.
    pub(crate) fn paused_kept_at(&self, row: u32) -> usize {
        self.at(Table::Paused, row) + words_in::<PausedRow>()
    }

    /// The first word of its live names.
    pub(crate) fn paused_live_at(&self, row: u32) -> usize {
        self.paused_kept_at(row) + self.shape().kept as usize
    }

    /// The words of its carried tags that have no bit.
    pub(crate) fn paused_tags_at(&self, row: u32) -> core::ops::Range<usize> {
        self.paused_live_at(row) + self.shape().live as usize..self.at(Table::Paused, row + 1)
    }

    /// Every paused body, in the order paused.
    pub(crate) fn paused_in_order(&self) -> Chain {
        let ends = self.at(Table::PauseHeader, 0) + word_of!(PauseHeader, in_order);
        self.chain(ends, Table::Paused, word_of!(PausedRow, in_order))
    }

    /// Those that wait to settle.
    pub(crate) fn settling(&self) -> Chain {
        let ends = self.at(Table::PauseHeader, 0) + word_of!(PauseHeader, settling);
        self.chain(ends, Table::Paused, word_of!(PausedRow, queue))
    }

    /// Those that an actor is the holder of.
    #[inline]
    pub(crate) fn paused_by(&self, slot: u32) -> Chain {
        let ends = self.at(Table::Pausers, slot) + word_of!(PauserRow, held);
        self.chain(ends, Table::Paused, word_of!(PausedRow, of_holder))
    }

    /// Those that wait for an actor's answer.
    #[inline]
    pub(crate) fn choices_of(&self, slot: u32) -> Chain {
        let ends = self.at(Table::Pausers, slot) + word_of!(PauserRow, choices);
        self.chain(ends, Table::Paused, word_of!(PausedRow, queue))
    }

    /// The marks that make an actor an option.
    pub(crate) fn offered(&self, slot: u32) -> Chain {
        let ends = self.at(Table::Pausers, slot) + word_of!(PauserRow, offered);
        self.chain(ends, Table::Marks, word_of!(MarkRow, of_actor))
    }

    pub(crate) fn turns_of(&self, row: u32) -> Chain {
        self.chain(self.at(Table::Paused, row) + word_of!(PausedRow, turns), Table::Marks, word_of!(MarkRow, of_owner))
    }

    pub(crate) fn options_of(&self, row: u32) -> Chain {
        self.chain(
            self.at(Table::Paused, row) + word_of!(PausedRow, options),
            Table::Marks,
            word_of!(MarkRow, of_owner),
        )
    }

    /// The highest row ever used. It may be asked of any catalog.
    #[inline]
    pub(super) fn highest_paused(&self) -> u32 {
        if self.has(Table::Paused) { self.pause_header().rows.high } else { 0 }
    }

    /// Hands out a row, which is in no list, if there is room.
    pub(crate) fn take_paused_row(&mut self) -> Option<u32> {
        let rows = self.pause_header().rows;
        let next_free = self.paused(rows.free).queue.next;
        (rows.used < self.layout.room().pauses()).then(|| self.pause_header_mut().rows.pop(next_free))
    }

    /// Takes back a row that is in no list and has no marks.
    pub(crate) fn free_paused_row(&mut self, row: u32) {
        self.paused_mut(row).queue.next = self.pause_header_mut().rows.push(row);
    }
}
