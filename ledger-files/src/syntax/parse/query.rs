//! Queries, which find actors or names, and filters, which pick events.

use super::{Parser, UNEXPECTED};
use crate::source::Span;
use crate::syntax::forms::{FILTER, FILTERS, NAMES, QUERY, TOP};
use crate::syntax::tree::{
    Chaining, Expr, ExprKind, Filter, Length, Name, Node, Noun, NounKind, Quantity, Rank, Shape, ShapeKind, TagTest,
    Within, WrittenQuery,
};

impl Parser<'_> {
    /// A template's parameter may stand for a noun.
    pub(super) fn is_noun(&self, word: &str) -> bool {
        NounKind::of(word).is_some() || self.params.contains(word)
    }

    /// Whether a query that leaves out `all` starts here. A parameter alone may be a whole query, so it isn't one.
    pub(super) fn at_bare_query(&self) -> bool {
        let goes_on = !matches!(self.ahead(1), ")" | "," | "." | "random");
        match self.params.contains(self.peek()) {
            true => goes_on,
            false => NounKind::of(self.peek()).is_some() && !matches!(self.ahead(1), "." | "(" | "random"),
        }
    }

    /// Refuses `to enemies within 3` and `to 3 enemies`, which don't say how many as a query does.
    pub(super) fn refuse_bare_noun(&mut self) {
        if let Some(help) = self.advice_for_query() {
            let error = UNEXPECTED
                .at(self.here(), format!("a query starts by saying how many it finds, not with '{}'", self.peek()));
            self.fail(error.with_form(QUERY.spelling).with_help(help));
        }
    }

    /// A `WHO` that must be a query. In a template, a parameter may stand for one.
    pub(super) fn query_only(&mut self) -> Expr {
        let who = self.who();
        let is_param =
            who.as_path().and_then(|path| path.single()).is_some_and(|name| self.params.contains(name.as_str()));
        if who.as_query().is_none() && !is_param {
            let error = UNEXPECTED.at(who.span, "expected a query, which starts with 'all', 'one', 'up to' or 'top'");
            self.fail(error.with_help("write one like 'all enemies within 5'"));
        }
        who
    }

    /// A query; `random` is the count that it starts with, if that has been read.
    pub(super) fn query(&mut self, random: Option<Expr>) -> Expr {
        self.nested(|p| {
            let start = random.as_ref().map_or(p.here(), |count| count.span);
            let query = if p.peek() == "top" { p.part(&TOP, Self::top) } else { p.by_noun(start, random) };
            p.taller(start, ExprKind::Query(query))
        })
    }

    fn top(&mut self) -> Box<WrittenQuery> {
        let start = self.bump();
        let count = (self.peek() != "of").then(|| self.count());
        let noun = Noun { kind: NounKind::Actor, word: Name::new("actors", start) };
        let mut query = Box::new(WrittenQuery::new(start, Quantity::Top(count), noun));
        query.pile = Some(self.after("of", Self::path));
        self.filters(&mut query);
        query
    }

    fn by_noun(&mut self, start: Span, random: Option<Expr>) -> Box<WrittenQuery> {
        let entered = self.used.len();
        self.part(&QUERY, |p| {
            let quantity = p.quantity(random);
            if matches!(NounKind::of(p.peek()), Some(NounKind::Names(_))) && !p.params.contains(p.peek()) {
                p.used[entered].1 = &NAMES;
                p.cursor.forms.pop();
                p.cursor.forms.push(&NAMES);
            }
            let mut query = p.noun_and_filters(start, quantity);
            query.chaining = p.flag("chaining").map(|start| {
                let (reach, from) = (p.arithmetic(), p.after("from", Self::spot));
                Chaining { span: p.since(start), reach, from }
            });
            query.using = p.clause("using", Self::name);
            query.span = p.since(start);
            query
        })
    }

    fn quantity(&mut self, random: Option<Expr>) -> Quantity {
        match random {
            Some(count) => {
                self.bump();
                Quantity::Random(count)
            }
            None if self.eat("one") => Quantity::One,
            None if self.eat("up") => Quantity::UpTo(self.after("to", Self::count)),
            None => {
                self.eat("all");
                Quantity::All
            }
        }
    }

    pub(super) fn noun_and_filters(&mut self, start: Span, quantity: Quantity) -> Box<WrittenQuery> {
        let mut query = Box::new(WrittenQuery::new(start, quantity, self.noun()));
        query.of = self.clause("of", Self::path);
        query.pile = self.flag_if("in", !self.at_shape()).map(|_| self.path());
        self.filters(&mut query);
        query
    }

    pub(super) fn noun(&mut self) -> Noun {
        if !self.is_noun(self.peek()) {
            self.missing_choice(&[
                "actor",
                "other",
                "ally",
                "enemy",
                "actors",
                "others",
                "allies",
                "enemies",
                "archetypes",
                "abilities",
                "effects",
                "tags",
            ]);
        }
        let word = self.name();
        Noun { kind: NounKind::of(word.as_str()).unwrap_or(NounKind::Actor), word }
    }

    fn at_shape(&self) -> bool {
        matches!(self.ahead(1), "cone" | "line") && self.ahead(2) != "."
    }

    fn filters(&mut self, query: &mut WrittenQuery) {
        self.part(&FILTERS, |p| {
            query.tags = p.tag_test();
            query.within = p.clause("within", |p| Within { reach: p.arithmetic(), of: p.clause("of", Self::spot) });
            query.shape = p.flag_if("in", p.at_shape()).map(|start| p.shape(start));
            query.except = p.clause("except", Self::path);
            query.condition = p.clause("where", Self::expr);
            let start = p.here();
            let rank = (p.clause("nearest", |_| Rank::Nearest))
                .or_else(|| p.clause("lowest", |p| Rank::Lowest(p.arithmetic())))
                .or_else(|| p.clause("highest", |p| Rank::Highest(p.arithmetic())));
            query.rank = rank.map(|kind| Node { span: p.since(start), kind });
        });
        query.span = self.since(query.span);
    }

    fn shape(&mut self, start: Span) -> Shape {
        let kind = self.one_of(&[("cone", ShapeKind::Cone), ("line", ShapeKind::Line)]);
        let (size, toward) = (self.arithmetic(), self.after("toward", Self::spot));
        Shape { span: self.since(start), kind, size, toward }
    }

    /// `[having [any] TAG…] [unless TAG…]`
    pub(super) fn tag_test(&mut self) -> TagTest {
        let mut test = TagTest::default();
        if self.flag("having").is_some() {
            test.any = (self.peek() == "any").then(|| self.bump());
            test.having = self.tags();
        }
        test.unless = self.clause("unless", Self::tags).unwrap_or_default();
        test
    }

    /// A filter up to its `when`.
    pub(super) fn filter_head(&mut self) -> Filter {
        self.part(&FILTER, |p| {
            let event = p.name();
            let pool = p.at_tag().then(|| p.name());
            // After a cooldown's filter, `from Activate` is the cooldown's own clause.
            let from_pile =
                (p.peek() != "from" || p.ahead(1) != "Activate").then(|| p.pile_clause(&event, "from")).flatten();
            let to_pile = p.pile_clause(&event, "to");
            let (of, by, tags) = (p.clause("of", Self::path), p.clause("by", Self::path), p.tag_test());
            Filter { span: p.since(event.span), event, pool, from_pile, to_pile, of, by, tags, when: None }
        })
    }

    fn pile_clause(&mut self, event: &Name, word: &'static str) -> Option<Name> {
        if event.as_str() == "Move" || self.params.contains(event.as_str()) {
            return self.clause(word, Self::name);
        }
        if self.peek() == word {
            let (span, meant) = (self.here(), if word == "to" { "of" } else { "by" });
            let error = UNEXPECTED.at(span, format!("unexpected '{word}': only a Move is from or to a pile"));
            self.fail(
                error.with_help("'of' asks whom it happened to, and 'by' whom it is credited to").with_fix(span, meant),
            );
        }
        None
    }

    pub(super) fn filter_when(&mut self, mut filter: Filter) -> Filter {
        filter.when = self.clause("when", Self::expr);
        filter.span = self.since(filter.span);
        filter
    }

    pub(super) fn filter(&mut self) -> Box<Filter> {
        let head = self.filter_head();
        Box::new(self.filter_when(head))
    }

    /// `TIME` or `COUNT FILTER`.
    pub(super) fn length(&mut self) -> Length {
        let length = self.expr();
        let is_unit =
            matches!(self.peek(), "s" | "t" | "ms" | "sec" | "seconds" | "ticks") && !self.params.contains(self.peek());
        let is_time = matches!(length.kind, ExprKind::Time(..));
        if self.at_word()
            && !self.is_keyword(self.peek())
            && !is_unit
            && !is_time
            && self.cursor.list_end != Some(self.cursor.at)
        {
            return Length::Counted { count: length, filter: self.filter() };
        }
        Length::Time(length)
    }
}

impl WrittenQuery {
    /// A query with no clauses.
    pub(crate) fn new(span: Span, quantity: Quantity, noun: Noun) -> Self {
        Self {
            span,
            quantity,
            noun,
            of: None,
            pile: None,
            tags: TagTest::default(),
            within: None,
            shape: None,
            except: None,
            condition: None,
            rank: None,
            chaining: None,
            using: None,
        }
    }
}
