//! One `meta` line, and its text filled in.

use core::fmt;

use crate::{
    api::access::Reading,
    catalog::tables::{Amount, MetaRow, PieceRow},
    value::{handle::Actor, number::Number, quantity::Quantity},
};

/// One `meta KEY = …` line of a definition.
#[derive(Clone, Copy)]
pub struct Meta<'w> {
    pub(super) world: Reading<'w>,
    pub(super) row: &'w MetaRow,
}

impl<'w> Meta<'w> {
    fn pieces(&self) -> &'w [PieceRow] {
        &self.world.tables()[self.row.pieces]
    }

    /// Its key.
    pub fn key(&self) -> &'w str {
        self.world.tables().name(self.row.key)
    }

    /// Its number, if it is one and not a text. A time is in seconds.
    pub fn number(&self) -> Option<Number> {
        let &[PieceRow { text, value: Some(Amount::Fixed(value)), is_time }] = self.pieces() else { return None };
        text.is_empty().then(|| Quantity::new(value, is_time, self.world.tables().settings.rate).value())
    }

    /// Its text, if that has no `{…}` to fill in: the path of an icon, say.
    pub fn as_str(&self) -> Option<&'w str> {
        match self.pieces() {
            [] => Some(""),
            [PieceRow { text, value: None, .. }] => Some(self.world.tables().name(*text)),
            _ => None,
        }
    }

    /// Its text or its number as it now reads for an actor, who is `holder` and `source` in it.
    ///
    /// For one that has gone, each stat reads as its default.
    pub fn shown_for(&self, actor: impl Into<Actor>) -> Text<'w> {
        Text { meta: *self, actor: actor.into() }
    }
}

impl fmt::Debug for Meta<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_struct("Meta").field("key", &self.key()).finish_non_exhaustive()
    }
}

/// A `meta` text, filled in for an actor as it is displayed. Nothing is allocated.
#[derive(Clone, Copy)]
pub struct Text<'w> {
    meta: Meta<'w>,
    actor: Actor,
}

impl<'w> Text<'w> {
    /// The value of each `{…}`, once, under the name that `ledger text` gives it: the arguments of a translation.
    pub fn arguments(&self) -> impl Iterator<Item = (&'w str, Quantity)> + Clone + use<'w> {
        let (Self { meta: Meta { world, .. }, actor }, pieces) = (*self, self.meta.pieces());
        let name = move |piece: &PieceRow| piece.value.map_or("", |_| world.tables().name(piece.text));
        let is_first = move |&(at, piece): &(usize, &PieceRow)| {
            !name(piece).is_empty() && pieces[..at].iter().all(|earlier| name(earlier) != name(piece))
        };
        let named = pieces.iter().enumerate().filter(is_first);
        named.filter_map(move |(_, piece)| Some((name(piece), world.kernel().shown(piece, actor)?)))
    }
}

impl fmt::Display for Text<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.meta.world.kernel().fill_in(self.meta.row, self.actor, formatter)
    }
}

impl fmt::Debug for Text<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "\"{self}\"")
    }
}
