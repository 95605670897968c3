//! Reading flights.

use core::fmt;

use crate::{
    api::{
        access::{Reading, Reads},
        catalog::Catalog,
        world::World,
    },
    state::rows::FlightRow,
    value::{
        handle::{Actor, Flight},
        id::AbilityId,
        point::Point,
        time::Ticks,
    },
};

/// # Flights
impl<C: Catalog, A: Reads<C>> World<C, A> {
    /// Every flight, in the order loosed.
    pub fn flights(&self) -> impl Iterator<Item = FlightView<'_>> + Clone {
        let world = self.reading();
        world.rows(world.tables().shape.flies, |state| state.loosed()).map(move |slot| FlightView { world, slot })
    }

    /// The view of a flight, or `None` once it has ended.
    pub fn flight(&self, flight: Flight) -> Option<FlightView<'_>> {
        let world = self.reading();
        world.state().find_flight(flight).map(|slot| FlightView { world, slot })
    }
}

/// A flight that has not ended.
#[derive(Clone, Copy)]
pub struct FlightView<'w> {
    world: Reading<'w>,
    slot: u32,
}

impl<'w> FlightView<'w> {
    #[inline]
    fn row(&self) -> FlightRow {
        *self.world.state().flight(self.slot)
    }

    /// Its handle.
    #[inline]
    pub fn flight(&self) -> Flight {
        self.row().handle
    }

    /// The ability that loosed it.
    #[inline]
    pub fn ability(&self) -> AbilityId {
        AbilityId(self.row().ability)
    }

    /// Its caster, unless that actor has gone.
    pub fn caster(&self) -> Option<Actor> {
        self.world.live(self.row().caster)
    }

    /// The actor that it was aimed at, unless that one has gone.
    pub fn target(&self) -> Option<Actor> {
        self.world.live(self.row().target)
    }

    /// The time since it was loosed.
    pub fn age(&self) -> Ticks {
        Ticks::new(self.world.state().ticks_since(self.row().began))
    }

    /// Where it was loosed, if its caster had a place.
    pub fn origin(&self) -> Option<Point> {
        self.row().origin.point()
    }

    /// Where the plane has moved it to. One that the game moves stays at its origin.
    #[inline]
    pub fn place(&self) -> Option<Point> {
        self.row().spot.point()
    }

    /// The way that it was loosed, as a step of length 1.
    pub fn heading(&self) -> Option<Point> {
        let heading = self.row().heading;
        let [x, y, z] = heading.0;
        heading.is_somewhere().then(|| (x, y, z).into())
    }

    /// Whether it has no `speed`, so that the game must move it, report what it meets, and end it.
    pub fn is_moved_by_game(&self) -> bool {
        self.world.tables()[self.ability()].flies.is_some_and(|flies| flies.course.is_none())
    }

    /// Whether it has turned, and follows its caster.
    pub fn is_returning(&self) -> bool {
        self.row().flags & FlightRow::RETURNING != 0
    }

    /// The actors that it has met, in that order. They may have gone since.
    pub fn met(&self) -> impl Iterator<Item = Actor> + Clone + use<'w> {
        let world = self.world;
        world.rows(true, |state| state.met_by(self.slot)).map(move |mark| world.state().mark(mark).actor)
    }
}

impl fmt::Debug for FlightView<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut fields = formatter.debug_struct(self.world.name(self.ability()));
        fields.field("flight", &self.flight()).field("place", &self.place()).finish_non_exhaustive()
    }
}
