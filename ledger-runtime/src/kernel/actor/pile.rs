//! Piles, and the gifts of the items in them.

use crate::kernel::{effect::apply::Given, effect::instance::Giving, prelude::*, run::scratch::Snapshot};

impl<R: Fit> Kernel<'_, R> {
    pub(crate) fn is_full(&self, keeper: u32, pile: PileId) -> bool {
        self.state.pile_size(keeper, pile.0) >= self.tables()[pile].limit.into()
    }

    /// The keeper and the pile that an item is in.
    #[inline]
    fn home_of(&self, item: u32) -> Option<(u32, PileId)> {
        self.state
            .actor(item)
            .is(ActorRow::PILED)
            .then(|| (self.state.item(item).keeper, PileId(self.state.item(item).pile)))
    }

    /// The instances and the grants that an item gives from this pile.
    pub(crate) fn room_for_gifts(&self, item: &ArchetypeRow, pile: PileId) -> [u64; 2] {
        let (tables, effects) = (self.tables(), &self.tables()[item.gives_effects]);
        let grants = item.gives_abilities.rows().len() as u64
            + effects.iter().map(|&effect| tables[effect].grant_count()).sum::<u64>();
        if tables[pile].gives { [effects.len() as u64, grants] } else { [0; 2] }
    }

    /// `move`. It happens whole, with its gifts, or not at all.
    pub fn move_to(&mut self, frame: &Frame<'_>, item: Actor, keeper: Actor, pile: PileId, top: bool) {
        let (Some(slot), Some(keeper)) = (self.aim(frame, item), self.aim_at_whole(frame, keeper)) else { return };
        let (tables, home) = (self.tables(), self.home_of(slot));
        let stays = home == Some((keeper, pile));
        let [instances, grants] = self.room_for_gifts(&tables[self.state.actor(slot).archetype_id()], pile);
        let mut keepers = core::iter::successors(Some(keeper), |&inner| self.home_of(inner).map(|(outer, _)| outer));
        if !stays
            && (self.is_full(keeper, pile)
                || !self.state.has_room(0, instances, grants)
                || keepers.any(|outer| outer == slot))
        {
            return self.lack_room(frame);
        }
        match home {
            Some(_) => self.state.take_from_pile(slot),
            None => self.put_at(slot, Spot::NOWHERE),
        }
        self.state.put_in_pile(slot, keeper, pile.0, top);
        self.keeper_moved(slot);
        if !stays {
            if let Some(home) = home.filter(|&(_, from)| tables[from].gives) {
                self.holding_room(instances, grants, |kernel| kernel.take_gifts(item, home, frame));
            }
            if tables[pile].gives {
                self.give_gifts(slot, keeper, pile);
            }
        }
        self.raise_move(frame, item, home.map_or(PileId::NONE, |(_, from)| from), pile);
    }

    fn raise_move(&mut self, frame: &Frame<'_>, item: Actor, from: PileId, to: PileId) {
        if !self.is_noticed(EventId::MOVE, item.slot(), frame) {
            return;
        }
        let mut event = Event::new(self, EventId::MOVE, item, frame, &TagList::EMPTY);
        (event.from_pile, event.to_pile) = (from, to);
        self.announce(&mut event);
    }

    pub(crate) fn keeper_moved(&mut self, item: u32) {
        let tables = self.tables();
        if tables.shape.watches != 0 {
            self.wake(tables.world_watches.keeper, item);
            self.wake(tables.world_watches.presence, item);
            self.refresh(tables);
        }
    }

    /// Takes an item out of its pile, to no place.
    pub(crate) fn leave_pile(&mut self, item: u32, by: &Frame<'_>) {
        self.leave_pile_for(item, Spot::NOWHERE, by);
    }

    /// Takes an item out of its pile, if it is in one, and stands it somewhere. Only then do its gifts end.
    pub(crate) fn leave_pile_for(&mut self, item: u32, spot: Spot, by: &Frame<'_>) {
        let Some(home) = self.home_of(item) else { return self.put_at(item, spot) };
        self.state.take_from_pile(item);
        self.put_at(item, spot);
        self.keeper_moved(item);
        self.take_gifts(self.state.actor(item).handle, home, by);
    }

    fn take_gifts(&mut self, item: Actor, (keeper, pile): (u32, PileId), by: &Frame<'_>) {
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
            let gift = self.come_on(tables, keeper, &giving(effect));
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

    /// Destroys all that a going actor keeps, in pile order.
    pub(crate) fn destroy_items(&mut self, keeper: u32, credit: Actor) {
        for pile in 0..self.tables().shape.piles {
            let mut items = self.state.cursor(self.state.pile_of(keeper, pile));
            while let Some(item) = items.next(&self.state) {
                self.mark_destroyed(item, credit);
                self.state.take_from_pile(item);
                self.keeper_moved(item);
            }
        }
    }

    /// `shuffle`.
    pub fn shuffle(&mut self, keeper: Actor, pile: PileId, stream: StreamId) {
        let Some(keeper) = self.state.find(keeper) else { return };
        let chain = self.state.pile_of(keeper, pile.0);
        let mut items = self.snapshot(|state, list| list.extend(state.rows(chain)));
        for first in items.start..items.end.saturating_sub(1) {
            let drawn = first + self.draw_below((items.end - first).into(), stream) as u32;
            let (at_first, at_drawn) = (self.scratch_at(first), self.scratch_at(drawn));
            self.state.words_mut().swap(at_first, at_drawn);
        }
        while let Some(item) = self.next_word(&mut items).map(|word| word as u32) {
            self.state.unlink(chain, item);
            self.state.append(chain, item);
            self.wake(self.tables().world_watches.keeper, item);
        }
        self.refresh(self.tables());
    }
}
