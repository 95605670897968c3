//! Orders about abilities, flights and standing orders.

use super::{Done, checked};
use crate::{
    Refused,
    api::{access::Acts, catalog::Catalog, handle::Handle, world::World},
    catalog::tables::{AbilityId, Tables},
    kernel::{Activating, End, Fit, Frame, Kernel, Refusal, Targets},
    value::{
        handle::{Actor, Flight},
        number::Number,
        point::Point,
        spot::Spot,
    },
};

/// What an ability is aimed at. An actor, a handle, a point, a pair of numbers, and `()` for nothing, convert into one.
///
/// `Aim::at(foe).through(sword)` also says which grant to use.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, serde::Serialize, serde::Deserialize)]
#[must_use = "give it to `World::act`"]
pub struct Aim {
    actor: Actor,
    point: Option<Point>,
    through: Option<Actor>,
}

impl Aim {
    /// At nothing.
    pub const NONE: Self = Self { actor: Actor::NONE, point: None, through: None };

    /// At an actor or a point.
    pub fn at(target: impl Into<Self>) -> Self {
        target.into()
    }

    /// Uses the grant that this item gives, and no other.
    pub fn through(mut self, item: impl Into<Actor>) -> Self {
        self.through = Some(item.into());
        self
    }

    /// The actor that it is aimed at.
    pub fn actor(&self) -> Option<Actor> {
        self.actor.some()
    }

    /// The point that it is aimed at.
    pub fn point(&self) -> Option<Point> {
        self.point
    }

    /// The item whose grant it uses.
    pub fn item(&self) -> Option<Actor> {
        self.through
    }

    /// As one end of a measurement.
    pub(in crate::api) fn end(self, kernel: &Kernel<'_>) -> End {
        self.point.map_or_else(|| kernel.end_of(self.actor), |point| End::at(point.into()))
    }

    #[inline]
    pub(in crate::api) fn activating(self, tables: &Tables, caster: Actor, ability: AbilityId) -> Done<Activating> {
        let (ability, spot) = (checked(tables, ability)?, self.point.map_or(Spot::NOWHERE, Spot::from));
        Ok(Activating { caster, ability, target: self.actor, spot, through: self.through, free: false })
    }
}

impl From<()> for Aim {
    fn from((): ()) -> Self {
        Self::NONE
    }
}

impl From<Actor> for Aim {
    fn from(actor: Actor) -> Self {
        Self { actor, ..Self::NONE }
    }
}

impl<A> From<Handle<A>> for Aim {
    fn from(handle: Handle<A>) -> Self {
        handle.actor().into()
    }
}

impl From<Point> for Aim {
    fn from(point: Point) -> Self {
        Self { point: Some(point), ..Self::NONE }
    }
}

impl<X: Into<Number>, Y: Into<Number>> From<(X, Y)> for Aim {
    fn from(point: (X, Y)) -> Self {
        Point::from(point).into()
    }
}

impl<X: Into<Number>, Y: Into<Number>, Z: Into<Number>> From<(X, Y, Z)> for Aim {
    fn from(point: (X, Y, Z)) -> Self {
        Point::from(point).into()
    }
}

impl<T: Into<Aim>> From<Option<T>> for Aim {
    fn from(target: Option<T>) -> Self {
        target.map_or(Self::NONE, T::into)
    }
}

/// # Abilities
impl<C: Catalog, A: Acts<C>> World<C, A> {
    /// Activates an ability at an actor, a point, or `()`.
    ///
    /// [`can`](Self::can) gives the same answer without acting, and says more about a refusal.
    #[doc = example!(
        "world.act(anna, Ability::Hit, boris)?;"
        "assert_eq!(world.act(anna, Ability::Hit, anna), Err(Refused::BadTarget));"
    )]
    pub fn act(
        &mut self,
        who: impl Into<Actor>,
        ability: impl Into<AbilityId>,
        at: impl Into<Aim>,
    ) -> Result<(), Refused> {
        give!(self.act(who.into(), ability.into(), at.into()))
    }

    /// Stops an actor's windup or channel.
    pub fn stop(&mut self, who: impl Into<Actor>) -> Result<(), Refused> {
        give!(self.stop(who.into(), Actor::NONE))
    }

    /// Stops an actor's windup or channel, and credits that to another.
    pub fn stop_by(&mut self, who: impl Into<Actor>, by: impl Into<Actor>) -> Result<(), Refused> {
        give!(self.stop(who.into(), by.into()))
    }

    /// Reports that a flight which the game moves has met an actor.
    pub fn report_meeting(&mut self, flight: Flight, actor: impl Into<Actor>) -> Result<(), Refused> {
        give!(self.report_meeting(flight, actor.into()))
    }

    /// Ends a flight.
    pub fn end_flight(&mut self, flight: Flight) -> Result<(), Refused> {
        give!(self.end_flight(flight, Spot::NOWHERE))
    }

    /// Ends a flight at a point, which is the `target` of its ability's `end`.
    pub fn end_flight_at(&mut self, flight: Flight, at: impl Into<Point>) -> Result<(), Refused> {
        give!(self.end_flight(flight, at.into().into()))
    }

    /// Gives a standing order: walk into reach of the target, and use the ability whenever it can be used.
    ///
    /// Standing orders are refused `Undefined` unless the catalog declares a `pace`.
    pub fn keep_acting(
        &mut self,
        who: impl Into<Actor>,
        ability: impl Into<AbilityId>,
        at: impl Into<Actor>,
    ) -> Result<(), Refused> {
        give!(self.keep_acting(who.into(), ability.into(), at.into()))
    }

    /// Gives a standing order: walk to a point.
    pub fn keep_going(&mut self, who: impl Into<Actor>, to: impl Into<Point>) -> Result<(), Refused> {
        give!(self.keep_going(who.into(), to.into().into()))
    }

    /// Ends an actor's standing order.
    pub fn halt(&mut self, who: impl Into<Actor>) -> Result<(), Refused> {
        give!(self.halt(who.into()))
    }
}

#[inline]
pub(super) fn act(kernel: &mut Kernel<'_, impl Fit>, who: Actor, ability: AbilityId, aim: Aim) -> Done {
    kernel.activate(&aim.activating(kernel.tables(), who, ability)?).map_err(|refusal| refusal.reason)?;
    kernel.finish()
}

pub(super) fn can(kernel: &mut Kernel<'_, impl Fit>, who: Actor, ability: AbilityId, aim: Aim) -> Result<(), Refusal> {
    kernel.can(&aim.activating(kernel.tables(), who, ability)?)
}

pub(super) fn find_targets(
    kernel: &mut Kernel<'_, impl Fit>,
    who: Actor,
    ability: AbilityId,
    through: Option<Actor>,
    targets: &mut Targets,
) {
    kernel.find_targets(Aim { through, ..Aim::NONE }.activating(kernel.tables(), who, ability).ok().as_ref(), targets);
}

pub(super) fn stop(kernel: &mut Kernel<'_, impl Fit>, who: Actor, by: Actor) -> Done {
    kernel.stop(&Frame::game(by), who);
    kernel.finish()
}

pub(super) fn report_meeting(kernel: &mut Kernel<'_, impl Fit>, flight: Flight, actor: Actor) -> Done {
    kernel.report_meeting(flight, actor)?;
    kernel.finish()
}

pub(super) fn end_flight(kernel: &mut Kernel<'_, impl Fit>, flight: Flight, at: Spot) -> Done {
    kernel.end_flight(flight, at)?;
    kernel.finish()
}

pub(super) fn keep_acting(kernel: &mut Kernel<'_, impl Fit>, who: Actor, ability: AbilityId, at: Actor) -> Done {
    kernel.tables().settings.pace.ok_or(Refused::Undefined)?;
    kernel.keep_acting(who, checked(kernel.tables(), ability)?, at)?;
    kernel.finish()
}

pub(super) fn keep_going(kernel: &mut Kernel<'_, impl Fit>, who: Actor, to: Spot) -> Done {
    kernel.tables().settings.pace.ok_or(Refused::Undefined)?;
    kernel.keep_going(who, to)?;
    kernel.finish()
}

pub(super) fn halt(kernel: &mut Kernel<'_, impl Fit>, who: Actor) -> Done {
    kernel.tables().settings.pace.ok_or(Refused::Undefined)?;
    kernel.halt(who)?;
    kernel.finish()
}
