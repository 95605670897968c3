//! What an expression or a body does, folded from the table of operations.
//!
//! Every later question is asked of this: whether it is followed, what must wake it, whether it can be entered again
//! while it runs, and whether it can pause.

use crate::model::op::{Does, Op, Watched};
use crate::model::*;
use crate::source::Span;

/// Something whose moves the world is told about.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Moving {
    Stat(StatId),
    Base(StatId),
    Pool(PoolId),
    Link(LinkId),
    Global(GlobalId),
    Property(PropertyId),
    Tag(TagId),
    Instances(EffectId),
    Presence,
    Keeper,
    Place,
    Busy,
    Clock,
}

impl Moving {
    /// Whether it is who is in the world, or on which side: what `Kernel::casting` tells of.
    pub fn is_casting(self, model: &Model) -> bool {
        self == Self::Presence || Some(self) == model.allegiance.map(Self::Link)
    }
}

/// What one read depends on.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Input<'m> {
    Moving(Moving),
    /// A tag that is known only as the game runs, and so may be any.
    AnyTag,
    /// Likewise the instances of an effect.
    AnyInstances,
    /// The side, tags and pile of each actor that this query might find.
    Candidates(&'m ResolvedQuery),
    /// Something that can move without the world being told, which these words name.
    Sampled(&'static str),
    /// A part of a query that is too costly for a stat or an aura to follow. It reads nothing that is not also listed.
    Searched(&'static str),
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Read<'m> {
    pub input: Input<'m>,
    /// The actor that it is read of, unless that could be anyone.
    pub whose: Option<&'m Expr>,
    pub span: Span,
    /// How far down it stands, from 1.
    pub nesting: u32,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Summary<'m> {
    /// In the order written, each before those of its operands.
    pub reads: Vec<Read<'m>>,
    pub draws: bool,
    pub faults: bool,
    /// Whether it may raise an event or run a body, and so be entered again while it runs.
    pub raises: bool,
    /// How many of its steps pause.
    pub pauses: u32,
}

impl<'m> Summary<'m> {
    pub fn of(model: &Model, item: Item<'m>) -> Self {
        let mut summary = Self::default();
        summary.add(model, item, 1);
        summary
    }

    pub fn of_steps(model: &Model, steps: &'m [Step]) -> Self {
        let mut summary = Self::default();
        steps.iter().for_each(|step| summary.add(model, Item::Step(step), 1));
        summary
    }

    /// Whether it asks only who is in the world, and on which side.
    #[cfg(feature = "play")]
    pub fn reads_only_casting(&self, model: &Model) -> bool {
        self.reads.iter().all(|read| match read.input {
            Input::Moving(moving) => moving.is_casting(model),
            Input::Candidates(query) => {
                query.pile.is_none()
                    && query.tags.having.iter().chain(&query.tags.unless).all(|&tag| tag == TagId::FALLEN)
            }
            Input::AnyTag | Input::AnyInstances | Input::Sampled(_) | Input::Searched(_) => false,
        })
    }

    fn add(&mut self, model: &Model, item: Item<'m>, nesting: u32) {
        match item {
            Item::Expr(expr) => self.expr(model, expr, nesting),
            Item::Query(query) => self.query(model, query, nesting),
            Item::Step(step) => step.kind.op(model).into_iter().for_each(|op| self.note(op)),
            Item::Filter(_) => {}
        }
        item.children(&mut |child| self.add(model, child, nesting + 1));
    }

    fn note(&mut self, op: Op) {
        for does in op.row().does {
            match does {
                Does::Draws => self.draws = true,
                Does::Faults => self.faults = true,
                Does::Raises => self.raises = true,
                Does::Pauses => self.pauses += 1,
                Does::Reads(_) | Does::Samples(_) | Does::Folds(_) => {}
            }
        }
    }

    fn expr(&mut self, model: &Model, expr: &'m Expr, nesting: u32) {
        let read = |input, whose| Read { input, whose, span: expr.span, nesting };
        if let Node::Sum(..) = expr.node {
            self.reads.push(read(Input::Searched("a sum over actors"), None));
        }
        let Some(Operation { op, of, about }) = expr.operation() else { return };
        self.note(op);
        for does in op.row().does {
            match *does {
                Does::Reads(watched) => {
                    let whose = of.filter(|_| !matches!(watched, Watched::Radius | Watched::Sight));
                    self.reads.extend(input(model, watched, about).map(|input| read(input, whose)));
                }
                Does::Samples(words) => self.reads.push(read(Input::Sampled(words), None)),
                Does::Draws => self.reads.push(read(Input::Sampled("a draw"), None)),
                Does::Faults | Does::Raises | Does::Pauses | Does::Folds(_) => {}
            }
        }
    }

    fn query(&mut self, model: &Model, query: &'m ResolvedQuery, nesting: u32) {
        let read = |input, span| Read { input, whose: None, span, nesting };
        // A step pays for what its queries find, and may run out.
        self.faults = true;
        self.draws |= matches!(query.take, Take::Random(..));
        if query.names.is_some() {
            return self.reads.push(read(Input::Sampled("a query over names"), query.span));
        }
        if query.looks_at_places() {
            self.reads.push(read(Input::Searched("a search by place"), query.span));
            self.reads.extend(model.radius.map(|radius| read(Input::Moving(Moving::Stat(radius)), query.span)));
        }
        self.reads.extend(sampled_clause(query).map(|(span, words)| read(Input::Searched(words), span)));
        self.reads.push(read(Input::Candidates(query), query.span));
    }
}

/// What is watched, given the id that the operation names if that is known now.
fn input(model: &Model, watched: Watched, about: Option<u32>) -> Option<Input<'static>> {
    let id = || about.expect("an operation that reads a stat, a pool, a link or a property names it");
    Some(Input::Moving(match watched {
        Watched::Stat => Moving::Stat(StatId(id())),
        Watched::Base => Moving::Base(StatId(id())),
        Watched::Pool => Moving::Pool(PoolId(id())),
        Watched::Link => Moving::Link(LinkId(id())),
        Watched::Global => Moving::Global(GlobalId(id())),
        Watched::Property => Moving::Property(PropertyId(id())),
        Watched::Tag => match about.map(TagId) {
            None => return Some(Input::AnyTag),
            Some(TagId::FALLEN) => Moving::Presence,
            Some(tag) => Moving::Tag(tag),
        },
        Watched::Instances => match about {
            None => return Some(Input::AnyInstances),
            Some(effect) => Moving::Instances(EffectId(effect)),
        },
        Watched::Keeper => Moving::Keeper,
        Watched::Place => Moving::Place,
        Watched::Busy => Moving::Busy,
        Watched::Presence => Moving::Presence,
        Watched::Radius => Moving::Stat(model.radius?),
        Watched::Sight => Moving::Stat(model.sight?),
    }))
}

/// A clause that looks at more of an actor than its side, tags, pile and place.
pub(super) fn sampled_clause(query: &ResolvedQuery) -> Option<(Span, &'static str)> {
    let key = query.rank_key().map(|key| (key.span, "a ranking of actors"));
    let draw = matches!(query.take, Take::Random(..)).then_some((query.span, "a draw"));
    query.where_span.map(|span| (span, "a 'where'")).or(key).or(draw)
}
