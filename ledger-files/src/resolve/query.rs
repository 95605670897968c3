//! Queries, and whom a step acts on.

use super::Resolver;
use super::expr::number;
use super::kinds::{WRONG_KIND, name_kind, place_of};
use super::name_query::joined;
use crate::diagnostic::Mistake;
use crate::model::*;
use crate::source::Span;
use crate::syntax::tree::{self, ExprKind, NounKind, Quantity, Rank, ShapeKind};

pub(super) const MANY_ACTORS: Mistake = Mistake {
    id: "L0209",
    name: "many-actors",
    explanation: "An expression or a 'let' holds one actor, and this query can find several. Ask for 'one', count them \
        with count(…), or go through them with 'for each'.",
    wrong: "stat Fear\nability Roar\n  let foe = all others within 3\n  set foe.Fear += 1\n",
    right: "stat Fear\nability Roar\n  for each all others within 3 as foe\n    set foe.Fear += 1\n",
};

pub(super) const STRAY_CLAUSE: Mistake = Mistake {
    id: "L0311",
    name: "query-clause-alone",
    explanation: "Some clauses of a query need another. A cone or a line is as long as its 'within', 'chaining' needs an \
        'up to' to say how many links there are, and 'using' names the stream of a 'random' query.",
    wrong: "effect Dazed\nability Flash\n  target point\n  apply Dazed to all others in cone 90 toward target\n",
    right: "effect Dazed\nability Flash\n  target point\n  apply Dazed to all others within 5 in cone 90 toward target\n",
};

pub(super) const NO_HOLDER_IN_PLAY: Mistake = Mistake {
    id: "L0501",
    name: "play-query-without-of",
    explanation: "In a catalog, 'enemies' are the holder's and 'within' measures from the holder. A play has no holder, \
        so its queries say whose: 'enemies of hero', 'within 5 of hero'.",
    wrong: "archetype Hero\nplay \"alone\"\n  make hero Hero\n  expect count(others) = 0 from content: 1 - 1\n",
    right: "archetype Hero\nplay \"alone\"\n  make hero Hero\n  expect count(others of hero) = 0 from content: 1 - 1\n",
};

impl Resolver<'_> {
    /// Resolves a WHO, and then the rest of its step, in which `it` is each actor that a query finds.
    pub(super) fn acting_on<T>(
        &mut self,
        who: &tree::Expr,
        rest: impl FnOnce(&mut Self) -> Option<T>,
    ) -> Option<(Who, T)> {
        let Some(query) = who.as_query() else {
            let (actor, rest) = (self.typed(who, Kind::Actor), rest(self));
            return Some((Who::Actor(actor?), rest?));
        };
        let (query, it) = (self.query(query), self.scope.add("it", query.span, Kind::Actor));
        let rest = self.with_it(it, rest);
        Some((Who::Query { query: query?, it }, rest?))
    }

    /// Like [`acting_on`](Self::acting_on), for a step that acts on the holder if it names no one.
    pub(super) fn acting_on_or_holder<T>(
        &mut self,
        who: Option<&tree::Expr>,
        span: Span,
        rest: impl FnOnce(&mut Self) -> Option<T>,
    ) -> Option<(Who, T)> {
        match who {
            Some(who) => self.acting_on(who, rest),
            None => Some((Who::Actor(self.holder(span)), rest(self)?)),
        }
    }

    pub(super) fn who(&mut self, who: &tree::Expr) -> Option<Who> {
        Some(self.acting_on(who, |_| Some(()))?.0)
    }

    /// A query inside an expression.
    pub(super) fn first_of(&mut self, query: &tree::WrittenQuery) -> Option<Expr> {
        let query = self.any_query(query)?;
        let finds_one = match &query.take {
            Take::One => true,
            Take::All => false,
            Take::UpTo(count) | Take::Random(count, _) | Take::Top(count) => {
                count.constant().is_some_and(|count| count < 2.0 * ONE)
            }
        };
        if finds_one {
            return Some(Expr { kind: query.kind(), span: query.span, node: Node::First(query) });
        }
        let found = if query.names.is_some() { "names" } else { "actors" };
        let message =
            format!("{} can find several {found}, but there is room for only one here", self.quote(query.span));
        let help = "ask for 'one', count them with count(…), or go through them with 'for each … as NAME'";
        self.refuse(MANY_ACTORS.at(query.span, message).with_help(help))
    }

    /// An expression that must be a query of actors.
    pub(super) fn query_expr(&mut self, expr: &tree::Expr) -> Option<Box<ResolvedQuery>> {
        match expr.as_query() {
            Some(query) => self.query(query),
            None => self.any_query_expr(expr),
        }
    }

    /// An expression that must be a query, of actors or of names.
    pub(super) fn any_query_expr(&mut self, expr: &tree::Expr) -> Option<Box<ResolvedQuery>> {
        match &expr.kind {
            ExprKind::Query(query) => self.any_query(query),
            ExprKind::Error => self.give_up(),
            _ => {
                let error = WRONG_KIND.at(expr.span, format!("{} is no query", self.quote(expr.span)));
                self.refuse(error.with_help("write a query, such as 'all allies within 5'"))
            }
        }
    }

    pub(super) fn query(&mut self, query: &tree::WrittenQuery) -> Option<Box<ResolvedQuery>> {
        self.only_actors(&query.noun)?;
        self.any_query(query)
    }

    pub(super) fn any_query(&mut self, query: &tree::WrittenQuery) -> Option<Box<ResolvedQuery>> {
        self.whole(|this| {
            let (names, side) = match query.noun.kind {
                NounKind::Names(kind) => (Some(this.names_among(query, name_kind(kind))?), Side::Actors),
                _ => (None, this.only_actors(&query.noun)?),
            };
            let kind = names.as_ref().map_or(Kind::Actor, |names| Kind::Name(names.kind));
            this.check_clauses(query, kind);
            let take = this.take(query);
            let of = if kind == Kind::TAG { None } else { this.actor_clause(&query.of) };
            let (of_written, of) = (of.is_some(), of.unwrap_or_else(|| this.holder(query.span)));
            let pile = query.pile.as_ref().and_then(|pile| this.pile(pile));
            let it = this.scope.add("it", query.span, kind);
            let (tags, held_tags) =
                this.query_tags(&query.tags, &Expr { kind, span: query.span, node: Node::Local(it) });
            let within = query.within.as_ref().and_then(|within| this.number(&within.reach));
            let centre = query.within.as_ref().and_then(|within| this.typed(within.of.as_ref()?, Kind::Point));
            let unsaid_centre = if this.scope.is_play() { of.clone() } else { this.holder(query.span) };
            let shape = query.shape.as_ref().and_then(|shape| this.shape(shape));
            let except = this.actor_clause(&query.except);
            let condition = this.with_it(it, |this| this.clause(&query.condition, Kind::Condition));
            let ranking = this.with_it(it, |this| match &query.rank.as_ref()?.kind {
                Rank::Nearest => Some(Ranking::Nearest),
                Rank::Lowest(key) => this.quantity(key).map(Ranking::Lowest),
                Rank::Highest(key) => this.quantity(key).map(Ranking::Highest),
            });
            let chain = query.chaining.as_ref().and_then(|chaining| {
                let (reach, from) = (this.number(&chaining.reach), this.typed(&chaining.from, Kind::Point));
                Some(Chain { reach: reach?, from: from? })
            });
            Some(Box::new(ResolvedQuery {
                span: query.span,
                take: take?,
                names,
                side,
                of,
                of_written,
                pile,
                tags,
                within,
                centre_written: centre.is_some(),
                centre: centre.unwrap_or_else(|| place_of(unsaid_centre)),
                shape,
                except,
                where_span: condition.as_ref().map(|condition| condition.span),
                condition: joined(Node::And, held_tags.into_iter().chain(condition)),
                ranking,
                chain,
                it,
            }))
        })
    }

    fn take(&mut self, query: &tree::WrittenQuery) -> Option<Take> {
        Some(match &query.quantity {
            Quantity::One => Take::One,
            Quantity::All => Take::All,
            Quantity::UpTo(count) => Take::UpTo(self.number(count)?),
            Quantity::Top(None) => Take::Top(number(ONE, query.span)),
            Quantity::Top(Some(count)) => Take::Top(self.number(count)?),
            Quantity::Random(count) => {
                self.may_draw(query.span)?;
                Take::Random(self.number(count)?, self.stream(query.using.as_ref())?)
            }
        })
    }

    fn shape(&mut self, shape: &tree::Shape) -> Option<Shape> {
        let (size, toward) = (self.number(&shape.size), self.typed(&shape.toward, Kind::Point));
        Some(match shape.kind {
            ShapeKind::Cone => Shape::Cone { degrees: size?, toward: toward? },
            ShapeKind::Line => Shape::Line { width: size?, toward: toward? },
        })
    }

    /// Refuses each clause that lacks the one it depends on.
    fn check_clauses(&mut self, query: &tree::WrittenQuery, finds: Kind) {
        if let Some(shape) = query.shape.as_ref().filter(|_| query.within.is_none()) {
            let word = if shape.kind == ShapeKind::Cone { "cone" } else { "line" };
            let error = STRAY_CLAUSE.at(shape.span, format!("a {word} needs a 'within' to say how far it reaches"));
            self.report(error.with_help(format!("write one before it, as in 'within 5 in {word} …'")));
        }
        if let Some(chaining) = query.chaining.as_ref().filter(|_| !matches!(query.quantity, Quantity::UpTo(_))) {
            let error = STRAY_CLAUSE.at(chaining.span, "'chaining' needs an 'up to' to say how long the chain is");
            self.report(error.with_help("start the query with one, as in 'up to 3 enemies chaining …'"));
        }
        if let Some(stream) = query.using.as_ref().filter(|_| !matches!(query.quantity, Quantity::Random(_))) {
            let error = STRAY_CLAUSE.at(stream.span, "this query draws nothing, so it uses no stream");
            self.report(error.with_help("drop 'using', or draw with a query like '1 random enemy'"));
        }
        if !self.scope.is_play() || query.of.is_some() || finds != Kind::Actor {
            return;
        }
        let noun = &query.noun.word;
        let nearest = query.rank.as_ref().filter(|rank| matches!(rank.kind, Rank::Nearest));
        let (span, word, example) = match (&query.within, nearest) {
            _ if query.noun.kind != NounKind::Actor => (noun.span, noun.as_str(), noun.as_str()),
            (Some(tree::Within { reach, of: None }), _) => (reach.span, "within", "within 5"),
            (None, Some(nearest)) => (nearest.span, "nearest", "actors"),
            _ => return,
        };
        let error = NO_HOLDER_IN_PLAY.at(span, format!("a play has no holder, so '{word}' needs 'of NAME'"));
        self.report(error.with_help(format!("name one of the play's actors, as in '{example} of hero'")));
    }
}
