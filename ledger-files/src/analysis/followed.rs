//! Which reads the world is told about as they move, and which stats read which.

use super::graph::Graph;
use super::summary::{Input, Moving, Read, Summary, sampled_clause};
use crate::model::{EffectId, Expr, Id, Item, Model, PoolId, ResolvedQuery, StatId};
use crate::source::Span;

/// What is known of a catalog's stats: which are followed, and in what order they can be worked out.
///
/// It can be made of any model. In one with a cycle of stats, the levels of that cycle mean nothing.
#[derive(Clone, Debug)]
pub struct Followed<'m> {
    model: &'m Model,
    /// For each stat that is not followed, a read in its own terms that is not.
    unfollowed: Vec<Option<Unfollowed>>,
    levels: Vec<u32>,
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

impl<'m> Followed<'m> {
    /// Works it out, in time that grows with the size of the model's terms.
    pub fn of(model: &'m Model) -> Self {
        let count = model.stats.len();
        let mut followed = Self {
            unfollowed: vec![None; count],
            levels: vec![0; count],
            model,
            reads: Graph::new(count),
            components: Vec::new(),
        };
        let mut own = vec![None; count];
        for (effect, definition) in model.ranked::<EffectId>() {
            for term in &definition.terms {
                let stat = term.stat.index();
                for formula in term.when.iter().chain([&term.value]) {
                    for read in Summary::of(model, Item::Expr(&formula.expr)).reads {
                        // Every stat counts as followed until the loop below.
                        own[stat] = own[stat].or_else(|| followed.unfollowed(&read));
                        if let Read { input: Input::Moving(Moving::Stat(other)), span, nesting, .. } = read {
                            followed.reads.add(stat, other.index(), StatRead { span, effect, nesting });
                        }
                    }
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
    pub(crate) fn first_in_aura(&self, query: &ResolvedQuery) -> Option<Unfollowed> {
        let clause = sampled_clause(query).map(|(span, words)| Unfollowed { span, cause: Cause::Kind(words) });
        let mut first = clause;
        Item::Query(query).children(&mut |child| first = first.or_else(|| self.first_in(child)));
        let radius = self.model.radius.filter(|&radius| query.looks_at_places() && !self.stat(radius));
        first.or(radius.map(|radius| Unfollowed { span: query.span, cause: Cause::Stat(radius) }))
    }

    /// The first read in an expression or an inner query that is not followed.
    pub(crate) fn first_in(&self, item: Item) -> Option<Unfollowed> {
        Summary::of(self.model, item).reads.iter().find_map(|read| self.unfollowed(read))
    }

    /// Why one read is not followed, if it is not.
    pub(crate) fn unfollowed(&self, read: &Read) -> Option<Unfollowed> {
        let cause = match read.input {
            Input::Sampled(words) | Input::Searched(words) => Cause::Kind(words),
            Input::Moving(Moving::Stat(stat)) if !self.stat(stat) => Cause::Stat(stat),
            Input::Moving(Moving::Pool(pool)) if self.model[pool].drift.is_some() => Cause::Drifts(pool),
            Input::Moving(_) | Input::AnyTag | Input::AnyInstances | Input::Candidates(_) => return None,
        };
        Some(Unfollowed { span: read.span, cause })
    }
}
