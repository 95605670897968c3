//! The steps that change a pool, and `apply`.

use super::kinds::WRONG_KIND;
use super::path::NOT_HERE;
use super::scope::Home;
use super::{Resolver, Said, distinct, fold};
use crate::diagnostic::Mistake;
use crate::model::op::Op;
use crate::model::*;
use crate::source::Span;
use crate::syntax::tree::{self, AssignOp, Name, Path};

pub(super) const TWO_TYPES: Mistake = Mistake {
    id: "L0309",
    name: "two-types",
    explanation: "Each amount of a hit has at most one damage type, and a 'before' rule that names a type works on that \
        portion alone. Deal one amount for each type, separated by commas, and write one rule for each type.",
    wrong: "pool Health max 100\ndamage Health\ntypes Fire Cold\nability Frostfire\n  deal 10 Fire Cold to holder\n",
    right: "pool Health max 100\ndamage Health\ntypes Fire Cold\nability Frostfire\n  deal 5 Fire, 5 Cold to holder\n",
};

pub(super) const TOO_MANY_PORTIONS: Mistake = Mistake {
    id: "L0310",
    name: "too-many-portions",
    explanation: "One hit has at most 8 portions. Add up the amounts that share a type, or deal two hits.",
    wrong: "pool Health max 100\ndamage Health\ntypes A B C D E F G H I\nability Prism\n  \
        deal 1 A, 1 B, 1 C, 1 D, 1 E, 1 F, 1 G, 1 H, 1 I to holder\n",
    right: "pool Health max 100\ndamage Health\ntypes A B C D E F G H I\nability Prism\n  \
        deal 1 A, 1 B, 1 C, 1 D, 1 E to holder\n  deal 1 F, 1 G, 1 H, 1 I to holder\n",
};

const MOST_PORTIONS: usize = 8;

/// A `deal`, `heal`, `gain` or `lose`, as a catalog or a play writes it.
pub(super) struct WrittenChange<'t> {
    pub kind: ChangeKind,
    /// `None` for the `damage` pool.
    pub pool: Option<&'t Name>,
    pub amounts: Vec<(&'t tree::Expr, &'t [Path])>,
    pub who: Option<&'t tree::Expr>,
    pub by: &'t Option<Path>,
    pub once_per: Option<&'t tree::Expr>,
}

impl Resolver<'_> {
    pub(super) fn change(&mut self, written: WrittenChange, span: Span) -> Option<StepKind> {
        let kind = written.kind;
        let pool = match written.pool {
            Some(pool) => self.lookup(pool),
            None => self.damage_pool(if kind == ChangeKind::Damage { "deal" } else { "heal" }, span),
        };
        if let Some((extra, _)) = written.amounts.get(MOST_PORTIONS) {
            let message = format!("a hit has at most {MOST_PORTIONS} portions, and this has {}", written.amounts.len());
            self.report(TOO_MANY_PORTIONS.at(extra.span, message).with_help("deal the rest as a second hit"));
        }
        let mut tags = Vec::new();
        let (who, (amounts, by, once)) = self.acting_on_or_holder(written.who, span, |this| {
            let amounts =
                written.amounts.iter().filter_map(|(value, paths)| this.amount(kind, value, paths, &mut tags));
            Some((amounts.collect(), this.actor_clause(written.by), this.once_per(written.once_per, span)))
        })?;
        distinct(&mut tags);
        Some(StepKind::Change(Box::new(Change { kind, pool: pool?, amounts, tags, who, by, once })))
    }

    /// One amount. Its tags that are the whole change's are added to `tags`.
    fn amount(
        &mut self,
        kind: ChangeKind,
        value: &tree::Expr,
        paths: &[Path],
        tags: &mut Vec<TagId>,
    ) -> Option<Amount> {
        let value = self.number(value);
        let (mut damage_type, mut held_tags) = (None, Vec::new());
        for path in paths {
            let Some(expr) = self.name_value(path, NameKind::Tag) else { continue };
            match expr.named::<TagId>() {
                Some(tag) if kind != ChangeKind::Damage || !self.model[tag].is_type => tags.push(tag),
                Some(tag) if let Some(first) = damage_type.filter(|&first| first != tag) => {
                    let first = self.model.name(first);
                    let message = format!("an amount has one type at most, but this is both {first} and {path}");
                    let help = match self.scope.is_play() {
                        true => "deal one hit for each type".to_owned(),
                        false => format!("give each its own amount, as in 'deal 5 {first}, 5 {path} to …'"),
                    };
                    self.report(TWO_TYPES.at(path.span, message).with_help(help));
                }
                Some(tag) => damage_type = Some(tag),
                None => held_tags.push(expr),
            }
        }
        Some(Amount { value: value?, damage_type, held_tags })
    }

    fn once_per(&mut self, period: Option<&tree::Expr>, span: Span) -> Option<Once> {
        let period = self.typed(period?, Kind::Time)?;
        if self.scope.is_play() {
            let error = NOT_HERE.at(period.span, "a play's order is given once, so it has no 'once per'");
            return self.refuse(error.with_help("drop 'once per' and its time"));
        }
        Some(Once { id: self.once_line(span)?, period })
    }

    /// Enters a step that says `once`.
    pub(super) fn once_line(&mut self, span: Span) -> Option<OnceId> {
        let (word, owner) = match self.scope.context.home {
            Home::Effect(effect) => (EffectId::WORD, self.model.name(effect)),
            Home::Ability(ability) => (AbilityId::WORD, self.model.name(ability)),
            Home::Constant | Home::Tally | Home::Archetype | Home::Play => {
                return self.refuse(NOT_HERE.at(span, "only an effect's or an ability's steps can say 'once'"));
            }
        };
        self.names.onces += 1;
        let name = format!("{word} {owner} {}", self.names.onces);
        Some(self.enter(&name, Some(span), ""))
    }

    pub(super) fn apply(&mut self, apply: &tree::Apply, span: Span) -> Option<StepKind> {
        let effect = self.name_value(&apply.effect, NameKind::Effect);
        let named = effect.as_ref().and_then(Expr::named);
        if let (Some(effect), None, Some(with)) = (&effect, named, apply.with.first()) {
            let message =
                format!("{} may be any effect, so 'with' can't tell which vars it has", self.quote(effect.span));
            let error = WRONG_KIND.at(effect.span, message).also(with.target.span, "this is set");
            self.report(error.with_help("name the effect outright, or drop the 'with'"));
        }
        let (who, (from, duration, stacks, with, once)) = self.acting_on(&apply.to, |this| {
            let from = this.actor_clause(&apply.from);
            let (duration, stacks) = (this.clause(&apply.time, Kind::Time), this.clause(&apply.stacks, Kind::Number));
            let mut said = Said::default();
            let with = apply.with.iter().filter_map(|with| this.var_value(named, with, &mut said)).collect();
            Some((from, duration, stacks, with, this.once_per(apply.once_per.as_ref(), span)))
        })?;
        Some(StepKind::Apply(Box::new(Apply { effect: effect?, who, from, duration, stacks, with, once })))
    }

    fn var_value(&mut self, effect: Option<EffectId>, with: &tree::Assignment, said: &mut Said) -> Option<VarValue> {
        let target = &with.target;
        let name = Name::new(target.to_string(), target.span);
        let Some((effect, var)) = effect.and_then(|effect| Some((effect, self.var(effect, &name)?))) else {
            self.expr(&with.value, None);
            return None;
        };
        self.once(said, format!("with {name}"), name.span);
        let value = self.assigned(with, self.model[effect].vars[var.index()].kind)?;
        let span = value.span;
        let value = if with.op == AssignOp::Subtract { fold::unary(Op::Negate, value, span) } else { value };
        Some(VarValue { var, adds: with.op != AssignOp::Set, value })
    }
}
