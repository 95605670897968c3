//! What an actor holds: its tags, its shelves, a filter of its effects, and the lists that each instance is in.
//!
//! The compiler gives the effects that matter most a *shelf*: a place in every actor's row for one instance. An instance
//! goes on its effect's shelf if it comes on while its holder has no other, and stays until it ends. So a shelf holds the
//! oldest instance, or none; but an empty shelf doesn't prove that the actor has none.

use super::grid::Grid;
use crate::{
    catalog::tables::*,
    state::{State, chain::Chain, layout::Table, rows::*},
    value::spot::Spot,
};

/// A counter of `ActorRow::held` that has reached this no longer counts.
const COUNTLESS: u64 = 15;

#[inline]
fn counter_shift(effect: EffectId) -> u32 {
    effect.0 % 16 * 4
}

impl InstanceRow {
    #[inline]
    pub(crate) fn effect_id(&self) -> EffectId {
        EffectId(self.effect.into())
    }
}

impl ActorRow {
    #[inline]
    pub(crate) fn archetype_id(&self) -> ArchetypeId {
        ArchetypeId(self.archetype.into())
    }

    /// 0 only if it has no instance of the effect, and 1 only if it has at most one.
    #[inline]
    pub(crate) fn may_hold(&self, effect: EffectId) -> u64 {
        self.held >> counter_shift(effect) & COUNTLESS
    }
}

impl AuraRow {
    /// Whether the kernel follows the places round its holder.
    pub(crate) fn follows_nearby(&self) -> bool {
        self.local && !self.sampled
    }
}

impl<R: Tabled> State<'_, R> {
    /// The instance on one of an actor's shelves, or 0.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn on_shelf(&self, slot: u32, shelf: u32) -> u32 {
        let pair: [u32; 2] = bytemuck::must_cast(self.word(self.column_at(slot, self.shape().columns + shelf / 2)));
        pair[shelf as usize % 2]
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn shelf_mut(&mut self, slot: u32, shelf: u32) -> &mut u32 {
        let at = self.column_at(slot, self.shape().columns + shelf / 2);
        &mut bytemuck::must_cast_mut::<_, [u32; 2]>(&mut self.words_mut()[at])[shelf as usize % 2]
    }

    /// An actor's instances of one effect, oldest first.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn instances_named(&self, tables: &Tables, slot: u32, effect: EffectId) -> impl Iterator<Item = u32> {
        let actor = self.actor(slot);
        let mut most = if actor.may_hold(effect) == COUNTLESS { u64::MAX } else { actor.may_hold(effect) };
        let shelved = tables[effect].shelf.map_or(0, |shelf| self.on_shelf(slot, shelf));
        let mut next = if shelved == 0 { actor.instances.first } else { shelved };
        core::iter::from_fn(move || {
            while most != 0 && next != 0 {
                let row = self.instance(next);
                let instance = core::mem::replace(&mut next, row.held.next);
                if row.effect_id() == effect {
                    most -= 1;
                    return Some(instance);
                }
            }
            None
        })
    }

    /// The instances that watch an actor as their source. Ask only if the catalog has watches.
    pub(crate) fn sourced_by(&self, slot: u32) -> Chain {
        let ends = self.at(Table::Bonds, slot) + word_of!(BondRow, sourced);
        self.chain(ends, Table::Instances, words_in::<InstanceRow>())
    }

    #[inline]
    pub(crate) fn has_tag(&self, tables: &Tables, slot: u32, tag: Tag) -> bool {
        if tag.mask != 0 { self.actor(slot).tags & tag.mask != 0 } else { self.look_up_tag(tables, slot, tag.id) }
    }

    fn look_up_tag(&self, tables: &Tables, slot: u32, id: TagId) -> bool {
        let (Some(row), actor) = (tables.tags.get(id.0 as usize), self.actor(slot)) else { return false };
        let tag = Tag { id, mask: row.mask };
        if tag.mask != 0 {
            return actor.tags & tag.mask != 0;
        }
        (id == TagId::FALLEN && actor.is(ActorRow::FALLEN))
            || tables.lists(&tables[actor.archetype_id()].tags, tag)
            || match row.only_effect {
                Some(effect) => self.instances_named(tables, slot, effect).next().is_some(),
                None => self
                    .rows(self.instances_of(slot))
                    .any(|instance| tables.lists(&tables[self.instance(instance).effect_id()].tags, tag)),
            }
    }

    /// The bits that an actor has whatever it holds.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn own_tag_bits(&self, tables: &Tables, slot: u32) -> u64 {
        let actor = self.actor(slot);
        let fallen = if actor.is(ActorRow::FALLEN) { tables.tag(TagId::FALLEN).mask } else { 0 };
        tables[actor.archetype_id()].tags.mask | fallen
    }

    /// Clears those of these bits that nothing gives the actor any more.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn drop_tag_bits(&mut self, tables: &Tables, slot: u32, bits: u64) {
        let mut lost = bits & !self.own_tag_bits(tables, slot);
        let mut instances = self.cursor(self.instances_of(slot));
        while lost != 0
            && let Some(instance) = instances.next(self)
        {
            lost &= !tables[self.instance(instance).effect_id()].tags.mask;
        }
        self.actor_mut(slot).tags &= !lost;
    }

    /// Enters an instance in every index. Its holder's older ones have been entered, and no newer one has.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn index_instance(&mut self, tables: &Tables, slot: u32, instance: u32, id: EffectId) {
        let (effect, actor) = (&tables[id], self.actor_mut(slot));
        let may_have_older = actor.may_hold(id) != 0;
        actor.held += u64::from(actor.may_hold(id) != COUNTLESS) << counter_shift(id);
        actor.tags |= effect.tags.mask;
        let shelf = effect.shelf.filter(|_| !may_have_older || self.is_oldest(tables, slot, instance, id));
        if let Some(shelf) = shelf {
            *self.shelf_mut(slot, shelf) = instance;
        }
        if !effect.beats.is_empty() {
            self.instance_mut(instance).flags |= InstanceRow::BEATS;
        }
        if !effect.terms.is_empty() {
            self.list_terms(tables, slot, instance, may_have_older);
        }
        if effect.is_tied(shelf.is_some()) {
            self.tie(tables, slot, instance, id);
        }
    }

    fn is_oldest(&self, tables: &Tables, slot: u32, instance: u32, id: EffectId) -> bool {
        self.instances_named(tables, slot, id).next() == Some(instance)
    }

    /// Takes an instance that has just been retired out of every index.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn unindex_instance(&mut self, tables: &Tables, slot: u32, instance: u32, id: EffectId) {
        let (effect, actor) = (&tables[id], self.actor_mut(slot));
        actor.held -= u64::from(actor.may_hold(id) != COUNTLESS) << counter_shift(id);
        let shelf = effect.shelf.filter(|&shelf| self.on_shelf(slot, shelf) == instance);
        if let Some(shelf) = shelf {
            *self.shelf_mut(slot, shelf) = 0;
        }
        if effect.tags.mask != 0 {
            self.drop_tag_bits(tables, slot, effect.tags.mask);
        }
        if !effect.terms.is_empty() {
            self.unlist_terms(slot, instance);
        }
        if effect.is_tied(shelf.is_some()) {
            self.untie(tables, slot, instance, id);
        }
    }

    fn tie(&mut self, tables: &Tables, slot: u32, instance: u32, id: EffectId) {
        let effect = &tables[id];
        if let Some(links) = effect.kin {
            self.append(self.kin(id.0, links), instance);
        }
        self.tie_to_source(effect, instance);
        self.listen(tables, slot, instance, effect);
        if effect.follows_nearby(tables) {
            self.bond_mut(slot).local_auras += 1;
            if self.bond(slot).local_auras == 1 {
                self.bond_mut(slot).first_local_aura = instance;
                self.actor_mut(slot).flags |= ActorRow::RADIANT;
                self.change_cell(tables, Grid::AuraHolders, slot, Spot::NOWHERE, self.spot(slot));
            }
        }
    }

    fn untie(&mut self, tables: &Tables, slot: u32, instance: u32, id: EffectId) {
        let effect = &tables[id];
        if let Some(links) = effect.kin {
            self.unlink(self.kin(id.0, links), instance);
        }
        self.untie_from_source(instance);
        self.stop_listening(tables, slot, instance, id);
        if effect.follows_nearby(tables) {
            let is_local = |&held: &u32| tables[self.instance(held).effect_id()].follows_nearby(tables);
            let first = self.rows(self.instances_of(slot)).find(is_local).unwrap_or(0);
            let bond = self.bond_mut(slot);
            (bond.local_auras, bond.first_local_aura) = (bond.local_auras - 1, first);
            if self.bond(slot).local_auras == 0 {
                self.actor_mut(slot).flags &= !ActorRow::RADIANT;
                self.change_cell(tables, Grid::AuraHolders, slot, self.spot(slot), Spot::NOWHERE);
            }
        }
    }

    pub(crate) fn tie_to_source(&mut self, effect: &EffectRow, instance: u32) {
        if effect.sourced.is_some()
            && let Some(source) = self.find(self.instance(instance).source)
        {
            self.append(self.sourced_by(source), instance);
            self.instance_mut(instance).flags |= InstanceRow::SOURCED;
        }
    }

    pub(crate) fn untie_from_source(&mut self, instance: u32) {
        let row = self.instance_mut(instance);
        if row.is(InstanceRow::SOURCED) {
            row.flags &= !InstanceRow::SOURCED;
            let source = row.source.slot();
            self.unlink(self.sourced_by(source), instance);
        }
    }
}

impl EffectRow {
    /// Whether an instance of it is in any index outside its holder's row. One that listens on the world has `kin`.
    #[inline]
    fn is_tied(&self, is_shelved: bool) -> bool {
        (!self.listeners.is_empty() & !is_shelved) | self.kin.is_some() | self.sourced.is_some()
    }

    #[inline]
    fn follows_nearby(&self, tables: &Tables) -> bool {
        tables[self.auras].iter().any(AuraRow::follows_nearby)
    }
}
