//! What an item gives its keeper from a pile that `gives`.

use crate::kernel::{effect::apply::Given, effect::instance::Giving, prelude::*, run::scratch::Snapshot};

impl<R: Fit> Kernel<'_, R> {
    /// The instances and the grants that an item gives from this pile.
    #[inline]
    pub(crate) fn room_for_gifts(&self, item: &ArchetypeRow, pile: PileId) -> [u64; 2] {
        let (tables, effects) = (self.tables(), &self.tables()[item.gives_effects]);
        let grants = item.gives_abilities.rows().len() as u64
            + effects.iter().map(|&effect| tables[effect].grant_count()).sum::<u64>();
        if tables[pile].gives { [effects.len() as u64, grants] } else { [0; 2] }
    }

    pub(crate) fn take_gifts(&mut self, item: Actor, (keeper, pile): (u32, PileId), by: &Frame<'_>) {
        if !self.tables()[pile].gives {
            return;
        }
        let tables = self.tables();
        let archetype = &tables[self.state.actor(item.slot()).archetype_id()];
        self.state.actor_mut(item.slot()).flags &= !ActorRow::GIVING;
        let mut gifts = self.snapshot(|state, list| {
            let is_gift = |row: &InstanceRow| row.is(InstanceRow::GIFT) && row.source == item;
            let gifts = state.rows(state.instances_of(keeper)).filter(|&instance| is_gift(state.instance(instance)));
            list.extend(gifts.take(archetype.gives_effects.rows().len()));
        });
        // They stop being gifts at once, in case the rules that hear one end put the item back.
        for index in gifts.start..gifts.end {
            self.state.instance_mut(self.scratch(index) as u32).flags &= !InstanceRow::GIFT;
        }
        if self.state.has(Table::Grants) {
            let (mut grants, mut left) =
                (self.state.cursor(self.state.grants_of(keeper)), archetype.gives_abilities.rows().len());
            while left != 0
                && let Some(grant) = grants.next(&self.state)
            {
                let row = self.state.grant(grant);
                if row.flags & GrantedRow::GIFT != 0 && row.source == item {
                    self.state.retire_grant(keeper, grant);
                    left -= 1;
                }
            }
            self.stop_if_grant_ended(keeper);
        }
        while let Some(gift) = self.next_word(&mut gifts) {
            self.end(gift as u32, TagId::END_REMOVED, by);
        }
    }

    /// Gives the gifts of an item that was put in this pile, unless rules have since moved it.
    pub(crate) fn give_gifts(&mut self, slot: u32, keeper: u32, pile: PileId) {
        let (tables, item, holder) = (self.tables(), *self.state.actor(slot), *self.state.actor(keeper));
        let is_due =
            tables[pile].gives && self.home_of(slot) == Some((keeper, pile)) && !holder.is(ActorRow::DESTROYED);
        if !is_due || item.is(ActorRow::GIVING) && self.holds_gift_of(keeper, item.handle) {
            return;
        }
        self.state.actor_mut(slot).flags |= ActorRow::GIVING;
        let (archetype, start) = (&tables[item.archetype_id()], self.top);
        tables[archetype.gives_abilities]
            .iter()
            .for_each(|grant| self.grant(keeper, grant, GrantedRow::GIFT, 0, item.handle));
        let giving = |effect| Giving { origin: InstanceRow::GIFT, ..Giving::new(effect, item.handle, holder.handle) };
        for &effect in &tables[archetype.gives_effects] {
            let gift = self.come_on(keeper, &giving(effect));
            self.push([gift.into()]);
        }
        let mut gifts = Snapshot::new(start, self.top);
        while let Some(gift) = self.next_word(&mut gifts).map(|word| word as u32) {
            let row = self.state.instance(gift);
            if !row.is(InstanceRow::ENDED) {
                self.greet(&self.frame_of(gift), &giving(row.effect_id()), Given::New(gift));
            }
        }
    }

    fn holds_gift_of(&self, keeper: u32, item: Actor) -> bool {
        let state = &self.state;
        let mut instances = state.rows(state.instances_of(keeper)).map(|instance| state.instance(instance));
        instances.any(|row| row.is(InstanceRow::GIFT) && row.source == item)
            || self
                .grants_held(keeper)
                .map(|grant| state.grant(grant))
                .any(|row| row.flags & GrantedRow::GIFT != 0 && row.source == item)
    }
}
