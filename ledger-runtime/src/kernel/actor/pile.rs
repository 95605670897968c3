//! Piles: moving items into them, within them and out of them.

use crate::kernel::prelude::*;

/// Where in a pile an item goes.
#[derive(Clone, Copy, Debug)]
pub enum Position {
    /// `top of`.
    Top,
    /// Where it goes if unsaid.
    Bottom,
    /// Just above the item in this slot.
    Before(u32),
    /// Just below it.
    After(u32),
    /// In a gap drawn from this stream.
    Anywhere(StreamId),
}

impl<R: Fit> Kernel<'_, R> {
    pub(crate) fn is_full(&self, keeper: u32, pile: PileId) -> bool {
        self.state.pile_size(keeper, pile.0) >= self.tables()[pile].limit.into()
    }

    /// The keeper and the pile that an item is in.
    #[inline]
    pub(crate) fn home_of(&self, item: u32) -> Option<(u32, PileId)> {
        self.state
            .actor(item)
            .is(ActorRow::PILED)
            .then(|| (self.state.item(item).keeper, PileId(self.state.item(item).pile)))
    }

    /// `index(who)`.
    pub fn pile_index(&self, who: Actor) -> f64 {
        let Some((slot, (keeper, pile))) = self.state.find(who).and_then(|slot| Some((slot, self.home_of(slot)?)))
        else {
            return 0.0;
        };
        let above = self.state.rows(self.state.pile_of(keeper, pile.0)).take_while(|&item| item != slot).count();
        millionths::from_count(above as u64 + 1)
    }

    /// `move … to`.
    #[inline]
    pub fn move_to(&mut self, frame: &Frame<'_>, item: Actor, keeper: Actor, pile: PileId, top: bool) {
        self.move_item(frame, item, keeper, pile, if top { Position::Top } else { Position::Bottom });
    }

    /// `move … to anywhere in`.
    pub fn move_anywhere(&mut self, frame: &Frame<'_>, item: Actor, keeper: Actor, pile: PileId, stream: StreamId) {
        self.move_item(frame, item, keeper, pile, Position::Anywhere(stream));
    }

    /// `move … before` or `after`. So that several items keep their order, each call is given what the last one gave.
    pub fn move_beside(&mut self, frame: &Frame<'_>, item: Actor, other: Actor, after: bool, last: Actor) -> Actor {
        let Some((keeper, pile, mut position)) = self.beside(other, after).filter(|_| item != other) else {
            return last;
        };
        let is_there = |kernel: &Self, item: Actor| {
            kernel.alive(item) && kernel.home_of(item.slot()) == kernel.home_of(other.slot())
        };
        if after && last != item && is_there(self, last) {
            position = Position::After(last.slot());
        }
        self.move_item(frame, item, keeper, pile, position);
        if is_there(self, item) { item } else { last }
    }

    /// The keeper, the pile and the position next to an item, if it is in a pile.
    pub(crate) fn beside(&self, other: Actor, after: bool) -> Option<(Actor, PileId, Position)> {
        let other = self.state.find(other)?;
        let (keeper, pile) = self.home_of(other)?;
        Some((
            self.state.actor(keeper).handle,
            pile,
            if after { Position::After(other) } else { Position::Before(other) },
        ))
    }

    /// Puts an item that is in no pile, and has no place, in one.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn insert_in_pile(&mut self, item: u32, keeper: u32, pile: PileId, position: Position) {
        let items = self.state.pile_of(keeper, pile.0);
        let below = match position {
            Position::Top => self.state.ends(items).first,
            Position::Bottom => 0,
            Position::Before(other) => other,
            Position::After(other) => self.state.links(items, other).next,
            Position::Anywhere(stream) => self.drawn_gap(keeper, pile, stream),
        };
        self.state.put_in_pile_above(item, keeper, pile.0, below);
        self.rare.reroutings += 1;
    }

    /// The item below a gap drawn at random, or 0 for the bottom.
    fn drawn_gap(&mut self, keeper: u32, pile: PileId, stream: StreamId) -> u32 {
        let gap = self.draw_below(self.state.pile_size(keeper, pile.0) + 1, stream);
        self.exert(gap as u32);
        self.state.rows(self.state.pile_of(keeper, pile.0)).nth(gap as usize).unwrap_or(0)
    }

    /// It happens whole, with its gifts, or not at all.
    #[inline(never)]
    fn move_item(&mut self, frame: &Frame<'_>, item: Actor, keeper: Actor, pile: PileId, position: Position) {
        let (Some(slot), Some(keeper)) = (self.aim(frame, item), self.aim_at_whole(frame, keeper)) else { return };
        let (tables, home) = (self.tables(), self.home_of(slot));
        let stays = home == Some((keeper, pile));
        let gives = tables[pile].gives;
        let [instances, grants] =
            if gives { self.room_for_gifts(&tables[self.state.actor(slot).archetype_id()], pile) } else { [0; 2] };
        let mut keepers = core::iter::successors(Some(keeper), |&inner| self.home_of(inner).map(|(outer, _)| outer));
        if !stays
            && (self.is_full(keeper, pile)
                || gives && !self.state.has_room(0, instances, grants)
                || keepers.any(|outer| outer == slot))
        {
            return self.lack_room(frame);
        }
        match home {
            Some(_) => self.state.take_from_pile(slot),
            None => self.put_at(slot, Spot::NOWHERE),
        }
        self.insert_in_pile(slot, keeper, pile, position);
        self.keeper_moved(slot);
        if !stays {
            if let Some(home) = home.filter(|&(_, from)| tables[from].gives) {
                self.holding_room(instances, grants, |kernel| kernel.take_gifts(item, home, frame));
            }
            if gives {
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
        self.wake(tables.world_watches.keeper, item);
        self.wake_presence(item);
        self.refresh(tables);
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
