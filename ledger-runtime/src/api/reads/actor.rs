//! Reading one actor: its tags, numbers, links and piles.

use core::fmt;

use crate::{
    api::{
        access::{Reading, Rows},
        catalog::Wraps,
        value::Value,
    },
    catalog::{names::defined, tables::*},
    state::rows::{ActorRow, ItemRow},
    value::{handle::Actor, number::Number, point::Point},
};

/// A live actor of any archetype. The generated views deref to it, and add a method for each name.
///
/// An id that the rules don't have reads as 0, `None` or nothing.
#[derive(Clone, Copy)]
pub struct ActorView<'w> {
    pub(in crate::api) world: Reading<'w>,
    pub(in crate::api) slot: u32,
}

impl<'w> Wraps<'w> for ActorView<'w> {
    #[inline]
    fn wrap(view: Self) -> Self {
        view
    }
}

impl<'w> Reading<'w> {
    /// Every actor, in the order made.
    pub(in crate::api) fn views(self) -> impl Iterator<Item = ActorView<'w>> + Clone {
        self.rows(true, |state| state.made()).map(move |slot| ActorView { world: self, slot })
    }
}

impl<'w> ActorView<'w> {
    #[inline]
    pub(super) fn of(world: Reading<'w>, actor: Actor) -> Option<Self> {
        world.state().find(actor).map(|slot| Self { world, slot })
    }

    #[inline]
    pub(super) fn row(&self) -> ActorRow {
        *self.world.state().actor(self.slot)
    }

    #[inline]
    fn word(&self, column: Column) -> u64 {
        let state = self.world.state();
        state.word(state.column_at(self.slot, column))
    }

    #[inline]
    fn number(&self, column: Column) -> Number {
        Number::from_stored(f64::from_bits(self.word(column)))
    }

    /// Its handle.
    #[inline]
    pub fn actor(&self) -> Actor {
        self.row().handle
    }

    /// The archetype that it was made from.
    #[inline]
    pub fn archetype(&self) -> ArchetypeId {
        ArchetypeId(self.row().archetype.into())
    }

    /// The name of its archetype.
    pub fn name(&self) -> &'w str {
        self.world.name(self.archetype())
    }

    pub(super) fn is(&self, archetype: ArchetypeId) -> bool {
        let (tables, own) = (self.world.tables(), self.archetype());
        own == archetype || tables[tables[own].ancestors].contains(&archetype)
    }

    /// Whether it has a tag, which may be the name of an effect or an archetype.
    #[inline]
    pub fn has(&self, tag: impl Into<TagId>) -> bool {
        self.world.has(self.actor(), tag.into())
    }

    /// All its tags, each once.
    pub fn tags(&self) -> impl Iterator<Item = TagId> + Clone + use<'w> {
        let view = *self;
        defined(self.world.tables()).filter(move |&tag: &TagId| view.has(tag))
    }

    /// A stat, with all its terms.
    #[inline]
    pub fn stat(&self, stat: impl Into<StatId>) -> Number {
        let stat = stat.into();
        match self.world.tables().stats.get(stat.0 as usize) {
            Some(StatRow { removed: true, .. }) | None => Number::ZERO,
            Some(StatRow { mode: StatMode::Live, .. }) => self.world.live_stat(self.actor(), stat),
            Some(row) => self.number(row.value),
        }
    }

    /// A stat before any term.
    #[inline]
    pub fn base(&self, stat: impl Into<StatId>) -> Number {
        self.world.defined(stat.into()).map_or(Number::ZERO, |stat| self.number(self.world.tables()[stat].base))
    }

    /// What is in a pool, or `None` if it lacks the pool.
    #[inline]
    pub fn pool(&self, pool: impl Into<PoolId>) -> Option<Number> {
        let word = self.word(self.world.tables()[self.world.defined(pool.into())?].column);
        (word != ABSENT).then(|| Number::from_stored(f64::from_bits(word)))
    }

    /// The most that a pool can now hold, or `None` if it lacks the pool. With no `max`, that is [`Number::MAX`].
    pub fn pool_max(&self, pool: impl Into<PoolId>) -> Option<Number> {
        let pool = pool.into();
        self.pool(pool)?;
        Some(Number::from_stored(self.world.state().pool_max(self.slot, &self.world.tables()[pool])))
    }

    /// How full a pool is, from 0 to 1, for a bar. It is 0 if it lacks the pool, or the max is 0.
    pub fn pool_share(&self, pool: impl Into<PoolId>) -> f32 {
        let pool = pool.into();
        let both = self.pool(pool).zip(self.pool_max(pool)).filter(|&(_, max)| max > Number::ZERO);
        both.map_or(0.0, |(amount, max)| (amount.to_f64() / max.to_f64()) as f32)
    }

    /// The actor that a link holds.
    #[inline]
    pub fn link(&self, link: impl Into<LinkId>) -> Option<Actor> {
        self.world.live(Actor(self.word(self.world.tables()[self.world.defined(link.into())?].column)))
    }

    /// A property.
    pub fn property(&self, property: impl Into<PropertyId>) -> Value {
        let Some(property) = self.world.defined(property.into()) else { return Value::None };
        let (state, row) = (self.world.state(), &self.world.tables()[property]);
        Value::stored(&state, row.kind, state.column_at(self.slot, row.column))
    }

    /// Where it stands, if it has a place.
    #[inline]
    pub fn place(&self) -> Option<Point> {
        self.row().is(ActorRow::PLACED).then(|| self.world.state().place(self.slot).spot.point())?
    }

    /// The items in one of its piles, from the top.
    pub fn pile(&self, pile: impl Into<PileId>) -> Items<'w> {
        let pile = pile.into();
        let exists = self.world.defined(pile).is_some();
        let left = if exists { self.world.state().pile_size(self.slot, pile.0) as usize } else { 0 };
        Items { rows: self.world.rows(exists, |state| state.pile_of(self.slot, pile.0)), left }
    }

    /// The owner of the pile that it is in.
    pub fn keeper(&self) -> Option<Actor> {
        self.item().map(|item| self.world.state().actor(item.keeper).handle)
    }

    /// Which of its keeper's piles it is in.
    pub fn kept_in(&self) -> Option<PileId> {
        self.item().map(|item| PileId(item.pile))
    }

    fn item(&self) -> Option<ItemRow> {
        self.row().is(ActorRow::PILED).then(|| *self.world.state().item(self.slot))
    }
}

impl fmt::Debug for ActorView<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut fields = formatter.debug_struct(self.name());
        fields.field("actor", &self.actor());
        for pool in defined::<PoolId>(self.world.tables()) {
            if let Some(amount) = self.pool(pool) {
                fields.field(self.world.name(pool), &amount);
            }
        }
        fields.finish_non_exhaustive()
    }
}

/// The items in a pile, from the top. `len` is how many there are.
#[derive(Clone)]
pub struct Items<'w> {
    rows: Rows<'w>,
    left: usize,
}

impl Iterator for Items<'_> {
    type Item = Actor;

    #[inline]
    fn next(&mut self) -> Option<Actor> {
        let slot = self.rows.next()?;
        self.left -= 1;
        Some(self.rows.world.state().actor(slot).handle)
    }

    #[inline]
    fn size_hint(&self) -> (usize, Option<usize>) {
        (self.left, Some(self.left))
    }
}

impl ExactSizeIterator for Items<'_> {}

impl fmt::Debug for Items<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_list().entries(self.clone()).finish()
    }
}
