//! The code of bodies, and of the steps that bind names or hold other steps.

use super::LineKind;
use super::code::{Expr, Local, Method, Stmt, Type};
use super::op::Op;
use super::writer::*;
use crate::model::{Body, Kind, LocalId, Step, StepKind, Who};

impl Writer<'_, '_> {
    pub(super) fn body(&mut self, body: &Body) -> Vec<Stmt> {
        self.enter(&body.locals);
        self.steps(&body.steps)
    }

    fn steps(&mut self, steps: &[Step]) -> Vec<Stmt> {
        let mut code = Vec::new();
        for step in steps {
            let site = self.catalog.as_mut().map(|catalog| catalog.site(step.span, LineKind::Step));
            let may_run = site.map_or(truth(true), |site| call(Op::Step, [id!(Site, site)]));
            // A name outlives its step, so it is bound even if the step is skipped.
            let (name, kind, value) = match &step.kind {
                StepKind::Let(name, value) => (*name, value.kind, self.expr(value)),
                StepKind::Create(create) if let Some(name) = create.name => (name, Kind::Actor, self.create(create)),
                kind => {
                    code.push(when(may_run, self.control(kind)));
                    continue;
                }
            };
            self.assign(name, choose(Type::of(kind), may_run, value, nothing(kind)), &mut code);
        }
        code
    }

    /// Steps that hold steps are kept apart from the wide frame of the others.
    fn control(&mut self, step: &StepKind) -> Vec<Stmt> {
        let (mut code, mut turn) = (Vec::new(), Vec::new());
        let steps = match step {
            StepKind::If { branches, otherwise } => {
                let branches = branches.iter().map(|branch| (self.expr(&branch.condition), self.steps(&branch.steps)));
                return vec![Stmt::If(branches.collect(), self.steps(otherwise))];
            }
            StepKind::Repeat(count, steps) => {
                let count = call(Op::Count, [self.expr(count)]);
                let left = self.variable("left", Type::Word, count, &mut code);
                turn.push(when(not(call(Op::NextTurn, [Expr::Local(left)])), vec![Stmt::Break]));
                steps
            }
            StepKind::ForEach { query, name, index, steps } => {
                let found = self.find(Method::Gather, query, None);
                let found = self.variable("found", Type::Found, found, &mut code);
                self.take_turn(*name, query.kind(), next_found(query.kind(), found), &mut turn);
                turn.extend(index.map(|index| Stmt::Let(self.bind(index), call(Op::TurnsTaken, [Expr::Local(found)]))));
                steps
            }
            StepKind::ForDraws { count, distinct, table, stream, name, steps } => {
                let draws = call(Op::Draws, [index(table.0), self.expr(count), truth(*distinct), id!(StreamId, stream)]);
                let (draws, kind) = (self.variable("draws", Type::Draws, draws, &mut code), Kind::Name(self.model[*table].kind));
                self.take_turn(*name, kind, from_words(kind, |_| call(Op::NextDraw, [Expr::Local(draws)])), &mut turn);
                steps
            }
            _ => return self.action(step),
        };
        turn.extend(self.steps(steps));
        code.push(Stmt::Loop(turn));
        code
    }

    /// Binds a loop's name to the next of what it goes through, and leaves the loop if that is none.
    fn take_turn(&mut self, name: LocalId, kind: Kind, next: Expr, turn: &mut Vec<Stmt>) {
        turn.push(Stmt::Let(self.bind(name), next));
        turn.push(when(equal(self.read(name), nothing(kind)), vec![Stmt::Break]));
    }

    /// Runs some steps for each actor that a WHO names.
    pub(super) fn for_each(&mut self, who: &Who, steps: impl FnOnce(&mut Self, Expr) -> Vec<Stmt>) -> Vec<Stmt> {
        match who {
            Who::Actor(actor) => {
                let actor = self.expr(actor);
                steps(self, actor)
            }
            Who::Query { query, it } => {
                let (mut code, mut turn, found) = (Vec::new(), Vec::new(), self.find(Method::Gather, query, None));
                let found = self.variable("found", Type::Found, found, &mut code);
                self.take_turn(*it, Kind::Actor, next_found(Kind::Actor, found), &mut turn);
                let each = self.read(*it);
                turn.extend(steps(self, each));
                code.push(Stmt::Loop(turn));
                code
            }
        }
    }
}

fn next_found(kind: Kind, found: Local) -> Expr {
    match kind {
        Kind::Actor => call(Op::NextActor, [Expr::Local(found)]),
        _ => from_words(kind, |_| call(Op::NextName, [Expr::Local(found)])),
    }
}
