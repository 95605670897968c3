//! Orders that change a pool.

use arrayvec::ArrayVec;

use super::{Done, checked, game};
use crate::{
    Refused,
    api::{
        access::{Acts, Owned},
        catalog::Catalog,
        few::Few,
        world::World,
    },
    catalog::{rules::Rules, tables::*},
    kernel::{Dealt, Frame, Kernel, Portion},
    value::{handle::Actor, number::Number},
};

pub(super) const MOST_TAGS: usize = 8;

/// An amount with its tags and its credit, for `deal`, `heal`, `gain` and `lose`. A bare number converts into one.
///
/// `Change::of(30).tagged(Tag::Fire).by(anna)`
#[derive(Clone, Debug)]
#[must_use = "give it to an order, such as `World::deal`"]
pub struct Change {
    amount: Number,
    by: Actor,
    tags: Few<TagId, MOST_TAGS>,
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

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn dealt(&self, to: Actor) -> Option<Dealt<'_>> {
        Some(Dealt { to, by: self.by, amount: self.amount.raw(), tags: self.tags.all()? })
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
        let (to, damage) = (to.into(), damage.into());
        if self.access.is_reloaded() {
            return self.deal_reloaded(to, damage);
        }
        // This kernel is handed to nothing that isn't inlined, so it is never really made.
        let went_straight = self.access.under_own(
            #[cfg_attr(not(debug_assertions), inline(always))]
            |kernel, catalog| matches!(&damage.dealt(to), Some(dealt) if kernel.deal_straight(catalog, dealt)),
        );
        if went_straight { Ok(()) } else { self.deal_in_full(to, damage) }
    }

    #[inline(never)]
    fn deal_reloaded(&mut self, to: Actor, damage: Change) -> Done {
        let Owned { block, layout, reloaded, .. } = self.access.owned();
        match reloaded.code().zip(damage.dealt(to)) {
            Some((rules, dealt)) if rules.deal_straight(block, layout, &dealt) => Ok(()),
            _ => self.under_reloaded(|kernel| deal_any(kernel, to, &damage)),
        }
    }

    #[inline(never)]
    fn deal_in_full(&mut self, to: Actor, damage: Change) -> Done {
        self.access.under_own(|kernel, catalog| deal(kernel, catalog, to, &damage))
    }

    /// Heals the `damage` pool.
    pub fn heal(&mut self, to: impl Into<Actor>, healing: impl Into<Change>) -> Result<(), Refused> {
        change(&mut self.kernel(), EventId::HEAL, None, to.into(), &healing.into())
    }

    /// Adds to a pool, as a `Gain`.
    pub fn gain(
        &mut self,
        who: impl Into<Actor>,
        pool: impl Into<PoolId>,
        gain: impl Into<Change>,
    ) -> Result<(), Refused> {
        change(&mut self.kernel(), EventId::GAIN, Some(pool.into()), who.into(), &gain.into())
    }

    /// Takes from a pool, as a `Loss`.
    pub fn lose(
        &mut self,
        who: impl Into<Actor>,
        pool: impl Into<PoolId>,
        loss: impl Into<Change>,
    ) -> Result<(), Refused> {
        change(&mut self.kernel(), EventId::LOSS, Some(pool.into()), who.into(), &loss.into())
    }

    /// Stands a fallen actor up, with this much in the pool that it fell at.
    pub fn revive(&mut self, who: impl Into<Actor>, at: impl Into<Number>) -> Result<(), Refused> {
        let mut kernel = self.kernel();
        kernel.revive(&game(), who.into(), at.into().raw());
        kernel.finish()
    }
}

/// The usual hit, whose tags are a type and bits. Any other takes the general way.
#[inline]
fn deal<R: Rules>(kernel: &mut Kernel<'_>, rules: &R, to: Actor, damage: &Change) -> Done {
    let Some((kind, tags)) = damage.tags.all().and_then(|tags| rules.tables().type_and_bits(tags)) else {
        return change(kernel, EventId::DAMAGE, None, to, damage);
    };
    kernel.deal_in_full(rules, &Frame::game(damage.by), to, Portion { amount: damage.amount.raw(), kind }, &tags);
    kernel.finish()
}

#[inline(never)]
fn deal_any(kernel: &mut Kernel<'_>, to: Actor, damage: &Change) -> Done {
    deal(kernel, &kernel.rules(), to, damage)
}

/// With no pool, it is a change to the `damage` pool.
#[inline(never)]
fn change(kernel: &mut Kernel<'_>, event: EventId, pool: Option<PoolId>, to: Actor, change: &Change) -> Done {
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
