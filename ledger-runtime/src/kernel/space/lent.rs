//! The geometry, sight and facts that a game may lend in place of the plane's.

use crate::kernel::{End, Fit, Kernel, Trial};
use crate::state::rows::ActorRow;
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

    /// The same, of points as well as actors, and with their places. Every `fact` is asked here first.
    ///
    /// By default one about two actors is passed on to [`fact`](Self::fact), and one about a point is 0.
    fn fact_about(&self, fact: FactId, first: Party, second: Party) -> Number {
        first.actor.zip(second.actor).map_or(Number::ZERO, |(first, second)| self.fact(fact, first, second))
    }

    /// The distance between two places, before any `radius` is taken off. `None` leaves it to the plane.
    fn distance(&self, from: Located, to: Located) -> Option<Number> {
        None
    }

    /// The most by which [`distance`](Self::distance) is ever shorter than the plane's. Searches look that much further.
    fn margin(&self) -> Number {
        Number::ZERO
    }

    /// Whether nothing hides an actor, or a point, from one that has it within its `sight`.
    fn sees(&self, watcher: Located, seen: Located) -> bool {
        true
    }

    /// Where an actor that is made or placed at a point would come to stand. `None` means that it couldn't.
    ///
    /// A preview asks this. A space that keeps no record of who stands where needs no [`stand`](Self::stand) beside it.
    fn would_stand(&self, actor: Actor, at: Point) -> Option<Point> {
        Some(at)
    }

    /// Where an actor that is pushed, is pulled or walks from one point to another would come to rest.
    ///
    /// A preview asks this, as it does [`would_stand`](Self::would_stand).
    fn would_shove(&self, actor: Actor, from: Point, to: Point) -> Point {
        to
    }

    /// An actor is being made or placed at a point. It gives what [`would_stand`](Self::would_stand) does, and may take
    /// note of it.
    fn stand(&mut self, actor: Actor, at: Point) -> Option<Point> {
        self.would_stand(actor, at)
    }

    /// An actor is being pushed or pulled, or is walking. It gives what [`would_shove`](Self::would_shove) does, and may
    /// take note of it.
    fn shove(&mut self, actor: Actor, from: Point, to: Point) -> Point {
        self.would_shove(actor, from, to)
    }

    /// An actor no longer stands where it did, nor anywhere: it is being put in a pile, or is going.
    fn lift(&mut self, actor: Actor, from: Point) {}

    /// An actor has gone from the world. If it had a place, it has just been [`lift`](Self::lift)ed.
    fn gone(&mut self, actor: Actor) {}
}

/// A point, and the actor whose place it is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, serde::Serialize, serde::Deserialize)]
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

/// What a fact is asked about: an actor, which may have a place, or a bare point.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, serde::Serialize, serde::Deserialize)]
pub struct Party {
    actor: Option<Actor>,
    point: Option<Point>,
}

impl Party {
    /// The actor, unless it is a bare point.
    pub fn actor(&self) -> Option<Actor> {
        self.actor
    }

    /// The point, or the actor's place if it has one.
    pub fn point(&self) -> Option<Point> {
        self.point
    }
}

pub(crate) enum Lent<'a> {
    Plane,
    Shown(&'a dyn Space),
    Given(&'a mut dyn Space),
    Tried(&'a mut dyn Trial),
}

impl Lent<'_> {
    #[inline]
    pub fn reborrowed(&mut self) -> Lent<'_> {
        match self {
            Self::Plane => Lent::Plane,
            Self::Shown(space) => Lent::Shown(*space),
            Self::Given(space) => Lent::Given(*space),
            Self::Tried(trial) => Lent::Tried(*trial),
        }
    }

    /// The space, if it may be told of what happens.
    #[inline]
    pub fn given(&mut self) -> Option<&mut dyn Space> {
        match self {
            Self::Plane | Self::Shown(_) => None,
            Self::Given(space) => Some(*space),
            Self::Tried(trial) => Some(*trial),
        }
    }

    #[inline]
    pub fn shown(&self) -> Option<&dyn Space> {
        match self {
            Self::Plane => None,
            Self::Shown(space) => Some(*space),
            Self::Given(space) => Some(*space),
            Self::Tried(trial) => Some(*trial),
        }
    }
}

impl<'a, R: Fit> Kernel<'a, R> {
    /// Uses the game's space for an order.
    #[inline]
    pub fn lend(&mut self, space: &'a mut dyn Space) {
        self.host.space = Lent::Given(space);
    }

    /// Tells the space that an actor is going. Its columns are still as it left them.
    #[inline]
    pub(crate) fn tell_going(&mut self, slot: u32) {
        if let Lent::Tried(trial) = &mut self.host.space {
            let (actor, columns) = self.state.actor_and_columns(slot);
            trial.going(actor.handle, actor.is(ActorRow::FALLEN), columns);
        } else if let Lent::Given(space) = &mut self.host.space {
            space.gone(self.state.actor(slot).handle);
        }
    }

    /// `fact(…)`.
    pub fn fact(&self, fact: FactId, first: Actor, second: Actor) -> f64 {
        self.fact_at(fact, self.end_of(first), self.end_of(second))
    }

    /// The same, where either may be a point. It is 0 of an actor that has gone, or of no place.
    pub fn fact_at(&self, fact: FactId, first: End, second: End) -> f64 {
        let party = |End { actor, spot }| {
            let exists = if actor == Actor::NONE { spot.is_somewhere() } else { self.alive(actor) };
            exists.then(|| Party { actor: actor.some(), point: spot.point() })
        };
        let Some(space) = self.host.space.shown() else { return 0.0 };
        party(first).zip(party(second)).map_or(0.0, |(first, second)| space.fact_about(fact, first, second).raw())
    }
}
