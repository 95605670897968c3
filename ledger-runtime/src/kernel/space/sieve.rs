//! The filters of a query that ask only what an actor is: its side, its tags, and whether it is in a pile.

use crate::kernel::{Criteria, prelude::*};

/// Those filters, made ready to be asked of many actors.
#[derive(Clone, Copy)]
pub(crate) struct Sieve<'q> {
    row: &'q QueryRow,
    /// The flags that bar an actor.
    barred: u16,
    left_out: [Actor; 2],
    /// For allies and enemies: the column of an actor's side, and the side that it is compared with.
    side: Option<(Column, Actor)>,
    /// Whether it asks more than an actor's own row can answer.
    asks_more: bool,
}

/// The flags of an actor that a query doesn't find.
#[inline]
pub(crate) fn passed_over(row: &QueryRow) -> u16 {
    let fallen = if row.finds_fallen { 0 } else { ActorRow::FALLEN };
    fallen | if row.pick == Pick::Top { 0 } else { ActorRow::DESTROYED }
}

impl<'q> Sieve<'q> {
    /// For a query with no `except`, unless it can find no one.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn new(tables: &Tables, row: &'q QueryRow, of: Actor, side: Actor) -> Option<Self> {
        let side = match row.noun {
            Noun::Actor | Noun::Other => None,
            Noun::Ally | Noun::Enemy => Some((tables[tables.settings.allegiance?].column, side.some()?)),
        };
        let has_lists = !(row.having.rest.is_empty() & row.unless.rest.is_empty() & row.having_any.rest.is_empty());
        Some(Self {
            row,
            barred: passed_over(row) | if row.pile.is_none() && !tables.shape.open_piles { ActorRow::PILED } else { 0 },
            left_out: [if row.noun == Noun::Other { of } else { Actor::NONE }, Actor::NONE],
            side,
            asks_more: has_lists | (row.having_any.mask != 0),
        })
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn of(tables: &Tables, query: &'q Criteria) -> Option<Self> {
        let sieve = Self::new(tables, &query.row, query.of, query.side)?;
        Some(Self { left_out: [sieve.left_out[0], query.except], ..sieve })
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn passes(&self, kernel: &Kernel<'_, impl Fit>, slot: u32) -> bool {
        let (state, row) = (&kernel.state, self.row);
        let (actor, columns) = state.actor_with_columns(slot);
        let mut is_on_side = true;
        if let Some((column, ours)) = self.side {
            let theirs = Actor(columns[column as usize]);
            is_on_side = if row.noun == Noun::Ally { theirs == ours } else { (theirs != ours) & kernel.alive(theirs) };
        }
        let wrong_tags = !actor.tags & row.having.mask | actor.tags & row.unless.mask;
        let leaves_out = |left_out: Actor| left_out != Actor::NONE && actor.handle == left_out;
        let is_left_out = leaves_out(self.left_out[0]) | leaves_out(self.left_out[1]);
        let passes = is_on_side & (wrong_tags | u64::from(actor.flags & self.barred) == 0) & !is_left_out;
        let is_hidden = || actor.is(ActorRow::PILED) && !kernel.tables()[PileId(state.item(slot).pile)].open;
        passes
            && !(state.shape().open_piles && row.pile.is_none() && is_hidden())
            && (!self.asks_more || Self::has_the_other_tags(*row, kernel, slot))
    }

    /// Those of some actors that pass.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn sift<'s>(&self, kernel: &Kernel<'_, impl Fit>, slots: &'s mut [u32]) -> &'s mut [u32] {
        let mut kept = 0;
        for index in 0..slots.len() {
            let slot = slots[index];
            slots[kept] = slot;
            kept += usize::from(self.passes(kernel, slot));
        }
        &mut slots[..kept]
    }

    fn has_the_other_tags(row: QueryRow, kernel: &Kernel<'_, impl Fit>, slot: u32) -> bool {
        let (tables, actor) = (kernel.tables(), kernel.state.actor(slot));
        let has = |&tag: &TagId| kernel.state.has_tag(tables, slot, Tag { id: tag, mask: 0 });
        let asks_any = row.having_any.mask != 0 || !row.having_any.rest.is_empty();
        tables[row.having.rest].iter().all(has)
            && !tables[row.unless.rest].iter().any(has)
            && (!asks_any || actor.tags & row.having_any.mask != 0 || tables[row.having_any.rest].iter().any(has))
    }
}

impl<R: Fit> State<'_, R> {
    /// An actor's row and its columns, for one check of bounds.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn actor_with_columns(&self, slot: u32) -> (&ActorRow, &[u64]) {
        let at = self.at(Table::Actors, slot);
        let words = &self.words()[at..at + self.stride(Table::Actors) as usize];
        let (row, columns) = words.split_first_chunk::<{ words_in::<ActorRow>() }>().expect("a row starts with this");
        (bytemuck::must_cast_ref(row), columns)
    }
}

impl<R: Fit> Kernel<'_, R> {
    /// Whether an actor passes all of a query's filters but its area and its `where`.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn admits(&self, query: &Criteria, slot: u32) -> bool {
        let Some(sieve) = Sieve::of(self.tables(), query) else { return false };
        let Some(pile) = query.row.pile else { return sieve.passes(self, slot) };
        sieve.passes(self, slot)
            && self.keeper(self.state.actor(slot).handle).some() == Some(query.keeper)
            && self.state.item(slot).pile == pile.0
    }
}
