//! A query's filters: which actors it may find, and whether one passes.

use crate::kernel::{End, prelude::*};

/// A query, with its computed clauses worked out.
#[derive(Clone, Copy, Debug)]
pub struct Criteria {
    /// What is fixed about it.
    pub row: QueryRow,
    /// Which of the catalog's it is, unless it is a play's or a game's.
    pub(super) id: Option<QueryId>,
    /// Whom `others` leaves out.
    pub of: Actor,
    /// The side whose allies or enemies it finds.
    pub side: Actor,
    /// Whose pile it looks in.
    pub keeper: Actor,
    /// `within`.
    pub reach: f64,
    /// What `within` and `nearest` measure from.
    pub centre: End,
    /// `except`.
    pub except: Actor,
    /// How many it takes, unless it takes one or all.
    pub count: f64,
    /// A cone's degrees, or a line's width.
    pub spread: f64,
    /// What they point at.
    pub toward: End,
    /// `chaining`.
    pub hop: f64,
    /// The chain's `from`.
    pub start: End,
}

impl Criteria {
    #[inline]
    pub(crate) fn needs_place(&self) -> bool {
        self.row.area != Area::Anywhere || self.row.ranking == Ranking::Nearest
    }

    /// How far from its centre it finds actors, if it needs a place.
    #[inline]
    pub(super) fn farthest(&self) -> f64 {
        if self.row.area == Area::Anywhere { millionths::MAX } else { self.reach }
    }

    /// How many actors it takes.
    #[inline]
    pub(super) fn most(&self) -> u64 {
        match self.row.pick {
            Pick::One => 1,
            Pick::All => u64::MAX,
            Pick::UpTo | Pick::Random(_) | Pick::Top | Pick::Chain => millionths::count(self.count),
        }
    }

    #[inline]
    pub(super) fn ranks_by_distance(&self) -> bool {
        let takes_nearest = matches!(self.row.pick, Pick::One | Pick::UpTo) && self.row.area != Area::Anywhere;
        self.row.ranking == Ranking::Nearest || (self.row.ranking == Ranking::Unsaid && takes_nearest)
    }

    /// Whether its candidates come in the order that it takes them: that of the pile, or the order made.
    #[inline]
    pub(super) fn takes_as_listed(&self) -> bool {
        self.row.area == Area::Anywhere && self.row.ranking == Ranking::Unsaid
    }
}

impl<R: Fit> Kernel<'_, R> {
    /// Begins a query of the catalog's.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn query(&self, frame: &Frame<'_>, id: QueryId) -> Criteria {
        Criteria { id: Some(id), ..self.query_like(frame, self.tables()[id]) }
    }

    /// Begins a query, with each clause as it is when unsaid.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn query_like(&self, frame: &Frame<'_>, row: QueryRow) -> Criteria {
        let (none, nowhere) = (Actor::NONE, End::at(Spot::NOWHERE));
        Criteria {
            row,
            id: None,
            of: frame.holder,
            side: self.side_of_frame(frame),
            keeper: none,
            reach: 0.0,
            centre: self.end_of(frame.holder),
            except: none,
            count: millionths::ONE,
            spread: 0.0,
            toward: nowhere,
            hop: 0.0,
            start: nowhere,
        }
    }

    /// The query of an ability's `target`, or of an aura.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn query_of(&mut self, search: &Search, frame: &Frame<'_>) -> Criteria {
        let site = core::mem::replace(&mut self.site, crate::kernel::run::body::NO_STEP);
        let query = R::query(self, search.clauses, frame);
        self.site = site;
        query
    }

    /// An actor's distance from the centre if it is in the query's area, or 0 if the query asks for no place.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn in_area(&mut self, query: &Criteria, reach: f64, slot: u32) -> Option<f64> {
        match query.row.area {
            _ if !query.needs_place() => Some(0.0),
            Area::Anywhere => self.in_reach(query, millionths::MAX, slot),
            Area::Within | Area::Cone | Area::Line => self.in_reach(query, reach, slot),
        }
    }

    /// An actor's distance from the centre, if it is in the query's shape and within this reach.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn in_reach(&mut self, query: &Criteria, reach: f64, slot: u32) -> Option<f64> {
        let actor = End { actor: self.state.actor(slot).handle, spot: self.state.spot(slot) };
        let distance = self.distance_within(query.centre, actor, reach)?;
        self.in_shape(query, actor).then_some(distance)
    }

    /// Whether an actor's centre is well inside a query's circle. No radius need then be read, since a body only ever
    /// brings an actor nearer.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn is_surely_within(&self, query: &Criteria, reach: f64, slot: u32) -> bool {
        self.tables().settings.radius.is_some()
            && query.row.area == Area::Within
            && self.host.space.shown().is_none()
            && (self.state.spot(slot) - query.centre.spot).length() + 1.0 < reach
    }

    /// Whether an actor is in the query's cone or line, if it has one, however far away.
    #[inline]
    pub(crate) fn in_shape(&self, query: &Criteria, actor: End) -> bool {
        matches!(query.row.area, Area::Anywhere | Area::Within)
            || is_ahead(query.row.area, query.spread, query.centre.spot, query.toward.spot, actor.spot)
    }
}

/// Whether a place is in a cone or a line. One that points nowhere holds only its own centre.
fn is_ahead(area: Area, spread: f64, centre: Spot, toward: Spot, spot: Spot) -> bool {
    let offset = spot - centre;
    let Some(heading) = centre.toward(toward).filter(|_| toward.is_somewhere()) else {
        return toward.is_somewhere() && offset.length() == 0.0;
    };
    let along = offset.dot(heading);
    let aside = (offset - heading * along).length();
    if area == Area::Line {
        return !millionths::less(along, 0.0) && !millionths::less(spread, aside);
    }
    let degrees = libm::atan2(aside, along + 0.0).to_degrees() * millionths::ONE;
    !millionths::less(spread / 2.0, degrees)
}
