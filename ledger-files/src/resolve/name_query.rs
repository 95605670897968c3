//! Queries over names, and the tags that any query asks for by value.

use super::Resolver;
use super::expr::condition;
use super::kinds::WRONG_KIND;
use super::lookup::WRONG_SORT;
use super::query::STRAY_CLAUSE;
use crate::model::*;
use crate::source::Span;
use crate::syntax::tree::{self, Path, Rank};

impl Resolver<'_> {
    /// The noun of a query over names of this kind.
    pub(super) fn names_among(&mut self, query: &tree::WrittenQuery, kind: NameKind) -> Option<Names> {
        let (noun, nearest) = (&query.noun.word, query.rank.as_ref().filter(|rank| matches!(rank.kind, Rank::Nearest)));
        let strays = [
            ("in", query.pile.as_ref().map(|pile| pile.span)),
            ("within", query.within.as_ref().map(|within| within.reach.span)),
            ("in cone' or 'in line", query.shape.as_ref().map(|shape| shape.span)),
            ("except", query.except.as_ref().map(|except| except.span)),
            ("nearest", nearest.map(|nearest| nearest.span)),
            ("chaining", query.chaining.as_ref().map(|chaining| chaining.span)),
            ("of", query.of.as_ref().filter(|_| kind == NameKind::Archetype).map(|of| of.span)),
        ];
        for (word, span) in strays.into_iter().filter_map(|(word, span)| Some((word, span?))) {
            let error = STRAY_CLAUSE.at(span, format!("'{noun}' finds names, not actors, so it takes no '{word}'"));
            self.report(error.with_help("narrow it with 'having', 'unless' or 'where'"));
        }
        let among = match (kind, &query.of) {
            (NameKind::Tag, Some(family)) => {
                Among::Family(self.family(family)?.into_iter().map(|(tag, _)| tag).collect())
            }
            (NameKind::Tag, None) => {
                let error = STRAY_CLAUSE.at(noun.span, format!("'{noun}' needs an 'of' to say whose"));
                return self
                    .refuse(error.with_help("name a family, as in 'tags of Resist' after 'stat Resist by Fire Cold'"));
            }
            (_, Some(_)) => Among::Held,
            (_, None) => Among::Definitions,
        };
        Some(Names { kind, among })
    }

    /// The members of the `stat … by` that a path ends in, as declared.
    pub(super) fn family(&mut self, path: &Path) -> Option<Vec<(TagId, StatId)>> {
        let name = path.segments.last()?;
        let Some(&first) = self.names.families.get(name.as_str()).filter(|_| path.single().is_some()) else {
            return self.refuse_unknown(name.span, |_| {
                let error = WRONG_SORT.at(path.span, format!("{path} is no family of stats"));
                error.with_help(format!("declare it as one, as in 'stat {name} by Fire Cold'"))
            });
        };
        self.note_use(name.span, super::Symbol::of(first));
        let member = |(id, stat): (StatId, &Stat)| {
            stat.family.as_ref().filter(|family| family.name == name.as_str()).map(|family| (family.tag, id))
        };
        Some(self.model.ranked::<StatId>().into_iter().filter_map(member).collect())
    }

    /// A query's `having` and `unless`: the tags written outright, and a condition on `it` for those that paths hold.
    pub(super) fn query_tags(&mut self, test: &tree::TagTest, it: &Expr) -> (TagTest, Option<Expr>) {
        let [having, unless] = [&test.having, &test.unless]
            .map(|paths| paths.iter().filter_map(|path| self.name_value(path, NameKind::Tag)).collect::<Vec<_>>());
        let is_held = |tag: &Expr| tag.named::<TagId>().is_none();
        // One of several is enough, so they can't be asked for in two places.
        let is_any = test.any.is_some() && having.iter().any(is_held);
        let (held, having): (Vec<_>, Vec<_>) = having.into_iter().partition(|tag| is_any || is_held(tag));
        let (refused, unless): (Vec<_>, Vec<_>) = unless.into_iter().partition(is_held);

        let has = |tag: Expr| {
            let span = tag.span;
            self.has_tag(it.clone(), tag, span)
        };
        let lacks = |tag: Expr| condition(Node::Not(Box::new(has(tag))), it.span);
        let held = joined(if is_any { Node::Or } else { Node::And }, held.into_iter().map(has));
        let asked = joined(Node::And, held.into_iter().chain(refused.into_iter().map(lacks)));
        let [having, unless] = [having, unless].map(|tags| tags.iter().filter_map(Expr::named).collect());
        (tag_test(test, having, unless), asked)
    }

    /// Refuses a query over names where only actors will do.
    pub(super) fn only_actors(&mut self, noun: &tree::Noun) -> Option<Side> {
        Some(match noun.kind {
            tree::NounKind::Actor => Side::Actors,
            tree::NounKind::Other => Side::Others,
            tree::NounKind::Ally => Side::Allies,
            tree::NounKind::Enemy => Side::Enemies,
            tree::NounKind::Names(_) => {
                let error =
                    WRONG_KIND.at(noun.word.span, format!("'{}' finds names, but actors are needed here", noun.word));
                return self.refuse(error.with_help("find names with 'for each', 'choose', 'let', count(…) or sum(…)"));
            }
        })
    }
}

pub(super) fn tag_test(written: &tree::TagTest, mut having: Vec<TagId>, mut unless: Vec<TagId>) -> TagTest {
    super::distinct(&mut having);
    super::distinct(&mut unless);
    let having_span = written.having.first().zip(written.having.last()).map(|(first, last)| first.span.to(last.span));
    TagTest { any: written.any.is_some() && having.len() > 1, having, unless, having_span }
}

/// `and` or `or` of some conditions, if there are any, as a balanced tree so that a long list isn't a deep one.
pub(super) fn joined(
    join: fn(Box<Expr>, Box<Expr>) -> Node,
    conditions: impl IntoIterator<Item = Expr>,
) -> Option<Expr> {
    let mut earlier: Vec<Expr> = conditions.into_iter().collect();
    if earlier.len() < 2 {
        return earlier.pop();
    }
    let later = earlier.split_off(earlier.len() / 2);
    let (left, right) = (joined(join, earlier)?, joined(join, later)?);
    let span: Span = right.span;
    Some(condition(join(Box::new(left), Box::new(right)), span))
}
