//! The code of expressions.

use ledger_runtime::internal::tables::{EventId, StatMode};

use super::code::{Expr, Method, Type};
use super::op::{Form, Op};
use super::writer::*;
use crate::model::{self, Binary, Comparison, EventRead, Formula, HeldRead, Item, Kind, Node, Unary};

impl Writer<'_, '_> {
    pub(super) fn formula(&mut self, formula: &Formula) -> Expr {
        self.enter(&formula.locals);
        self.expr(&formula.expr)
    }

    pub(super) fn optional(&mut self, expr: Option<&model::Expr>) -> Expr {
        option(expr.map(|expr| self.expr(expr)))
    }

    /// Arithmetic nests deepest, so it is kept apart from the wide frames of the other kinds.
    pub(super) fn expr(&mut self, expr: &model::Expr) -> Expr {
        match &expr.node {
            Node::Unary(op, only) => call(unary(*op), [self.expr(only)]),
            Node::Binary(op, left, right) => call(binary(*op), [self.expr(left), self.expr(right)]),
            Node::Not(only) => not(self.expr(only)),
            Node::And(left, right) => all([self.expr(left), self.expr(right)]),
            Node::Or(left, right) => any([self.expr(left), self.expr(right)]),
            _ => self.operand(expr),
        }
    }

    fn operand(&mut self, expr: &model::Expr) -> Expr {
        let is_point = expr.kind == Kind::Point;
        match &expr.node {
            Node::Unary(..) | Node::Binary(..) | Node::Not(_) | Node::And(..) | Node::Or(..) => self.expr(expr),
            Node::Number(value) => number(*value),
            Node::Bool(value) => truth(*value),
            Node::Tag(tag) => id!(TagId, tag),
            Node::Archetype(archetype) => id!(ArchetypeId, archetype),
            Node::None => nothing(expr.kind),

            Node::Local(local) => self.read(*local),
            Node::Kept(id) => kept(self.catalog.as_ref().map(|catalog| catalog.keeps.named(*id)), expr.kind),
            Node::Paid(pool) => kept(self.catalog.as_ref().and_then(|catalog| catalog.keeps.paid(*pool)), expr.kind),
            Node::Holder => Expr::Holder,
            Node::Source => call(Op::Source, [FRAME]),
            Node::Credit => call(Op::Credit, [FRAME]),
            Node::Target => call(if is_point { Op::TargetSpot } else { Op::Target }, [FRAME]),
            Node::Global(global) => call(Op::Global, [id!(GlobalId, global)]),
            Node::Var(var) => call(if is_point { Op::VarSpot } else { Op::Var }, [FRAME, self.own_slot(*var)]),
            Node::OwnStacks => call(Op::OwnStacks, [FRAME]),
            Node::OwnLeft => call(Op::OwnLeft, [FRAME]),
            Node::OwnAge => call(Op::OwnAge, [FRAME]),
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
            Node::Has(actor, tag) => call(Op::Has, [self.expr(actor), self.tag(*tag)]),
            Node::Alive(actor) => call(Op::Alive, [self.expr(actor)]),
            Node::Busy(actor, tag) => call(Op::Busy, [self.expr(actor), option(tag.map(|tag| self.tag(tag)))]),
            Node::Cooldown(actor, ability) => call(Op::Cooldown, [self.expr(actor), id!(AbilityId, ability)]),
            Node::Held { read, actor, effect, from } => self.instances(*read, actor, *effect, from.as_deref()),
            Node::Distance(from, to) => call(Op::Distance, [self.end(from), self.end(to)]),
            Node::Seen(watcher, seen) => call(Op::Seen, [self.expr(watcher), self.expr(seen)]),
            Node::Fact(fact, first, second) => call(Op::Fact, [id!(FactId, fact), self.expr(first), self.expr(second)]),

            Node::First(query) => self.search(Method::First, query, None),
            Node::Count(query) => self.search(Method::Count, query, None),
            Node::Sum(query, addend) => self.search(Method::Sum, query, Some(addend)),

            Node::Chance(odds, stream) => call(Op::Chance, [self.expr(odds), id!(StreamId, stream)]),
            Node::Random(low, high, stream) => {
                call(Op::Random, [self.expr(low), self.expr(high), id!(StreamId, stream)])
            }
            Node::Roll(dice, sides, stream) => {
                call(Op::Roll, [self.expr(dice), self.expr(sides), id!(StreamId, stream)])
            }

            Node::Clamp(value, low, high) => call(Op::Clamp, [self.expr(value), self.expr(low), self.expr(high)]),
            Node::Compare(how, left, right) => self.compare(*how, left, right),
            Node::Same(left, right) if holds(left.kind) == Type::Actor => {
                call(Op::Same, [self.expr(left), self.expr(right)])
            }
            Node::Same(left, right) => equal(self.expr(left), self.expr(right)),
            Node::If(condition, then, otherwise) => {
                choose(holds(expr.kind), self.expr(condition), self.expr(then), self.expr(otherwise))
            }
        }
    }

    /// One end of a measurement. An actor's place brings its radius.
    pub(super) fn end(&mut self, point: &model::Expr) -> Expr {
        match point.placed_actor() {
            Some(actor) => call(Op::EndOf, [self.expr(actor)]),
            None => build(Form::EndAt, [self.expr(point)]),
        }
    }

    fn stat(&mut self, actor: &model::Expr, stat: model::StatId) -> Expr {
        if let Some(slot) = self.catalog.as_ref().and_then(|catalog| catalog.keeps.stat(actor, stat)) {
            return kept(Some(slot), Kind::Number);
        }
        let row = &self.tables.stats[stat.index()];
        match row.mode {
            StatMode::Live => call(Op::Stat, [self.expr(actor), id!(StatId, stat)]),
            _ => call(Op::Stored, [self.expr(actor), index(row.value), number(row.default)]),
        }
    }

    pub(super) fn pool(&self, actor: Expr, pool: model::PoolId) -> Expr {
        call(Op::Stored, [actor, index(self.tables.pools[pool.index()].column), number(0.0)])
    }

    fn field_of(&mut self, actor: &model::Expr, field: model::Field) -> Expr {
        let actor = self.expr(actor);
        self.field(actor, field)
    }

    pub(super) fn field(&self, actor: Expr, field: model::Field) -> Expr {
        let column = index(self.column(field));
        match field {
            model::Field::Base(stat) => {
                call(Op::Stored, [actor, column, number(self.tables.stats[stat.index()].default)])
            }
            model::Field::Link(_) => call(Op::Linked, [actor, column]),
            model::Field::Property(property) => match self.model[property].kind {
                Kind::Tag => call(Op::StoredTag, [actor, column]),
                Kind::Archetype => call(Op::StoredArchetype, [actor, column]),
                Kind::Point => call(Op::StoredSpot, [actor, column]),
                _ => call(Op::Stored, [actor, column, number(0.0)]),
            },
        }
    }

    pub(super) fn column(&self, field: model::Field) -> u32 {
        match field {
            model::Field::Base(stat) => self.tables.stats[stat.index()].base,
            model::Field::Link(link) => self.tables.links[link.index()].column,
            model::Field::Property(property) => self.tables.properties[property.index()].column,
        }
    }

    fn instances(
        &mut self,
        read: HeldRead,
        actor: &model::Expr,
        effect: model::EffectId,
        from: Option<&model::Expr>,
    ) -> Expr {
        let (actor, id, from) = (self.expr(actor), id!(EffectId, effect), self.optional(from));
        match read {
            HeldRead::Stacks => call(Op::Stacks, [actor, id, from]),
            HeldRead::Left => call(Op::Left, [actor, id, from]),
            HeldRead::Value(var) => call(Op::VarTotal, [actor, id, index(self.var_slot(effect, var)), from]),
        }
    }

    fn event(&mut self, read: EventRead) -> Expr {
        let of_event = |op| call(op, []);
        match read {
            EventRead::Subject => of_event(Op::EventSubject),
            EventRead::Credit => of_event(Op::EventCredit),
            EventRead::Dealer => of_event(Op::EventDealer),
            EventRead::Target => of_event(Op::EventTarget),
            EventRead::TargetPlace => {
                let is_actor = call(Op::Alive, [of_event(Op::EventTarget)]);
                let its_place = call(Op::PlaceOf, [of_event(Op::EventTarget)]);
                choose(Type::Spot, is_actor, its_place, of_event(Op::EventTargetSpot))
            }
            EventRead::GrantSource => of_event(Op::EventGrantSource),
            EventRead::Amount => {
                self.of_portion(Type::Number, |kind| call(Op::EventPortion, [kind]), of_event(Op::EventAmount))
            }
            EventRead::Portion(kind) => call(Op::EventPortion, [id!(TagId, kind)]),
            EventRead::Excess => of_event(Op::EventExcess),
            EventRead::Absorbed => of_event(Op::EventAbsorbed),
            EventRead::Has(tag) => call(Op::EventHas, [EVENT, self.tag(tag)]),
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
        let is_held = is_swapped && right.constant().is_none() && Item::Expr(left).any(may_leave_trace);
        let left = if is_held { self.held("left", left, &mut first) } else { self.expr(left) };
        let right = self.expr(right);
        let test = call(op, if is_swapped { [right, left] } else { [left, right] });
        after(first, if is_negated { not(test) } else { test })
    }
}

/// Whether working it out may draw or raise a fault.
fn may_leave_trace(item: Item<'_>) -> bool {
    let Item::Expr(expr) = item else { return true };
    matches!(expr.node, Node::Chance(..) | Node::Random(..) | Node::Roll(..) | Node::Binary(..) | Node::Unary(..))
}

/// What an activation keeps at a slot.
fn kept(slot: Option<u32>, kind: Kind) -> Expr {
    let Some(first) = slot else { return nothing(kind) };
    let words = (first..first + words(kind)).map(|slot| call(Op::Kept, [FRAME, index(slot)]));
    Expr::FromWords(holds(kind), words.collect())
}

fn unary(op: Unary) -> Op {
    match op {
        Unary::Negate => Op::Negate,
        Unary::Percent => Op::Percent,
        Unary::Abs => Op::Abs,
        Unary::Floor => Op::Floor,
        Unary::Ceil => Op::Ceil,
        Unary::Round => Op::RoundWhole,
        Unary::Sqrt => Op::Sqrt,
    }
}

fn binary(op: Binary) -> Op {
    match op {
        Binary::Add => Op::Add,
        Binary::Subtract => Op::Subtract,
        Binary::Multiply => Op::Multiply,
        Binary::Divide => Op::Divide,
        Binary::Min => Op::Min,
        Binary::Max => Op::Max,
        Binary::Pow => Op::Pow,
    }
}
