//! The geometry, sight and facts that a game may lend in place of the plane's.

use crate::kernel::{End, Fit, Kernel};
use crate::value::{handle::Actor, id::FactId, number::Number, point::Point};

/// A game's own geometry, sight and facts. Every method defaults to the plane's answer.
///
/// Answers must depend only on the game's own state, never on the order of the questions: the kernel asks in no fixed
/// order, and sorts what it finds.
#[allow(unused_variables, reason = "the names document the calls")]
pub trait Space {
    /// The answer to `fact(FACT, first, second)`.
    fn fact(&self, fact: FactId, first: Actor, second: Actor) -> Number {
        Number::ZERO
    }

    /// The distance between two places, before any `radius` is taken off. `None` leaves it to the plane.
    fn distance(&self, from: Located, to: Located) -> Option<Number> {
        None
    }

    /// The most by which [`distance`](Self::distance) is ever shorter than the plane's. Searches look that much further.
    fn margin(&self) -> Number {
        Number::ZERO
    }

    /// Whether nothing hides an actor from one that has it within its `sight`.
    fn sees(&self, watcher: Located, seen: Located) -> bool {
        true
    }

    /// Where an actor that is made or placed at a point comes to stand. `None` means that it can't.
    fn stand(&mut self, actor: Actor, at: Point) -> Option<Point> {
        Some(at)
    }

    /// Where an actor that is pushed, is pulled or walks from one point to another comes to rest.
    fn shove(&mut self, actor: Actor, from: Point, to: Point) -> Point {
        to
    }
}

/// A point, and the actor whose place it is.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Located {
    actor: Option<Actor>,
    point: Point,
}

impl Located {
    /// The actor, unless it is a bare point.
    pub fn actor(&self) -> Option<Actor> {
        self.actor
    }

    /// The point.
    pub fn point(&self) -> Point {
        self.point
    }

    pub(crate) fn of(end: End) -> Option<Self> {
        end.spot.point().map(|point| Self { actor: end.actor.some(), point })
    }
}

pub(crate) enum Lent<'a> {
    Plane,
    Shown(&'a dyn Space),
    Given(&'a mut dyn Space),
}

impl Lent<'_> {
    #[inline]
    pub fn reborrowed(&mut self) -> Lent<'_> {
        match self {
            Self::Plane => Lent::Plane,
            Self::Shown(space) => Lent::Shown(*space),
            Self::Given(space) => Lent::Given(*space),
        }
    }

    #[inline]
    pub fn shown(&self) -> Option<&dyn Space> {
        match self {
            Self::Plane => None,
            Self::Shown(space) => Some(*space),
            Self::Given(space) => Some(*space),
        }
    }
}

impl<'a, R: Fit> Kernel<'a, R> {
    /// Uses the game's space for an order.
    #[inline]
    pub fn lend(&mut self, space: &'a mut dyn Space) {
        self.host.space = Lent::Given(space);
    }

    /// `fact(…)`.
    pub fn fact(&self, fact: FactId, first: Actor, second: Actor) -> f64 {
        let space = self.host.space.shown().filter(|_| self.alive(first) && self.alive(second));
        space.map_or(0.0, |space| space.fact(fact, first, second).raw())
    }
}
