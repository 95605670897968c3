//! Which reads the world is told about as they move, and which stats read which.

use super::graph::Graph;
use crate::model::{EffectId, Expr, HeldRead, Id, Item, Model, Node, PoolId, Query, Ranking, StatId, Take};
use crate::source::Span;

/// What is known of a catalog's stats: which are followed, and in what order they can be worked out.
///
/// It can be made of any model. In one with a cycle of stats, the levels of that cycle mean nothing.
#[derive(Clone, Debug)]
pub struct Followed {
    /// For each stat that is not followed, a read in its own terms that is not.
    unfollowed: Vec<Option<Unfollowed>>,
    levels: Vec<u32>,
    drifting: Vec<bool>,
    /// The `radius` stat.
    radius: Option<StatId>,
    /// From each stat to those that its terms read.
    pub(crate) reads: Graph<StatRead>,
    /// The stats that read each other, each group after all that it reads.
    pub(crate) components: Vec<Vec<usize>>,
}

/// One term's read of a stat.
#[derive(Clone, Copy, Debug)]
pub(crate) struct StatRead {
    pub span: Span,
    pub effect: EffectId,
    /// How far down in the term's expression it stands, from 1.
    pub nesting: u32,
}

/// A read that can move without the world being told.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Unfollowed {
    pub span: Span,
    pub cause: Cause,
}

/// Why a read is not followed.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Cause {
    /// It is of this kind, which never is.
    Kind(&'static str),
    /// The pool drifts.
    Drifts(PoolId),
    /// The stat's terms read what is not followed.
    Stat(StatId),
}

impl Followed {
    /// Works it out, in time that grows with the size of the model's terms.
    pub fn of(model: &Model) -> Self {
        let count = model.stats.len();
        let mut followed = Self {
            unfollowed: vec![None; count],
            levels: vec![0; count],
            drifting: model.pools.iter().map(|pool| pool.drift.is_some()).collect(),
            radius: model.radius,
            reads: Graph::new(count),
            components: Vec::new(),
        };
        let mut own = vec![None; count];
        for (effect, definition) in model.ranked::<EffectId>() {
            for term in &definition.terms {
                let stat = term.stat.index();
                for formula in term.when.iter().chain([&term.value]) {
                    // Every stat counts as followed until the loop below.
                    own[stat] = own[stat].or_else(|| followed.first_in(Item::Expr(&formula.expr)));
                    stat_reads(model, Item::Expr(&formula.expr), 1, &mut |read, span, nesting| {
                        followed.reads.add(stat, read.index(), StatRead { span, effect, nesting });
                    });
                }
            }
        }
        followed.unfollowed = own;
        followed.components = followed.reads.components();
        for &stat in followed.components.iter().flatten() {
            for &(read, StatRead { span, .. }) in followed.reads.edges(stat) {
                followed.levels[stat] = followed.levels[stat].max(followed.levels[read].saturating_add(1));
                if followed.unfollowed[stat].is_none() && followed.unfollowed[read].is_some() {
                    followed.unfollowed[stat] = Some(Unfollowed { span, cause: Cause::Stat(StatId::from_index(read)) });
                }
            }
        }
        followed
    }

    /// Whether all that the stat's terms read is followed.
    pub fn stat(&self, stat: StatId) -> bool {
        self.unfollowed[stat.index()].is_none()
    }

    /// Greater than the level of every stat that its terms read; 0 if they read none.
    pub fn level(&self, stat: StatId) -> u32 {
        self.levels[stat.index()]
    }

    /// Whether every read in the expression is followed.
    pub fn expr(&self, expr: &Expr) -> bool {
        self.first_in(Item::Expr(expr)).is_none()
    }

    /// A read in the stat's own terms that is not followed.
    pub(crate) fn first_in_stat(&self, stat: StatId) -> Option<Unfollowed> {
        self.unfollowed[stat.index()]
    }

    /// The first read in an aura's query that it can't follow.
    pub(crate) fn first_in_aura(&self, query: &Query) -> Option<Unfollowed> {
        let radius = self.radius.filter(|&radius| measures(query) && !self.stat(radius));
        (unfollowed_clause(query))
            .or_else(|| self.first_below(Item::Query(query)))
            .or(radius.map(|radius| Unfollowed { span: query.span, cause: Cause::Stat(radius) }))
    }

    /// The first read in an expression or an inner query that is not followed.
    pub(crate) fn first_in(&self, item: Item) -> Option<Unfollowed> {
        let own = match item {
            Item::Expr(expr) => self.cause(&expr.node).map(|cause| Unfollowed { span: expr.span, cause }),
            Item::Query(query) if measures(query) => {
                Some(Unfollowed { span: query.span, cause: Cause::Kind("a search by place") })
            }
            Item::Query(query) => unfollowed_clause(query),
            Item::Step(_) | Item::Filter(_) => None,
        };
        own.or_else(|| self.first_below(item))
    }

    fn first_below(&self, item: Item) -> Option<Unfollowed> {
        let mut first = None;
        item.children(&mut |child| first = first.or_else(|| self.first_in(child)));
        first
    }

    fn cause(&self, node: &Node) -> Option<Cause> {
        Some(Cause::Kind(match node {
            Node::Stat(_, stat) => return (!self.stat(*stat)).then_some(Cause::Stat(*stat)),
            Node::Pool(_, pool) => return self.drifting[pool.index()].then_some(Cause::Drifts(*pool)),
            Node::OwnLeft | Node::Held { read: HeldRead::Left, .. } => "an effect's time left",
            Node::OwnAge => "an effect's age",
            Node::Cooldown(..) => "a cooldown",
            Node::Distance(..) => "a distance",
            Node::Seen(..) => "what a side sees",
            Node::Fact(..) => "a fact",
            Node::Sum(..) => "a sum over actors",
            Node::Chance(..) | Node::Random(..) | Node::Roll(..) => "a draw",
            _ => return None,
        }))
    }
}

/// Whether a query's result depends on where actors stand.
fn measures(query: &Query) -> bool {
    query.measures() || query.chain.is_some()
}

/// A clause that looks at more of an actor than its side, tags, pile and place.
fn unfollowed_clause(query: &Query) -> Option<Unfollowed> {
    let (span, kind) = match (&query.condition, &query.ranking, &query.take) {
        (Some(condition), ..) => (condition.span, "a 'where'"),
        (_, Some(Ranking::Lowest(key) | Ranking::Highest(key)), _) => (key.span, "a ranking of actors"),
        (.., Take::Random(..)) => (query.span, "a draw"),
        _ => return None,
    };
    Some(Unfollowed { span, cause: Cause::Kind(kind) })
}

/// Gives each stat that working out `item` reads, with where and how deep. Measuring reads `radius`, and `seen` `sight`.
fn stat_reads(model: &Model, item: Item, nesting: u32, found: &mut dyn FnMut(StatId, Span, u32)) {
    let (stats, span) = match item {
        Item::Expr(Expr { node: Node::Stat(_, stat), span, .. }) => ([Some(*stat), None], *span),
        Item::Expr(Expr { node: Node::Distance(..), span, .. }) => ([model.radius, None], *span),
        Item::Expr(Expr { node: Node::Seen(..), span, .. }) => ([model.sight, model.radius], *span),
        Item::Query(query) if measures(query) => ([model.radius, None], query.span),
        _ => ([None, None], Span::default()),
    };
    stats.into_iter().flatten().for_each(|stat| found(stat, span, nesting));
    item.children(&mut |child| stat_reads(model, child, nesting + 1, found));
}
