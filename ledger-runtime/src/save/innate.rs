//! The effects that an actor is meant to hold: its archetype's `has`, and what its items give.

use crate::{
    catalog::tables::*,
    state::{State, chain::Cursor, rows::InstanceRow},
    value::handle::Actor,
};

/// Whether an instance is one that its holder's archetype `has`.
pub(super) fn is_had(row: &InstanceRow, state: &State<'_>, tables: &Tables) -> bool {
    let holder = state.actor(row.holder);
    !row.is(InstanceRow::GIFT | InstanceRow::AURA)
        && row.source == holder.handle
        && tables[tables[ArchetypeId(holder.archetype.into())].has].contains(&EffectId(row.effect.into()))
}

/// A walk over those that an actor lacks, each with who it would be from: the actor itself, or an item.
///
/// It borrows no state, so instances may be added on the way.
pub(super) struct Innate<'t> {
    tables: &'t Tables,
    holder: u32,
    from: Actor,
    effects: core::slice::Iter<'t, EffectId>,
    items: Option<Cursor>,
    piles: core::ops::Range<u32>,
    /// The instance that was last found. Gifts mostly lie in the order of their items, so the next is just after it.
    found: u32,
}

impl<'t> Innate<'t> {
    pub fn lacked_by(holder: u32, state: &State<'_>, tables: &'t Tables) -> Self {
        let row = state.actor(holder);
        let effects = tables[tables[ArchetypeId(row.archetype.into())].has].iter();
        Self { tables, holder, from: row.handle, effects, items: None, piles: 0..tables.shape.piles, found: 0 }
    }

    pub fn next(&mut self, state: &State<'_>) -> Option<(EffectId, Actor)> {
        let tables = self.tables;
        loop {
            if let Some(&effect) = self.effects.next() {
                if !self.holds(effect, state) {
                    return Some((effect, self.from));
                }
            } else if let Some(item) = self.items.as_mut().and_then(|items| items.next(state)) {
                let item = state.actor(item);
                self.from = item.handle;
                self.effects = tables[tables[ArchetypeId(item.archetype.into())].gives_effects].iter();
            } else {
                let pile = self.piles.find(|&pile| tables[PileId(pile)].gives)?;
                self.items = Some(state.cursor(state.pile_of(self.holder, pile)));
            }
        }
    }

    fn holds(&mut self, effect: EffectId, state: &State<'_>) -> bool {
        let is_it = |&instance: &u32| {
            let row = state.instance(instance);
            u32::from(row.effect) == effect.0
                && match self.items {
                    None => !row.is(InstanceRow::GIFT | InstanceRow::AURA),
                    Some(_) => row.is(InstanceRow::GIFT) && row.source == self.from,
                }
        };
        let later = core::iter::successors(Some(self.found), |&instance| Some(state.instance(instance).held.next));
        let found =
            later.take_while(|&instance| instance != 0).chain(state.rows(state.instances_of(self.holder))).find(is_it);
        self.found = found.unwrap_or(self.found);
        found.is_some()
    }
}
