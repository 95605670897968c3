//! What an actor is meant to hold: its archetype's `has`, and what its items give.

use crate::{
    catalog::tables::*,
    state::{State, chain::Cursor, rows::InstanceRow},
    value::handle::Actor,
};

/// The instances of an effect that are neither gifts nor an aura's, oldest first. It uses no index.
pub(super) fn applied_instances(state: &State<'_>, slot: u32, effect: EffectId) -> impl Iterator<Item = u32> {
    state.rows(state.instances_of(slot)).filter(move |&instance| {
        let row = state.instance(instance);
        row.effect_id() == effect && !row.is(InstanceRow::GIFT | InstanceRow::AURA)
    })
}

/// The instance that counts as the one that an archetype `has`. Where there can be several, it is from the holder.
pub(super) fn had_instance(state: &State<'_>, tables: &Tables, slot: u32, effect: EffectId) -> Option<u32> {
    let is_single = !tables[effect].per_source && !matches!(tables[effect].again, Again::Separate(_));
    applied_instances(state, slot, effect)
        .find(|&instance| is_single || state.instance(instance).source == state.actor(slot).handle)
}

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
