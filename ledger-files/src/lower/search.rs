//! The rows and the code of queries.

use ledger_runtime::internal::millionths::ONE;
use ledger_runtime::internal::tables::{Area, Noun, Pick, PileId, QueryId, QueryRow, Ranking, StreamId, TagList};

use super::code::{Clause, Expr, LoweredQuery, Method, Row, Search};
use super::op::Op;
use super::rows::push;
use super::writer::*;
use crate::model::{self, Node, Shape, Side, TagId, TagTest, Take};

impl Writer<'_, '_> {
    pub(super) fn search(
        &mut self,
        method: Method,
        written: &model::ResolvedQuery,
        addend: Option<&model::Expr>,
    ) -> Expr {
        let (query, it) = (self.query(written), self.bind(written.it));
        let tags = self.is_filtered_by_code(&written.tags).then(|| {
            let candidate = self.read(written.it);
            passes(&written.tags, |tag| call(Op::Has, [candidate.clone(), self.tag(tag)]))
        });
        let condition = written.condition.as_ref().map(|condition| self.expr(condition));
        let filter = (tags.is_some() || condition.is_some()).then(|| all(tags.into_iter().chain(condition)));
        let (rank, addend) = (written.rank_key().map(|key| self.expr(key)), addend.map(|addend| self.expr(addend)));
        Expr::Search(Box::new(Search { method, query, it, filter, rank, addend }))
    }

    pub(super) fn query(&mut self, query: &model::ResolvedQuery) -> LoweredQuery {
        let row = self.query_row(query);
        let row = match &mut self.catalog {
            Some(catalog) => Row::Listed(QueryId(push(&mut catalog.rows.queries, row))),
            None => Row::Own(row),
        };
        LoweredQuery { row, clauses: self.clauses(query) }
    }

    /// A play can't list a tag that has no bit, so its code asks for the tags instead.
    fn is_filtered_by_code(&self, test: &TagTest) -> bool {
        let lacks_bit = |tag: &TagId| self.tables.tags[tag.index()].mask == 0;
        self.catalog.is_none() && test.having.iter().chain(&test.unless).any(lacks_bit)
    }

    fn query_row(&mut self, query: &model::ResolvedQuery) -> QueryRow {
        let by_code = self.is_filtered_by_code(&query.tags);
        QueryRow {
            pick: match &query.take {
                Take::One => Pick::One,
                Take::All => Pick::All,
                Take::UpTo(_) if query.chain.is_some() => Pick::Chain,
                Take::UpTo(_) => Pick::UpTo,
                Take::Random(_, stream) => Pick::Random(StreamId(stream.0)),
                Take::Top(_) => Pick::Top,
            },
            noun: noun(query.side),
            pile: query.pile.as_ref().map(|pile| PileId(pile.pile.0)),
            area: match (&query.within, &query.shape) {
                (None, _) => Area::Anywhere,
                (Some(_), None) => Area::Within,
                (Some(_), Some(Shape::Cone { .. })) => Area::Cone,
                (Some(_), Some(Shape::Line { .. })) => Area::Line,
            },
            filtered: by_code || query.condition.is_some(),
            ranking: match query.ranking {
                None => Ranking::Unsaid,
                Some(model::Ranking::Nearest) => Ranking::Nearest,
                Some(model::Ranking::Lowest(_)) => Ranking::Lowest,
                Some(model::Ranking::Highest(_)) => Ranking::Highest,
            },
            ..tagged(&query.tags, |tags| if by_code { TagList::EMPTY } else { self.tag_list(tags).0 })
        }
    }

    /// Those that differ from what the kernel starts a query with.
    fn clauses(&mut self, query: &model::ResolvedQuery) -> Vec<(Clause, Expr)> {
        let is_holder = |actor: &model::Expr| matches!(actor.node, Node::Holder);
        let mut clauses = Vec::new();
        if let Take::UpTo(count) | Take::Random(count, _) | Take::Top(count) = &query.take
            && count.constant() != Some(ONE)
        {
            clauses.push((Clause::Count, self.expr(count)));
        }
        if query.side != Side::Actors && !is_holder(&query.of) {
            let of = self.expr(&query.of);
            let side = (query.side != Side::Others).then(|| (Clause::Side, call(Op::Side, [of.clone()])));
            clauses.extend([(Clause::Of, of)].into_iter().chain(side));
        }
        clauses.extend(query.pile.as_ref().map(|pile| (Clause::Keeper, self.expr(&pile.keeper))));
        clauses.extend(query.within.as_ref().map(|reach| (Clause::Reach, self.expr(reach))));
        if query.measures() && !query.centre.placed_actor().is_some_and(is_holder) {
            clauses.push((Clause::Centre, self.end(&query.centre)));
        }
        if let Some(Shape::Cone { degrees: spread, toward } | Shape::Line { width: spread, toward }) = &query.shape {
            clauses.extend([(Clause::Spread, self.expr(spread)), (Clause::Toward, self.end(toward))]);
        }
        clauses.extend(query.except.as_ref().map(|except| (Clause::Except, self.expr(except))));
        if let Some(chain) = &query.chain {
            clauses.extend([(Clause::Hop, self.expr(&chain.reach)), (Clause::Start, self.end(&chain.from))]);
        }
        clauses
    }
}

pub(super) fn noun(side: Side) -> Noun {
    match side {
        Side::Actors => Noun::Actor,
        Side::Others => Noun::Other,
        Side::Allies => Noun::Ally,
        Side::Enemies => Noun::Enemy,
    }
}

/// `all actors` that pass a test of their tags.
pub(super) fn tagged(test: &TagTest, mut list: impl FnMut(&[TagId]) -> TagList) -> QueryRow {
    let (having, having_any) =
        if test.any { (TagList::EMPTY, list(&test.having)) } else { (list(&test.having), TagList::EMPTY) };
    let finds_fallen = test.having.contains(&TagId::FALLEN);
    QueryRow { having, having_any, unless: list(&test.unless), finds_fallen, ..QueryRow::EMPTY }
}

/// A test of tags, given the code that asks for one.
pub(super) fn passes(test: &TagTest, has: impl Fn(TagId) -> Expr) -> Expr {
    let having = test.having.iter().map(|&tag| has(tag));
    let having = if test.any { any(having) } else { all(having) };
    all([having].into_iter().chain(test.unless.iter().map(|&tag| not(has(tag)))))
}
