//! Orders that set a stored value. None of them raises an event.

use super::{Done, checked};
use crate::{
    Refused,
    api::{access::Acts, catalog::Catalog, value::Value, world::World},
    catalog::{names::Row, tables::*},
    kernel::{Fit, Kernel, Setting},
    value::{handle::Actor, number::Number, spot::Spot},
};

/// # Setting values
impl<C: Catalog, A: Acts<C>> World<C, A> {
    /// Sets a stat's base.
    pub fn set_base(
        &mut self,
        who: impl Into<Actor>,
        stat: impl Into<StatId>,
        value: impl Into<Number>,
    ) -> Result<(), Refused> {
        give!(self.set_base(who.into(), stat.into(), value.into()))
    }

    /// Sets a pool, within its bounds. No rule hears it, and setting it to 0 is no fall.
    pub fn set_pool(
        &mut self,
        who: impl Into<Actor>,
        pool: impl Into<PoolId>,
        value: impl Into<Number>,
    ) -> Result<(), Refused> {
        give!(self.set_pool(who.into(), pool.into(), value.into()))
    }

    /// Makes an actor's link hold another. If that one has gone, it holds none.
    pub fn set_link(
        &mut self,
        who: impl Into<Actor>,
        link: impl Into<LinkId>,
        to: impl Into<Actor>,
    ) -> Result<(), Refused> {
        give!(self.set_link(who.into(), link.into(), to.into()))
    }

    /// Makes an actor's link hold none.
    pub fn clear_link(&mut self, who: impl Into<Actor>, link: impl Into<LinkId>) -> Result<(), Refused> {
        self.set_link(who, link, Actor::NONE)
    }

    /// Makes one of the world's links hold an actor. If that one has gone, it holds none.
    pub fn set_global(&mut self, link: impl Into<GlobalId>, to: impl Into<Actor>) -> Result<(), Refused> {
        give!(self.set_global(link.into(), to.into()))
    }

    /// Makes one of the world's links hold none.
    pub fn clear_global(&mut self, link: impl Into<GlobalId>) -> Result<(), Refused> {
        self.set_global(link, Actor::NONE)
    }

    /// Sets a property. A value of another kind than the property's is refused `Undefined`.
    pub fn set_property(
        &mut self,
        who: impl Into<Actor>,
        property: impl Into<PropertyId>,
        value: impl Into<Value>,
    ) -> Result<(), Refused> {
        give!(self.set_property(who.into(), property.into(), value.into()))
    }
}

pub(super) fn set_base(kernel: &mut Kernel<'_, impl Fit>, who: Actor, stat: StatId, value: Number) -> Done {
    may_set(kernel, who, stat)?;
    if kernel.tables()[stat].tallied {
        return Err(Refused::Undefined);
    }
    kernel.set_base(who, stat, value.raw());
    kernel.finish()
}

pub(super) fn set_pool(kernel: &mut Kernel<'_, impl Fit>, who: Actor, pool: PoolId, value: Number) -> Done {
    may_set(kernel, who, pool)?;
    kernel.set_pool(who, pool, value.raw());
    kernel.finish()
}

pub(super) fn set_link(kernel: &mut Kernel<'_, impl Fit>, who: Actor, link: LinkId, to: Actor) -> Done {
    may_set(kernel, who, link)?;
    kernel.set_link(who, link, to);
    kernel.finish()
}

pub(super) fn set_global(kernel: &mut Kernel<'_, impl Fit>, link: GlobalId, to: Actor) -> Done {
    kernel.set_global(checked(kernel.tables(), link)?, to);
    kernel.finish()
}

fn may_set(kernel: &Kernel<'_, impl Fit>, who: Actor, id: impl Row) -> Done {
    checked(kernel.tables(), id)?;
    kernel.state.find(who).map(drop).ok_or(Refused::Gone)
}

pub(super) fn set_property(kernel: &mut Kernel<'_, impl Fit>, who: Actor, property: PropertyId, value: Value) -> Done {
    may_set(kernel, who, property)?;
    let tables = kernel.tables();
    match value.setting(tables, tables[property].kind, 0)? {
        Setting::Number(_, number) => kernel.set_number(who, property, number),
        Setting::Id(_, id) => kernel.set_id(who, property, id),
        Setting::Spot(_, spot) => kernel.set_spot(who, property, spot),
        Setting::Add(..) | Setting::Link(..) => return Err(Refused::Undefined),
    }
    kernel.finish()
}

impl Value {
    /// The value for a column or a slot, if it is of the kind that is kept there.
    pub(super) fn setting(self, tables: &Tables, kind: ValueKind, at: u32) -> Done<Setting> {
        Ok(match (kind, self) {
            (ValueKind::Number, Self::Number(number)) => Setting::Number(at, number.raw()),
            (ValueKind::Name(NameKind::Tag), Self::Tag(id)) => Setting::Id(at, checked(tables, id)?.0),
            (ValueKind::Name(NameKind::Archetype), Self::Archetype(id)) => Setting::Id(at, checked(tables, id)?.0),
            (ValueKind::Name(NameKind::Ability), Self::Ability(id)) => Setting::Id(at, checked(tables, id)?.0),
            (ValueKind::Name(NameKind::Effect), Self::Effect(id)) => Setting::Id(at, checked(tables, id)?.0),
            (ValueKind::Name(_), Self::None) => Setting::Id(at, TagId::NONE.0),
            (ValueKind::Actor, Self::Actor(actor)) => Setting::Link(at, actor),
            (ValueKind::Actor, Self::None) => Setting::Link(at, Actor::NONE),
            (ValueKind::Point, Self::Point(point)) => Setting::Spot(at, point.into()),
            (ValueKind::Point, Self::None) => Setting::Spot(at, Spot::NOWHERE),
            _ => return Err(Refused::Undefined),
        })
    }
}
