//! `raise`, and what its `as` name reads.

use super::Resolver;
use super::expr::{condition, number};
use super::lookup::{UNKNOWN_NAME, WRONG_SORT};
use super::name_value::called;
use super::path::Started;
use super::scope::{Binding, Home};
use crate::diagnostic::closest;
use crate::model::op::Op;
use crate::model::*;
use crate::source::Span;
use crate::syntax::tree::{self, Name};

/// What `NAME.…` reads, in the order of their locals.
const READS: [(&str, Kind); 3] = [("amount", Kind::Number), ("target", Kind::Actor), ("prevented", Kind::Condition)];

impl Resolver<'_> {
    pub(super) fn raise(&mut self, step: &tree::StepKind, span: Span) -> Option<StepKind> {
        let tree::StepKind::Raise { event, of, by, at, tags, amount, name } = step else { return self.give_up() };
        let event = self.declared_event(event);
        let of = self.actor_clause(of).unwrap_or_else(|| self.holder(span));
        let (by, at, tags) =
            (self.actor_clause(by), at.as_ref().and_then(|at| self.actor_or_point(at)), self.tags(tags));
        let amount = self.clause(amount, Kind::Number).unwrap_or_else(|| number(0.0, span));
        let answer = name.as_ref().map(|name| self.bind_answer(name));
        Some(StepKind::Raise(Box::new(Raise { event: event?, of, by, at, tags, amount, answer })))
    }

    pub(super) fn actor_or_point(&mut self, written: &tree::Expr) -> Option<Expr> {
        let target = self.expr(written, Some(Kind::Actor))?;
        if target.kind == Kind::Point { Some(target) } else { self.fit(target, Kind::Actor) }
    }

    fn bind_answer(&mut self, name: &Name) -> [LocalId; 3] {
        let first = self.bind(name, Kind::Number);
        self.scope.locals[first.index()].part = Part::Answer;
        let [target, prevented] =
            [1, 2].map(|at| self.scope.add(&format!("{name}.{}", READS[at].0), name.span, READS[at].1));
        [first, target, prevented]
    }

    /// The binding of a name, if a `raise` gave it.
    pub(super) fn answer(&self, name: &Name) -> Option<Binding> {
        self.scope
            .get(&name.local_key())
            .filter(|&binding| self.local(binding).is_some_and(|local| local.part == Part::Answer))
    }

    /// `NAME.amount`, `NAME.target` or `NAME.prevented`.
    pub(super) fn answer_read<'p>(&mut self, name: &Name, answer: Binding, rest: &'p [Name]) -> Started<'p> {
        let help = format!("read {name}.amount, {name}.target or {name}.prevented, or ask has({name}, TAG)");
        let Some((read, rest)) = rest.split_first() else {
            let error =
                WRONG_SORT.at(name.span, format!("{name} is an event, which is no actor and no value by itself"));
            return self.refuse(error.with_help(help));
        };
        let Some(at) = READS.iter().position(|(word, _)| *word == read.as_str()) else {
            let error = UNKNOWN_NAME.at(read.span, format!("{name} has nothing named {read}")).with_help(help);
            return self.refuse(error.suggest(read.span, closest(read.as_str(), READS.map(|(word, _)| word))));
        };
        let value = self.read_local(name, answer.with(LocalId(answer.id()?.0 + at as u32)))?;
        Some((Expr { span: name.span.to(read.span), ..value }, rest))
    }

    /// `has(NAME, TAG)`. Each tag that is asked for has a local of its own, which the `raise` sets.
    pub(super) fn answer_has(&mut self, name: &Name, answer: Binding, tag: Expr, span: Span) -> Option<Expr> {
        if let Some(tag) = tag.named() {
            return self.answer_tag(name, answer, tag);
        }
        let tags: Vec<TagId> = self.model.ranked::<TagId>().into_iter().map(|(tag, _)| tag).collect();
        let mut choices = tags.iter().map(|&tag| self.answer_tag(name, answer, tag)).collect::<Option<Vec<_>>>()?;
        choices.push(condition(Node::Bool(false), span));
        let position = called(Op::Position, [Argument::Value(tag), Argument::Tags(tags)], Kind::Number, span);
        Some(condition(Node::Pick(Box::new(position), choices), span))
    }

    fn answer_tag(&mut self, name: &Name, answer: Binding, tag: TagId) -> Option<Expr> {
        let (part, span) = (Part::Has(answer.id()?, tag), self.local(answer)?.span);
        let local = Local {
            name: format!("{name} has {}", self.model.name(tag)),
            span,
            kind: Kind::Condition,
            kept: None,
            part,
        };
        let locals = match (answer, self.scope.context.home) {
            (Binding::Start(_), Home::Ability(ability)) => &mut self.model.to_mut()[ability].start.as_mut()?.locals,
            _ => &mut self.scope.locals,
        };
        let at = locals.iter().position(|local| local.part == part).unwrap_or(locals.len());
        locals.extend((at == locals.len()).then_some(local));
        self.read_local(name, answer.with(LocalId(at as u32)))
    }
}
