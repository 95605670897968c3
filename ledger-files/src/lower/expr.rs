//! The code of expressions.

use ledger_runtime::internal::tables::{EventId, StatMode};

use super::code::{Constant, Context, Expr, Method, Type};
use super::kept::Value;
use super::names::{name_kind, tag_ids};
use super::op::{Form, Op};
use super::writer::*;
use crate::analysis::Summary;
use crate::model::{self, Argument, Comparison, EventRead, Formula, Item, Kind, NameKind, Node, ONE};

impl Writer<'_, '_> {
    pub(super) fn formula(&mut self, formula: &Formula) -> Expr {
        self.enter(&formula.locals);
        self.expr(&formula.expr)
    }

    pub(super) fn optional(&mut self, expr: Option<&model::Expr>) -> Expr {
        option(expr.map(|expr| self.expr(expr)))
    }

    /// Arithmetic nests deepest, so the other kinds keep their wide frames in functions of their own.
    pub(super) fn expr(&mut self, expr: &model::Expr) -> Expr {
        match &expr.node {
            Node::Call(op, arguments) if op.folder().is_some() => {
                let mut operands = Vec::new();
                for operand in arguments.iter().filter_map(Argument::value) {
                    operands.push(self.expr(operand));
                }
                call(*op, operands)
            }
            Node::Not(only) => not(self.expr(only)),
            Node::And(left, right) => all([self.expr(left), self.expr(right)]),
            Node::Or(left, right) => any([self.expr(left), self.expr(right)]),
            _ => self.operand(expr),
        }
    }

    fn operand(&mut self, expr: &model::Expr) -> Expr {
        let kind = expr.kind;
        match &expr.node {
            Node::Not(_) | Node::And(..) | Node::Or(..) => self.expr(expr),
            Node::Number(value) => number(*value),
            Node::Bool(value) => truth(*value),
            Node::Name(kind, id) => name(*kind, *id),
            Node::None => nothing(kind),

            Node::Local(local) => self.read(*local),
            Node::Kept(id) => kept(self.catalog.as_ref().map(|catalog| catalog.keeps.named(*id)), kind),
            Node::Paid(pool) => kept(self.catalog.as_ref().and_then(|catalog| catalog.keeps.paid(*pool)), kind),
            Node::AbilityNumber(id) => self.ability_number(*id, kind),
            Node::Beat => call(Op::ChannelBeat, [FRAME, index(self.lowering().keeps.slot(Value::Beat(None)))]),
            Node::Holder => Expr::Holder,
            Node::Source => call(Op::Source, [FRAME]),
            Node::Target => call(if kind == Kind::Point { Op::TargetSpot } else { Op::Target }, [FRAME]),
            Node::Global(global) => call(Op::Global, [id!(GlobalId, global)]),
            Node::Var(var) => self.var(*var, kind),
            Node::Event(read) => self.event(*read),

            Node::Stat(actor, stat) => self.stat(actor, *stat),
            Node::Base(actor, stat) => self.field_of(actor, model::Field::Base(*stat)),
            Node::Link(actor, link) => self.field_of(actor, model::Field::Link(*link)),
            Node::Property(actor, property) => self.field_of(actor, model::Field::Property(*property)),
            Node::Pool(actor, pool) => {
                let actor = self.expr(actor);
                self.pool(actor, *pool)
            }
            Node::Keeper(actor) => call(Op::Keeper, [self.expr(actor)]),
            Node::PlaceOf(actor) => call(Op::PlaceOf, [self.expr(actor)]),
            Node::Call(op, arguments) => self.operation(*op, arguments, kind),

            Node::First(query) => self.find(Method::First, query, None),
            Node::Count(query) => self.find(Method::Count, query, None),
            Node::Sum(query, addend) => self.find(Method::Sum, query, Some(addend)),

            Node::Compare(how, left, right) => self.compare(*how, left, right),
            Node::Same(left, right) if Type::of(left.kind) == Type::Actor => {
                call(Op::Same, [self.expr(left), self.expr(right)])
            }
            Node::Same(left, right) => equal(self.expr(left), self.expr(right)),
            Node::If(condition, then, otherwise) => {
                choose(Type::of(kind), self.expr(condition), self.expr(then), self.expr(otherwise))
            }
            Node::Pick(which, choices) => {
                let mut first = Vec::new();
                let which = self.held("which", which, &mut first);
                after(first, self.pick(&which, 1, choices))
            }
        }
    }

    /// Gives a row each argument in the form that it takes. Of an effect or an ability that is none, it gives nothing.
    fn operation(&mut self, op: Op, arguments: &[Argument], kind: Kind) -> Expr {
        let (mut first, mut are_some, mut lowered) = (Vec::new(), Vec::new(), Vec::new());
        let mut arguments = arguments.iter();
        for &takes in op.row().takes {
            let next = arguments.clone().next().and_then(Argument::value).map(|next| next.kind);
            lowered.push(match (takes, next) {
                (Type::Frame, _) => FRAME,
                (Type::Event, _) => EVENT,
                (Type::Code, _) => Expr::Context(Context::Code),
                (Type::KindOfNext, Some(Kind::Name(kind))) => name_kind(kind),
                _ => match (takes, arguments.next().expect("a call has an argument for each that its row takes")) {
                    (Type::Name(NameKind::Effect | NameKind::Ability), Argument::Value(name)) => {
                        let (name, is_some) = self.held_name(name, &mut first);
                        are_some.push(is_some);
                        name
                    }
                    (takes, argument) => self.argument(takes, argument),
                },
            });
        }
        let mut value = call(op, lowered);
        if op.row().gives == Type::Word {
            value = Expr::FromWords(Type::of(kind), vec![value]);
        }
        after(first, choose(Type::of(kind), all(are_some), value, nothing(kind)))
    }

    fn argument(&mut self, takes: Type, argument: &Argument) -> Expr {
        match (argument, takes) {
            (Argument::Unsaid, _) => option(None),
            (Argument::Id(space, id), _) => Expr::Constant(Constant::Id(space.id_type(), *id)),
            (Argument::Index(number), _) => index(*number),
            (Argument::Var(effect, var), _) => index(self.var_slot(*effect, *var)),
            (Argument::Tags(tags), _) => tag_ids(tags),
            (Argument::Value(point), Type::End) => self.end(point),
            (Argument::Value(tag), Type::Tag) => self.tag_value(tag),
            (Argument::Value(tag), Type::OptionalTag) => option(Some(self.tag_value(tag))),
            (Argument::Value(actor), Type::Giver) => self.optional(Some(actor)),
            (Argument::Value(name), Type::AnyName) => Expr::IdNumber(Box::new(self.expr(name))),
            (Argument::Value(value), _) => self.expr(value),
        }
    }

    /// Halves the choices, of which the first has this number, until one is left.
    fn pick(&mut self, which: &Expr, number_of_first: usize, choices: &[model::Expr]) -> Expr {
        let (earlier @ [_, ..], later) = choices.split_at(choices.len() / 2) else { return self.expr(&choices[0]) };
        let middle = number_of_first + earlier.len();
        let is_earlier = call(Op::Less, [which.clone(), number(middle as f64 * ONE)]);
        let holds = Type::of(choices[0].kind);
        choose(holds, is_earlier, self.pick(which, number_of_first, earlier), self.pick(which, middle, later))
    }

    fn ability_number(&mut self, id: model::NumberId, kind: Kind) -> Expr {
        let (model, lowering) = (self.model, self.lowering());
        let model::Owner::Ability(ability) = lowering.owner else { unreachable!("only an ability has numbers") };
        match (super::kept::fixed(&model[ability].numbers[id.index()]), lowering.keeps.number(id)) {
            (Some(value), _) => number(value),
            (None, Some(slot)) => kept(Some(slot), kind),
            (None, None) => call(Op::Number, [FRAME, index(lowering.first_numbers[ability.index()] + id.0)]),
        }
    }

    pub(super) fn var(&self, var: model::VarId, kind: Kind) -> Expr {
        let slot = self.own_slot(var);
        if kind == Kind::Actor {
            return call(Op::VarActor, [FRAME, index(slot)]);
        }
        from_words(kind, |word| call(Op::Var, [FRAME, index(slot + word)]))
    }

    /// One end of a measurement. An actor's place brings its radius.
    pub(super) fn end(&mut self, point: &model::Expr) -> Expr {
        match point.placed_actor() {
            Some(actor) => call(Op::EndOf, [self.expr(actor)]),
            None => build(Form::EndAt, [self.expr(point)]),
        }
    }

    /// What an event is aimed at: an actor or a point.
    pub(super) fn target(&mut self, target: &model::Expr) -> Expr {
        if target.kind == Kind::Actor { call(Op::EndOf, [self.expr(target)]) } else { self.end(target) }
    }

    fn stat(&mut self, actor: &model::Expr, stat: model::StatId) -> Expr {
        if let Some(slot) = self.catalog.as_ref().and_then(|catalog| catalog.keeps.stat(actor, stat)) {
            return kept(Some(slot), Kind::Number);
        }
        let row = &self.tables.stats[stat.index()];
        match row.mode {
            StatMode::Live => call(Op::Stat, [self.expr(actor), id!(StatId, stat)]),
            StatMode::Base | StatMode::Cached => {
                let actor = self.expr(actor);
                self.stored(Op::StoredStat, actor, row.value, row.default)
            }
        }
    }

    pub(super) fn pool(&self, actor: Expr, pool: model::PoolId) -> Expr {
        self.stored(Op::Pool, actor, self.tables.pools[pool.index()].column, 0.0)
    }

    /// The number in a column. An effect's lines run only while their holder is in the world, so they needn't ask.
    fn stored(&self, op: Op, actor: Expr, column: u32, default: f64) -> Expr {
        let has_holder = self.catalog.as_ref().is_some_and(|catalog| catalog.has_holder());
        match actor {
            Expr::Holder if has_holder => call(Op::Held, [FRAME, index(column)]),
            _ => call(op, [actor, index(column), number(default)]),
        }
    }

    fn field_of(&mut self, actor: &model::Expr, field: model::Field) -> Expr {
        let mut first = Vec::new();
        let is_wide = matches!(field, model::Field::Property(property) if self.model[property].kind == Kind::Point);
        let actor = if is_wide { self.held("actor", actor, &mut first) } else { self.expr(actor) };
        after(first, self.field(actor, field))
    }

    pub(super) fn field(&self, actor: Expr, field: model::Field) -> Expr {
        let column = self.column(field);
        match field {
            model::Field::Base(stat) => self.stored(Op::Base, actor, column, self.tables.stats[stat.index()].default),
            model::Field::Link(_) => call(Op::Link, [actor, index(column)]),
            model::Field::Property(property) => {
                from_words(self.model[property].kind, |word| call(Op::Property, [actor.clone(), index(column + word)]))
            }
        }
    }

    pub(super) fn column(&self, field: model::Field) -> u32 {
        match field {
            model::Field::Base(stat) => self.tables.stats[stat.index()].base,
            model::Field::Link(link) => self.tables.links[link.index()].column,
            model::Field::Property(property) => self.tables.properties[property.index()].column,
        }
    }

    fn event(&mut self, read: EventRead) -> Expr {
        let op = read.op();
        match read {
            EventRead::Subject
            | EventRead::Credit
            | EventRead::Dealer
            | EventRead::Target
            | EventRead::GrantSource
            | EventRead::Excess
            | EventRead::Absorbed
            | EventRead::Ability
            | EventRead::Effect => self.operation(op, &[], Kind::Number),
            EventRead::TargetPlace => {
                let [is_actor, its_place] = [Op::Alive, Op::PlaceOf].map(|op| call(op, [call(Op::EventTarget, [])]));
                choose(Type::Spot, is_actor, its_place, call(op, []))
            }
            EventRead::Amount => self.of_portion(Type::Number, |kind| call(Op::EventPortion, [kind]), call(op, [])),
            EventRead::Portion(kind) => call(op, [id!(TagId, kind)]),
            EventRead::Has(tag) => call(op, [EVENT, self.tag(tag)]),
        }
    }

    /// One value for when the rule works on a portion, and another for when it works on the total.
    pub(super) fn of_portion(&self, holds: Type, portion: impl FnOnce(Expr) -> Expr, total: Expr) -> Expr {
        let Some((kind, hears_others)) = self.portion else { return total };
        let is_damage =
            if hears_others { equal(call(Op::EventKind, []), id!(EventId, EventId::DAMAGE)) } else { truth(true) };
        choose(holds, is_damage, portion(id!(TagId, kind)), total)
    }

    fn compare(&mut self, how: Comparison, left: &model::Expr, right: &model::Expr) -> Expr {
        let (op, is_swapped, is_negated) = match how {
            Comparison::Equal => (Op::Equal, false, false),
            Comparison::NotEqual => (Op::Equal, false, true),
            Comparison::Less => (Op::Less, false, false),
            Comparison::GreaterOrEqual => (Op::Less, false, true),
            Comparison::Greater => (Op::Less, true, false),
            Comparison::LessOrEqual => (Op::Less, true, true),
        };
        // The left side draws and faults first, even where it becomes the second argument.
        let mut first = Vec::new();
        let leaves_trace = |summary: Summary| summary.draws || summary.faults;
        let is_held =
            is_swapped && right.constant().is_none() && leaves_trace(Summary::of(self.model, Item::Expr(left)));
        let left = if is_held { self.held("left", left, &mut first) } else { self.expr(left) };
        let right = self.expr(right);
        let test = call(op, if is_swapped { [right, left] } else { [left, right] });
        after(first, if is_negated { not(test) } else { test })
    }
}

/// What an activation keeps at a slot.
fn kept(slot: Option<u32>, kind: Kind) -> Expr {
    slot.map_or(nothing(kind), |first| from_words(kind, |word| call(Op::Kept, [FRAME, index(first + word)])))
}
