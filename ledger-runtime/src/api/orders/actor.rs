//! Orders that make, move and destroy actors.

use super::{Done, checked, game};
use crate::{
    Refused,
    api::{
        access::Acts,
        catalog::{Catalog, Makeable},
        making::{Field, Given},
        world::World,
    },
    catalog::tables::*,
    kernel::{Birthplace, Fit, Kernel, Setting},
    value::{handle::Actor, point::Point, spot::Spot},
};

/// # Actors
impl<C: Catalog, A: Acts<C>> World<C, A> {
    /// Makes an actor, with no place.
    ///
    /// A maker gives a typed [`Handle`](crate::Handle): `world.make(Hero { team: Some(red.into()), ..Hero::default() })`.
    /// An archetype gives an [`Actor`]: `world.make(Archetype::Hero)`. [`Make`](crate::Make) adds values to either.
    pub fn make<M: Makeable<C::Names>>(&mut self, maker: M) -> Result<M::Made, Refused> {
        self.make_where(maker, Birthplace::Nowhere)
    }

    /// Makes an actor at a point.
    pub fn make_at<M: Makeable<C::Names>>(&mut self, maker: M, at: impl Into<Point>) -> Result<M::Made, Refused> {
        self.make_where(maker, Birthplace::At(at.into().into()))
    }

    /// Makes an actor at the bottom of a pile.
    pub fn make_in<M: Makeable<C::Names>>(
        &mut self,
        maker: M,
        keeper: impl Into<Actor>,
        pile: impl Into<PileId>,
    ) -> Result<M::Made, Refused> {
        self.make_where(maker, Birthplace::In(keeper.into(), pile.into()))
    }

    fn make_where<M: Makeable<C::Names>>(&mut self, maker: M, at: Birthplace) -> Done<M::Made> {
        give!(self.make(maker.archetype(), at, &|given| maker.values(given))).map(M::made)
    }

    /// Destroys an actor, and all that it keeps.
    pub fn destroy(&mut self, who: impl Into<Actor>) -> Result<(), Refused> {
        give!(self.destroy(who.into()))
    }

    /// Stands an actor at a point, taking it out of any pile.
    pub fn place(&mut self, who: impl Into<Actor>, at: impl Into<Point>) -> Result<(), Refused> {
        give!(self.place(who.into(), at.into().into()))
    }

    /// Places any number of actors in one moment, so that auras see only where they all end up.
    ///
    /// Those that have gone are passed over, and so are those that a lent space can't stand.
    pub fn place_all(&mut self, places: impl IntoIterator<Item = (impl Into<Actor>, impl Into<Point>)>) {
        let mut places = places.into_iter().map(|(who, at)| (who.into(), at.into().into()));
        give!(self.place_all(&mut places));
    }

    /// Moves an item to the bottom of a pile.
    pub fn move_to(
        &mut self,
        item: impl Into<Actor>,
        keeper: impl Into<Actor>,
        pile: impl Into<PileId>,
    ) -> Result<(), Refused> {
        give!(self.move_to(item.into(), keeper.into(), pile.into(), false))
    }

    /// Moves an item to the top of a pile.
    pub fn move_to_top(
        &mut self,
        item: impl Into<Actor>,
        keeper: impl Into<Actor>,
        pile: impl Into<PileId>,
    ) -> Result<(), Refused> {
        give!(self.move_to(item.into(), keeper.into(), pile.into(), true))
    }

    /// Shuffles a pile, with draws from the unnamed stream.
    pub fn shuffle(&mut self, keeper: impl Into<Actor>, pile: impl Into<PileId>) -> Result<(), Refused> {
        give!(self.shuffle(keeper.into(), pile.into()))
    }
}

pub(super) fn make(
    kernel: &mut Kernel<'_, impl Fit>,
    archetype: ArchetypeId,
    at: Birthplace,
    values: &dyn Fn(&mut Given<'_>),
) -> Done<Actor> {
    let tables = kernel.tables();
    checked(tables, archetype)?;
    if let Birthplace::In(_, pile) = at {
        checked(tables, pile)?;
    }
    let mut all_good = Ok(());
    values(&mut Given(&mut |field| all_good = all_good.and(setting(tables, field).map(drop))));
    all_good?;

    let with = kernel.begin_with();
    values(&mut Given(&mut |field| setting(tables, field).into_iter().for_each(|setting| kernel.with(setting))));
    let actor = kernel.create(&game(), archetype, at, None, with);
    kernel.finish()?;
    actor.some().ok_or(Refused::NoRoom)
}

fn setting(tables: &Tables, field: Field) -> Done<Setting> {
    match field {
        Field::Base(stat, value) => Ok(Setting::Number(tables[checked(tables, stat)?].base, value.raw())),
        Field::Link(link, to) => Ok(Setting::Link(tables[checked(tables, link)?].column, to)),
        Field::Property(property, value) => {
            let row = &tables[checked(tables, property)?];
            value.setting(tables, row.kind, row.column)
        }
        Field::TooMany => Err(Refused::NoRoom),
    }
}

pub(super) fn move_to(kernel: &mut Kernel<'_, impl Fit>, item: Actor, keeper: Actor, pile: PileId, top: bool) -> Done {
    kernel.move_to(&game(), item, keeper, checked(kernel.tables(), pile)?, top);
    kernel.finish()
}

pub(super) fn destroy(kernel: &mut Kernel<'_, impl Fit>, who: Actor) -> Done {
    kernel.destroy(&game(), who);
    kernel.finish()
}

pub(super) fn place(kernel: &mut Kernel<'_, impl Fit>, who: Actor, at: Spot) -> Done {
    kernel.place(&game(), who, at);
    kernel.finish()
}

/// Inlined, so that the calls to the iterator are direct.
#[cfg_attr(not(debug_assertions), inline(always))]
pub(super) fn place_all(kernel: &mut Kernel<'_, impl Fit>, places: &mut dyn Iterator<Item = (Actor, Spot)>) {
    kernel.place_all(places);
    _ = kernel.finish();
}

pub(super) fn shuffle(kernel: &mut Kernel<'_, impl Fit>, keeper: Actor, pile: PileId) -> Done {
    let pile = checked(kernel.tables(), pile)?;
    kernel.state.find(keeper).ok_or(Refused::Gone)?;
    kernel.shuffle(keeper, pile, StreamId::UNNAMED);
    kernel.finish()
}
