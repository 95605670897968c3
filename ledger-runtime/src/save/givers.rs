//! The items whose gifts an actor is meant to hold.

use crate::{
    catalog::tables::*,
    state::{State, chain::Cursor},
    value::handle::Actor,
};

/// A walk over the items in an actor's `gives` piles. It borrows no state, so gifts may be added on the way.
pub(super) struct Givers<'t> {
    tables: &'t Tables,
    keeper: u32,
    items: Option<Cursor>,
    piles: core::ops::Range<u32>,
}

impl<'t> Givers<'t> {
    pub fn to(keeper: u32, tables: &'t Tables) -> Self {
        Self { tables, keeper, items: None, piles: 0..tables.shape.piles }
    }

    pub fn next(&mut self, state: &State<'_>) -> Option<(Actor, &'t ArchetypeRow)> {
        loop {
            if let Some(item) = self.items.as_mut().and_then(|items| items.next(state)) {
                return Some((state.actor(item).handle, &self.tables[state.actor(item).archetype_id()]));
            }
            let pile = self.piles.find(|&pile| self.tables[PileId(pile)].gives)?;
            self.items = Some(state.cursor(state.pile_of(self.keeper, pile)));
        }
    }
}
