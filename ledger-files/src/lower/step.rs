//! The code of bodies and their steps.

use super::code::{Expr, Method, Stmt, Type};
use super::op::{Form, Op};
use super::writer::*;
use super::{LineKind, event_id};
use crate::model::{
    self, Activate, Aim, Assign, Body, Create, Event, Field, Initial, Kind, Placement, Raise, Remove, Slot, Step,
    StepKind, Who,
};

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
            self.assign(name, choose(holds(kind), may_run, value, nothing(kind)), &mut code);
        }
        code
    }

    /// Steps that hold steps are kept apart from the wide frame of the others.
    fn control(&mut self, step: &StepKind) -> Vec<Stmt> {
        vec![match step {
            StepKind::If { branches, otherwise } => Stmt::If(
                branches.iter().map(|branch| (self.expr(&branch.condition), self.steps(&branch.steps))).collect(),
                self.steps(otherwise),
            ),
            StepKind::Repeat(count, steps) => Stmt::Repeat(self.expr(count), self.steps(steps)),
            StepKind::ForEach { query, name, index, steps } => Stmt::EachFound {
                found: self.search(Method::Gather, query, None),
                actor: self.bind(*name),
                index: index.map(|index| self.bind(index)),
                steps: self.steps(steps),
            },
            StepKind::ForDraws { count, distinct, table, stream, name, steps } => Stmt::EachDraw {
                draws: call(Op::Draws, [index(table.0), self.expr(count), truth(*distinct), id!(StreamId, stream)]),
                archetype: self.bind(*name),
                steps: self.steps(steps),
            },
            _ => return self.action(step),
        }]
    }

    /// A step that holds no others and binds no name.
    pub(super) fn action(&mut self, step: &StepKind) -> Vec<Stmt> {
        let done = |value| vec![Stmt::Do(value)];
        match step {
            StepKind::Change(change) => {
                self.landing(&change.who, change.once.as_ref(), |this, to| this.change(change, to))
            }
            StepKind::Apply(apply) => self.landing(&apply.who, apply.once.as_ref(), |this, to| this.apply(apply, to)),
            StepKind::Remove(remove) => self.each(&remove.who, |this, from| this.remove(remove, from)),
            StepKind::RemoveSelf => done(call(Op::RemoveSelf, [FRAME])),
            StepKind::Revive { who, amount } => {
                self.each(who, |this, who| call(Op::Revive, [FRAME, who, this.expr(amount)]))
            }
            StepKind::Raise(raise) => done(self.raise(raise)),
            StepKind::Create(create) => done(self.create(create)),
            StepKind::Destroy(who) => self.each(who, |_, who| call(Op::Destroy, [FRAME, who])),
            StepKind::Move { who, to, top } => self.each(who, |this, item| {
                call(Op::MoveTo, [FRAME, item, this.expr(&to.keeper), id!(PileId, to.pile), truth(*top)])
            }),
            StepKind::Shuffle(pile, stream) => {
                done(call(Op::Shuffle, [self.expr(&pile.keeper), id!(PileId, pile.pile), id!(StreamId, stream)]))
            }
            StepKind::Place { who, at } => self.each(who, |this, who| call(Op::Place, [FRAME, who, this.expr(at)])),
            StepKind::Set { slot, operator, value } => self.set(slot, *operator, value),
            StepKind::Stop(who) => self.each(who, |_, who| call(Op::Stop, [FRAME, who])),
            StepKind::Reset { ability, who, by } => {
                self.each(who, |this, who| call(Op::Reset, [who, id!(AbilityId, ability), this.optional(by.as_ref())]))
            }
            StepKind::Request(request) => self.each(&request.who, |this, who| {
                let (amount, behalf) = (this.expr(&request.amount), this.expr(&request.requester));
                call(Op::Request, [id!(CommandId, request.command), who, amount, behalf])
            }),
            StepKind::Activate(order) => match &order.at {
                Aim::None => done(self.activate(order, NOBODY, NOWHERE)),
                Aim::Actor(who) => self.each(who, |this, target| this.activate(order, target, NOWHERE)),
                Aim::Point(point) => {
                    let spot = self.expr(point);
                    done(self.activate(order, NOBODY, spot))
                }
            },
            StepKind::Adjust(adjust) => done(self.adjust(adjust)),
            StepKind::Let(..)
            | StepKind::If { .. }
            | StepKind::Repeat(..)
            | StepKind::ForEach { .. }
            | StepKind::ForDraws { .. } => unreachable!("it is no action"),
        }
    }

    /// Makes one call for each actor that a WHO names.
    fn each(&mut self, who: &Who, call: impl FnOnce(&mut Self, Expr) -> Expr) -> Vec<Stmt> {
        self.for_each(who, |this, actor| vec![Stmt::Do(call(this, actor))])
    }

    pub(super) fn for_each(&mut self, who: &Who, steps: impl FnOnce(&mut Self, Expr) -> Vec<Stmt>) -> Vec<Stmt> {
        match who {
            Who::Actor(actor) => {
                let actor = self.expr(actor);
                steps(self, actor)
            }
            Who::Query { query, it } => {
                let (found, actor) = (self.search(Method::Gather, query, None), self.bind(*it));
                let each = self.read(*it);
                vec![Stmt::EachFound { found, actor, index: None, steps: steps(self, each) }]
            }
        }
    }

    fn remove(&mut self, remove: &Remove, from: Expr) -> Expr {
        let how = [&remove.limit, &remove.stacks, &remove.given_by].map(|clause| self.optional(clause.as_ref()));
        call(Op::Remove, [FRAME, from, id!(TagId, remove.tag), borrow(build(Form::Removing, how))])
    }

    fn raise(&mut self, raise: &Raise) -> Expr {
        let is_unsaid = match raise.of.node {
            model::Node::Holder => true,
            model::Node::None => self.catalog.is_none(),
            _ => false,
        };
        let event = id!(EventId, event_id(Event::Declared(raise.event)));
        let (of, by) = (self.optional((!is_unsaid).then_some(&raise.of)), self.optional(raise.by.as_ref()));
        let (tags, more) = self.event_tags(&raise.tags);
        call(Op::Raise, [FRAME, event, of, by, tags, borrow(build(Form::Array, more)), self.expr(&raise.amount)])
    }

    fn activate(&mut self, order: &Activate, target: Expr, spot: Expr) -> Expr {
        let (caster, through) = (self.expr(&order.by), self.optional(order.through.as_ref()));
        let how = [caster, id!(AbilityId, order.ability), target, spot, through, truth(order.free)];
        call(Op::Activate, [borrow(build(Form::Activating, how))])
    }

    fn create(&mut self, create: &Create) -> Expr {
        let mut first = Vec::new();
        let archetype = self.held("kind", &create.archetype, &mut first);
        let birthplace = match &create.placement {
            Placement::Nowhere => build(Form::BornNowhere, []),
            Placement::At(point) => build(Form::BornAt, [self.held("place", point, &mut first)]),
            Placement::In(pile) => self.born_in(pile, &mut first),
        };
        let patron = option(create.credit.as_ref().map(|patron| self.held("patron", patron, &mut first)));
        let with = self.initials(&create.with, &mut first);
        after(first, call(Op::Create, [FRAME, archetype, birthplace, patron, with]))
    }

    pub(super) fn born_in(&mut self, pile: &model::PileOf, first: &mut Vec<Stmt>) -> Expr {
        build(Form::BornIn, [self.held("keeper", &pile.keeper, first), id!(PileId, pile.pile)])
    }

    pub(super) fn initials(&mut self, initials: &[Initial], first: &mut Vec<Stmt>) -> Expr {
        let setting = |initial: &Initial| {
            let (column, value) = (index(self.column(initial.field)), self.held("value", &initial.value, first));
            match initial.value.kind {
                Kind::Actor => build(Form::SetLink, [column, value]),
                Kind::Point => build(Form::SetSpot, [column, value]),
                Kind::Tag | Kind::Archetype => build(Form::SetId, [column, Expr::IdNumber(Box::new(value))]),
                _ => build(Form::SetNumber, [column, value]),
            }
        };
        let settings = initials.iter().map(setting).collect();
        self.with(settings, first)
    }

    /// Hands `with` values to the kernel. Nothing else may be worked out before the call that takes them.
    pub(super) fn with(&mut self, settings: Vec<Expr>, first: &mut Vec<Stmt>) -> Expr {
        if settings.is_empty() {
            return Expr::Constant(super::code::Constant::NoWith);
        }
        let with = self.hold("with", Type::With, call(Op::BeginWith, []), first);
        first.extend(settings.into_iter().map(|setting| Stmt::Do(call(Op::With, [setting]))));
        with
    }

    fn set(&mut self, slot: &Slot, operator: Assign, value: &model::Expr) -> Vec<Stmt> {
        let mut steps = Vec::new();
        let (op, mut arguments, now) = match slot {
            Slot::Field(actor, field) => {
                let actor = self.held("actor", actor, &mut steps);
                let (op, id) = match (*field, value.kind) {
                    (Field::Base(stat), _) => (Op::SetBase, id!(StatId, stat)),
                    (Field::Link(link), _) => (Op::SetLink, id!(LinkId, link)),
                    (Field::Property(id), Kind::Point) => (Op::SetSpot, id!(PropertyId, id)),
                    (Field::Property(id), Kind::Tag | Kind::Archetype) => (Op::SetId, id!(PropertyId, id)),
                    (Field::Property(id), _) => (Op::SetNumber, id!(PropertyId, id)),
                };
                (op, vec![actor.clone(), id], self.field(actor, *field))
            }
            Slot::Pool(actor, pool) => {
                let actor = self.held("actor", actor, &mut steps);
                (Op::SetPool, vec![actor.clone(), id!(PoolId, pool)], self.pool(actor, *pool))
            }
            Slot::Global(global) => (Op::SetGlobal, vec![id!(GlobalId, global)], NOBODY),
            Slot::Var(var) => {
                let own = vec![FRAME, self.own_slot(*var)];
                (if value.kind == Kind::Point { Op::SetVarSpot } else { Op::SetVar }, own.clone(), call(Op::Var, own))
            }
        };
        let value = self.expr(value);
        arguments.push(match operator {
            Assign::Set if op == Op::SetId => Expr::IdNumber(Box::new(value)),
            Assign::Set => value,
            Assign::Add => call(Op::Add, [now, value]),
            Assign::Subtract => call(Op::Subtract, [now, value]),
        });
        steps.push(Stmt::Do(call(op, arguments)));
        steps
    }
}
