//! Bodies and their steps.

use super::Resolver;
use super::adjust::adjustment;
use super::change::WrittenChange;
use super::expr::number;
use super::kinds::{WRONG_KIND, a_kind};
use super::scope::Context;
use crate::diagnostic::Mistake;
use crate::model::op::Op;
use crate::model::*;
use crate::source::Span;
use crate::syntax::tree::{self, AssignOp, Assignment, StepKind as Written};

pub(super) const CANT_SET: Mistake = Mistake {
    id: "L0312",
    name: "cannot-be-set",
    explanation: "'set' and 'with' write a stat's base, a link, a property or a var, and only a number can be added to. \
        A pool is never set by content, since rules must hear every change to it: use 'deal', 'heal', 'gain' or 'lose'. \
        A name given by 'let' keeps its value, and an item changes its keeper by 'move'.",
    wrong: "pool Mana max 10\nability Rest\n  set holder.Mana = 10\n",
    right: "pool Mana max 10\nability Rest\n  gain 10 Mana\n",
};

impl Resolver<'_> {
    pub(super) fn body(&mut self, context: Context, span: Span, steps: &[tree::Step]) -> Body {
        let (steps, locals) = self.with_locals(Context { in_steps: true, ..context }, |this| this.steps(steps));
        Body { span: Some(span), locals, steps }
    }

    /// Steps whose names stay bound after them.
    pub(super) fn steps<'t>(&mut self, steps: impl IntoIterator<Item = &'t tree::Step>) -> Vec<Step> {
        let steps = steps.into_iter();
        let mut resolved = Vec::with_capacity(steps.size_hint().0);
        resolved.extend(steps.filter_map(|step| self.step(step)));
        resolved
    }

    fn block(&mut self, steps: &[tree::Step]) -> Vec<Step> {
        self.nested(|this| this.steps(steps))
    }

    pub(super) fn step(&mut self, step: &tree::Step) -> Option<Step> {
        let span = step.span;
        let kind = self.whole(|this| {
            // An adjustment in the wrong place would only add errors about the event that it lacks.
            if this.may_say(step).is_none() && adjustment(&step.kind).is_some() {
                return None;
            }
            this.flow(&step.kind, span)
        })?;
        Some(Step { span, kind })
    }

    /// The steps that bind names or hold others. They recurse, so the rest are kept off their stack frame.
    fn flow(&mut self, step: &Written, span: Span) -> Option<StepKind> {
        Some(match step {
            Written::Let { name, value } => {
                let Some(value) = self.expr(value, None) else {
                    self.bind_broken(name);
                    return None;
                };
                StepKind::Let(self.bind(name, value.kind), value)
            }
            Written::If { branches, otherwise } => {
                let branches = branches.iter().filter_map(|branch| {
                    let (condition, steps) = (self.typed(&branch.condition, Kind::Condition), self.block(&branch.body));
                    Some(Branch { span: branch.span, condition: condition?, steps })
                });
                StepKind::If {
                    branches: branches.collect(),
                    otherwise: self.block(otherwise.as_deref().unwrap_or(&[])),
                }
            }
            Written::Repeat { count, body } => {
                let (count, steps) = (self.number(count), self.block(body));
                StepKind::Repeat(count?, steps)
            }
            Written::RepeatUntil { condition, at_most, body } => {
                let (condition, count) = (self.typed(condition, Kind::Condition), self.number(at_most));
                StepKind::RepeatUntil { steps: self.block(body), condition: condition?, count: count? }
            }
            Written::Once { per, actor, body } => {
                let (id, period, actor) =
                    (self.once_line(span), self.clause(per, Kind::Time), self.actor_clause(actor));
                StepKind::Once(Box::new(OnceBlock { period, actor, steps: self.block(body), id: id? }))
            }
            Written::Choose(choose) => self.choose(choose, span)?,
            Written::ForEach { query, name, index, body } => {
                let query = self.any_query_expr(query);
                self.nested(|this| {
                    let name = this.bind_if_known(name, query.as_ref().map(|query| query.kind()));
                    let index = index.as_ref().map(|index| this.bind(index, Kind::Number));
                    let steps = this.steps(body);
                    Some(StepKind::ForEach { query: query?, name: name?, index, steps })
                })?
            }
            Written::ForDraws { count, distinct, table, using, name, body } => {
                let (count, table, stream) = (self.number(count), self.lookup(table), self.stream(using.as_ref()));
                let kind = table.map(|table: TableId| Kind::Name(self.model[table].kind));
                let (name, steps) = self.nested(|this| (this.bind_if_known(name, kind), this.steps(body)));
                let distinct = distinct.is_some();
                StepKind::ForDraws { count: count?, distinct, table: table?, stream: stream?, name: name?, steps }
            }
            Written::Broken { binds } => {
                binds.iter().for_each(|name| self.bind_broken(name));
                return self.give_up();
            }
            _ => return self.action(step, span),
        })
    }

    fn action(&mut self, step: &Written, span: Span) -> Option<StepKind> {
        let change = |kind, pool, amounts, who, by, once_per| WrittenChange { kind, pool, amounts, who, by, once_per };
        Some(match step {
            Written::Deal { portions, to, by, once_per } => {
                let amounts = portions.iter().map(|portion| (&portion.amount, &portion.tags[..])).collect();
                self.change(change(ChangeKind::Damage, None, amounts, Some(to), by, once_per.as_ref()), span)?
            }
            Written::Heal { amount, tags, to, by, once_per } => self
                .change(change(ChangeKind::Heal, None, vec![(amount, tags)], Some(to), by, once_per.as_ref()), span)?,
            Written::Gain { amount, pool, tags, to } => {
                self.change(change(ChangeKind::Gain, Some(pool), vec![(amount, tags)], to.as_ref(), &None, None), span)?
            }
            Written::Lose { amount, pool, tags, from } => self
                .change(change(ChangeKind::Loss, Some(pool), vec![(amount, tags)], from.as_ref(), &None, None), span)?,
            Written::Apply(apply) => self.apply(apply, span)?,
            Written::Remove { up_to, stacks, tag, from, given_by } => {
                let tag = self.name_value(tag, NameKind::Tag);
                let (who, (limit, stacks, given_by)) = self.acting_on(from, |this| {
                    let (limit, stacks) = (this.clause(up_to, Kind::Number), this.clause(stacks, Kind::Number));
                    Some((limit, stacks, this.actor_clause(given_by)))
                })?;
                StepKind::Remove(Box::new(Remove { limit, stacks, tag: tag?, who, given_by }))
            }
            Written::RemoveSelf => self.own_effect(span).map(|_| StepKind::RemoveSelf)?,
            Written::Revive { who, at } => {
                self.damage_pool("revive", span);
                let (who, amount) = self.acting_on(who, |this| this.number(at))?;
                StepKind::Revive { who, amount }
            }
            Written::Raise { .. } => self.raise(step, span)?,
            Written::Turn { who, into, with } => self.turn(who, into, with)?,
            Written::Wait(time) => {
                self.may_pause("wait", span).and(self.typed(time, Kind::Time)).map(StepKind::Wait)?
            }
            Written::Settle => self.may_pause("settle", span).map(|()| StepKind::Settle)?,
            Written::Create(create) => self.create(create)?,
            Written::Destroy { who } => StepKind::Destroy(self.who(who)?),
            Written::Move { who, to } => {
                let (who, to) = self.acting_on(who, |this| this.position(to))?;
                StepKind::Move { who, to }
            }
            Written::Shuffle { pile, using } => StepKind::Shuffle(self.pile(pile)?, self.stream(using.as_ref())?),
            Written::Place { who, at } => {
                let (who, at) = self.acting_on(who, |this| this.typed(at, Kind::Point))?;
                StepKind::Place { who, at }
            }
            Written::Set(set) if adjustment(step).is_some() => StepKind::Adjust(self.set_event(set, span)?),
            Written::Set(set) => self.set(set)?,
            Written::Stop { who } => StepKind::Stop(self.who(who)?),
            Written::Reset { ability, of, by } => {
                let ability = self.name_value(ability, NameKind::Ability);
                let (who, by) =
                    self.acting_on_or_holder(of.as_ref(), span, |this| Some(this.clause(by, Kind::Time)))?;
                StepKind::Reset { ability: ability?, who, by }
            }
            Written::Delay { timers, having, of, by } => {
                let timers = match timers {
                    tree::Timers::Windup => Timers::Windup,
                    tree::Timers::Cooldowns => Timers::Cooldowns,
                    tree::Timers::Effects => Timers::Effects,
                };
                let tags = self.tags(having);
                let (who, by) = self.acting_on(of, |this| this.typed(by, Kind::Time))?;
                StepKind::Delay(Box::new(Delay { timers, tags, who, by }))
            }
            Written::Request { command, who, by, behalf } => {
                let command = self.lookup(command);
                let (about, (amount, requester)) = self.aim(Some(who), |this| {
                    let amount = this.clause(by, Kind::Number).unwrap_or_else(|| number(ONE, span));
                    (amount, this.actor_clause(behalf).unwrap_or_else(|| this.holder(span)))
                })?;
                let who = self.requested_of(command?, about)?;
                let requester_written = behalf.is_some();
                StepKind::Request(Box::new(Request { command: command?, who, amount, requester, requester_written }))
            }
            Written::Activate { ability, by, at, through, free } => {
                let ability = self.name_value(ability, NameKind::Ability);
                let (at, (by, through)) = self.aim(at.as_ref(), |this| {
                    (this.actor_clause(by).unwrap_or_else(|| this.holder(span)), this.actor_clause(through))
                })?;
                StepKind::Activate(Box::new(Activate { ability: ability?, by, at, through, free: free.is_some() }))
            }
            Written::Scale(factor) => StepKind::Adjust(Adjust::Scale(self.number(factor)?)),
            Written::Add { amount, portion } => {
                let portion = portion.as_ref().and_then(|portion| self.damage_type(portion));
                StepKind::Adjust(Adjust::Add(self.number(amount)?, portion))
            }
            Written::Cap(most) => StepKind::Adjust(Adjust::Cap(self.number(most)?)),
            Written::Prevent => StepKind::Adjust(Adjust::Prevent),
            Written::Mark(tag) => StepKind::Adjust(Adjust::Mark(self.name_value(tag, NameKind::Tag)?)),
            Written::Absorb { up_to, from } => StepKind::Adjust(Adjust::Absorb {
                limit: self.clause(up_to, Kind::Number),
                from: self.reservoir(from)?,
            }),
            Written::Convert { share, from, to } => {
                let (share, from, to) = (self.number(share), self.damage_type(from), self.damage_type(to));
                StepKind::Adjust(Adjust::Convert { share: share?, from: from?, to: to? })
            }
            // Expansion leaves a `do` only if it refused it.
            Written::Do(_) => return self.give_up(),
            Written::Let { .. }
            | Written::If { .. }
            | Written::Repeat { .. }
            | Written::RepeatUntil { .. }
            | Written::Once { .. }
            | Written::Choose(_)
            | Written::ForEach { .. }
            | Written::ForDraws { .. }
            | Written::Broken { .. } => return self.flow(step, span),
        })
    }

    /// Whom or where a `request` is about.
    fn requested_of(&mut self, command: CommandId, about: Aim) -> Option<Who> {
        match about {
            Aim::Point(point) if matches!(command, CommandId::PUSH | CommandId::PULL) => {
                let message =
                    format!("{} moves an actor, but {} is a point", self.model.name(command), self.quote(point.span));
                self.refuse(
                    WRONG_KIND
                        .at(point.span, message)
                        .with_help("name the actors there, as in 'all others within 2 of …'"),
                )
            }
            Aim::Point(point) => Some(Who::Actor(point)),
            Aim::Actor(who) => Some(who),
            Aim::None => self.give_up(),
        }
    }

    /// What an `activate` or a `request` is aimed at, and the rest of the step.
    fn aim<T>(&mut self, at: Option<&tree::Expr>, rest: impl FnOnce(&mut Self) -> T) -> Option<(Aim, T)> {
        let Some(at) = at else { return Some((Aim::None, rest(self))) };
        if at.as_query().is_some() {
            return self.acting_on(at, |this| Some(rest(this))).map(|(who, rest)| (Aim::Actor(who), rest));
        }
        let (at, rest) = (self.expr(at, Some(Kind::Actor)), rest(self));
        let aim = match at? {
            point if point.kind == Kind::Point => Aim::Point(point),
            actor => Aim::Actor(Who::Actor(self.fit(actor, Kind::Actor)?)),
        };
        Some((aim, rest))
    }

    /// The value of an assignment to something of this kind.
    pub(super) fn assigned(&mut self, assignment: &Assignment, kind: Kind) -> Option<Expr> {
        self.may_assign(assignment, kind)?;
        self.typed(&assignment.value, kind)
    }

    /// Checks that only a number is added to or taken from.
    pub(super) fn may_assign(&mut self, assignment: &Assignment, kind: Kind) -> Option<()> {
        let target = &assignment.target;
        if assignment.op != AssignOp::Set && kind != Kind::Number {
            let message = format!("{target} holds {}, so it can't be added to or taken from", a_kind(kind));
            return self.refuse(CANT_SET.at(target.span, message).with_help("write '='"));
        }
        Some(())
    }

    fn set(&mut self, set: &Assignment) -> Option<StepKind> {
        let Some((slot, kind)) = self.slot(set) else {
            self.expr(&set.value, None);
            return None;
        };
        let operator = match set.op {
            AssignOp::Set => Assign::Set,
            AssignOp::Add => Assign::Add,
            AssignOp::Subtract => Assign::Subtract,
        };
        Some(StepKind::Set { slot, operator, value: self.assigned(set, kind)? })
    }

    fn slot(&mut self, set: &Assignment) -> Option<(Slot, Kind)> {
        let path = &set.target;
        let Expr { kind, node, .. } = match &set.member {
            Some(tag) => self.family_member(path, tag, path.span)?,
            None => self.path(path, None)?,
        };
        let (what, help) = match node {
            Node::Stat(actor, stat) => {
                return Some((Slot::Field(*actor, Field::Base(self.untallied(stat, path.span)?)), kind));
            }
            Node::Pick(position, members)
                if let Some(actor) = members[0].operation().and_then(|read| read.of).cloned() =>
            {
                let stats = members.iter().filter_map(|member| Some(StatId(member.operation()?.about?))).collect();
                return Some((Slot::Member { actor, position: *position, stats }, kind));
            }
            Node::Pick(..) | Node::Call(Op::DeclaredStat | Op::DeclaredProperty, _) => {
                (": it is what an archetype declares", "set it on an actor")
            }
            Node::Call(Op::ArchetypeOf, _) => ("", "change it with 'turn … into'"),
            Node::Link(actor, link) => return Some((Slot::Field(*actor, Field::Link(link)), kind)),
            Node::Property(actor, property) => return Some((Slot::Field(*actor, Field::Property(property)), kind)),
            Node::Global(link) => return Some((Slot::Global(link), kind)),
            Node::Var(var) => return Some((Slot::Var(var), kind)),
            Node::Pool(actor, pool) if self.scope.is_play() => return Some((Slot::Pool(*actor, pool), kind)),
            Node::Pool(..) => {
                (": it is a pool", "change it with 'deal', 'heal', 'gain' or 'lose', which rules can hear")
            }
            Node::Local(_) | Node::Kept(_) => (": a name keeps its value", "keep a changing value in a var or a stat"),
            Node::Keeper(_) => ("", "put the item in a pile with 'move'"),
            Node::Call(Op::OwnStacks, _) => ("", "use 'apply … stacks N' or 'remove N stacks of …'"),
            Node::Call(Op::OwnLeft, _) => ("", "apply the effect again, with 'for TIME'"),
            _ => ("", "'set' writes an actor's stat, link or property, a global link, or a var"),
        };
        self.refuse(CANT_SET.at(path.span, format!("{path} can't be set{what}")).with_help(help))
    }
}
