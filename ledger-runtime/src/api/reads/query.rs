//! The game's own queries.

use core::fmt;

use arrayvec::ArrayVec;

use crate::{
    api::{
        access::{Reading, Reads},
        catalog::Catalog,
        few::Few,
        orders::ability::Aim,
        world::World,
    },
    catalog::tables::{Area, Noun, PileId, QueryRow, TagId},
    kernel::{Asked, End, Frame, Kernel},
    value::{handle::Actor, millionths, number::Number, point::Point},
};

/// How many actors [`Query::iter`] finds in one search. With nowhere to sort them, it searches again for the next ones.
const BATCH: usize = 128;

/// # Queries
impl<C: Catalog, A: Reads<C>> World<C, A> {
    /// Starts a query, as content's `all actors`.
    #[doc = example!(
        "assert_eq!(world.query().enemies_of(anna).within(8, anna).count(), 1);"
        "assert_eq!(world.query().having(Tag::Hero).nearest((1.5, 0)), Some(boris.actor()));"
    )]
    pub fn query(&self) -> Query<'_> {
        let clauses = Clauses { of: Actor::NONE, keeper: Actor::NONE, except: Actor::NONE, within: None };
        Query { world: self.reading(), row: QueryRow::EMPTY, clauses, tags: Few::new() }
    }
}

/// A search for actors, with the meaning that content's queries have.
///
/// It passes over the fallen unless it has `having(Tag::Fallen)`, and those in piles unless it names the pile. It holds
/// 16 tags; with more, it finds no one.
#[derive(Clone)]
#[must_use = "end it with `iter`, `first`, `count` or `nearest`"]
pub struct Query<'w> {
    world: Reading<'w>,
    row: QueryRow,
    clauses: Clauses,
    /// Each with whether an actor must have it, or must not.
    tags: Few<(TagId, bool), 16>,
}

#[derive(Clone, Copy)]
struct Clauses {
    of: Actor,
    keeper: Actor,
    except: Actor,
    within: Option<(Number, Aim)>,
}

impl<'w> Query<'w> {
    /// Only an actor's enemies.
    pub fn enemies_of(mut self, actor: impl Into<Actor>) -> Self {
        (self.row.noun, self.clauses.of) = (Noun::Enemy, actor.into());
        self
    }

    /// Only an actor's allies. One that is on a side is its own ally.
    pub fn allies_of(mut self, actor: impl Into<Actor>) -> Self {
        (self.row.noun, self.clauses.of) = (Noun::Ally, actor.into());
        self
    }

    /// Only the items in a pile.
    pub fn in_pile(mut self, keeper: impl Into<Actor>, pile: impl Into<PileId>) -> Self {
        (self.row.pile, self.clauses.keeper) = (Some(pile.into()), keeper.into());
        self
    }

    /// Only those with a tag.
    pub fn having(mut self, tag: impl Into<TagId>) -> Self {
        let tag = tag.into();
        self.row.finds_fallen |= tag == TagId::FALLEN;
        self.tags.push((tag, true));
        self
    }

    /// Only those without a tag.
    pub fn unless(mut self, tag: impl Into<TagId>) -> Self {
        self.tags.push((tag.into(), false));
        self
    }

    /// Only those within a distance of an actor or a point, the edge included.
    pub fn within(mut self, reach: impl Into<Number>, of: impl Into<Aim>) -> Self {
        (self.row.area, self.clauses.within) = (Area::Within, Some((reach.into(), of.into())));
        self
    }

    /// All but one.
    pub fn except(mut self, actor: impl Into<Actor>) -> Self {
        self.clauses.except = actor.into();
        self
    }

    /// Those that it finds, in the order made.
    pub fn iter(&self) -> impl Iterator<Item = Actor> + Clone + use<'w> {
        let (query, mut batch, mut given) = (self.clone(), self.batch_after(Actor::NONE), 0);
        core::iter::from_fn(move || {
            if given == BATCH {
                (batch, given) = (query.batch_after(batch[BATCH - 1]), 0);
            }
            let actor = *batch.get(given)?;
            given += 1;
            Some(actor)
        })
    }

    /// The first made of those that it finds.
    pub fn first(&self) -> Option<Actor> {
        let mut first = None;
        self.each(&mut |actor| first = Some(first.map_or(actor, |first| actor.min(first))));
        first
    }

    /// How many it finds.
    pub fn count(&self) -> usize {
        let mut count = 0;
        self.each(&mut |_| count += 1);
        count
    }

    /// The one nearest an actor or a point, of those with a place. A tie goes to the first made.
    pub fn nearest(&self, to: impl Into<Aim>) -> Option<Actor> {
        let (mut kernel, mut best) = (self.world.kernel(), None);
        let from = to.into().end(&kernel);
        self.each(&mut |actor| {
            if let Some(found) = distance(&mut kernel, from, actor.into()).map(|distance| (distance, actor)) {
                best = Some(best.map_or(found, |best| found.min(best)));
            }
        });
        best.map(|(_, actor)| actor)
    }

    /// The first that it finds of those made after this one, in order.
    fn batch_after(&self, last: Actor) -> ArrayVec<Actor, BATCH> {
        let mut batch = ArrayVec::<Actor, BATCH>::new();
        self.each(&mut |actor| {
            if actor > last && (!batch.is_full() || actor < batch[BATCH - 1]) {
                batch.truncate(BATCH - 1);
                batch.insert(batch.partition_point(|&other| other < actor), actor);
            }
        });
        batch
    }

    /// Visits those that it finds, in no order.
    fn each(&self, visit: &mut dyn FnMut(Actor)) {
        let (world, mut kernel, clauses) = (self.world, self.world.kernel(), self.clauses);
        let Some(tags) = self.tags.all().filter(|_| self.row.pile.is_none_or(|pile| world.defined(pile).is_some()))
        else {
            return;
        };
        let mut query = kernel.query_like(&Frame::game(Actor::NONE), QueryRow { filtered: true, ..self.row });
        (query.of, query.side) = (clauses.of, kernel.side(clauses.of));
        (query.keeper, query.except) = (clauses.keeper, clauses.except);
        if let Some((reach, centre)) = clauses.within {
            (query.reach, query.centre) = (reach.raw(), centre.end(&kernel));
        }
        let mut filter = |_: &mut Kernel<'_>, _: Asked, actor: Actor| {
            if tags.iter().all(|&(tag, wanted)| world.has(actor, tag) == wanted) { millionths::ONE } else { 0.0 }
        };
        kernel.each_match(&query, Some(&mut filter), visit);
    }
}

impl fmt::Debug for Query<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_list().entries(self.iter()).finish()
    }
}

/// # Sides, sight and distance
impl<C: Catalog, A: Reads<C>> World<C, A> {
    /// Whether two actors are on one side.
    pub fn are_allies(&self, first: impl Into<Actor>, second: impl Into<Actor>) -> bool {
        self.reading().kernel().are_allies(first.into(), second.into())
    }

    /// Whether two actors are on different sides.
    pub fn are_enemies(&self, first: impl Into<Actor>, second: impl Into<Actor>) -> bool {
        self.reading().kernel().are_enemies(first.into(), second.into())
    }

    /// Whether the first one's side sees the second, as content's `seen`.
    pub fn sees(&self, watcher: impl Into<Actor>, seen: impl Into<Actor>) -> bool {
        self.reading().kernel().seen(watcher.into(), seen.into())
    }

    /// Whether an actor's side sees a point.
    pub fn sees_point(&self, watcher: impl Into<Actor>, point: impl Into<Point>) -> bool {
        self.reading().kernel().seen_at(watcher.into(), End::at(point.into().into()))
    }

    /// Whether an actor sees another, or a point, with its own eyes, as content's `spots`.
    pub fn spots(&self, watcher: impl Into<Actor>, seen: impl Into<Aim>) -> bool {
        let mut kernel = self.reading().kernel();
        let seen = seen.into().end(&kernel);
        kernel.spots(watcher.into(), seen)
    }

    /// How far apart two actors or points are, as content measures it. It is `None` if either has no place.
    pub fn distance(&self, from: impl Into<Aim>, to: impl Into<Aim>) -> Option<Number> {
        let mut kernel = self.reading().kernel();
        let from = from.into().end(&kernel);
        distance(&mut kernel, from, to.into())
    }
}

fn distance(kernel: &mut Kernel<'_>, from: End, to: Aim) -> Option<Number> {
    let to = to.end(kernel);
    (from.spot.is_somewhere() && to.spot.is_somewhere()).then(|| Number::from_raw(kernel.distance(from, to)))
}
