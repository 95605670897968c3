//! Where a query looks: in a pile, in one side, among all actors, or in the cells round a place.

use crate::kernel::{Criteria, prelude::*};
use crate::{
    index::{
        grid::Grid,
        nearby::{Batch, Layers, Nearby},
    },
    state::chain::{Chain, Cursor},
};

/// Looking in this many cells costs as much as asking about one actor.
pub(super) const CELLS_FOR_AN_ACTOR: u64 = 4;

/// So small a crowd is gone through whole, sooner than the cells to look in are found.
pub(super) const FEW: u32 = 8;

/// The actors that a noun can stand for, and perhaps others.
#[derive(Clone, Copy)]
pub(crate) struct Crowd {
    /// In the order made. It and its length depend only on logical state, so a search may count its effort by them.
    pub list: Chain,
    pub size: u32,
    layers: Layers,
}

/// A walk over all the actors of a crowd that are near a place, and some others.
#[derive(Clone, Copy)]
pub(crate) enum Candidates {
    Listed(Cursor),
    Nearby(Nearby),
}

impl Candidates {
    /// Whether all that it has given are within the distance that it was asked for, centre to centre on the plane.
    #[inline]
    pub fn are_all_within(&self) -> bool {
        matches!(self, Self::Nearby(nearby) if !nearby.has_strayed)
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn next<'b>(&mut self, state: &State<'_, impl Fit>, batch: &'b mut Batch) -> Option<&'b mut [u32]> {
        match self {
            Self::Listed(list) => batch.take_from(state, list),
            Self::Nearby(nearby) => nearby.next(state, batch),
        }
    }
}

impl<R: Fit> Kernel<'_, R> {
    /// Those that a noun stands for, seen from a side, unless there can be none.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn crowd(&self, noun: Noun, side: Actor) -> Option<Crowd> {
        let (state, Header { sides, actors, .. }) = (&self.state, self.state.header());
        let everyone = |layers| Some(Crowd { list: state.made(), size: actors.used, layers });
        let Some(link) = self.tables().settings.allegiance else { return everyone(Layers::Only(0)) };
        if matches!(noun, Noun::Actor | Noun::Other) {
            return everyone(if state.set_is_empty(Set::SecondLayer) { Layers::Only(0) } else { Layers::Both });
        }
        let ours = Some(state.find(side)?).filter(|&ours| state.side_size(ours) != 0);
        if noun == Noun::Ally {
            return Some(self.side_crowd(link, ours?));
        }
        match sides.count() - u32::from(ours.is_some()) {
            0 => None,
            1 => Some(self.side_crowd(link, sides.slots_xor ^ ours.unwrap_or(0))),
            _ => everyone(Layers::Both),
        }
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn side_crowd(&self, allegiance: LinkId, side: u32) -> Crowd {
        let (state, layers) = (&self.state, Layers::Only(self.state.layer_of_side(allegiance, side)));
        Crowd { list: state.referrers(allegiance, side), size: state.side_size(side), layers }
    }

    /// The candidates of a query that needs no place, in pile order or the order made.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn listed(&self, query: &Criteria) -> Option<Cursor> {
        Some(self.state.cursor(match query.row.pile {
            Some(pile) => self.state.pile_of(self.state.find(query.keeper)?, pile.0),
            None => self.crowd(query.row.noun, query.side)?.list,
        }))
    }

    /// The crowd of a query that needs a place. An actor in a pile has none.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn placed_crowd(&self, query: &Criteria) -> Option<Crowd> {
        self.crowd(query.row.noun, query.side).filter(|_| query.row.pile.is_none() && query.centre.spot.is_somewhere())
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn candidates_near(&self, crowd: &Crowd, centre: Spot, reach: f64) -> Candidates {
        if crowd.size <= FEW {
            return Candidates::Listed(self.state.cursor(crowd.list));
        }
        let nearby = self.state.nearby(self.tables(), Grid::Placed, crowd.layers, centre, reach + self.slack());
        let has_fewer_actors = nearby.cells() > CELLS_FOR_AN_ACTOR * u64::from(crowd.size);
        if has_fewer_actors { Candidates::Listed(self.state.cursor(crowd.list)) } else { Candidates::Nearby(nearby) }
    }
}
