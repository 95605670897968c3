//! The code of the steps that act on the world.

use super::code::{Expr, Stmt, Type};
use super::event_id;
use super::op::{Form, Op};
use super::writer::*;
use crate::model::{self, Activate, Aim, Assign, Event, Field, Initial, Kind, ONE, Raise, Remove, Slot, StepKind, Who};

impl Writer<'_, '_> {
    /// A step that holds no others and binds no name.
    pub(super) fn action(&mut self, step: &StepKind) -> Vec<Stmt> {
        let done = |value| vec![Stmt::Do(value)];
        match step {
            StepKind::Change(change) => {
                self.landing(&change.who, change.once.as_ref(), |this, to| this.change(change, to))
            }
            StepKind::Apply(apply) => self.unless_none(&apply.effect, |this, effect| {
                this.landing(&apply.who, apply.once.as_ref(), |this, to| this.apply(apply, effect, to))
            }),
            StepKind::Remove(remove) => self.unless_none(&remove.tag, |this, tag| {
                this.each(&remove.who, |this, from| this.remove(remove, tag, from))
            }),
            StepKind::RemoveSelf => done(call(Op::RemoveSelf, [FRAME])),
            StepKind::Revive { who, amount } => {
                self.each(who, |this, who| call(Op::Revive, [FRAME, who, this.expr(amount)]))
            }
            StepKind::Raise(raise) => done(self.raise(raise)),
            StepKind::Create(create) => done(self.create(create)),
            StepKind::Destroy(who) => self.each(who, |_, who| call(Op::Destroy, [FRAME, who])),
            StepKind::Turn(turn) => self.turn(turn),
            StepKind::Move { who, to } => self.move_to(who, to),
            StepKind::Shuffle(pile, stream) => {
                done(call(Op::Shuffle, [self.expr(&pile.keeper), id!(PileId, pile.pile), id!(StreamId, stream)]))
            }
            StepKind::Place { who, at } => self.each(who, |this, who| call(Op::Place, [FRAME, who, this.expr(at)])),
            StepKind::Set { slot, operator, value } => self.set(slot, *operator, value),
            StepKind::Stop(who) => self.each(who, |_, who| call(Op::Stop, [FRAME, who])),
            StepKind::Reset { ability, who, by } => self.unless_none(ability, |this, ability| {
                this.each(who, |this, who| call(Op::Reset, [who, ability, this.optional(by.as_ref())]))
            }),
            StepKind::Delay(delay) => self.each(&delay.who, |this, who| {
                call(delay.timers.op(), [who, this.event_tags(&delay.tags).0, this.expr(&delay.by)])
            }),
            StepKind::Request(request) => self.each(&request.who, |this, who| {
                let (amount, behalf) = (this.expr(&request.amount), this.expr(&request.requester));
                let frame = (request.op() == Op::Request).then_some(FRAME);
                call(
                    request.op(),
                    frame.into_iter().chain([id!(CommandId, request.command), who, amount, behalf]).collect::<Vec<_>>(),
                )
            }),
            StepKind::Activate(order) => self.unless_none(&order.ability, |this, ability| match &order.at {
                Aim::None => done(this.activate(order, ability, NOBODY, NOWHERE)),
                Aim::Actor(who) => this.each(who, |this, target| this.activate(order, ability, target, NOWHERE)),
                Aim::Point(point) => {
                    let spot = this.expr(point);
                    done(this.activate(order, ability, NOBODY, spot))
                }
            }),
            StepKind::Adjust(adjust) => done(self.adjust(adjust)),
            StepKind::Let(..)
            | StepKind::If { .. }
            | StepKind::Repeat(..)
            | StepKind::RepeatUntil { .. }
            | StepKind::Once(_)
            | StepKind::Choose(_)
            | StepKind::Wait(_)
            | StepKind::Settle
            | StepKind::ForEach { .. }
            | StepKind::ForDraws { .. } => unreachable!("it is no action"),
        }
    }

    /// A step does nothing if the name that it is about is none.
    fn unless_none(&mut self, name: &model::Expr, step: impl FnOnce(&mut Self, Expr) -> Vec<Stmt>) -> Vec<Stmt> {
        let mut steps = Vec::new();
        let (name, is_some) = self.held_name(name, &mut steps);
        steps.extend(only_if(is_some, step(self, name)));
        steps
    }

    /// Makes one call for each actor that a WHO names.
    pub(super) fn each(&mut self, who: &Who, call: impl FnOnce(&mut Self, Expr) -> Expr) -> Vec<Stmt> {
        self.for_each(who, |this, actor| vec![Stmt::Do(call(this, actor))])
    }

    fn remove(&mut self, remove: &Remove, tag: Expr, from: Expr) -> Expr {
        let how = [&remove.limit, &remove.stacks, &remove.given_by].map(|clause| self.optional(clause.as_ref()));
        call(Op::Remove, [FRAME, from, tag, borrow(build(Form::Removing, how))])
    }

    pub(super) fn raise(&mut self, raise: &Raise) -> Expr {
        let is_unsaid = matches!((&raise.of.node, &self.catalog), (model::Node::Holder, _) | (model::Node::None, None));
        let event = id!(EventId, event_id(Event::Declared(raise.event)));
        let (of, by) = (self.optional((!is_unsaid).then_some(&raise.of)), self.optional(raise.by.as_ref()));
        let (tags, more) = self.event_tags(&raise.tags);
        let at = raise.at.as_ref().map_or(build(Form::EndAt, [NOWHERE]), |at| self.target(at));
        let (how, more) = (build(Form::Raising, [of, by, at, self.expr(&raise.amount)]), build(Form::Array, more));
        call(Op::Raise, [FRAME, event, borrow(how), tags, borrow(more), truth(raise.answer.is_some())])
    }

    fn activate(&mut self, order: &Activate, ability: Expr, target: Expr, spot: Expr) -> Expr {
        let (caster, through) = (self.expr(&order.by), self.optional(order.through.as_ref()));
        let how = [caster, ability, target, spot, through, truth(order.free)];
        call(Op::Activate, [borrow(build(Form::Activating, how))])
    }

    pub(super) fn initials(&mut self, initials: &[Initial], first: &mut Vec<Stmt>) -> Expr {
        let setting = |initial: &Initial| self.setting(self.column(initial.field), &initial.value, false, first);
        let settings = initials.iter().map(setting).collect();
        self.with(settings, first)
    }

    /// One value of a `with`, for a column or a slot.
    pub(super) fn setting(&mut self, at: u32, value: &model::Expr, adds: bool, first: &mut Vec<Stmt>) -> Expr {
        let (at, held) = (index(at), self.held("value", value, first));
        match value.kind {
            Kind::Actor | Kind::Flight => build(Form::SetLink, [at, held]),
            Kind::Point => build(Form::SetSpot, [at, held]),
            Kind::Name(_) => build(Form::SetId, [at, Expr::IdNumber(Box::new(held))]),
            Kind::Number | Kind::Time | Kind::Condition => {
                build(if adds { Form::SetAdd } else { Form::SetNumber }, [at, held])
            }
        }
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
        let (mut steps, op) = (Vec::new(), slot.op(value.kind));
        let store = |mut place: Vec<Expr>, now: Expr, new: Expr| {
            place.push(match operator {
                Assign::Set if op == Op::SetName => Expr::IdNumber(Box::new(new)),
                Assign::Set if op == Op::SetVarWord => word(value.kind, new),
                Assign::Set => new,
                Assign::Add => call(Op::Add, [now, new]),
                Assign::Subtract => call(Op::Subtract, [now, new]),
            });
            Stmt::Do(call(op, place))
        };
        let last = match slot {
            Slot::Field(actor, field) => {
                let actor = self.held("actor", actor, &mut steps);
                let id = match *field {
                    Field::Base(stat) => id!(StatId, stat),
                    Field::Link(link) => id!(LinkId, link),
                    Field::Property(property) => id!(PropertyId, property),
                };
                store(vec![actor.clone(), id], self.field(actor, *field), self.expr(value))
            }
            Slot::Member { actor, position, stats } => {
                let [actor, position, value] = [("actor", actor), ("position", position), ("value", value)]
                    .map(|(name, expr)| self.held(name, expr, &mut steps));
                let branch = |(&stat, place): (&model::StatId, u32)| {
                    let now = self.field(actor.clone(), Field::Base(stat));
                    let is_it = call(Op::Equal, [position.clone(), number(f64::from(place) * ONE)]);
                    (is_it, vec![store(vec![actor.clone(), id!(StatId, stat)], now, value.clone())])
                };
                Stmt::If(stats.iter().zip(1..).map(branch).collect(), Vec::new())
            }
            Slot::Pool(actor, pool) => {
                let actor = self.held("actor", actor, &mut steps);
                store(vec![actor.clone(), id!(PoolId, pool)], self.pool(actor, *pool), self.expr(value))
            }
            Slot::Global(global) => store(vec![id!(GlobalId, global)], NOBODY, self.expr(value)),
            Slot::Var(var) => {
                store(vec![FRAME, index(self.own_slot(*var))], self.var(*var, value.kind), self.expr(value))
            }
        };
        steps.push(last);
        steps
    }
}
