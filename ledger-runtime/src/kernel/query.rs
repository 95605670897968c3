//! A query's filters: which actors it may find, and whether one passes.

use super::{End, prelude::*};
use crate::{
    index::grid::{Grid, Nearby},
    state::chain::Cursor,
};

/// A query, with its computed clauses worked out.
#[derive(Clone, Copy, Debug)]
pub struct Query {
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
pub(super) enum Candidates {
    /// In pile order, or the order made.
    Listed(Cursor),
    Nearby(Nearby),
}

impl Candidates {
    #[inline]
    pub fn next(&mut self, state: &State<'_>) -> Option<u32> {
        match self {
            Self::Listed(cursor) => cursor.next(state),
            Self::Nearby(nearby) => nearby.next(state),
        }
    }
}

impl Query {
    #[inline]
    fn needs_place(&self) -> bool {
        self.row.area != Area::Anywhere || self.row.ranking == Ranking::Nearest
    }
}

impl Kernel<'_> {
    /// Begins a query of the catalog's.
    #[inline]
    pub fn query(&self, frame: &Frame<'_>, id: QueryId) -> Query {
        self.query_like(frame, self.tables()[id])
    }

    /// Begins a query, with each clause as it is when unsaid.
    pub fn query_like(&self, frame: &Frame<'_>, row: QueryRow) -> Query {
        let (none, nowhere) = (Actor::NONE, End::at(Spot::NOWHERE));
        Query {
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
    pub(super) fn query_of(&mut self, search: &Search, frame: &Frame<'_>) -> Query {
        let site = core::mem::replace(&mut self.site, super::body::NO_STEP);
        let query = self.rules().query(self, search.clauses, frame);
        self.site = site;
        query
    }

    pub(super) fn candidates(&self, query: &Query) -> Option<Candidates> {
        let state = &self.state;
        if let Some(pile) = query.row.pile {
            return Some(Candidates::Listed(state.cursor(state.pile_of(state.find(query.keeper)?, pile.0))));
        }
        let centre = query.centre.spot;
        match query.row.area {
            _ if query.needs_place() && !centre.is_somewhere() => None,
            Area::Anywhere => Some(Candidates::Listed(state.cursor(state.made()))),
            _ => Some(self.candidates_near(centre, centre, query.reach)),
        }
    }

    /// All the actors within reach of the line between two places, and some others.
    pub(super) fn candidates_near(&self, from: Spot, to: Spot, reach: f64) -> Candidates {
        let state = &self.state;
        let nearby = state.nearby(self.tables(), Grid::Placed, from, to, reach + self.slack());
        let has_fewer_actors = nearby.cells() > state.header().actors.used.into();
        if has_fewer_actors { Candidates::Listed(state.cursor(state.made())) } else { Candidates::Nearby(nearby) }
    }

    /// What an actor's `allegiance` link holds, which may have gone.
    #[inline]
    fn side_held(&self, slot: u32) -> Actor {
        let (tables, Some(link)) = (self.tables(), self.tables().settings.allegiance) else { return Actor::NONE };
        Actor(self.state.word(self.state.column_at(slot, tables[link].column)))
    }

    /// Whether an actor passes all of a query's filters but its area and its `where`.
    #[inline]
    pub(super) fn admits(&self, query: &Query, slot: u32) -> bool {
        let (tables, row, actor) = (self.tables(), &query.row, self.state.actor(slot));
        let is_where_asked = match row.pile {
            None => !actor.is(ActorRow::PILED),
            Some(pile) => {
                self.keeper(actor.handle).some() == Some(query.keeper) && self.state.item(slot).pile == pile.0
            }
        };
        let is_noun = match row.noun {
            Noun::Actor => true,
            Noun::Other => actor.handle != query.of,
            Noun::Ally => query.side != Actor::NONE && self.side_held(slot) == query.side,
            Noun::Enemy => {
                let side = self.side_held(slot);
                query.side != Actor::NONE && side != query.side && self.alive(side)
            }
        };
        let has = |&tag: &TagId| self.state.has_tag(tables, slot, Tag { id: tag, mask: 0 });
        let has_any = |list: &TagList| {
            actor.tags & list.mask != 0 || (!list.rest.is_empty() && tables[list.rest].iter().any(has))
        };
        is_noun
            && is_where_asked
            && !actor.is(passed_over(row))
            && actor.handle != query.except
            && actor.tags & row.having.mask == row.having.mask
            && (row.having.rest.is_empty() || tables[row.having.rest].iter().all(has))
            && !has_any(&row.unless)
            && ((row.having_any.mask == 0 && row.having_any.rest.is_empty()) || has_any(&row.having_any))
    }

    /// An actor's distance from the centre if it is in the query's area, or 0 if the query asks for no place.
    #[inline]
    pub(super) fn in_area(&mut self, query: &Query, slot: u32) -> Option<f64> {
        if !query.needs_place() {
            return Some(0.0);
        }
        let actor = End { actor: self.state.actor(slot).handle, spot: self.state.spot(slot) };
        let reach = if query.row.area == Area::Anywhere { millionths::MAX } else { query.reach };
        let distance = self.distance_within(query.centre, actor, reach)?;
        self.in_shape(query, actor).then_some(distance)
    }

    /// Whether an actor is in the query's cone or line, if it has one, however far away.
    #[inline]
    pub(super) fn in_shape(&self, query: &Query, actor: End) -> bool {
        matches!(query.row.area, Area::Anywhere | Area::Within) || self.is_ahead(query, actor)
    }

    /// Whether a place is in the query's cone or line. One that points nowhere holds only its own centre.
    fn is_ahead(&self, query: &Query, actor: End) -> bool {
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

/// The flags of an actor that a query doesn't find.
#[inline]
pub(super) fn passed_over(row: &QueryRow) -> u16 {
    let fallen = if row.finds_fallen { 0 } else { ActorRow::FALLEN };
    fallen | if row.pick == Pick::Top { 0 } else { ActorRow::DESTROYED }
}
