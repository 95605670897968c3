//! A query's filters: which actors it may find, and whether one passes.

use crate::kernel::{End, prelude::*};
use crate::{
    index::{
        grid::Grid,
        nearby::{Batch, Nearby},
    },
    state::chain::Cursor,
};

/// Looking in this many cells costs as much as asking about one actor.
const CELLS_FOR_AN_ACTOR: u64 = 4;

/// A query, with its computed clauses worked out.
#[derive(Clone, Copy, Debug)]
pub struct Criteria {
    /// What is fixed about it.
    pub row: QueryRow,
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

/// A walk over all the actors that a query might find.
#[derive(Clone, Copy)]
pub(crate) enum Candidates {
    /// In pile order, or the order made.
    Listed(Cursor),
    Nearby(Nearby),
}

impl Candidates {
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn next<'b>(&mut self, state: &State<'_, impl Fit>, batch: &'b mut Batch) -> Option<&'b mut [u32]> {
        match self {
            Self::Listed(cursor) => cursor.next(state).map(|slot| batch.of_one(slot)),
            Self::Nearby(nearby) => nearby.next(state, batch),
        }
    }
}

impl Criteria {
    #[inline]
    fn needs_place(&self) -> bool {
        self.row.area != Area::Anywhere || self.row.ranking == Ranking::Nearest
    }
}

impl<R: Fit> Kernel<'_, R> {
    /// Begins a query of the catalog's.
    #[inline]
    pub fn query(&self, frame: &Frame<'_>, id: QueryId) -> Criteria {
        self.query_like(frame, self.tables()[id])
    }

    /// Begins a query, with each clause as it is when unsaid.
    #[inline]
    pub fn query_like(&self, frame: &Frame<'_>, row: QueryRow) -> Criteria {
        let (none, nowhere) = (Actor::NONE, End::at(Spot::NOWHERE));
        Criteria {
            row,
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
    pub(crate) fn query_of(&mut self, search: &Search, frame: &Frame<'_>) -> Criteria {
        let site = core::mem::replace(&mut self.site, crate::kernel::run::body::NO_STEP);
        let query = R::query(self, search.clauses, frame);
        self.site = site;
        query
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn candidates(&self, query: &Criteria, reach: f64) -> Option<Candidates> {
        let state = &self.state;
        if let Some(pile) = query.row.pile {
            return Some(Candidates::Listed(state.cursor(state.pile_of(state.find(query.keeper)?, pile.0))));
        }
        let centre = query.centre.spot;
        match query.row.area {
            _ if query.needs_place() && !centre.is_somewhere() => None,
            Area::Anywhere => Some(Candidates::Listed(state.cursor(state.made()))),
            _ => Some(self.candidates_near(centre, reach)),
        }
    }

    /// All the actors within reach of a place, and some others.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn candidates_near(&self, centre: Spot, reach: f64) -> Candidates {
        let state = &self.state;
        let nearby = state.nearby(self.tables(), Grid::Placed, centre, reach + self.slack());
        let has_fewer_actors = nearby.cells() > CELLS_FOR_AN_ACTOR * u64::from(state.header().actors.used);
        if has_fewer_actors { Candidates::Listed(state.cursor(state.made())) } else { Candidates::Nearby(nearby) }
    }

    /// An actor's distance from the centre if it is in the query's area, or 0 if the query asks for no place.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn in_area(&mut self, query: &Criteria, reach: f64, slot: u32) -> Option<f64> {
        if !query.needs_place() {
            return Some(0.0);
        }
        let actor = End { actor: self.state.actor(slot).handle, spot: self.state.spot(slot) };
        let reach = if query.row.area == Area::Anywhere { millionths::MAX } else { reach };
        let distance = self.distance_within(query.centre, actor, reach)?;
        self.in_shape(query, actor).then_some(distance)
    }

    /// Whether an actor is in the query's cone or line, if it has one, however far away.
    #[inline]
    pub(crate) fn in_shape(&self, query: &Criteria, actor: End) -> bool {
        matches!(query.row.area, Area::Anywhere | Area::Within) || self.is_ahead(query, actor)
    }

    /// Whether a place is in the query's cone or line. One that points nowhere holds only its own centre.
    fn is_ahead(&self, query: &Criteria, actor: End) -> bool {
        let (offset, toward) = (actor.spot - query.centre.spot, query.toward.spot);
        let Some(heading) = query.centre.spot.toward(toward).filter(|_| toward.is_somewhere()) else {
            return toward.is_somewhere() && offset.length() == 0.0;
        };
        let along = offset.dot(heading);
        let aside = (offset - heading * along).length();
        if query.row.area == Area::Line {
            return !millionths::less(along, 0.0) && !millionths::less(query.spread, aside);
        }
        let degrees = libm::atan2(aside, along + 0.0).to_degrees() * millionths::ONE;
        !millionths::less(query.spread / 2.0, degrees)
    }
}
