//! The space of a play: the facts that it gives, over the plane or over what a recording's space answered.

use std::collections::BTreeMap;

use ledger_runtime::internal::Playhead;
use ledger_runtime::{Actor, FactId, Located, Number, Party, Point, Request, Space};

#[derive(Clone, Default)]
pub(super) struct Answers<'a> {
    pub facts: BTreeMap<(FactId, Subject, Subject), Number>,
    /// After a `replay`, it moves on with each order.
    pub playhead: Option<Playhead<'a>>,
}

impl Answers<'_> {
    pub fn is_the_plane(&self) -> bool {
        self.facts.is_empty() && self.recorded().is_none()
    }

    fn recorded(&self) -> Option<&dyn Space> {
        self.playhead.as_ref()?.shown()
    }

    fn told(&mut self) -> Option<&mut dyn Space> {
        self.playhead.as_mut()?.space()
    }
}

impl Space for Answers<'_> {
    fn fact_about(&self, fact: FactId, first: Party, second: Party) -> Number {
        let [one, other] = [first, second].map(|party| match (party.actor(), party.point()) {
            (None, Some(point)) => Subject::at(point),
            (actor, _) => Subject::Actor(actor.unwrap_or(Actor::NONE)),
        });
        let recorded = || self.recorded().map(|space| space.fact_about(fact, first, second));
        self.facts.get(&(fact, one, other)).copied().or_else(recorded).unwrap_or_default()
    }

    fn distance(&self, from: Located, to: Located) -> Option<Number> {
        self.recorded()?.distance(from, to)
    }

    fn margin(&self) -> Number {
        self.recorded().map_or(Number::ZERO, Space::margin)
    }

    fn sees(&self, watcher: Located, seen: Located) -> bool {
        self.recorded().is_none_or(|space| space.sees(watcher, seen))
    }

    fn stand(&mut self, actor: Actor, at: Point) -> Option<Point> {
        self.told().map_or(Some(at), |space| space.stand(actor, at))
    }

    fn shove(&mut self, actor: Actor, from: Point, to: Point) -> Point {
        self.told().map_or(to, |space| space.shove(actor, from, to))
    }

    fn lift(&mut self, actor: Actor, from: Point) {
        self.told().into_iter().for_each(|space| space.lift(actor, from));
    }

    fn gone(&mut self, actor: Actor) {
        self.told().into_iter().for_each(|space| space.gone(actor));
    }
}

/// What a fact or a request is about.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Subject {
    Actor(Actor),
    Point([Number; 2]),
}

impl Subject {
    fn at(point: Point) -> Self {
        Self::Point([point.x(), point.y()])
    }

    pub fn of(request: &Request) -> Self {
        request.point().map_or(Self::Actor(request.subject()), Self::at)
    }
}
