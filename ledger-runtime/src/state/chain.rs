//! Doubly linked lists of rows, and the lists that the block holds.

use bytemuck::{Pod, Zeroable};

use super::{Shaped, State, layout::Table, rows::*};

/// The first and last rows of a list.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Ends {
    pub(crate) first: u32,
    pub(crate) last: u32,
}

/// A row's neighbours in a list.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Links {
    pub(crate) previous: u32,
    pub(crate) next: u32,
}

/// Where a list is: the word of its ends, and the word of its links in each row.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Chain {
    ends: usize,
    links: usize,
    stride: u32,
}

/// A place in a list. It borrows nothing, and has already stepped past the row it last gave, so that row may be taken
/// out. A row that is taken out keeps its `next`.
#[derive(Clone, Copy)]
pub(crate) struct Cursor {
    chain: Chain,
    row: u32,
}

impl Cursor {
    #[inline]
    pub(crate) fn next(&mut self, state: &State<'_, impl Shaped>) -> Option<u32> {
        let row = self.row;
        (row != 0).then(|| {
            self.row = state.links(self.chain, row).next;
            row
        })
    }
}

impl<R: Shaped> State<'_, R> {
    /// The list with its ends at this word, and its links at word `field` of each row of a table.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn chain(&self, ends: usize, table: Table, field: usize) -> Chain {
        Chain { ends, links: self.at(table, 0) + field, stride: self.stride(table) }
    }

    #[inline]
    pub(crate) fn ends(&self, chain: Chain) -> Ends {
        bytemuck::must_cast(self.word(chain.ends))
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn links(&self, chain: Chain, row: u32) -> Links {
        bytemuck::must_cast(self.word(chain.links + row as usize * chain.stride as usize))
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn ends_mut(&mut self, chain: Chain) -> &mut Ends {
        bytemuck::must_cast_mut(&mut self.words_mut()[chain.ends])
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn links_mut(&mut self, chain: Chain, row: u32) -> &mut Links {
        bytemuck::must_cast_mut(&mut self.words_mut()[chain.links + row as usize * chain.stride as usize])
    }

    #[inline]
    pub(crate) fn cursor(&self, chain: Chain) -> Cursor {
        Cursor { chain, row: self.ends(chain).first }
    }

    /// The rows of a list, in order.
    #[inline]
    pub(crate) fn rows(&self, chain: Chain) -> impl Iterator<Item = u32> + Clone {
        let mut cursor = self.cursor(chain);
        core::iter::from_fn(move || cursor.next(self))
    }

    /// Empties a list, and gives a cursor over what it held.
    #[inline]
    pub(crate) fn take_all(&mut self, chain: Chain) -> Cursor {
        let cursor = self.cursor(chain);
        self.set_word(chain.ends, 0);
        cursor
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn append(&mut self, chain: Chain, row: u32) {
        let state = &mut self.for_writing();
        let ends = state.ends_mut(chain);
        let previous = core::mem::replace(&mut ends.last, row);
        match previous {
            0 => ends.first = row,
            _ => state.links_mut(chain, previous).next = row,
        }
        *state.links_mut(chain, row) = Links { previous, next: 0 };
    }

    /// Puts a row in just before another, or last if that is 0.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn insert_before(&mut self, chain: Chain, next: u32, row: u32) {
        let state = &mut self.for_writing();
        if next == 0 {
            return state.append(chain, row);
        }
        let previous = core::mem::replace(&mut state.links_mut(chain, next).previous, row);
        match previous {
            0 => state.ends_mut(chain).first = row,
            _ => state.links_mut(chain, previous).next = row,
        }
        *state.links_mut(chain, row) = Links { previous, next };
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn unlink(&mut self, chain: Chain, row: u32) {
        let state = &mut self.for_writing();
        let Links { previous, next } = state.links(chain, row);
        match previous {
            0 => state.ends_mut(chain).first = next,
            _ => state.links_mut(chain, previous).next = next,
        }
        match next {
            0 => state.ends_mut(chain).last = previous,
            _ => state.links_mut(chain, next).previous = previous,
        }
    }

    /// The actors, in the order made.
    #[inline]
    pub(crate) fn made(&self) -> Chain {
        self.chain(word_of!(Header, made), Table::Lives, word_of!(LifeRow, made))
    }

    /// The flights, in the order loosed. Ask only if the catalog has any.
    pub(crate) fn loosed(&self) -> Chain {
        self.chain(word_of!(Header, loosed), Table::Flights, word_of!(FlightRow, loosed))
    }

    pub(crate) fn fates(&self) -> Chain {
        self.chain(word_of!(Header, fates), Table::Fates, word_of!(FateRow, queue))
    }

    /// An actor's instances, oldest first.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn instances_of(&self, slot: u32) -> Chain {
        let ends = self.at(Table::Actors, slot) + word_of!(ActorRow, instances);
        self.chain(ends, Table::Instances, word_of!(InstanceRow, held))
    }

    /// An actor's grants, oldest first. Ask only if the catalog has abilities.
    #[inline]
    pub(crate) fn grants_of(&self, slot: u32) -> Chain {
        let ends = self.at(Table::Doings, slot) + word_of!(DoingRow, grants);
        self.chain(ends, Table::Grants, word_of!(GrantedRow, held))
    }

    /// The items in one of an actor's piles, from the top.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn pile_of(&self, keeper: u32, pile: u32) -> Chain {
        self.chain(self.pile_at(keeper, pile), Table::Items, word_of!(ItemRow, pile_links))
    }

    #[inline]
    pub(crate) fn pile_size(&self, keeper: u32, pile: u32) -> u64 {
        self.word(self.pile_at(keeper, pile) + 1)
    }

    #[inline]
    fn pile_at(&self, keeper: u32, pile: u32) -> usize {
        self.at(Table::Items, keeper) + words_in::<ItemRow>() + 2 * pile as usize
    }

    /// Puts an item that is in no pile, and has no place, at the top or the bottom of one.
    pub(crate) fn put_in_pile(&mut self, item: u32, keeper: u32, pile: u32, top: bool) {
        self.put_in_pile_above(item, keeper, pile, if top { self.ends(self.pile_of(keeper, pile)).first } else { 0 });
    }

    /// The same, just above another item, or at the bottom if that is 0.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn put_in_pile_above(&mut self, item: u32, keeper: u32, pile: u32, below: u32) {
        let state = &mut self.for_writing();
        let chain = state.pile_of(keeper, pile);
        state.insert_before(chain, below, item);
        state.set_word(chain.ends + 1, state.word(chain.ends + 1) + 1);
        let row = state.item_mut(item);
        (row.keeper, row.pile) = (keeper, pile);
        state.actor_mut(item).flags |= ActorRow::PILED;
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn take_from_pile(&mut self, item: u32) {
        let state = &mut self.for_writing();
        let ItemRow { keeper, pile, .. } = *state.item(item);
        let chain = state.pile_of(keeper, pile);
        state.unlink(chain, item);
        state.set_word(chain.ends + 1, state.word(chain.ends + 1) - 1);
        *state.item_mut(item) = ItemRow::zeroed();
        state.actor_mut(item).flags &= !ActorRow::PILED;
    }

    /// The marks of the actors that a flight has met.
    pub(crate) fn met_by(&self, flight: u32) -> Chain {
        let ends = self.at(Table::Flights, flight) + word_of!(FlightRow, met);
        self.chain(ends, Table::Marks, word_of!(MarkRow, of_owner))
    }

    /// The marks of one aura of an instance, given the first of the aura's slots.
    pub(crate) fn found_by(&self, instance: u32, aura_slots: u32) -> Chain {
        self.chain(self.slot_at(instance, aura_slots), Table::Marks, word_of!(MarkRow, of_owner))
    }

    /// The marks of the auras that reach an actor.
    pub(crate) fn reaching(&self, slot: u32) -> Chain {
        let ends = self.at(Table::Bonds, slot) + word_of!(BondRow, reached);
        self.chain(ends, Table::Marks, word_of!(MarkRow, of_actor))
    }

    /// The marks of the `once per` lines that have struck an actor.
    pub(crate) fn struck(&self, slot: u32) -> Chain {
        let ends = self.at(Table::Bonds, slot) + word_of!(BondRow, struck);
        self.chain(ends, Table::Marks, word_of!(MarkRow, of_actor))
    }

    /// The instances of an effect, given the slot of its `kin` links.
    #[inline]
    pub(crate) fn kin(&self, effect: u32, kin_slot: u32) -> Chain {
        self.chain(self.at(Table::Kin, effect), Table::Instances, words_in::<InstanceRow>() + kin_slot as usize)
    }
}
