//! The code of bodies, and of the steps that bind names or hold other steps.

use ledger_runtime::internal::tables::LoopRow;

use super::code::{Expr, Local, Method, Stmt, Type};
use super::op::Op;
use super::pauses::loop_over;
use super::rows::value_kind;
use super::writer::*;
use crate::analysis::Summary;
use crate::model::{self, Body, Branch, Choose, Kind, LocalId, Raise, ResolvedQuery, Step, StepKind, Who};

impl Writer<'_, '_> {
    pub(super) fn body(&mut self, body: &Body) -> Vec<Stmt> {
        self.enter(&body.locals);
        if Summary::of_steps(self.model, &body.steps).pauses > 0 {
            self.pausing_body(body)
        } else {
            self.all_steps(body)
        }
    }

    /// A body's steps, which begin by taking the number of the beat if they ask for it.
    pub(super) fn all_steps(&mut self, body: &Body) -> Vec<Stmt> {
        let mut code = Vec::new();
        if let Some(local) = body.beat() {
            let beat = self.lowering().beat.clone().expect("only an `every` body has such a local");
            self.bind_value(local, |_| beat, &mut code);
        }
        code.extend(self.steps(&body.steps));
        code
    }

    fn steps(&mut self, steps: &[Step]) -> Vec<Stmt> {
        let (mut code, outer, mut end) = (Vec::new(), self.outer(), None);
        for step in steps {
            self.step(step, &mut code);
            // Run from the top, a body never passes one of these. The rest is written only for its pauses' rows.
            if matches!(step.kind, StepKind::Wait(_) | StepKind::Settle) && !self.is_resuming() {
                end = end.or(Some(code.len()));
            }
        }
        code.truncate(end.unwrap_or(code.len()));
        self.back_to(outer);
        code
    }

    fn step(&mut self, step: &Step, code: &mut Vec<Stmt>) {
        let begins = self.step_site(step).map_or(truth(true), |site| call(Op::Step, [id!(Site, site)]));
        // A name outlives its step, so it is bound even if the step is skipped.
        let unless_skipped = |kind: Kind, value| choose(Type::of(kind), begins.clone(), value, nothing(kind));
        match &step.kind {
            StepKind::Let(name, value) => {
                self.bind_value(*name, |this| unless_skipped(value.kind, this.expr(value)), code)
            }
            StepKind::Create(create) if let Some(name) = create.name => {
                self.bind_value(name, |this| unless_skipped(Kind::Actor, this.create(create)), code);
            }
            StepKind::Raise(raise) if let Some(answer) = raise.answer => self.answered(raise, answer, begins, code),
            _ => {
                let heading_here = self.heading_into(std::slice::from_ref(step));
                let enters = any([heading_here, self.and_running(|_| begins)]);
                if !is_false(&enters) {
                    code.push(when(enters, self.control(step)));
                }
            }
        }
    }

    fn and_running(&mut self, condition: impl FnOnce(&mut Self) -> Expr) -> Expr {
        let running = self.running();
        if is_false(&running) { running } else { all([running, condition(self)]) }
    }

    /// Steps that hold steps are kept apart from the wide frame of the others.
    fn control(&mut self, step: &Step) -> Vec<Stmt> {
        let (mut code, mut turn, outer) = (Vec::new(), Vec::new(), self.outer());
        let steps = match &step.kind {
            StepKind::If { branches, otherwise } => return self.branches(branches, otherwise),
            StepKind::Once(once) => {
                let is_first = |this: &mut Self| {
                    let (period, actor) = (this.optional(once.period.as_ref()), this.optional(once.actor.as_ref()));
                    call(Op::Once, [FRAME, index(once.id.0), period, actor])
                };
                let enters = any([self.heading_into(&once.steps), self.and_running(is_first)]);
                return vec![when(enters, self.steps(&once.steps))];
            }
            StepKind::Wait(time) => return self.pause(step, |this, to| stop(Op::Wait, to, Some(this.expr(time)))),
            StepKind::Settle => return self.pause(step, |_, to| stop(Op::Settle, to, None)),
            StepKind::Repeat(count, steps) => {
                self.repeat(count, None, steps, &mut code, &mut turn);
                steps
            }
            StepKind::RepeatUntil { condition, count, steps } => {
                self.repeat(count, Some(condition), steps, &mut code, &mut turn);
                steps
            }
            StepKind::ForEach { query, name, index, steps } => {
                let found = self.found(query, index.is_some(), &mut code);
                self.begin_turns(steps);
                self.take_turn(*name, next_found(query.kind(), found), &mut turn);
                turn.extend(index.map(|index| Stmt::Let(self.bind(index), call(Op::TurnsTaken, [Expr::Local(found)]))));
                steps
            }
            StepKind::ForDraws { count, distinct, table, stream, name, steps } => {
                let kind = Kind::Name(self.model[*table].kind);
                let draws =
                    self.draws([index(table.0), truth(*distinct), id!(StreamId, stream)], count, kind, &mut code);
                self.begin_turns(steps);
                self.take_turn(*name, from_words(kind, |_| call(Op::NextDraw, [Expr::Local(draws)])), &mut turn);
                steps
            }
            StepKind::Choose(choose) => {
                let picks = self.choose(step, choose, &mut code);
                self.take_turn(choose.name, next_found(choose.query.kind(), picks), &mut turn);
                &choose.steps
            }
            action => return self.action(action),
        };
        turn.extend(self.steps(steps));
        code.push(Stmt::Loop(turn));
        self.back_to(outer);
        code
    }

    fn branches(&mut self, branches: &[Branch], otherwise: &[Step]) -> Vec<Stmt> {
        // No pause in one branch comes before a step in another.
        let on_entry = self.pausing.as_ref().is_some_and(|pausing| pausing.may_run);
        let mut on_exit = on_entry;
        let mut block = |this: &mut Self, steps| {
            let code = this.steps(steps);
            this.pausing.iter_mut().for_each(|pausing| on_exit |= std::mem::replace(&mut pausing.may_run, on_entry));
            code
        };
        let mut arms = Vec::new();
        for Branch { condition, steps, .. } in branches {
            arms.push((
                any([self.heading_into(steps), self.and_running(|this| this.expr(condition))]),
                block(self, steps),
            ));
        }
        let otherwise = block(self, otherwise);
        self.pausing.iter_mut().for_each(|pausing| pausing.may_run = on_exit);
        vec![Stmt::If(arms, otherwise)]
    }

    /// Every step of a loop that pauses can run after the pause in the turn before.
    fn begin_turns(&mut self, steps: &[Step]) {
        if let Some(pausing) = &mut self.pausing {
            pausing.may_run |= Summary::of_steps(self.model, steps).pauses > 0;
        }
    }

    fn repeat(
        &mut self,
        count: &model::Expr,
        until: Option<&model::Expr>,
        steps: &[Step],
        code: &mut Vec<Stmt>,
        turn: &mut Vec<Stmt>,
    ) {
        let count = self.if_running(Type::Number, |this| this.expr(count), self.restored(Kind::Number));
        let left = Expr::Local(self.variable("left", Type::Word, call(Op::Count, [count]), code));
        self.keep_through_pauses("turns left", Kind::Number, call(Op::FromCount, [left.clone()]));
        self.begin_turns(steps);
        let is_over = self.and_running(|this| {
            any([not(call(Op::NextTurn, [left]))].into_iter().chain(until.map(|until| this.expr(until))))
        });
        turn.push(when(is_over, vec![Stmt::Break]));
    }

    /// Runs a loop's query.
    fn found(&mut self, query: &ResolvedQuery, is_numbered: bool, code: &mut Vec<Stmt>) -> Local {
        let restored = self.restored_loop(if is_numbered { self.restored(Kind::Number) } else { number(0.0) });
        let found = self.if_running(Type::Found, |this| this.find(Method::Gather, query, None), restored);
        let found = self.variable("found", Type::Found, found, code);
        if is_numbered {
            self.keep_through_pauses("turns taken", Kind::Number, call(Op::TurnsTaken, [Expr::Local(found)]));
        }
        self.keep_loop(loop_over(query), Expr::Local(found));
        found
    }

    fn draws(&mut self, table: [Expr; 3], count: &model::Expr, kind: Kind, code: &mut Vec<Stmt>) -> Local {
        let count = self.if_running(Type::Number, |this| this.expr(count), self.restored(Kind::Number));
        let drawn = self.if_running(Type::Found, |_| call(Op::NoTurns, []), self.restored_loop(number(0.0)));
        let draws = self.variable("draws", Type::Draws, call(Op::Draws, [&table[..], &[count, drawn]].concat()), code);
        self.keep_through_pauses("draws left", Kind::Number, call(Op::DrawsLeft, [Expr::Local(draws)]));
        let row = LoopRow { kind: value_kind(kind), finds_fallen: false, finds_destroyed: false };
        self.keep_loop(row, call(Op::Drawn, [Expr::Local(draws)]));
        draws
    }

    /// Opens a choice. Gives the local of its options, and later of its picks.
    fn choose(&mut self, step: &Step, choose: &Choose, code: &mut Vec<Stmt>) -> Local {
        let count = self.if_running(Type::Number, |this| this.expr(&choose.count), number(0.0));
        let count = self.hold("count", Type::Number, count, code);
        let found = self.found(&choose.query, false, code);
        code.extend(self.pause(step, |this, mut arguments| {
            arguments.extend([count, truth(choose.up_to), this.expr(&choose.chooser)]);
            vec![when(call(Op::Choose, arguments), vec![Stmt::Pause]), Stmt::Set(found, call(Op::NoTurns, []))]
        }));
        found
    }

    /// Binds a loop's name to the next of what it goes through, and leaves the loop if that is none.
    fn take_turn(&mut self, name: LocalId, next: Expr, turn: &mut Vec<Stmt>) {
        self.bind_value(name, |_| next, turn);
        let is_over = self.and_running(|this| equal(this.read(name), nothing(this.kind_of(name))));
        turn.push(when(is_over, vec![Stmt::Break]));
    }

    /// `raise … as NAME`. The kernel leaves what became of the event on the scratch stack, and each local takes its part.
    fn answered(&mut self, raise: &Raise, answer: [LocalId; 3], begins: Expr, code: &mut Vec<Stmt>) {
        let noted = self.hold("noted", Type::Found, call(Op::NoTurns, []), code);
        let runs = self.and_running(|_| begins);
        if !is_false(&runs) {
            code.push(when(runs, vec![Stmt::Do(self.raise(raise))]));
        }
        for (local, at) in answer.into_iter().zip(0..) {
            let part = from_words(self.kind_of(local), |_| call(Op::AnswerWord, [noted.clone(), index(at)]));
            self.bind_value(local, |_| part, code);
        }
        for (local, tag) in self.tags_asked_of(answer[0]) {
            self.bind_value(local, |_| call(Op::AnswerHas, [noted.clone(), id!(TagId, tag)]), code);
        }
        code.push(Stmt::Do(call(Op::EndAnswer, [noted])));
    }

    /// Runs some steps for each actor that a WHO names.
    pub(super) fn for_each(&mut self, who: &Who, steps: impl FnOnce(&mut Self, Expr) -> Vec<Stmt>) -> Vec<Stmt> {
        match who {
            Who::Actor(actor) => {
                let actor = self.expr(actor);
                steps(self, actor)
            }
            Who::Query { query, it } => {
                let (mut code, found) = (Vec::new(), self.find(Method::Gather, query, None));
                let found = self.variable("found", Type::Found, found, &mut code);
                let mut turn = vec![Stmt::Let(self.bind(*it), next_found(Kind::Actor, found))];
                let each = self.read(*it);
                turn.push(when(equal(each.clone(), NOBODY), vec![Stmt::Break]));
                turn.extend(steps(self, each));
                code.push(Stmt::Loop(turn));
                code
            }
        }
    }
}

fn next_found(kind: Kind, found: Local) -> Expr {
    if kind == Kind::Actor {
        call(Op::NextActor, [Expr::Local(found)])
    } else {
        from_words(kind, |_| call(Op::NextName, [Expr::Local(found)]))
    }
}

/// A pause that always stops its body.
fn stop(op: Op, mut arguments: Vec<Expr>, more: Option<Expr>) -> Vec<Stmt> {
    arguments.extend(more);
    vec![Stmt::Do(call(op, arguments)), Stmt::Pause]
}
