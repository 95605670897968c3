//! Filling in a `meta` text.

use core::fmt;

use crate::kernel::prelude::*;
use crate::value::quantity::Quantity;

impl<R: Fit> Kernel<'_, R> {
    /// Writes a text as it reads for an actor.
    pub fn fill_in(&mut self, meta: &MetaRow, actor: Actor, out: &mut dyn fmt::Write) -> fmt::Result {
        let tables = self.tables();
        tables[meta.pieces].iter().try_for_each(|piece| match self.shown(piece, actor) {
            Some(value) => write!(out, "{value}"),
            None => out.write_str(tables.name(piece.text)),
        })
    }

    /// The value of a piece of a text, unless it is only words.
    pub(crate) fn shown(&mut self, piece: &PieceRow, actor: Actor) -> Option<Quantity> {
        let (value, rate) = (piece.value?, self.tables().settings.rate);
        Some(Quantity::new(self.asking(|kernel| kernel.amount(value, &Frame::game(actor))), piece.is_time, rate))
    }
}
