//! Orders that change a pool.

use arrayvec::ArrayVec;

use super::{Done, checked, game};
use crate::{
    Refused,
    api::{access::Acts, catalog::Catalog, few::Few, world::World},
    catalog::tables::*,
    kernel::{Fit, Frame, Kernel, Portion},
    value::{handle::Actor, number::Number},
};

pub(super) const MOST_TAGS: usize = 8;

/// An amount with its tags and its credit, for `deal`, `heal`, `gain` and `lose`. A bare number converts into one.
///
/// `Change::of(30).tagged(Tag::Fire).by(anna)`
#[derive(Clone, Debug, PartialEq, Eq, Hash, serde::Serialize, serde::Deserialize)]
#[must_use = "give it to an order, such as `World::deal`"]
pub struct Change {
    #[doc(hidden)]
    pub amount: Number,
    #[doc(hidden)]
    pub by: Actor,
    #[doc(hidden)]
    pub tags: Few<TagId, MOST_TAGS>,
}

impl Change {
    /// This much, with no tags, credited to no one.
    #[inline]
    pub fn of(amount: impl Into<Number>) -> Self {
        Self { amount: amount.into(), by: Actor::NONE, tags: Few::new() }
    }

    /// Adds a tag. Damage with two types is refused `Undefined`, and a change with more than 8 tags `NoRoom`.
    #[inline]
    pub fn tagged(mut self, tag: impl Into<TagId>) -> Self {
        self.tags.push(tag.into());
        self
    }

    /// Credits it to an actor.
    #[inline]
    pub fn by(mut self, actor: impl Into<Actor>) -> Self {
        self.by = actor.into();
        self
    }
}

impl<N: Into<Number>> From<N> for Change {
    #[inline]
    fn from(amount: N) -> Self {
        Self::of(amount)
    }
}

/// # Changes
///
/// An order is refused `Gone` if an actor that it is aimed at has gone, and `Undefined` if it names something that the
/// rules don't have. One that content blocks or prevents is still done.
impl<C: Catalog, A: Acts<C>> World<C, A> {
    /// Deals damage: a number, or a [`Change`].
    #[doc = example!(
        "world.deal(boris, 5)?;"
        "world.deal(boris, Change::of(30).tagged(Tag::Fire).by(anna))?;"
        "assert_eq!(world.pool(boris, Pool::Health), Some(65.into()));"
    )]
    #[inline]
    pub fn deal(&mut self, to: impl Into<Actor>, damage: impl Into<Change>) -> Result<(), Refused> {
        give!(self.deal(to.into(), damage.into()))
    }

    /// Heals the `damage` pool.
    pub fn heal(&mut self, to: impl Into<Actor>, healing: impl Into<Change>) -> Result<(), Refused> {
        give!(self.change(EventId::HEAL, None, to.into(), healing.into()))
    }

    /// Adds to a pool, as a `Gain`.
    pub fn gain(
        &mut self,
        who: impl Into<Actor>,
        pool: impl Into<PoolId>,
        gain: impl Into<Change>,
    ) -> Result<(), Refused> {
        give!(self.change(EventId::GAIN, Some(pool.into()), who.into(), gain.into()))
    }

    /// Takes from a pool, as a `Loss`.
    pub fn lose(
        &mut self,
        who: impl Into<Actor>,
        pool: impl Into<PoolId>,
        loss: impl Into<Change>,
    ) -> Result<(), Refused> {
        give!(self.change(EventId::LOSS, Some(pool.into()), who.into(), loss.into()))
    }

    /// Stands a fallen actor up, with this much in the pool that it fell at.
    pub fn revive(&mut self, who: impl Into<Actor>, at: impl Into<Number>) -> Result<(), Refused> {
        give!(self.revive(who.into(), at.into()))
    }
}

/// The usual hit, whose tags are a type and bits. Any other takes the general way.
#[inline]
pub(super) fn deal(kernel: &mut Kernel<'_, impl Fit>, to: Actor, damage: Change) -> Done {
    let Some((kind, tags)) = damage.tags.all().and_then(|tags| kernel.tables().type_and_bits(tags)) else {
        return change(kernel, EventId::DAMAGE, None, to, damage);
    };
    kernel.deal(&Frame::game(damage.by), to, damage.amount.raw(), kind, &tags);
    kernel.finish()
}

/// With no pool, it is a change to the `damage` pool.
#[inline(never)]
pub(super) fn change(
    kernel: &mut Kernel<'_, impl Fit>,
    event: EventId,
    pool: Option<PoolId>,
    to: Actor,
    change: Change,
) -> Done {
    let tables = kernel.tables();
    let pool = checked(tables, pool.or(tables.settings.damage).ok_or(Refused::Undefined)?)?;
    let (mut kind, mut tags) = (TagId::NONE, ArrayVec::<_, MOST_TAGS>::new());
    for &tag in change.tags.all().ok_or(Refused::NoRoom)? {
        match tables[checked(tables, tag)?].type_rank.filter(|_| event == EventId::DAMAGE) {
            None => tags.push(tag),
            Some(_) if kind == TagId::NONE || kind == tag => kind = tag,
            Some(_) => return Err(Refused::Undefined),
        }
    }
    let portion = Portion { amount: change.amount.raw(), kind };
    kernel.change(&Frame::game(change.by), event, pool, to, &[portion], &TagList::EMPTY, &tags);
    kernel.finish()
}

pub(super) fn revive(kernel: &mut Kernel<'_, impl Fit>, who: Actor, at: Number) -> Done {
    kernel.revive(&game(), who, at.raw());
    kernel.finish()
}
