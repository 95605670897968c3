//! Links, followed backwards: the actors whose link holds an actor. Those of the `allegiance` link are a side.
//!
//! A row of `Table::Referrers` is the size of the actor's side, and then two words for each link: the ends of the
//! actor's own list, and its neighbours in the list of the actor that it links to.

use crate::{
    catalog::tables::*,
    state::{
        State,
        chain::{Chain, Ends},
        layout::Table,
        rows::*,
    },
    value::handle::Actor,
};

impl<R: Tabled> State<'_, R> {
    /// The actors whose link holds this one. A side's are in the order made.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn referrers(&self, link: LinkId, slot: u32) -> Chain {
        let ends = 1 + 2 * link.0 as usize;
        self.chain(self.at(Table::Referrers, slot) + ends, Table::Referrers, ends + 1)
    }

    /// How many actors are on the side that this actor stands for.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn side_size(&self, side: u32) -> u32 {
        self.word(self.at(Table::Referrers, side)) as u32
    }

    /// The layer of the grid that a side's members are in. It must have some.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn layer_of_side(&self, allegiance: LinkId, side: u32) -> u32 {
        self.layer_of(self.ends(self.referrers(allegiance, side)).first)
    }

    fn linked_slot(&self, tables: &Tables, link: LinkId, slot: u32) -> Option<u32> {
        let row = Some(&tables[link]).filter(|row| !row.removed)?;
        self.find(Actor(self.word(self.column_at(slot, row.column))))
    }

    /// Enters an actor among the referrers of the one that its link now holds.
    pub(crate) fn index_link(&mut self, tables: &Tables, link: LinkId, slot: u32) {
        let Some(held) = self.linked_slot(tables, link, slot) else { return };
        self.actor_mut(held).flags |= ActorRow::LINKED;
        let referrers = self.referrers(link, held);
        if tables.settings.allegiance != Some(link) {
            return self.append(referrers, slot);
        }
        let size = self.side_size(held);
        let layer = if size == 0 { self.header_mut().sides.add(held) } else { self.layer_of_side(link, held) };
        self.set_word(self.at(Table::Referrers, held), u64::from(size) + 1);
        self.set_layer(tables, slot, layer);
        let as_member = |other: u32| (self.linked_slot(tables, link, other) == Some(held)).then_some(other);
        let next = self.next_in_order_made(referrers, slot, |member| self.actor(member).handle, as_member);
        self.insert_before(referrers, next, slot);
    }

    /// Undoes `index_link`, before the link changes or either actor goes.
    pub(crate) fn unindex_link(&mut self, tables: &Tables, link: LinkId, slot: u32) {
        let Some(held) = self.linked_slot(tables, link, slot) else { return };
        self.unlink(self.referrers(link, held), slot);
        if tables.settings.allegiance == Some(link) {
            let (size, layer) = (self.side_size(held) - 1, self.layer_of(slot));
            self.set_word(self.at(Table::Referrers, held), size.into());
            if size == 0 {
                self.header_mut().sides.take(held, layer);
            }
            self.set_layer(tables, slot, 0);
        }
    }

    /// The row before which an actor's belongs, in a list that is in the order its actors were made; 0 for last.
    ///
    /// A short list is best walked from its start, and a long one reached through the nearest older actor that is in
    /// it, so this does both until one arrives. `row_of` gives an actor's row in the list, if it has one.
    #[inline]
    pub(crate) fn next_in_order_made(
        &self,
        list: Chain,
        slot: u32,
        actor_in: impl Fn(u32) -> Actor,
        row_of: impl Fn(u32) -> Option<u32>,
    ) -> u32 {
        const ROWS_FOR_AN_ACTOR: u32 = 8;
        let (Ends { first, last }, actor) = (self.ends(list), self.actor(slot).handle);
        if last == 0 || actor_in(last) < actor {
            return 0;
        }
        let (mut row, mut older) = (first, slot);
        loop {
            for _ in 0..ROWS_FOR_AN_ACTOR {
                if actor_in(row) > actor {
                    return row;
                }
                row = self.links(list, row).next;
            }
            // Every row passed so far is an older actor's, so this never runs out.
            older = self.life(older).made.previous;
            if let Some(before) = row_of(older) {
                return self.links(list, before).next;
            }
        }
    }
}

impl Sides {
    #[inline]
    pub(crate) fn count(&self) -> u32 {
        self.in_layer[0] + self.in_layer[1]
    }

    /// Counts a side that has its first member, and gives the layer with the fewest sides for it.
    fn add(&mut self, side: u32) -> u32 {
        let layer = u32::from(self.in_layer[1] < self.in_layer[0]);
        self.in_layer[layer as usize] += 1;
        self.slots_xor ^= side;
        layer
    }

    fn take(&mut self, side: u32, layer: u32) {
        self.in_layer[layer as usize] -= 1;
        self.slots_xor ^= side;
    }
}
