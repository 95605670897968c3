//! Effects.

use super::change::TWO_TYPES;
use super::filter::CLAUSE_OF_ANOTHER_EVENT;
use super::kinds::kind_of;
use super::name_query::joined;
use super::names::{DEFINED_TWICE, TAKEN_NAME};
use super::scope::{Context, Home};
use super::{Map, Resolver, Said, Symbol, distinct, fold};
use crate::diagnostic::Mistake;
use crate::model::op::Op;
use crate::model::*;
use crate::source::Span;
use crate::syntax::tree::{self, EffectLine, ExprKind, Name, TermOp, UnaryOp};

pub(super) const NO_BEFORE: Mistake = Mistake {
    id: "L0303",
    name: "no-before-rule",
    explanation: "Only changes to a pool, Apply, Commit and your own events can be heard before they happen. Hear any \
        other event with 'after'. To stop an ability from being used, write 'blocks Activate'.",
    wrong: "effect Silenced\n  before Activate of holder\n    prevent\n",
    right: "effect Silenced\n  blocks Activate\n",
};

pub(super) const UNBLOCKABLE: Mistake = Mistake {
    id: "L0305",
    name: "cannot-be-blocked",
    explanation: "An effect can block Activate, Apply, Damage, Heal, Gain and Loss. Every other event tells of something \
        that has already happened, so block what leads to it.",
    wrong: "effect Silenced\n  blocks Commit\n",
    right: "effect Silenced\n  blocks Activate\n",
};

impl Resolver<'_> {
    pub(super) fn declare_vars(&mut self, id: EffectId, effect: &tree::Effect) {
        let mut ids: Map<String, VarId> = Map::default();
        let mut vars: Vec<Var> = Vec::new();
        for line in &effect.lines {
            let EffectLine::Var { name, value, holds } = &line.kind else { continue };
            if let Some(first) = ids.get(name.as_str()) {
                let error = DEFINED_TWICE.at(name.span, format!("{} defines the var {name} twice", effect.name));
                self.report(error.also(vars[first.index()].span, "first defined here").with_help("rename one of them"));
                continue;
            }
            if matches!(name.as_str(), "stacks" | "left" | "age") {
                let error =
                    TAKEN_NAME.at(name.span, format!("every effect has self.{name}, so no var can be named so"));
                self.report(error.with_help("choose another name"));
            }
            let var = VarId(vars.len() as u32);
            let kind = kind_of(*holds);
            let initial = value.as_ref().and_then(|value| self.stored(value)).unwrap_or(0.0);
            vars.push(Var { name: name.to_string(), span: name.span, kind, initial });
            ids.insert(name.to_string(), var);
            self.note_definition(name.span, Symbol::Var(id, var));
        }
        self.model.to_mut()[id].vars = vars;
        std::sync::Arc::make_mut(&mut self.names.vars).insert(id, ids);
        if effect.broken {
            self.names.broken_effects.insert(id);
        }
    }

    pub(super) fn effect(&mut self, id: EffectId, written: &tree::Effect) {
        self.names.onces = 0;
        let mut effect = self.model[id].clone();
        effect.tags.push(effect.tag);
        // A list would otherwise start with room for four, and these lines are big and mostly alone.
        let count = |is: fn(&EffectLine) -> bool| written.lines.iter().filter(|line| is(&line.kind)).count();
        effect.rules.reserve_exact(count(|line| matches!(line, EffectLine::Rule(_))));
        effect.terms.reserve_exact(count(|line| matches!(line, EffectLine::Term(_))));
        self.whiles(id, written, &mut effect);
        let mut said = Said::default();
        for line in &written.lines {
            self.effect_line(Context::of(Home::Effect(id)), line, &mut effect, &mut said);
        }
        let metas = written
            .lines
            .iter()
            .filter_map(|line| if let EffectLine::Meta(meta) = &line.kind { Some((line.span, meta)) } else { None });
        let lasts = written.lines.iter().find_map(|line| {
            if let EffectLine::Lasts(tree::Length::Time(time)) = &line.kind { Some(time) } else { None }
        });
        effect.metas = self.metas(Context::of(Home::Effect(id)), metas, lasts);
        distinct(&mut effect.tags);
        distinct(&mut effect.grants);
        distinct(&mut effect.autos);
        effect.falls.iter().for_each(|fall| self.model.to_mut()[fall.pool].vital = true);
        self.model.to_mut()[id] = effect;
    }

    /// Resolves the `while` lines, which the other lines then ask first.
    fn whiles(&mut self, id: EffectId, written: &tree::Effect, effect: &mut Effect) {
        let (conditions, locals) = self.with_locals(Context::of(Home::Effect(id)).reading("'while'"), |this| {
            let lines = written
                .lines
                .iter()
                .filter_map(|line| if let EffectLine::While(condition) = &line.kind { Some(condition) } else { None });
            lines.filter_map(|condition| this.typed(condition, Kind::Condition)).collect::<Vec<_>>()
        });
        let formula = |expr| Formula { expr, locals: locals.clone() };
        effect.whiles = conditions.iter().cloned().map(formula).collect();
        self.gate = joined(Node::And, conditions).map(formula);
    }

    fn effect_line(&mut self, context: Context, line: &tree::Node<EffectLine>, effect: &mut Effect, said: &mut Said) {
        let span = line.span;
        let limit = |this: &mut Self, limit: &Option<tree::Expr>| this.formula(context, limit.as_ref()?, Kind::Number);
        match &line.kind {
            EffectLine::Tags(tags) => effect.tags.extend(self.tags(&tags.tags)),
            EffectLine::Var { .. } | EffectLine::While(_) | EffectLine::Meta(_) => {}
            EffectLine::Lasts(length) => {
                self.once(said, "lasts", span);
                effect.lasts = self.duration(context, length);
            }
            EffectLine::Stacks { up_to, signed } => {
                self.once(said, "stacks", span);
                effect.stacks = Some(Stacks { span, limit: limit(self, up_to), signed: signed.is_some() });
            }
            EffectLine::Again(again) => {
                self.once(said, "again", span);
                effect.again = match again {
                    tree::Again::Refreshes => Again::Refreshes,
                    tree::Again::Extends => Again::Extends,
                    tree::Again::Keeps => Again::Keeps,
                    tree::Again::Longest => Again::Longest,
                    tree::Again::Restarts => Again::Restarts,
                    tree::Again::Separate { up_to } => Again::Separate { limit: limit(self, up_to) },
                };
            }
            EffectLine::PerSource => effect.per_source = true,
            EffectLine::Term(term) => effect.terms.extend(self.whole(|this| this.term(context, term, span))),
            EffectLine::AbilityTerm { tag, term } => {
                effect.tunings.extend(self.whole(|this| this.tuning(context, tag, term, span)))
            }
            EffectLine::Grants(names) => effect.grants.extend(self.lookup_all::<AbilityId>(names)),
            EffectLine::Auto(names) => {
                let autos = self.autos(names);
                effect.grants.extend(&autos);
                effect.autos.extend(autos);
            }
            EffectLine::Blocks { event, tags, when } => {
                effect.blocks.extend(self.whole(|this| this.blocks(context, event, tags, when, span)));
            }
            EffectLine::Each { filter, removes } => {
                let filter = self.filter(context, filter);
                let count = self.formula(context.hearing(), removes, Kind::Number);
                effect.spends.extend(filter.zip(count).map(|(filter, count)| Spend { span, filter, count }));
            }
            EffectLine::EndsOn(filter) => effect.ends_on.extend(self.filter(context, filter)),
            EffectLine::EndsOnFall => effect.ends_on_fall = true,
            EffectLine::Aura { effect: given, on, every } => effect.auras.extend(self.whole(|this| {
                let (context, given) = (context.reading("an aura"), this.lookup(given));
                let (query, locals) = this.behind_gate(context.gated(), |this, gate| {
                    let mut query = this.query_expr(on)?;
                    query.condition = joined(Node::And, gate.into_iter().chain(query.condition.take()));
                    Some(query)
                });
                let every = every.as_ref().and_then(|every| this.formula(context, every, Kind::Time));
                Some(Aura { span, effect: given?, query: *query?, locals, every })
            })),
            EffectLine::Falls { dies, pool, event } => effect.falls.extend(self.whole(|this| {
                this.once(said, format!("falls or dies at no {pool}"), span);
                let (pool, event) = (this.lookup(pool), this.declared_event(event));
                Some(Fall { span, pool: pool?, event: event?, dies: *dies })
            })),
            EffectLine::PreventsDeath => effect.prevents_death = true,
            EffectLine::Start(steps) => effect.starts.push(self.body(context.pausing(), span, steps)),
            EffectLine::Every { period, body } => {
                let (period, body) =
                    (self.formula(context, period, Kind::Time), self.body(context.pausing().in_every(), span, body));
                effect.beats.extend(period.map(|period| Beat { period, body }));
            }
            EffectLine::Expire(steps) => effect.expires.push(self.body(context, span, steps)),
            EffectLine::End { having, body } => {
                let reason = having.as_ref().and_then(|having| self.reason(having));
                effect.ends.push(End { reason, body: self.body(context, span, body) });
            }
            EffectLine::Rule(rule) => effect.rules.extend(self.rule(context, rule, span)),
            EffectLine::When { condition, every, body } => {
                let body = self.body(context.pausing(), span, body);
                effect.whens.extend(self.whole(|this| {
                    let condition = this.formula(context, condition, Kind::Condition);
                    let every = every.as_ref().and_then(|every| this.formula(context, every, Kind::Time));
                    Some(When { span, condition: condition?, every, body })
                }));
            }
        }
    }

    fn term(&mut self, context: Context, term: &tree::Term, span: Span) -> Option<Term> {
        let stat = self.stat(&term.stat).and_then(|stat| self.untallied(stat, term.stat.span));
        let ((value, when, contest), stat) = (self.term_clauses(context, term, Some(Kind::Number))?, stat?);
        let fraction = self.model[stat].fraction;
        let kind = self.term_kind(term, fraction);
        let inner_percent = percent_in(&term.value).filter(|_| kind == TermKind::Add && !fraction);
        Some(Term { span, stat, kind, value, when, contest, inner_percent })
    }

    pub(super) fn term_kind(&self, term: &tree::Term, on_fraction: bool) -> TermKind {
        match term.op {
            TermOp::Factor => TermKind::Factor,
            TermOp::Override => TermKind::Override,
            TermOp::Add | TermOp::Subtract if self.is_percent(&term.value) && !on_fraction => TermKind::Percent,
            TermOp::Add | TermOp::Subtract => TermKind::Add,
        }
    }

    /// A term's value, with a `-` folded in, its `when` and its category. The value has this kind, if that is known.
    pub(super) fn term_clauses(
        &mut self,
        context: Context,
        term: &tree::Term,
        kind: Option<Kind>,
    ) -> Option<(Formula, Option<Formula>, Option<Contest>)> {
        let context = context.reading("a term");
        let value = self.formula_with(context, |this| {
            let value = match kind {
                Some(kind) => this.typed(&term.value, kind)?,
                None => this.quantity(&term.value)?,
            };
            Some(if term.op == TermOp::Subtract { fold::unary(Op::Negate, value, term.value.span) } else { value })
        });
        let when = self.when(context.gated(), &term.when);
        let contest = term.category.as_ref().and_then(|category| {
            Some(Contest { category: self.define_by_use(&category.name)?, largest: category.largest })
        });
        Some((value?, when, contest))
    }

    fn blocks(
        &mut self,
        context: Context,
        name: &Name,
        tags: &tree::TagTest,
        when: &Option<tree::Expr>,
        span: Span,
    ) -> Option<Filter> {
        let (event, tags) = (self.event(name), self.tag_test(tags));
        let context = context.hearing().reading("'blocks'");
        let when = self.when(context.gated(), when);
        let event = event?;
        if !matches!(event, Event::Activate | Event::Apply | Event::Damage | Event::Heal | Event::Gain | Event::Loss) {
            let error = UNBLOCKABLE.at(name.span, format!("{name} can't be blocked"));
            return self.refuse(error.with_help("an effect can block Activate, Apply, Damage, Heal, Gain or Loss"));
        }
        Some(Filter {
            span,
            event,
            pool: None,
            from_pile: None,
            to_pile: None,
            of: Whom::Holder,
            by: Whom::Anyone,
            tags,
            when,
        })
    }

    fn reason(&mut self, having: &tree::Path) -> Option<TagId> {
        let tag = self.tag(having)?;
        if tag.is_end() {
            return Some(tag);
        }
        let error = CLAUSE_OF_ANOTHER_EVENT.at(having.span, format!("{having} is no reason for an effect to end"));
        self.refuse(error.with_help("write End.Expired, End.Spent, End.Removed or End.Gone"))
    }

    fn rule(&mut self, mut context: Context, rule: &tree::Rule, span: Span) -> Option<Rule> {
        let name = &rule.filter.event;
        let built_in = Event::BUILT_IN.iter().find(|(built_in, _)| *built_in == name.as_str()).map(|(_, event)| *event);
        let declared = self.names.get::<EventId>(name.as_str()).filter(|&id| self.is_declared(id));
        let heard_before = built_in.filter(|&event| event.is_change() || matches!(event, Event::Apply | Event::Commit));
        let heard_before = heard_before.or(declared.map(Event::Declared));
        context.pauses = !rule.before;
        if rule.before {
            context.before = heard_before.or(Some(Event::Change));
            context.only_reads = (heard_before == Some(Event::Cost)).then_some("a 'before Cost' rule");
        }
        let heading = self.whole(|this| {
            let filter = this.filter(context.gated(), &rule.filter);
            if rule.before && heard_before.is_none() && (built_in.is_some() || filter.is_some()) {
                let message = format!(
                    "{name} can't be heard before it happens: only changes, Apply, Commit and declared events can"
                );
                let blocks = if built_in == Some(Event::Activate) { ", or 'blocks Activate' to stop it" } else { "" };
                this.report(NO_BEFORE.at(name.span, message).with_help(format!("write 'after {name}'{blocks}")));
            }
            let stage = rule.stage.as_ref().and_then(|stage| this.lookup(stage));
            let order = if let Some(tree::Order::Key(key)) = &rule.order { this.stored(key) } else { None };
            let portion = filter.as_ref().filter(|_| rule.before).and_then(|filter| this.portion(filter));
            Some((filter?, stage, order, portion))
        });
        let body = self.body(context.hearing(), span, &rule.body);
        self.check_pauses(&body.steps);
        let (filter, stage, order, portion) = heading?;
        let timing = if rule.before { Timing::Before } else { Timing::After };
        let (oldest, repeating) = (matches!(rule.order, Some(tree::Order::Oldest(_))), rule.repeating.is_some());
        Some(Rule { span, timing, filter, stage, order, oldest, repeating, portion, body })
    }

    /// The one portion that a `before` rule with this filter works on.
    fn portion(&mut self, filter: &Filter) -> Option<TagId> {
        let has_portions = matches!(filter.event, Event::Damage | Event::Change);
        let types: Vec<_> = filter.tags.having.iter().filter(|&&tag| has_portions && self.model[tag].is_type).collect();
        match types[..] {
            [] => None,
            [&only] => (!filter.tags.any).then_some(only),
            [&first, &second, ..] => {
                let (first, second) = (self.model.name(first), self.model.name(second));
                let message =
                    format!("a 'before' rule works on one type's portion, but this names {first} and {second}");
                let help = format!("write a rule for each, or ask of the whole hit with 'when has(event, {second})'");
                self.refuse(TWO_TYPES.at(filter.tags.having_span.unwrap_or(filter.span), message).with_help(help))
            }
        }
    }
}

/// The first `%` that is part of an expression's value, and not of a condition or a query in it.
fn percent_in(expr: &tree::Expr) -> Option<Span> {
    match &expr.kind {
        ExprKind::Unary(UnaryOp::Percent, _) => Some(expr.span),
        ExprKind::Unary(_, operand) => percent_in(operand),
        ExprKind::Binary(_, left, right) => percent_in(left).or_else(|| percent_in(right)),
        ExprKind::Call(call) => call.args.iter().skip(usize::from(call.name.as_str() == "if")).find_map(percent_in),
        _ => None,
    }
}
