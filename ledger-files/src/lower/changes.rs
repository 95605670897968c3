//! The code of the steps that `before` rules hear, and of what those rules do to them.

use ledger_runtime::EventId;

use super::code::{Constant, Expr, Stmt, Type};
use super::op::{Form, Op};
use super::writer::*;
use crate::model::{self, Adjust, Amount, Apply, Change, ChangeKind, Kind, Once, Reservoir, Who};

impl Writer<'_, '_> {
    /// Lands a change or an effect on each actor that a WHO names, unless `once per` says it has had it.
    pub(super) fn landing(
        &mut self,
        who: &Who,
        once: Option<&Once>,
        land: impl FnOnce(&mut Self, Expr) -> Vec<Stmt>,
    ) -> Vec<Stmt> {
        self.for_each(who, |this, to| {
            let mut steps = Vec::new();
            let to = this.hold("to", Type::Actor, to, &mut steps);
            let mut landing = land(this, to.clone());
            let Some(once) = once else { return steps.into_iter().chain(landing).collect() };
            landing.push(Stmt::Do(call(Op::OnceLanded, [to.clone(), index(once.id.0)])));
            steps.push(when(call(Op::OnceDue, [to, index(once.id.0), this.expr(&once.period)]), landing));
            steps
        })
    }

    pub(super) fn change(&mut self, change: &Change, to: Expr) -> Vec<Stmt> {
        let mut steps = Vec::new();
        let (tags, mut more) = self.event_tags(&change.tags);
        let is_damage = change.kind == ChangeKind::Damage;
        let mut portions = Vec::new();
        for amount in &change.amounts {
            let kind = if is_damage {
                self.portion_kind(amount, &mut more, &mut steps)
            } else {
                more.extend(amount.held_tags.iter().map(|tag| self.expr(tag)));
                NO_TAG
            };
            portions.push([self.expr(&amount.value), kind]);
        }
        let by = change.by.as_ref().map(|by| self.expr(by));
        let is_simple =
            by.is_none() && portions.len() == 1 && more.is_empty() && change.amounts[0].held_tags.is_empty();
        let general = |event: EventId, portions: Vec<[Expr; 2]>, to, tags| {
            let portions: Vec<_> = portions.into_iter().map(|portion| build(Form::Portion, portion)).collect();
            let [portions, more] = [portions, more].map(|list| borrow(build(Form::Array, list)));
            let (op, rest) = (if by.is_some() { Op::ChangeBy } else { Op::Change }, [to, portions, tags, more]);
            let what = [id!(EventId, event), id!(PoolId, change.pool)];
            call(op, [FRAME].into_iter().chain(by).chain(what).chain(rest).collect::<Vec<_>>())
        };
        steps.push(Stmt::Do(match change.kind {
            ChangeKind::Damage | ChangeKind::Heal if is_simple => match (portions.swap_remove(0), is_damage) {
                ([amount, kind], true) => call(Op::Deal, [FRAME, to, amount, kind, tags]),
                ([amount, _], false) => call(Op::Heal, [FRAME, to, amount, tags]),
            },
            ChangeKind::Damage => general(EventId::DAMAGE, portions, to, tags),
            ChangeKind::Heal => general(EventId::HEAL, portions, to, tags),
            ChangeKind::Gain => general(EventId::GAIN, portions, to, tags),
            ChangeKind::Loss => general(EventId::LOSS, portions, to, tags),
        }));
        steps
    }

    /// The list of an event's tags, and those that must go beside it.
    pub(super) fn event_tags(&mut self, tags: &[model::TagId]) -> (Expr, Vec<Expr>) {
        let (list, more) = self.tag_list(tags);
        (borrow(Expr::Constant(Constant::Tags(list))), more.into_iter().map(|tag| id!(TagId, tag)).collect())
    }

    /// A portion's type: the one it names, else the first of its held tags that is one. Its other tags join `more`.
    fn portion_kind(&mut self, amount: &Amount, more: &mut Vec<Expr>, steps: &mut Vec<Stmt>) -> Expr {
        match (amount.damage_type, amount.held_tags.as_slice()) {
            (Some(kind), held) => {
                more.extend(held.iter().map(|tag| self.expr(tag)));
                id!(TagId, kind)
            }
            (None, []) => NO_TAG,
            (None, [only]) => self.expr(only),
            (None, held) => held.iter().fold(NO_TAG, |kind, tag| {
                let tag = self.held("tag", tag, steps);
                let types = self.model.all::<model::TagId>().filter(|(_, tag)| tag.is_type);
                let is_type = any(types.map(|(id, _)| equal(tag.clone(), id!(TagId, id))));
                let is_first = self.hold("first", Type::Bool, all([equal(kind.clone(), NO_TAG), is_type]), steps);
                more.push(choose(Type::of(Kind::TAG), is_first.clone(), NO_TAG, tag.clone()));
                self.hold("kind", Type::of(Kind::TAG), choose(Type::of(Kind::TAG), is_first, tag, kind), steps)
            }),
        }
    }

    pub(super) fn apply(&mut self, apply: &Apply, effect: Expr, to: Expr) -> Vec<Stmt> {
        let mut steps = Vec::new();
        let [from, time, stacks] = [("from", &apply.from), ("time", &apply.duration), ("stacks", &apply.stacks)]
            .map(|(name, clause)| option(clause.as_ref().map(|value| self.held(name, value, &mut steps))));
        let mut settings = Vec::new();
        for (effect, given) in apply.effect.named().iter().flat_map(|&id| apply.with.iter().map(move |with| (id, with)))
        {
            settings.push(self.setting(self.var_slot(effect, given.var), &given.value, given.adds, &mut steps));
        }
        let how = build(Form::Applying, [from, time, stacks, self.with(settings, &mut steps)]);
        steps.push(Stmt::Do(call(Op::Apply, [FRAME, to, effect, borrow(how)])));
        steps
    }

    pub(super) fn adjust(&mut self, adjust: &Adjust) -> Expr {
        let portion = self.of_portion(Type::of(Kind::TAG), |kind| kind, NO_TAG);
        let arguments = match adjust {
            Adjust::Scale(value) if self.scales_time => return call(Op::ScaleTime, [EVENT, self.expr(value)]),
            Adjust::Scale(value) | Adjust::Cap(value) | Adjust::SetAmount(value) => {
                vec![EVENT, portion, self.expr(value)]
            }
            Adjust::Add(amount, kind) => vec![EVENT, kind.map_or(portion, |kind| id!(TagId, kind)), self.expr(amount)],
            Adjust::SetTarget(target) => vec![EVENT, self.target(target)],
            Adjust::Prevent => vec![EVENT],
            Adjust::Mark(tag) => vec![EVENT, self.tag_value(tag)],
            Adjust::Absorb { limit, from } => {
                let from = match *from {
                    Reservoir::Pool(pool) => id!(PoolId, pool),
                    Reservoir::Var(var) => index(self.own_slot(var)),
                };
                vec![FRAME, EVENT, portion, from, self.optional(limit.as_ref())]
            }
            Adjust::Convert { share, from, to } => vec![EVENT, self.expr(share), id!(TagId, from), id!(TagId, to)],
        };
        call(adjust.op(self.model), arguments)
    }
}
